/// The course of the illness: how people move between states. Each method writes to one tile
/// alone, so lanes can run them side by side.
struct StateTransitions {
  private let people: People
  private let timers: Timers
  private let kinds: PersonKinds
  private let stays: InlineArray<6, StateDuration?>
  private let stateOnCatching: Health
  private let stateOnRecovering: Health
  private let isolates: Bool
  private let canKill: Bool
  private let step: Int
  private let seed: UInt64

  init(in grid: Grid) {
    let rule = grid.progress.rule
    (people, timers, kinds) = (grid.people, grid.people.timers, grid.people.tags.kinds)
    stays = InlineArray { Health(rawValue: $0).flatMap(rule.stay) }
    (stateOnCatching, stateOnRecovering) = (rule.stateOnCatching, rule.stateOnRecovering)
    (isolates, canKill) = (rule.isolate != .never, rule.fatality != .never)
    (step, seed) = (grid.progress.step, grid.progress.seed)
  }

  /// One step in one tile, given everyone there whom the sick reached.
  @inline(__always)
  func advance(_ tile: Tile, reached: inout Bitmap, _ change: inout TileChange) {
    // First, since only those who were healthy when the step began can catch it.
    reached.formIntersection(people[.healthy].view(of: tile))
    if isolates { isolateSome(in: tile, &change) }
    if timers.areRunning(in: tile) { endTimers(in: tile, &change) }
    reached.withView { move($0, from: .healthy, to: stateOnCatching, in: tile, &change) }
  }

  /// Moves the selected people who are in one state into another.
  func move(
    selected: PeopleSet, from old: Health, to new: Health, in tile: Tile, _ change: inout TileChange
  ) {
    guard !people[old].isEmpty(in: tile) else { return }
    func interrupt(_ moving: BitmapView, count: Int) {
      if timers.areRunning(in: tile) {
        change.touchedTimers = true
        timers.stop(moving, in: tile, at: step)
      }
      move(moving, count: count, from: old, to: new, in: tile, &change)
    }
    // Most tiles of a large edit move whole, and then need no bitmap of their own.
    guard selected.isMixed(tile) || people[old].isMixed(tile) else {
      let shapes = people.tiling.shapes
      return interrupt(shapes[tile], count: shapes.population(of: tile))
    }
    var moving = selected[tile]
    moving.formIntersection(people[old].view(of: tile))
    moving.withView { interrupt($0, count: $0.count) }
  }

  /// Starts timers for those in a state who have none, or with `afresh` for all in it.
  func startTimers(of health: Health, afresh: Bool, in tile: Tile, _ change: inout TileChange) {
    change.touchedTimers = true
    var untimed = people[health][tile]
    if !afresh { timers.removeRunning(from: &untimed, in: tile) }
    untimed.withView { untimed in
      if timers.areRunning(in: tile) { timers.stop(untimed, in: tile, at: step) }
      guard let stay = stays[health.rawValue] else { return }
      if let duration = stay.common, duration > 0 {
        timers.start(untimed, duration: duration, in: tile, at: step)
      } else {
        drawTimers(for: untimed, in: health, stay, in: tile, &change)
      }
    }
  }

  /// Gives each person a stay of their own. Those whose stay is 0 move straight on.
  @inline(never)
  private func drawTimers(
    for entering: BitmapView, in health: Health, _ stay: StateDuration, in tile: Tile,
    _ change: inout TileChange
  ) {
    let series = Draws(seed: seed, .duration, at: step).branch(health.rawValue)
    let (draws, sampler) = (
      TileDraws(series, people.tiling.numbering(in: tile)), StateDuration.Sampler(stay)
    )
    var passing = entering.copy
    timers.start(&passing, digits: sampler.digits, in: tile, at: step) {
      sampler.steps(by: draws[$0, $1])
    }
    passing.withView {
      move($0, from: health, to: health == .exposed ? .sick : .healthy, in: tile, &change)
    }
  }

  private func isolateSome(in tile: Tile, _ change: inout TileChange) {
    guard people[.sick].count(in: tile) > people.isolated.count(in: tile) else { return }
    var found = people[.sick][tile]
    found.subtract(people.isolated.view(of: tile))
    keep(&found, in: tile, for: .isolation) { $0.isolate }
    found.withView { found in
      guard case let count = found.count, count > 0 else { return }
      people.isolated.insert(found, count: count, in: tile)
      change.census[Census.isolatedLane] &+= Int32(count)
      change.found &+= Int32(count)
    }
  }

  /// Keeps those to whom something happens, each by their own odds.
  @inline(__always)
  private func keep(
    _ some: inout Bitmap, in tile: Tile, for purpose: Draws.Purpose,
    odds: (EffectiveRule) -> DrawThreshold
  ) {
    let draws = TileDraws(Draws(seed: seed, purpose, at: step), people.tiling.numbering(in: tile))
    if purpose == .fatality ? kinds.traits.differInFatality : kinds.traits.differInIsolation {
      let who = kinds.kinds(in: tile, people.tiling.shapes)
      some.keep { odds(kinds[who[$0, $1]]).happens(draws[$0, $1]) }
    } else {
      let common = odds(kinds[0])
      some.keep { common.happens(draws[$0, $1]) }
    }
  }

  private func endTimers(in tile: Tile, _ change: inout TileChange) {
    change.touchedTimers = true
    let ended = timers.countDown(tile, to: step)
    func moveOn(from old: Health, to new: Health) {
      guard !people[old].isEmpty(in: tile) else { return }
      var moving = ended
      moving.formIntersection(people[old].view(of: tile))
      if new == .dead { keep(&moving, in: tile, for: .fatality) { $0.fatality } }
      moving.withView { move($0, from: old, to: new, in: tile, &change) }
    }
    // The latest state first, so that no one moves twice.
    moveOn(from: .recovered, to: .healthy)
    if canKill { moveOn(from: .sick, to: .dead) }
    moveOn(from: .sick, to: stateOnRecovering)
    moveOn(from: .exposed, to: .sick)
  }

  @inline(__always)
  private func move(
    _ moving: BitmapView, count known: Int? = nil, from old: Health, to new: Health, in tile: Tile,
    _ change: inout TileChange
  ) {
    let count = known ?? moving.count
    guard count > 0 else { return }
    people[old].remove(moving, count: count, in: tile)
    people[new].insert(moving, count: count, in: tile)
    change.census[old.rawValue] &-= Int32(count)
    change.census[new.rawValue] &+= Int32(count)
    if old == .sick, !people.isolated.isEmpty(in: tile) { release(moving, in: tile, &change) }
    if new == .sick { change.gainedSick = true }
    if new == .healthy { change.gainedHealthy = true }

    if old == .healthy, new != .vaccinated {
      change.cases &+= Int32(count)
      change.firstCases &+= Int32(count - people.infectedBefore.count(among: moving, in: tile))
    } else if new == .healthy, old != .vaccinated {
      people.infectedBefore.update(tile) { $0.formUnion(moving) }
    }
    guard let stay = stays[new.rawValue] else { return }
    change.touchedTimers = true
    if let duration = stay.common {
      timers.start(moving, duration: duration, in: tile, at: step)
    } else {
      drawTimers(for: moving, in: new, stay, in: tile, &change)
    }
  }

  private func release(_ leaving: BitmapView, in tile: Tile, _ change: inout TileChange) {
    var freed = people.isolated[tile]
    freed.formIntersection(leaving)
    freed.withView { freed in
      let count = freed.count
      people.isolated.remove(freed, count: count, in: tile)
      change.census[Census.isolatedLane] &-= Int32(count)
    }
  }
}
