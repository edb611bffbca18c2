import Epidemic

/// The `counts` engine: how many people there are of each kind, in a group where everyone mixes.
///
/// It can hold several runs of one scenario side by side, which share the rule and the edits and differ in
/// their luck. As a `World` it shows the first.
package final class CountsWorld: World, WorldChanger {
  /// The most that subgroups × mixes of tags × variants may come to.
  package static let mostKinds: Int = 4_096

  package var moment: Moment = Moment()
  private var limit: MemoryLimit?
  private let pools: Pools
  private let illness: Illness
  private let spread: CountsSpreader
  /// Each run's, if the rule has any stock.
  private var stocks: [StockLevels]
  private var ticks: Int?
  private let usesMeans: Bool
  /// Whether the clock goes on whatever becomes of the first run.
  private let neverEnds: Bool

  package convenience init(_ layout: GroupLayout, rule: Rule) {
    self.init(Pools(layout, rule: rule, width: 1), usesMeans: false, neverEnds: false)
  }

  /// Runs side by side. They never end, since others may go on when the first is over.
  package convenience init(_ layout: GroupLayout, rule: Rule, runs: Int) {
    self.init(Pools(layout, rule: rule, width: runs), usesMeans: false, neverEnds: true)
  }

  /// One run with means for draws, from each subgroup's first cases and vaccinated.
  package convenience init(
    meansOf layout: GroupLayout, rule: Rule, from start: [Census], at step: Int
  ) {
    self.init(
      Pools(layout, rule: rule.withoutLostContacts, width: 1), usesMeans: true, neverEnds: false)
    illness.moment = Moment(step: step)
    for pool in pools.all {
      func take(_ count: Int) -> Row {
        let people: Row = pools.rows.make()
        people[0] = Double(count)
        pool.cohorts[0].people[0] -= people[0]
        return people
      }
      let census: Census = start[pool.kind.subgroup]
      illness.infect(take(census[.sick]), from: pool, with: 0, skipsIncubation: true)
      illness.infect(take(census[.exposed]), from: pool, with: 0)
      for health in [Health.recovered, .vaccinated, .dead] {
        illness.move(take(census[health]), from: pool, to: health.rawValue)
      }
    }
  }

  private init(_ pools: Pools, usesMeans: Bool, neverEnds: Bool, after earlier: Illness? = nil) {
    (self.pools, self.usesMeans, self.neverEnds) = (pools, usesMeans, neverEnds)
    illness = Illness(of: pools, luck: Luck(Draws(key: 0), usesMeans: usesMeans), after: earlier)
    spread = CountsSpreader(among: pools)
    stocks = Array(
      repeating: StockLevels(), count: pools.states.stocks.isEmpty ? 0 : pools.rows.width)
    ticks = pools.rule.ticks(for: pools.states)
  }

  package func copy() -> any World {
    let copy = CountsWorld(
      Pools(copying: pools), usesMeans: usesMeans, neverEnds: neverEnds, after: illness)
    copy.stocks = stocks
    return copy
  }

  // MARK: Changes

  /// No change takes long, so it needs no lanes, and each is made whole in its write.
  package func makeChanger(lanes: Lanes, limit: MemoryLimit) -> any WorldChanger {
    self.limit = limit
    return self
  }

  package var world: any World { self }
  package var isWorthSharing: Bool { false }
  package var memoryInUse: Int { pools.byteCount }

  package func prepareStep(monitor: WorkMonitor) throws(EpidemicError) -> Bool {
    try requireRoom()
    return true
  }

  package func commitStep() { takeStep(moment.step, draws: moment.draws(.counts)) }

  package func prepare(_ edit: Edit, draws: Draws, monitor: WorkMonitor) throws(EpidemicError) -> ()
    -> EditOutcome
  {
    try requireRoom()
    return { [self] in apply(edit, at: moment.step, draws: draws) }
  }

  package func takeStep(_ step: Int, draws: Draws) {
    illness.luck = Luck(draws, usesMeans: usesMeans)
    illness.moment = Moment(step: step - 1)
    repeat {
      illness.moment = illness.moment.next(inTicks: ticks)
      spread.findCases(at: illness.moment, stocks: &stocks, luck: &illness.luck)
      if ticks == nil { illness.passStep() }
      if ticks != nil, illness.moment.contactTime > 0 {
        for pool in pools.all { pools.rows.clear(pool.fresh) }
      }
      illness.isMeeting = ticks != nil
      for caught in spread.caught {
        illness.infect(caught.people, from: caught.pool, with: caught.variant)
      }
      illness.isMeeting = false
      if ticks != nil { illness.passTick() }
      illness.replaceByBirths()
    } while !illness.moment.endsAStep
  }

  package func apply(_ edit: Edit, at step: Int, draws: Draws) -> EditOutcome {
    begin(step, draws)
    let (rows, picks): (Rows, Picks) = (
      pools.rows, Picks(for: edit, among: pools, luck: &illness.luck)
    )
    let outcome: EditOutcome = picks.outcome
    let variant: Int = edit.variant.map(pools.number) ?? 0
    let tag: Int = edit.treatment.tagName.map(pools.bit) ?? 0
    let destination = edit.treatment.destination.flatMap(pools.states.number)
    for part in picks.parts {
      guard part.isSubject, !rows.isEmpty(part.chosen) else {
        rows.free(part.chosen)
        continue
      }
      for run in rows.runs { part.cohort.people[run] -= part.chosen[run] }
      switch edit.treatment.newState {
      case .sick: illness.infect(part.chosen, from: part.pool, with: variant, skipsIncubation: true)
      case let health?: illness.move(part.chosen, from: part.pool, to: health.rawValue)
      case nil where destination != nil:
        illness.move(
          part.chosen, from: part.pool, to: destination ?? 0, findable: part.cohort.timers.findable)
      case nil:
        var kind: Kind = part.pool.kind
        kind.tags ^= tag
        pools[kind].add(part.chosen, part.cohort.timers, in: rows)
      }
    }
    return outcome
  }

  package func follow(_ rule: Rule, with table: StateTable) throws(EpidemicError) {
    try requireRoom()
    begin(moment.step, moment.draws(.duration))
    pools.follow(rule, with: table)
    ticks = rule.ticks(for: table)
    illness.restartTimers()
  }

  /// Makes each run a copy of the one that its place in the list names.
  package func resample(_ parents: [Int]) {
    let (rows, old): (Rows, Row) = (pools.rows, pools.rows.make())
    func gather(_ row: Row) {
      for run in rows.runs { old[run] = row[run] }
      for run in rows.runs { row[run] = old[parents[run]] }
    }
    for pool in pools.all {
      if pool.kind.health != .healthy { [pool.arrivals, pool.cases].forEach(gather) }
      if ticks != nil { gather(pool.fresh) }
      for cohort in pool.cohorts { gather(cohort.people) }
    }
    for row in [illness.everInfected, illness.found, illness.refilledDead] { gather(row) }
    rows.free(old)
    if !stocks.isEmpty { stocks = parents.map { stocks[$0] } }
  }

  private func begin(_ step: Int, _ draws: Draws) {
    illness.moment = Moment(step: step)
    illness.luck = Luck(draws, usesMeans: usesMeans)
  }

  // MARK: Counts

  package var places: PeopleReader? { nil }
  package var stockLevels: StockLevels { stocks.first ?? StockLevels() }

  /// One change can split every cohort, and holds the parts aside while it works.
  private func requireRoom() throws(EpidemicError) {
    let limit = limit?.bytes ?? .max
    let needed = 3 * pools.byteCount
    guard needed <= limit else { throw .outOfMemory(needed: needed) }
    spread.mostWeights = (limit - needed) / MemoryLayout<Double>.stride
  }

  package var tagCounts: [Status.Tag] { pools.tagNames.map(named) }
  package var variantCounts: [Status.Tag] { pools.variantNames.map(named) }

  package var figures: Figures {
    var (figures, sums): (Figures, Sums) = (Figures(), Sums())
    var cases = 0.0
    var onsets = 0.0
    var spreaders = 0.0
    for pool in pools.all {
      var size: Double = 0
      for cohort in pool.cohorts where cohort.people[0] > 0 {
        size += cohort.people[0]
        if cohort.timers.due < .max || pool.kind.leaving > 0
          || !pools.states.leaks[pool.kind.state].isEmpty
        {
          figures.isActive = true
        }
        if cohort.timers.findable > illness.clock + 1 { figures.isWaiting = true }
      }
      sums.add(size, of: pool.kind)
      if pool.spreads > 0 || pool.feeds.contains(1) { spreaders += size }
      cases += pool.cases[0]
      if pool.kind.health == .sick { onsets += pool.arrivals[0] }
    }
    figures.census = sums.census
    figures.spreaders = spreaders.whole
    (figures.totalCases, figures.totalOnsets) = (cases.whole, onsets.whole)
    (figures.everInfected, figures.totalFound) = (
      illness.everInfected[0].whole, illness.found[0].whole
    )
    figures.refilledDead = illness.refilledDead[0].whole
    let isStocked = stocks.first.map { !$0.isEmpty || figures.spreaders > 0 } ?? false
    figures.isWaiting = figures.isWaiting || isStocked
    figures.isActive =
      figures.isActive || neverEnds || figures.spreaders > 0 && spread.isPossible(in: 0)
      || isStocked && spread.hasTargets(in: 0)
    return figures
  }

  package func nextGeneration(asAtFirst: Bool) -> NextGeneration? {
    let scaledRule = pools.scaledRule
    let escapes = (0...pools.variantNames.count).map {
      scaledRule.values(subgroup: 0, tags: 0, variant: $0).escape
    }
    let classes = pools.all.map { pool in
      let kind = pool.kind
      let variant = asAtFirst ? 0 : kind.variant
      let values =
        asAtFirst
        ? scaledRule.values(subgroup: kind.subgroup, tags: kind.tags, variant: 0) : pool.values
      var count = ClassCount(subgroup: kind.subgroup, variant: variant, values: values)
      count.people = pool.size(in: 0)
      if kind.health == .exposed { count.exposed = count.people }
      count.add(count.people, whoCatch: pool.catches, andSpread: pool.spreads)
      for (other, escape) in escapes.enumerated()
      where pool.catches == 0 && kind.canBeEscaped(by: other) {
        count.open[other] = count.people * escape
      }
      return count
    }
    return NextGeneration(among: classes, under: scaledRule, in: pools.layout)
  }

  package func count(of areas: [Area], monitor: WorkMonitor) -> Int { census(of: areas).total }
  package func census(of areas: [Area], monitor: WorkMonitor) -> Census { census(of: areas) }

  package func censusOfSubgroups(monitor: WorkMonitor) -> [Census] {
    var sums = pools.layout.subgroups?.members.map { _ in Sums() } ?? []
    for pool in pools.all where !sums.isEmpty {
      sums[pool.kind.subgroup].add(pool.size(in: 0), of: pool.kind)
    }
    return sums.map(\.census)
  }

  package func census(of areas: [Area]) -> Census {
    var sums: Sums = Sums()
    for pool in pools.all where areas.contains(where: { pools.area($0, holds: pool.kind) }) {
      sums.add(pool.size(in: 0), of: pool.kind)
    }
    return sums.census
  }

  package func total(of flow: Flow, in area: Area) -> Int { totals(of: flow, in: area)[0].whole }

  /// For each run, how often it has happened to someone who was then in an area.
  package func totals(of flow: Flow, in area: Area) -> [Double] {
    sum(over: area) { pool, sum in
      switch (flow, pool.kind.health) {
      case (.cases, .exposed), (.cases, .sick): pools.rows.add(pool.cases, to: sum)
      case (.onsets, .sick), (.deaths, .dead): pools.rows.add(pool.arrivals, to: sum)
      default: break
      }
    }
  }

  /// For each run, the people of an area who are in a state.
  package func counts(of health: Health, in area: Area) -> [Double] {
    sum(over: area) { pool, sum in
      if pool.kind.health == health { pool.addSize(to: sum, in: pools.rows) }
    }
  }

  private func sum(over area: Area, adding add: (Pool, Row) -> Void) -> [Double] {
    let sum: Row = pools.rows.make()
    defer { pools.rows.free(sum) }
    for pool in pools.all where pools.area(area, holds: pool.kind) { add(pool, sum) }
    return pools.rows.runs.map { sum[$0] }
  }

  private func named(_ name: String) -> Status.Tag {
    Status.Tag(name: name, count: census(of: [.tag(name)]).total)
  }
}

/// A census before it is rounded.
private struct Sums {
  private var states: SIMD8<Double> = .zero
  private var isolated: Double = 0

  mutating func add(_ people: Double, of kind: Kind) {
    states[kind.health.rawValue] += people
    if kind.isIsolated { isolated += people }
  }

  var census: Census {
    var census: Census = Census()
    for health in Health.allCases { census[health] = states[health.rawValue].whole }
    census.isolated = isolated.whole
    return census
  }
}

extension Double {
  fileprivate var whole: Int { Int(self + 0.5) }
}
