/// Moves people between states, as the table of states has it. Each method writes to one tile
/// alone, so lanes can run them side by side.
struct StateTransitions {
  private let people: People
  private let timers: Timers
  private let scaledRule: ScaledRule?
  let details: CaseDetails?
  private let hasDetails: Bool
  private let states: StateSets.Cells
  private let caught: Int
  private let catchesPlainly: Bool
  private let isolate: Chance
  private let hasLeaks: Bool
  private let clock: Int
  private let moment: Moment
  private let time: Rule.Time
  /// Set for those who have met the sick in this tick.
  private var isMeeting: Bool = false

  init(in people: People) {
    self.people = people
    timers = people.timers
    scaledRule = people.scaledRule
    details = CaseDetails(in: people)
    hasDetails = details != nil
    states = people.states.cells
    caught = people.states.table.caught
    catchesPlainly = people.states.catchesPlainly
    isolate = people.rule.isolate
    moment = people.moment
    time = people.rule.time
    clock = people.clock
    hasLeaks = people.states.hasLeaks
  }

  /// One step in one tile, given everyone there whom the sick reached. Those who are found go into `found` too.
  @inline(__always)
  func advance(
    _ tile: Tile, reached: inout Bitmap, marking found: PeopleSet?, _ change: inout TileChange
  ) {
    // First, since only those who were healthy when the step began can catch it.
    reached.formIntersection(people[.healthy].view(of: tile))
    advance(tile, caught: &reached, marking: found, &change) { caught, transitions, change in
      transitions.move(caught, from: states[.healthy], to: states[self.caught], in: tile, &change)
    }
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
    advance(tile, caught: &caught, marking: found, &change) { caught, transitions, change in
      (variants == 1 && !mayReachImmune(0) ? 0 : variants).forEachBit { variant in
        var own = Bitmap()
        infections.forEach(inSlot: slot) {
          if $0.variant == variant { own.insert(row: $0.target.row, column: $0.target.column) }
        }
        own.withView {
          overcomeImmunity(of: $0, with: variant, in: tile, &change)
          details?.give(variant, to: $0, in: tile, &change)
        }
      }
      transitions.move(caught, from: states[.healthy], to: states[self.caught], in: tile, &change)
    }
  }

  /// In a whole step no one moves twice, so those who catch it do only that. In a tick they do so first,
  /// and time then passes for them too.
  @inline(__always)
  private func advance(
    _ tile: Tile, caught: inout Bitmap, marking found: PeopleSet?, _ change: inout TileChange,
    infect: (BitmapView, StateTransitions, inout TileChange) -> Void
  ) {
    guard moment.tick != nil else {
      if isolate != .never {
        caught.withView { isolateSome(in: tile, sparing: $0, marking: found, &change) }
      }
      if hasDetails { details?.countDownSymptoms(in: tile, &change) }
      if hasLeaks || timers.areRunning(in: tile) { passStep(in: tile, sparing: &caught, &change) }
      return caught.withView { infect($0, self, &change) }
    }
    details?.countDownSymptoms(in: tile, &change)
    var ended = countDown(tile, &change)
    caught.withView { caught in
      guard !caught.isEmpty else { return }
      var meeting = self
      meeting.isMeeting = true
      ended.subtract(caught)
      infect(caught, meeting, &change)
    }
    passTick(in: tile, ending: &ended, marking: found, &change)
  }

  /// Makes some people plainly healthy, as they catch it in a state that is not.
  func overcomeImmunity(
    of caught: BitmapView, with variant: Int, in tile: Tile, _ change: inout TileChange
  ) {
    guard let scaledRule, mayReachImmune(variant) else { return }
    for number in states.numbers.dropFirst() where !states[number].people.isEmpty(in: tile) {
      let row = states[number]
      var escaped = states.members(of: row, among: caught, in: tile)
      escaped.withView { escaped in
        func heal() {
          interrupt(
            escaped, count: escaped.count, from: row, to: states[.healthy], as: .reinfected,
            in: tile, &change)
        }
        guard let details, !row.look.isUninfected, !scaledRule.replacesImmunity(variant) else {
          return heal()
        }
        details.keepImmunity(of: escaped, in: tile, during: heal)
      }
    }
  }

  private func mayReachImmune(_ variant: Int) -> Bool {
    !catchesPlainly || scaledRule?.escapes[variant] ?? 0 > 0
  }

  /// Puts newborns in some places.
  @inline(never)
  func replace(_ born: PeopleSet, in tile: Tile, _ change: inout TileChange) {
    change.refilledDead &+= Int16(people[.dead].count(among: born.view(of: tile), in: tile))
    for health in Health.allCases {
      move(
        selected: born, from: health, to: Health.healthy.rawValue, as: .replaced, in: tile, &change)
    }
    guard !states[.healthy].exits.isEmpty else { return }
    var newborn = born[tile]
    moveOn(&newborn, from: states[.healthy], in: tile, &change)
  }

  /// Moves the selected people into any state, unless they are in it.
  func move(selected: PeopleSet, to state: Int, in tile: Tile, _ change: inout TileChange) {
    var left = selected[tile]
    for number in states.numbers where number != state && !states[number].people.isEmpty(in: tile) {
      var moving = left.withView { states.members(of: states[number], among: $0, in: tile) }
      moving.withView {
        left.subtract($0)
        interrupt(
          $0, count: $0.count, from: states[number], to: states[state],
          as: states[state].look.isUninfected ? .cured : nil, in: tile, &change)
      }
    }
  }

  /// Makes the selected healthy sick at once.
  func infect(selected: PeopleSet, variant: Int, in tile: Tile, _ change: inout TileChange) {
    if let details {
      selected.view(of: tile).withThose(in: people[.healthy].view(of: tile)) { caught, _ in
        details.addFirstCases(caught, variant: variant, in: tile, &change)
      }
    }
    move(selected: selected, from: .healthy, to: people.states.table.first, in: tile, &change)
  }

  /// They must be sick and at large.
  func isolate(_ found: BitmapView, in tile: Tile, _ change: inout TileChange) {
    guard case let count = found.count, count > 0 else { return }
    people.isolated.insert(found, count: count, in: tile)
    change.census[Census.isolatedLane] &+= Int32(count)
    change.found &+= Int16(count)
    if hasDetails { details?.noteFound(found, in: tile) }
  }

  private func passStep(in tile: Tile, sparing caught: inout Bitmap, _ change: inout TileChange) {
    var ended = countDown(tile, &change)
    caught.withView { ended.subtract($0) }
    if hasLeaks {
      var moved = caught
      for number in states.numbers {
        leak(from: states[number], sparing: &moved, in: tile, &change)
      }
      moved.withView { ended.subtract($0) }
    }
    endStays(of: &ended, in: tile, &change)
  }

  /// Each kind of move has its turn, in an order that alternates.
  private func passTick(
    in tile: Tile, ending ended: inout Bitmap, marking found: PeopleSet?, _ change: inout TileChange
  ) {
    let hasEnded = !ended.withView { $0.isEmpty }
    let endsFirst = clock & 1 == 1
    if hasEnded, endsFirst { endStays(of: &ended, in: tile, &change) }
    if isolate != .never, moment.isReversed { isolateSome(in: tile, marking: found, &change) }
    for turn in states.numbers where hasLeaks {
      let row = states[moment.isReversed ? states.numbers.count - 1 - turn : turn]
      guard row.leakRate > 0 else { continue }
      var moved = Bitmap()
      leak(from: row, sparing: &moved, in: tile, &change)
      if hasEnded { moved.withView { ended.subtract($0) } }
    }
    if isolate != .never, !moment.isReversed { isolateSome(in: tile, marking: found, &change) }
    if hasEnded, !endsFirst { endStays(of: &ended, in: tile, &change) }
  }

  /// Sends some of a state's people through its leaks, and adds them to `moved`.
  private func leak(
    from row: StateSets.Row, sparing moved: inout Bitmap, in tile: Tile, _ change: inout TileChange
  ) {
    guard row.leakRate > 0, !row.people.isEmpty(in: tile) else { return }
    let series = moment.draws(.leak).branch(row.number)
    var leaving = states.members(of: row, among: people.tiling.shapes[tile], in: tile)
    moved.withView { leaving.subtract($0) }
    people.keep(
      &leaving, in: tile, withChance: moment.chance(atRate: row.leakRate), series.branch(0))
    var rest = row.leakRate
    for index in row.leaks where !leaving.withView({ $0.isEmpty }) {
      let leak = states.leaks[index]
      var taking = leaving
      if index < row.leaks.upperBound - 1 {
        let draws = series.branch(1 + index - row.leaks.lowerBound)
        people.keep(&taking, in: tile, withChance: leak.rate / rest, draws)
        rest -= leak.rate
      }
      taking.withView { leaving.subtract($0) }
      // A timer that began under fixed durations still says when its stay ends.
      if leak.to == nil { timers.removeRunning(from: &taking, in: tile) }
      taking.withView { moved.formUnion($0) }
      guard let to = leak.to else { return moveOn(&taking, from: row, in: tile, &change) }
      taking.withView {
        interrupt($0, count: $0.count, from: row, to: states[to], in: tile, &change)
      }
    }
  }

  private func interrupt(
    _ moving: BitmapView, count: Int, from old: StateSets.Row, to new: StateSets.Row,
    as outcome: CaseRecord.Outcome? = nil, in tile: Tile, _ change: inout TileChange
  ) {
    guard count > 0 else { return }
    if timers.areRunning(in: tile) || change.touchedTimers {
      change.touchedTimers = true
      timers.stop(moving, in: tile, at: clock)
    }
    move(moving, count: count, from: old, to: new, as: outcome, in: tile, &change)
  }

  /// Moves the selected people who have one look into a state.
  func move(
    selected: PeopleSet, from look: Health, to new: Int, as outcome: CaseRecord.Outcome? = nil,
    in tile: Tile, _ change: inout TileChange
  ) {
    for number in states.numbers where states[number].look == look && number != new {
      let old = states[number]
      guard !old.people.isEmpty(in: tile) else { continue }
      // Most tiles of a large edit move whole, and then need no bitmap of their own.
      if selected.isMixed(tile) || old.people.isMixed(tile) || old.isShared {
        var moving = states.members(of: old, among: selected.view(of: tile), in: tile)
        moving.withView {
          interrupt($0, count: $0.count, from: old, to: states[new], as: outcome, in: tile, &change)
        }
      } else {
        let shapes = people.tiling.shapes
        interrupt(
          shapes[tile], count: shapes.population(of: tile), from: old, to: states[new], as: outcome,
          in: tile, &change)
      }
    }
  }

  /// Starts timers for those in a state who have none, or with `afresh` for all in it.
  func startTimers(of state: Int, afresh: Bool, in tile: Tile, _ change: inout TileChange) {
    change.touchedTimers = true
    var untimed = states.members(of: states[state], among: people.tiling.shapes[tile], in: tile)
    if !afresh { timers.removeRunning(from: &untimed, in: tile) }
    untimed.withView { untimed in
      if timers.areRunning(in: tile) { timers.stop(untimed, in: tile, at: clock) }
      startTimers(for: untimed, in: states[state], in: tile, &change)
    }
  }

  @inline(__always)
  private func startTimers(
    for entering: BitmapView, in row: StateSets.Row, in tile: Tile, _ change: inout TileChange
  ) {
    guard var stay = row.stay else { return }
    if time == .continuous {
      stay = StateDuration(stay.mean, from: moment, in: time, afterMeeting: isMeeting)
    }
    if stay.common != 0 { change.touchedTimers = true }
    if let duration = stay.common, duration > 0 {
      timers.start(entering, duration: duration, in: tile, at: clock)
    } else {
      drawTimers(for: entering, in: row, stay, in: tile, &change)
    }
  }

  /// Gives each person a stay of their own. Those whose stay is 0 move straight on.
  @inline(never)
  private func drawTimers(
    for entering: BitmapView, in row: StateSets.Row, _ stay: StateDuration, in tile: Tile,
    _ change: inout TileChange
  ) {
    let series = moment.draws(.duration).branch(row.number)
    let draws = TileDraws(series, people.tiling.numbering(in: tile))
    let sampler = StateDuration.Sampler(stay)
    var passing = entering.copy
    timers.start(&passing, digits: sampler.digits, in: tile, at: clock) {
      sampler.steps(by: draws[$0, $1])
    }
    if !passing.withView({ $0.isEmpty }) { moveOn(&passing, from: row, in: tile, &change) }
  }

  private func isolateSome(
    in tile: Tile, sparing caught: BitmapView? = nil, marking marks: PeopleSet?,
    _ change: inout TileChange
  ) {
    guard people[.sick].count(in: tile) > people.isolated.count(in: tile) else { return }
    var found = people[.sick][tile]
    found.subtract(people.isolated.view(of: tile))
    if let caught { found.subtract(caught) }
    if hasDetails { details?.removeUnfindable(from: &found, in: tile) }
    people.keep(
      &found, in: tile, by: .isolate, usually: isolate, under: scaledRule, moment.draws(.isolation),
      asRateAt: moment.tick == nil ? nil : moment)
    found.withView { found in
      isolate(found, in: tile, &change)
      if let marks, !found.isEmpty { marks.update(tile) { $0.formUnion(found) } }
    }
  }

  /// Returns those whose timers have run out.
  @inline(__always)
  private func countDown(_ tile: Tile, _ change: inout TileChange) -> Bitmap {
    guard timers.areRunning(in: tile) else { return Bitmap() }
    change.touchedTimers = true
    return timers.countDown(tile, to: clock)
  }

  private func endStays(of ended: inout Bitmap, in tile: Tile, _ change: inout TileChange) {
    for number in states.numbers.reversed()
    where !states[number].exits.isEmpty && !states[number].people.isEmpty(in: tile) {
      var leaving = ended
      states.narrow(&leaving, to: states[number], in: tile)
      guard !leaving.withView({ $0.isEmpty }) else { continue }
      // So that no one moves twice.
      leaving.withView { ended.subtract($0) }
      moveOn(&leaving, from: states[number], in: tile, &change)
    }
  }

  /// Sends those whose stay has ended through their state's exits.
  private func moveOn(
    _ leaving: inout Bitmap, from row: StateSets.Row, in tile: Tile, _ change: inout TileChange
  ) {
    for index in row.exits.dropLast() {
      let exit = states.exits[index]
      let draws =
        exit.trait == .fatality
        ? moment.draws(.fatality)
        : moment.draws(.exit).branch(row.number).branch(index - row.exits.lowerBound)
      var taking = leaving
      people.keep(&taking, in: tile, by: exit.trait, usually: exit.chance, under: scaledRule, draws)
      taking.withView {
        leaving.subtract($0)
        move($0, from: row, to: states[exit.to], in: tile, &change)
      }
    }
    guard let last = row.exits.last else { return }
    leaving.withView { move($0, from: row, to: states[states.exits[last].to], in: tile, &change) }
  }

  @inline(__always)
  private func move(
    _ moving: BitmapView, count known: Int? = nil, from old: StateSets.Row, to new: StateSets.Row,
    as outcome: CaseRecord.Outcome? = nil, in tile: Tile, _ change: inout TileChange
  ) {
    let count = known ?? moving.count
    guard count > 0 else { return }
    if old.isOwn {
      old.people.remove(moving, count: count, in: tile)
      change.ownStates[old.ownNumber] &-= Int16(count)
    }
    if new.isOwn {
      new.people.insert(moving, count: count, in: tile)
      change.ownStates[new.ownNumber] &+= Int16(count)
    }
    if isMeeting, new.passesItOn { people.fresh.update(tile) { $0.formUnion(moving) } }
    if old.look != new.look {
      changeLook(
        of: moving, count: count, from: old.look, to: new.look, as: outcome, in: tile, &change)
    }
    if new.spreads > 0 { change.gainedSpreaders = true }
    if new.catches > 0 { change.gainedTargets = true }
    startTimers(for: moving, in: new, in: tile, &change)
  }

  @inline(__always)
  private func changeLook(
    of moving: BitmapView, count: Int, from old: Health, to new: Health,
    as outcome: CaseRecord.Outcome?, in tile: Tile, _ change: inout TileChange
  ) {
    people[old].remove(moving, count: count, in: tile)
    people[new].insert(moving, count: count, in: tile)
    change.census[old.rawValue] &-= Int32(count)
    change.census[new.rawValue] &+= Int32(count)
    if old == .sick, !people.isolated.isEmpty(in: tile) { release(moving, in: tile, &change) }
    if new == .sick { change.onsets &+= Int16(truncatingIfNeeded: count) }
    if hasDetails {
      details?.noteMove(of: moving, from: old, to: new, as: outcome, in: tile, &change)
    }
    if old.isUninfected, new.isIll {
      change.cases &+= Int16(truncatingIfNeeded: count)
      change.firstCases &+= Int16(
        truncatingIfNeeded: count - people.infectedBefore.count(among: moving, in: tile))
    } else if old.isUninfected, !new.isUninfected {
      people.noCase.insert(moving, count: count, in: tile)
    } else if new.isUninfected, !old.isUninfected {
      moving.split(by: people.noCase, in: tile) { some, wereNoCase in
        if wereNoCase {
          people.noCase.remove(some, count: some.count, in: tile)
        } else {
          people.infectedBefore.update(tile) { $0.formUnion(some) }
        }
      }
    }
  }

  private func release(_ leaving: BitmapView, in tile: Tile, _ change: inout TileChange) {
    leaving.withThose(in: people.isolated.view(of: tile)) { freed, count in
      people.isolated.remove(freed, count: count, in: tile)
      change.census[Census.isolatedLane] &-= Int32(count)
    }
  }
}

extension People {
  @inline(__always)
  func keep(_ some: inout Bitmap, in tile: Tile, withChance chance: Double, _ series: Draws) {
    let draws = TileDraws(series, tiling.numbering(in: tile))
    let threshold = DrawThreshold(chance)
    some.keep { threshold.happens(draws[$0, $1]) }
  }

  /// Keeps those to whom something happens, each by the chance of their class, or in a tick at that rate.
  @inline(__always)
  func keep(
    _ some: inout Bitmap, in tile: Tile, by trait: Scaling.Trait?, usually common: Chance,
    under rule: ScaledRule?, _ series: Draws, asRateAt tick: Moment? = nil
  ) {
    func limit(_ billionths: Double) -> DrawThreshold {
      let rate = min(1, billionths / Double(Chance.scale))
      return tick.map { DrawThreshold($0.chance(atRate: rate)) }
        ?? DrawThreshold(billionths: billionths)
    }
    let draws: TileDraws = TileDraws(series, tiling.numbering(in: tile))
    guard let rule, let trait, rule.differs(in: trait) else {
      let threshold = limit(Double(common.billionths))
      return some.keep { threshold.happens(draws[$0, $1]) }
    }
    var all: Bitmap = some
    some = Bitmap()
    all.withView { all in
      forEachClass(of: all, in: tile) { people, who in
        var kept = people.copy
        let threshold = limit(rule[who][trait])
        kept.keep { threshold.happens(draws[$0, $1]) }
        kept.withView { some.formUnion($0) }
      }
    }
  }
}
