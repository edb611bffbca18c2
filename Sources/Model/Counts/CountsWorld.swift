import Epidemic

/// The `counts` engine: how many people there are of each kind, in a group where everyone mixes.
///
/// It can hold several runs of one scenario side by side, which share the rule and the edits and differ in
/// their luck. As a `World` it shows the first. With means for its draws it is the `equations` engine.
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
  private var equations: Equations?
  /// Of a run of means: its totals as the last step began, and its peak.
  private var earlier: Decimals = Decimals()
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

  /// One run with means for draws.
  package convenience init(meansOf layout: GroupLayout, rule: Rule) {
    self.init(Pools(layout, rule: rule, width: 1), usesMeans: true, neverEnds: false)
  }

  /// The same from a later step, with so many people in each state of each subgroup.
  package convenience init(
    meansOf layout: GroupLayout, rule: Rule, from start: [[Int]], at step: Int
  ) {
    self.init(meansOf: layout, rule: rule)
    illness.moment = Moment(step: step)
    for pool in pools.all {
      for (state, count) in zip(pools.states.rows.indices, start[pool.kind.subgroup]).dropFirst() {
        let people = pools.rows.make()
        people[0] = Double(count)
        pool.cohorts[0].people[0] -= people[0]
        illness.move(people, from: pool, to: state)
      }
    }
  }

  private init(_ pools: Pools, usesMeans: Bool, neverEnds: Bool, after earlier: Illness? = nil) {
    (self.pools, self.usesMeans, self.neverEnds) = (pools, usesMeans, neverEnds)
    illness = Illness(of: pools, luck: Luck(Draws(key: 0), usesMeans: usesMeans), after: earlier)
    spread = CountsSpreader(among: pools)
    stocks = Array(
      repeating: StockLevels(), count: pools.states.stocks.isEmpty ? 0 : pools.rows.width)
    countTicks()
  }

  /// With no luck to hide it, the error of a tick must be smaller. A stock's falls only as the tick does.
  private func countTicks() {
    let share = !usesMeans ? 0.08 : pools.states.stocks.isEmpty ? 0.02 : 0.005
    ticks = pools.rule.ticks(for: pools.states, changingBy: share)
  }

  package func copy() -> any World {
    let copy = CountsWorld(
      Pools(copying: pools), usesMeans: usesMeans, neverEnds: neverEnds, after: illness)
    copy.stocks = stocks
    copy.earlier = earlier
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
  /// What the last step cost.
  package var ticksTaken: Int { equations == nil ? ticks ?? 1 : 1 }
  package var memoryInUse: Int { pools.byteCount + (equations?.byteCount ?? 0) }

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
    if usesMeans { earlier = decimals }
    begin(step - 1, draws)
    if usesMeans, ticks != nil {
      if equations?.isCurrent != true { equations = Equations(of: pools, illness, spread) }
      if equations?.take(step: step) == true { return begin(step, draws) }
    }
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
    if usesMeans { earlier.peak = decimals.peak }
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
    countTicks()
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
    var figures = Figures()
    var sums = Sums()
    var spreaders = 0.0
    let least = usesMeans ? Decimals.least : 0
    for pool in pools.all {
      let size = pool.size(in: 0)
      sums.add(size, of: pool)
      if pool.passesItOn { spreaders += size }
      figures.isWaiting =
        figures.isWaiting || usesMeans && size > 0 && (pool.passesItOn || pool.kind.health.isIll)
        || pool.cohorts.contains { $0.people[0] > 0 && $0.timers.findable > illness.clock + 1 }
    }
    figures.census = sums.census
    figures.spreaders = spreaders.whole
    figures.totalCases = sums.cases.whole
    figures.totalOnsets = sums.onsets.whole
    figures.everInfected = illness.everInfected[0].whole
    figures.totalFound = illness.found[0].whole
    figures.refilledDead = illness.refilledDead[0].whole
    figures.isWaiting =
      figures.isWaiting || stocks.first.map { !$0.isEmpty || spreaders > 0 } == true
    figures.isActive = neverEnds || isActive(0, above: least)
    if usesMeans { figures.decimals = decimals(from: sums) }
    return figures
  }

  /// Whether a timer is running for more than `least` people of a run, or so many can pass it on.
  private func isActive(_ run: Int, above least: Double) -> Bool {
    if pools.all.contains(where: { $0.onTheirWay(in: run) > least }) { return true }
    let spreads = pools.all.contains { $0.passesItOn && $0.size(in: run) > least }
    return spreads && spread.isPossible(in: run, above: least)
      || !stocks.isEmpty && (spreads || stocks[run].total > least)
        && spread.hasTargets(in: run, above: least)
  }

  /// What is left of the first run's outbreak: those whose state will end, and the stocks.
  package var unsettled: Double {
    pools.all.reduce(stockLevels.total) { $0 + $1.onTheirWay(in: 0) }
  }

  private var decimals: Decimals { decimals(from: sums(of: [.all])) }

  private func decimals(from sums: Sums) -> Decimals {
    var decimals = sums.decimals
    for flow in Flow.allCases { decimals[new: flow] = decimals[total: flow] - earlier[total: flow] }
    let isHighest = decimals[.sick] > earlier.peak.sick
    decimals.peak = isHighest ? (decimals[.sick], illness.moment.step) : earlier.peak
    return decimals
  }

  package func decimals(of areas: [Area]) -> Decimals? {
    usesMeans ? sums(of: areas).decimals : nil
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
      sums[pool.kind.subgroup].add(pool.size(in: 0), of: pool)
    }
    return sums.map(\.census)
  }

  private func census(of areas: [Area]) -> Census { sums(of: areas).census }

  private func sums(of areas: [Area]) -> Sums {
    var sums = Sums()
    for pool in pools.all where areas.contains(where: { pools.area($0, holds: pool.kind) }) {
      sums.add(pool.size(in: 0), of: pool)
    }
    return sums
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

  /// For each run, the people of an area, or the units of a stock.
  package func counts(of area: Area) -> [Double] {
    let units = stocks.compactMap { $0.units(of: [area], under: pools.rule, in: pools.layout) }
    return units.isEmpty ? sum(over: area) { $0.addSize(to: $1, in: pools.rows) } : units
  }

  /// For an area's count, in the first run.
  package func number(of count: Metric) -> Double {
    count.areas.count == 1 ? counts(of: count.areas[0])[0] : sums(of: count.areas).decimals.people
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

/// The first run's counts, before they are rounded.
private struct Sums {
  private var states: SIMD8<Double> = .zero
  private var isolated: Double = 0
  private(set) var cases: Double = 0
  private(set) var onsets: Double = 0
  private var deaths: Double = 0

  mutating func add(_ people: Double, of pool: Pool) {
    states[pool.kind.health.rawValue] += people
    if pool.kind.isIsolated { isolated += people }
    cases += pool.cases[0]
    if pool.kind.health == .sick { onsets += pool.arrivals[0] }
    if pool.kind.health == .dead { deaths += pool.arrivals[0] }
  }

  var decimals: Decimals {
    var decimals = Decimals()
    for look in DisplayState.allCases { decimals[look] = max(0, states[look.rawValue]) }
    decimals[.isolated] = isolated
    decimals[total: .cases] = cases
    decimals[total: .onsets] = onsets
    decimals[total: .deaths] = deaths
    return decimals
  }

  var census: Census {
    var census: Census = Census()
    for health in Health.allCases { census[health] = states[health.rawValue].whole }
    census.isolated = isolated.whole
    return census
  }
}

extension Double {
  var whole: Int { Int(self + 0.5) }
}
