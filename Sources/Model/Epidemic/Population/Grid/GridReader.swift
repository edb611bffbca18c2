/// A grid as a read sees it. Nothing here can write, or leads to anything that can.
package struct GridReader {
  private let grid: Grid

  init(_ grid: Grid) {
    self.grid = grid
  }

  /// The state of the person at a place, counted from 0, or `nil` where there is no one.
  package subscript(row: Int, column: Int) -> Health? {
    let place = Place(row: row, column: column)
    guard layout.contains(place), let people = grid.world.places else { return nil }
    return Health.allCases.first { people[$0].contains(place) }
  }

  package var layout: GroupLayout { grid.layout }
  package var seed: UInt64 { grid.progress.moment.seed }
  package var rule: Rule { grid.progress.rule }
  package var step: Int { grid.progress.step }
  package var census: Census { grid.figures.census }
  package var hasDecimals: Bool { grid.figures.decimals != nil }
  package var network: Network? { grid.world.places?.network }
  package var tagNames: [String] { grid.world.tagCounts.map(\.name) }
  package var variantNames: [String] { grid.world.variantCounts.map(\.name) }
  package var states: StateTable { grid.progress.states }
  /// `nil` if a case may pass it on for ever.
  package var r0: R0? { grid.r0InForce }
  var plans: PlanSummary { grid.progress.plans }

  /// Whether another step could change anyone, or bring a plan nearer.
  package var canChange: Bool { isOutbreakAlive || plans.keepsClock }
  package var canGoOnForever: Bool { grid.progress.states.canGoOnForever || plans.mayNeverEnd }
  /// Whether nothing has happened, or could have, for longer than R remembers.
  package var isIdle: Bool { grid.progress.idleSteps > ReproductionEstimate.steps }

  /// A birth can be a case, or give the sick or a stock someone to infect. In the equations any part of a
  /// case can grow again.
  var isOutbreakAlive: Bool {
    if grid.figures.isActive { return true }
    let sources = census[.sick] + grid.figures.spreaders
    if grid.progress.rule.lifespan != nil,
      sources > 0 || grid.figures.stockLevels.total >= 0.5 || states.bearsCases
    {
      return true
    }
    guard hasDecimals, grid.figures.isWaiting else { return false }
    return (states.canGoOnForever ? r0?.value : grid.progress.reproduction.value) ?? 0 > 1
  }

  /// Whether the next step could change anyone, though that alone keeps no run going.
  var changesQuietly: Bool {
    grid.figures.isWaiting || grid.progress.rule.isolate != .never && census.spreaders > 0
      || grid.progress.rule.lifespan != nil
        && (census[.healthy] < layout.size || !rule.model.isEmpty)
  }

  package var sample: StepCounts {
    let figures = grid.figures
    var counts = StepCounts(
      step: step, census: figures.census, totalCases: figures.totalCases,
      newCases: figures.totalCases - grid.progress.casesBeforeStep,
      reproductionNumber: grid.progress.reproduction.value)
    counts.refilledDead = figures.refilledDead
    counts.totalOnsets = figures.totalOnsets
    counts.newOnsets = figures.totalOnsets - grid.progress.onsetsBeforeStep
    counts.newDead = max(0, counts.totalDead - grid.progress.deadBeforeStep)
    counts.peak = grid.progress.history.peak
    counts.decimals = figures.decimals
    if let step = figures.decimals?.peak.step { counts.peak.step = step }
    return counts
  }

  package var marks: [ChangeMark] { grid.progress.history.marks }
  package var areaCurves: AreaCurves { grid.progress.areaCurves }
  /// The run so far, thinned, from step 0 to this one.
  package var curve: [StepCounts] { grid.progress.history.samples + [sample] }

  package var status: Status {
    let history = grid.progress.history
    var status = Status(layout: layout, seed: seed, rule: rule)
    status.startingRule = grid.progress.startingRule ?? rule
    status.sample = sample
    status.everInfected = grid.figures.everInfected
    status.canChange = canChange
    status.statesInPlay = grid.progress.states.looks.union(history.states)
    status.r0InForce = rule.r0 == nil ? nil : r0?.value
    status.canGoOnForever = canGoOnForever
    status.stepsOverCapacity = history.stepsOverCapacity + (isOverCapacity ? 1 : 0)
    status.usesIsolation = history.hasIsolated || rule.isolate != .never
    status.tags = grid.world.tagCounts
    status.variants = grid.world.variantCounts
    status.ownCounts = rule.model.names.map {
      Status.Tag(name: $0, number: number(of: .people([.tag($0)])))
    }
    status.usesBirths = history.hasHadBirths || rule.lifespan != nil
    return status
  }

  /// How often it has happened so far. Where people are followed, an area's is right only while no one has
  /// become healthy again, or joined or left it since.
  package func total(of flow: Flow, in area: Area?) -> Int {
    if let area { return grid.world.total(of: flow, in: area) }
    return switch flow {
    case .cases: grid.figures.totalCases
    case .onsets: grid.figures.totalOnsets
    case .deaths: sample.totalDead
    }
  }

  func cases(on layer: String, areNew: Bool) -> Int {
    rule.layers.number(of: layer).map {
      (areNew ? grid.figures.newOnLayers : grid.figures.totalOnLayers)[$0]
    } ?? 0
  }

  /// A state's or a tag's own count costs nothing per person. A stock's name counts its units.
  package func count(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Int {
    if let units = units(of: areas) { return Int(units + 0.5) }
    return try grid.world.count(of: areas, monitor: monitor)
  }

  func units(of areas: [Area]) -> Double? {
    grid.figures.stockLevels.units(of: areas, under: grid.progress.rule, in: layout)
      .map { min($0, 1e15) }
  }

  package func decimals(of areas: [Area]) -> Decimals? { grid.world.decimals(of: areas) }

  package func census(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Census {
    try grid.world.census(of: areas, monitor: monitor)
  }

  /// One for each subgroup.
  package func censusOfSubgroups(monitor: WorkMonitor) throws(EpidemicError) -> [Census] {
    try grid.world.censusOfSubgroups(monitor: monitor)
  }

  /// By subgroup, the people in each state of the table. `nil` in any other step, or if the census tells.
  func statesAtFirstCases() throws(EpidemicError) -> [[Int]]? {
    guard grid.progress.casesBeforeStep == 0, grid.figures.totalCases > 0,
      layout.boxes != nil || !states.own.isEmpty
    else { return nil }
    let parts = layout.boxes == nil ? [census] : try censusOfSubgroups(monitor: WorkMonitor())
    return zip(parts, layout.subgroups?.names.map(Area.tag) ?? [.all]).map { census, area in
      var counts = Health.allCases.map { census[$0] }
      for state in states.own {
        let own = value(of: .people([.chain(.tag(state.name), [.in(area)])]))
        counts[state.look.rawValue] -= own
        counts.append(own)
      }
      return counts
    }
  }

  var isOverCapacity: Bool {
    guard step > 0, let capacity = grid.progress.rule.capacity else { return false }
    let patients = grid.progress.rule.capacityFor == nil ? census[.sick] : value(of: rule.patients)
    return patients > capacity.count(inGroupOf: layout.size)
  }

  package func snapshot(of windows: [PictureWindow], highlighting areas: [Area] = []) -> Snapshot {
    Snapshot(
      status: status, curve: curve, areaCurves: areaCurves, marks: marks,
      changedStretches: grid.progress.history.changedStretches(upTo: step),
      pictures: windows.map { picture(of: $0, highlighting: $0.role == .overview ? [] : areas) },
      statesAtFirstCases: grid.progress.statesAtFirstCases, network: network,
      carried: grid.figures.carried)
  }

  package func picture(of window: PictureWindow, highlighting areas: [Area] = []) -> Picture {
    grid.world.places?.picture(of: window, highlighting: areas)
      ?? Picture(
        window: window, patches: Array(repeating: .empty, count: window.height * window.width))
  }

  /// The smallest block around the people of some areas, if there are any.
  package func bounds(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Block? {
    guard let people = grid.world.places else { return nil }
    let region = Region(areas, in: people, monitor: monitor)
    return try region.bounds(in: people.tiling, monitor: monitor)
  }

  /// The most that a grid of this group could take.
  package var worstCaseBytes: Int { grid.world.places?.footprint.worstCase ?? 0 }

  /// What it takes now, what a copy could, and a rough time to make one. Counts replay too quickly to need any.
  package var costOfFreezing: (liveBytes: Int, frozenBytes: Int, time: Duration)? {
    guard let people = grid.world.places else { return nil }
    let footprint = people.footprint
    let rest = grid.progress.byteCount + people.tracingBytes
    let time = Duration.nanoseconds((footprint.bitmapBytes + rest) / 4 + people.tiling.capacity * 2)
    return (footprint.bytes, footprint.frozenBytes + rest, time)
  }

  /// A copy that shares what has not changed with an earlier one.
  package func frozen(after earlier: FrozenGrid?, ledger: FrozenTile.Ledger) -> FrozenGrid? {
    grid.world.places.map {
      FrozenGrid(progress: grid.progress, people: $0.frozen(after: earlier?.people, ledger: ledger))
    }
  }
}
