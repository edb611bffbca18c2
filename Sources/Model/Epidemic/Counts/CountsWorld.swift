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
  /// Of a run of means, as the last step began.
  private var earlier: Sums = Sums()
  /// Each run's, where no grid keeps it: with means, and in `finish`.
  private var peaks: [(sick: Double, step: Int)]
  private let usesMeans: Bool

  /// `runs` side by side never end, since others may go on when the first is over.
  package convenience init(
    _ layout: GroupLayout, rule: Rule, runs: Int = 1, usesMeans: Bool = false
  ) {
    self.init(Pools(layout, rule: rule, width: runs), usesMeans: usesMeans)
  }

  /// With means for draws, from so many people in each state of each subgroup.
  package convenience init(
    meansOf layout: GroupLayout, rule: Rule, from start: [[Int]], at step: Int
  ) {
    self.init(layout, rule: rule, usesMeans: true)
    illness.moment = Moment(step: step)
    for pool in pools.all {
      for (state, count) in zip(pools.states.rows.indices, start[pool.kind.subgroup]).dropFirst() {
        let people = pools.rows.make()
        people[0] = Double(count)
        pool.cohorts[0].people[0] -= people[0]
        illness.move(people, from: pool, to: state)
      }
    }
    notePeaks()
  }

  private init(_ pools: Pools, usesMeans: Bool, after earlier: Illness? = nil) {
    self.pools = pools
    self.usesMeans = usesMeans
    peaks = pools.rows.runs.map { _ in (0, 0) }
    illness = Illness(of: pools, luck: Luck(usesMeans: usesMeans), after: earlier)
    spread = CountsSpreader(among: pools)
    stocks = Array(
      repeating: StockLevels(), count: pools.states.stocks.isEmpty ? 0 : pools.rows.width)
    countTicks()
  }

  /// With no luck to hide it, the error of a tick must be smaller.
  private func countTicks() {
    ticks = pools.rule.ticks(for: pools.states, changingBy: usesMeans ? 0.02 : 0.08)
  }

  package func copy() -> any World {
    let copy = CountsWorld(Pools(copying: pools), usesMeans: usesMeans, after: illness)
    copy.stocks = stocks
    copy.earlier = earlier
    copy.peaks = peaks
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

  package func commitStep() { takeStep(moment.step, draws: CollectionOfOne(moment.draws(.counts))) }

  package func prepare(_ edit: Edit, draws: Draws, monitor: WorkMonitor) throws(EpidemicError) -> ()
    -> EditOutcome
  {
    try requireRoom()
    return { [self] in apply(edit, at: moment.step, draws: draws) }
  }

  /// There are `draws` for each run, or one series that they share.
  package func takeStep(_ step: Int, draws: some Sequence<Draws>) {
    if usesMeans, illness.order == nil { earlier = sums() }
    defer { if usesMeans || illness.order != nil { notePeaks() } }
    if usesMeans, ticks != nil {
      if equations?.isCurrent != true { equations = Equations(of: pools, illness, spread) }
      illness.moment = Moment(step: step)
      if equations?.take(step: step) == true { return }
    }
    begin(step - 1, draws)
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
    defer { notePeaks() }
    begin(step, [draws])
    let rows = pools.rows
    let (parts, outcome) = pools.pick(for: edit, luck: &illness.luck)
    let variant: Int = edit.variant.map(pools.number) ?? 0
    let tag: Int = edit.treatment.tagName.map(pools.bit) ?? 0
    let destination = edit.treatment.destination.flatMap(pools.states.number)
    for part in parts {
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
        pools[kind].add(part.chosen, part.cohort.timers)
      }
    }
    return outcome
  }

  package func follow(_ rule: Rule, with table: StateTable) throws(EpidemicError) {
    try requireRoom()
    begin(moment.step, [moment.draws(.duration)])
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

  /// Takes runs from step 0 to their ends, or to step `last`, with none of a grid's bookkeeping. Each goes as
  /// it would alone with its seed, or else is `nil`. Their samples tell nothing of what is new.
  package func finish(seeds: [UInt64], by last: Int, monitor: WorkMonitor) throws(EpidemicError)
    -> [(sample: StepCounts, isOver: Bool)?]
  {
    var endings: [(sample: StepCounts, isOver: Bool)?] = seeds.map { _ in nil }
    let rule = pools.rule
    // These settings make pools or join cohorts for all runs at once.
    let joinsRuns =
      rule.isolate != .never || rule.silent != .never || rule.symptomsAfter > 0
      || rule.lifespan != nil
    begin(0, [])
    guard usesMeans || !(joinsRuns || illness.luck.hasDrawn) else { return endings }
    let order = EntryOrder(among: pools)
    illness.order = order
    // Only a grid knows whether a part of a case would grow again.
    let mayReturn = usesMeans && (rule.seasons != .never || pools.states.canGoOnForever)
    var going = Array(pools.rows.runs)
    for step in 0...last {
      try monitor.check()
      guard !going.isEmpty, (try? requireRoom()) != nil else { break }
      if step > 0 { takeStep(step, draws: seeds.lazy.map { Draws(seed: $0, .counts, at: step) }) }
      let waiting = usesMeans ? nil : sum { $0.addThoseOnTheirWay(to: $1) }
      going.removeAll { run in
        let isOver = waiting?[run] ?? 0 == 0 && !isActive(run)
        guard isOver || step == last else { return false }
        let isSure = usesMeans ? !isOver || step > 0 && !mayReturn : !order.isAstray(run)
        endings[run] = isSure ? (sample(of: run), isOver) : nil
        return true
      }
    }
    return endings
  }

  private func begin(_ step: Int, _ draws: some Sequence<Draws>) {
    illness.moment = Moment(step: step)
    illness.luck.restart(draws)
  }

  // MARK: Counts

  package var places: PeopleReader? { nil }

  /// One change can split every cohort, and holds the parts aside while it works.
  private func requireRoom() throws(EpidemicError) {
    let limit = limit?.bytes ?? .max
    let needed = 3 * pools.byteCount
    guard needed <= limit else { throw .outOfMemory(needed: needed) }
    spread.mostWeights = (limit - needed) / MemoryLayout<Double>.stride
  }

  package var tagCounts: [Status.Tag] { pools.tagNames.map(named) }
  package var variantCounts: [Status.Tag] { pools.variantNames.map(named) }

  /// With no R, and nothing that is new unless it has decimals.
  package func sample(of run: Int = 0) -> StepCounts {
    let sums = sums(in: run)
    var sample = StepCounts(
      step: illness.moment.step, census: sums.census, totalCases: sums[.cases].whole)
    sample.totalOnsets = sums[.onsets].whole
    sample.refilledDead = illness.refilledDead[run].whole
    sample.peak = History.Peak(sick: peaks[run].sick.whole, step: peaks[run].step)
    if usesMeans { sample.decimals = decimals(from: sums) }
    return sample
  }

  package var figures: Figures {
    var figures = Figures()
    var sums = Sums()
    var spreaders = 0.0
    let next = illness.clock + 1
    for pool in pools.all {
      var size = 0.0
      for cohort in pool.cohorts where cohort.people[0] > 0 {
        size += cohort.people[0]
        if !usesMeans, pool.drains || cohort.timers.due < .max { figures.isActive = true }
        if cohort.timers.findable > next { figures.isWaiting = true }
      }
      sums.add(size, of: pool)
      if pool.passesItOn { spreaders += size }
      if usesMeans, size > 0, pool.passesItOn || pool.kind.health.isIll { figures.isWaiting = true }
    }
    figures.stockLevels = stocks.first ?? StockLevels()
    figures.census = sums.census
    figures.spreaders = spreaders.whole
    figures.totalCases = sums[.cases].whole
    figures.totalOnsets = sums[.onsets].whole
    figures.everInfected = illness.everInfected[0].whole
    figures.totalFound = illness.found[0].whole
    figures.refilledDead = illness.refilledDead[0].whole
    figures.isWaiting =
      figures.isWaiting || stocks.first.map { !$0.isEmpty || spreaders > 0 } == true
    figures.isActive = figures.isActive || pools.rows.width > 1 || isActive(0)
    if usesMeans { figures.decimals = decimals(from: sums) }
    return figures
  }

  /// Whether a timer is running in a run, or anyone can pass it on.
  private func isActive(_ run: Int) -> Bool {
    let least = usesMeans ? Decimals.least : 0
    if pools.all.contains(where: { $0.onTheirWay(in: run) > least }) { return true }
    let spreads = pools.all.contains { $0.passesItOn && $0.size(in: run) > least }
    let isStocked = !stocks.isEmpty && (spreads || stocks[run].total > least)
    return (spreads || isStocked) && spread.isPossible(in: run, above: least, byStocks: isStocked)
  }

  /// What is left of the first run's outbreak: those whose state will end, and the stocks.
  package var unsettled: Double {
    pools.all.reduce(stocks.first?.total ?? 0) { $0 + $1.onTheirWay(in: 0) }
  }

  private func decimals(from sums: Sums) -> Decimals {
    var decimals = sums.decimals
    for flow in Flow.allCases { decimals[new: flow] = sums[flow] - earlier[flow] }
    decimals.peak = peaks[0]
    return decimals
  }

  private func notePeaks() {
    let sick = sum { if $0.kind.health == .sick { $0.addSize(to: $1) } }
    for run in sick.indices where sick[run] > peaks[run].sick {
      peaks[run] = (sick[run], illness.moment.step)
    }
  }

  package func decimals(of areas: [Area]) -> Decimals? {
    usesMeans ? sums(of: areas).decimals : nil
  }

  package func nextGeneration(asAtFirst: Bool) -> NextGeneration? {
    let scaledRule = pools.scaledRule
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
      for other in 0...pools.variantNames.count where kind.canBeEscaped(by: other) {
        count.open[other] += count.people * max(0, 1 - pool.catches) * scaledRule.escapes[other]
      }
      return count
    }
    return NextGeneration(among: classes, under: scaledRule, in: pools.layout)
  }

  package func count(of areas: [Area], monitor: WorkMonitor) -> Int { sums(of: areas).census.total }
  package func census(of areas: [Area], monitor: WorkMonitor) -> Census { sums(of: areas).census }

  package func censusOfSubgroups(monitor: WorkMonitor) -> [Census] {
    var sums = pools.layout.subgroups?.members.map { _ in Sums() } ?? []
    for pool in pools.all where !sums.isEmpty {
      sums[pool.kind.subgroup].add(pool.size(in: 0), of: pool)
    }
    return sums.map(\.census)
  }

  private func sums(of areas: [Area]? = nil, in run: Int = 0) -> Sums {
    var sums = Sums()
    for pool in pools.all where areas?.contains(where: { pools.area($0, holds: pool.kind) }) ?? true
    {
      sums.add(pool.size(in: run), of: pool, in: run)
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
    return units.isEmpty ? sum(over: area) { $0.addSize(to: $1) } : units
  }

  /// For an area's count, in the first run.
  package func number(of count: Metric) -> Double {
    count.areas.count == 1 ? counts(of: count.areas[0])[0] : sums(of: count.areas).decimals.people
  }

  private func sum(over area: Area? = nil, adding add: (Pool, Row) -> Void) -> [Double] {
    let sum: Row = pools.rows.make()
    defer { pools.rows.free(sum) }
    for pool in pools.all where area.map({ pools.area($0, holds: pool.kind) }) ?? true {
      add(pool, sum)
    }
    return pools.rows.runs.map { sum[$0] }
  }

  private func named(_ name: String) -> Status.Tag {
    Status.Tag(name: name, number: Double(sums(of: [.tag(name)]).census.total))
  }
}

/// One run's counts, before they are rounded.
private struct Sums {
  private var states: SIMD8<Double> = .zero

  private var flows: SIMD3<Double> = .zero

  subscript(flow: Flow) -> Double { flows[flow.rawValue] }

  mutating func add(_ people: Double, of pool: Pool, in run: Int = 0) {
    let health = pool.kind.health
    states[health.rawValue] += people
    if pool.kind.isIsolated { states[DisplayState.isolated.rawValue] += people }
    let arrivals = pool.arrivals[run]
    flows += SIMD3(pool.cases[run], health == .sick ? arrivals : 0, health == .dead ? arrivals : 0)
  }

  var decimals: Decimals {
    var decimals = Decimals()
    for look in DisplayState.allCases { decimals[look] = max(0, states[look.rawValue]) }
    for flow in Flow.allCases { decimals[total: flow] = self[flow] }
    return decimals
  }

  var census: Census {
    var census: Census = Census()
    for health in Health.allCases { census[health] = states[health.rawValue].whole }
    census.isolated = states[DisplayState.isolated.rawValue].whole
    return census
  }
}

extension Double {
  var whole: Int { Int(self + 0.5) }
}
