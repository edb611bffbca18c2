/// The course of the illness: how people move between states. Each method writes to one tile
/// alone, so lanes can run them side by side.
struct StateTransitions {
  private let people: People
  private let timers: Timers
  private let scaledRule: ScaledRule?
  private let details: CaseDetails?
  private let hasDetails: Bool
  private let stays: InlineArray<6, StateDuration?>
  private let stateOnCatching: Health
  private let stateOnRecovering: Health
  private let isolate: Chance
  private let fatality: Chance
  private let step: Int
  private let seed: UInt64

  init(in grid: Grid) {
    let rule = grid.progress.rule
    (people, timers, scaledRule) = (grid.people, grid.people.timers, grid.scaledRule)
    details = CaseDetails(in: grid)
    hasDetails = details != nil
    stays = InlineArray { Health(rawValue: $0).flatMap(rule.stay) }
    (stateOnCatching, stateOnRecovering) = (rule.stateOnCatching, rule.stateOnRecovering)
    (isolate, fatality) = (rule.isolate, rule.fatality)
    (step, seed) = (grid.progress.step, grid.progress.seed)
  }

  /// One step in one tile, given everyone there whom the sick reached. Those who are found go into `found` too.
  @inline(__always)
  func advance(
    _ tile: Tile, reached: inout Bitmap, marking found: PeopleSet?, _ change: inout TileChange
  ) {
    // First, since only those who were healthy when the step began can catch it.
    reached.formIntersection(people[.healthy].view(of: tile))
    passTime(in: tile, marking: found, &change)
    reached.withView { move($0, from: .healthy, to: stateOnCatching, in: tile, &change) }
  }

  /// The same, given who is infected and with what.
  @inline(never)
  func advance(
    _ tile: Tile, slot: Int, infections: StepInfections, marking found: PeopleSet?,
    _ change: inout TileChange
  ) {
    var (caught, variants): (Bitmap, Int) = (Bitmap(), 0)
    infections.forEach(inSlot: slot) {
      caught.insert(row: $0.target.row, column: $0.target.column)
      variants |= 1 &<< $0.variant
    }
    passTime(in: tile, marking: found, &change)
    guard variants > 1 || variants == 1 && scaledRule?.escapes[0] ?? 0 > 0 else {
      return caught.withView { move($0, from: .healthy, to: stateOnCatching, in: tile, &change) }
    }
    variants.forEachBit { variant in
      var own = Bitmap()
      infections.forEach(inSlot: slot) {
        if $0.variant == variant { own.insert(row: $0.target.row, column: $0.target.column) }
      }
      own.withView {
        overcomeImmunity(of: $0, with: variant, in: tile, &change)
        details?.give(variant, to: $0, in: tile, &change)
      }
    }
    caught.withView { move($0, from: .healthy, to: stateOnCatching, in: tile, &change) }
  }

  /// Makes the immune among some people healthy, as they catch a variant that escapes.
  func overcomeImmunity(
    of caught: BitmapView, with variant: Int, in tile: Tile, _ change: inout TileChange
  ) {
    guard let scaledRule, scaledRule.escapes[variant] > 0 else { return }
    for immune in [Health.recovered, .vaccinated] where !people[immune].isEmpty(in: tile) {
      var escaped = caught.copy
      escaped.formIntersection(people[immune].view(of: tile))
      escaped.withView { escaped in
        func heal() {
          interrupt(escaped, count: escaped.count, from: immune, to: .healthy, in: tile, &change)
        }
        guard let details, immune == .recovered, !scaledRule.replacesImmunity(variant) else {
          return heal()
        }
        details.keepImmunity(of: escaped, in: tile, during: heal)
      }
    }
  }

  /// Puts healthy newborns in some places.
  @inline(never)
  func replace(_ born: PeopleSet, in tile: Tile, _ change: inout TileChange) {
    change.refilledDead &+= Int16(people[.dead].count(among: born.view(of: tile), in: tile))
    for health in Health.allCases where health != .healthy {
      move(selected: born, from: health, to: .healthy, as: .replaced, in: tile, &change)
    }
  }

  /// Makes the selected healthy sick at once.
  func infect(selected: PeopleSet, variant: Int, in tile: Tile, _ change: inout TileChange) {
    if let details {
      var caught: Bitmap = selected[tile]
      caught.formIntersection(people[.healthy].view(of: tile))
      caught.withView { details.addFirstCases($0, variant: variant, in: tile, &change) }
    }
    move(selected: selected, from: .healthy, to: .sick, in: tile, &change)
  }

  /// They must be sick and at large.
  func isolate(_ found: BitmapView, in tile: Tile, _ change: inout TileChange) {
    guard case let count = found.count, count > 0 else { return }
    people.isolated.insert(found, count: count, in: tile)
    change.census[Census.isolatedLane] &+= Int32(count)
    change.found &+= Int16(count)
    if hasDetails { details?.noteFound(found, in: tile) }
  }

  @inline(__always)
  private func passTime(in tile: Tile, marking found: PeopleSet?, _ change: inout TileChange) {
    if isolate != .never { isolateSome(in: tile, marking: found, &change) }
    if hasDetails { details?.countDownSymptoms(in: tile, &change) }
    if timers.areRunning(in: tile) { endTimers(in: tile, &change) }
  }

  private func interrupt(
    _ moving: BitmapView, count: Int, from old: Health, to new: Health,
    as outcome: CaseRecord.Outcome? = nil,
    in tile: Tile, _ change: inout TileChange
  ) {
    guard count > 0 else { return }
    if timers.areRunning(in: tile) || change.touchedTimers {
      change.touchedTimers = true
      timers.stop(moving, in: tile, at: step)
    }
    move(moving, count: count, from: old, to: new, as: outcome, in: tile, &change)
  }

  /// Moves the selected people who are in one state into another.
  func move(
    selected: PeopleSet, from old: Health, to new: Health, as outcome: CaseRecord.Outcome? = nil,
    in tile: Tile, _ change: inout TileChange
  ) {
    guard !people[old].isEmpty(in: tile) else { return }
    // Most tiles of a large edit move whole, and then need no bitmap of their own.
    guard selected.isMixed(tile) || people[old].isMixed(tile) else {
      let shapes = people.tiling.shapes
      return interrupt(
        shapes[tile], count: shapes.population(of: tile), from: old, to: new, as: outcome, in: tile,
        &change)
    }
    var moving = selected[tile]
    moving.formIntersection(people[old].view(of: tile))
    moving.withView {
      interrupt($0, count: $0.count, from: old, to: new, as: outcome, in: tile, &change)
    }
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

  /// For the first cases, when the rule that they started under changes.
  func restartDetails(in tile: Tile, _ change: inout TileChange) {
    var sick: Bitmap = people[.sick][tile]
    sick.withView { details?.restart($0, in: tile, &change) }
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

  private func isolateSome(in tile: Tile, marking marks: PeopleSet?, _ change: inout TileChange) {
    guard people[.sick].count(in: tile) > people.isolated.count(in: tile) else { return }
    var found = people[.sick][tile]
    found.subtract(people.isolated.view(of: tile))
    if hasDetails { details?.removeUnfindable(from: &found, in: tile) }
    people.keep(
      &found, in: tile, by: .isolate, usually: isolate, under: scaledRule,
      Draws(seed: seed, .isolation, at: step))
    found.withView { found in
      isolate(found, in: tile, &change)
      if let marks, !found.isEmpty { marks.update(tile) { $0.formUnion(found) } }
    }
  }

  private func endTimers(in tile: Tile, _ change: inout TileChange) {
    change.touchedTimers = true
    let ended = timers.countDown(tile, to: step)
    func moveOn(from old: Health, to new: Health) {
      guard !people[old].isEmpty(in: tile) else { return }
      var moving = ended
      moving.formIntersection(people[old].view(of: tile))
      if new == .dead {
        people.keep(
          &moving, in: tile, by: .fatality, usually: fatality, under: scaledRule,
          Draws(seed: seed, .fatality, at: step))
      }
      moving.withView { move($0, from: old, to: new, in: tile, &change) }
    }
    // The latest state first, so that no one moves twice.
    moveOn(from: .vaccinated, to: .healthy)
    moveOn(from: .recovered, to: .healthy)
    if fatality != .never { moveOn(from: .sick, to: .dead) }
    moveOn(from: .sick, to: stateOnRecovering)
    moveOn(from: .exposed, to: .sick)
  }

  @inline(__always)
  private func move(
    _ moving: BitmapView, count known: Int? = nil, from old: Health, to new: Health,
    as outcome: CaseRecord.Outcome? = nil, in tile: Tile,
    _ change: inout TileChange
  ) {
    let count = known ?? moving.count
    guard count > 0 else { return }
    people[old].remove(moving, count: count, in: tile)
    people[new].insert(moving, count: count, in: tile)
    change.census[old.rawValue] &-= Int32(count)
    change.census[new.rawValue] &+= Int32(count)
    if old == .sick, !people.isolated.isEmpty(in: tile) { release(moving, in: tile, &change) }
    if new == .sick {
      (change.gainedSick, change.onsets) = (true, change.onsets &+ Int16(truncatingIfNeeded: count))
    }
    if hasDetails {
      details?.noteMove(of: moving, from: old, to: new, as: outcome, in: tile, &change)
    }
    if new == .healthy { change.gainedHealthy = true }

    if old == .healthy, new != .vaccinated {
      change.cases &+= Int16(truncatingIfNeeded: count)
      change.firstCases &+= Int16(
        truncatingIfNeeded: count - people.infectedBefore.count(among: moving, in: tile))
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

extension People {
  /// Keeps those to whom something happens, each by the chance of their class.
  @inline(__always)
  func keep(
    _ some: inout Bitmap, in tile: Tile, by trait: Scaling.Trait, usually common: Chance,
    under rule: ScaledRule?, _ series: Draws
  ) {
    let draws: TileDraws = TileDraws(series, tiling.numbering(in: tile))
    guard let rule, rule.differs(in: trait) else {
      let threshold: DrawThreshold = DrawThreshold(common)
      return some.keep { threshold.happens(draws[$0, $1]) }
    }
    var all: Bitmap = some
    some = Bitmap()
    all.withView { all in
      forEachClass(of: all, in: tile) { people, who in
        var (kept, threshold): (Bitmap, DrawThreshold) = (
          people.copy, DrawThreshold(billionths: rule[who][trait])
        )
        kept.keep { threshold.happens(draws[$0, $1]) }
        kept.withView { some.formUnion($0) }
      }
    }
  }
}
