/// A grid as a read sees it. Nothing here can write, or leads to anything that can.
package struct GridReader {
  private let grid: Grid

  init(_ grid: Grid) {
    self.grid = grid
  }

  /// The state of the person at a place, counted from 0, or `nil` where there is no one.
  package subscript(row: Int, column: Int) -> Health? {
    let place = Place(row: row, column: column)
    guard layout.contains(place) else { return nil }
    return Health.allCases.first { self[$0].contains(place) }
  }

  package var layout: GroupLayout { grid.layout }
  package var seed: UInt64 { grid.progress.seed }
  package var rule: Rule { grid.progress.rule }
  package var step: Int { grid.progress.step }
  package var census: Census { grid.crowdFigures?.census ?? grid.people.census }
  package var isCounted: Bool { grid.crowdFigures != nil }

  var plans: PlanSummary { grid.progress.plans }
  package var tagNames: [String] { crowd?.tags.map(\.name) ?? grid.people.tags.all.map(\.name) }
  package var variantNames: [String] {
    crowd?.variants.map(\.name) ?? grid.people.variants.all.map(\.name)
  }

  /// Whether another step could change anyone, or bring a plan nearer.
  package var canChange: Bool { isOutbreakAlive || plans.keepsClock }

  package var canGoOnForever: Bool { grid.progress.rule.canGoOnForever || plans.mayNeverEnd }

  /// Whether nothing has happened, or could have, for longer than R remembers.
  package var isIdle: Bool { grid.progress.idleSteps > ReproductionEstimate.steps }

  /// The most that a grid of this group could take.
  package var worstCaseBytes: Int { footprint.worstCase }

  /// What it takes now, what a copy could, and a rough time to make one.
  package var costOfFreezing: (liveBytes: Int, frozenBytes: Int, time: Duration) {
    let (people, rest): (MemoryEstimate, Int) = (footprint, grid.progress.byteCount)
    return (
      people.bytes, people.frozenBytes + rest,
      .nanoseconds((people.bitmapBytes + rest) / 4 + tiling.capacity * 2)
    )
  }

  package var sample: StepCounts {
    var counts: StepCounts = StepCounts(
      step: step, census: census, totalCases: grid.progress.totalCases,
      newCases: grid.progress.totalCases - grid.progress.casesBeforeStep,
      reproductionNumber: grid.progress.history.reproduction.value)
    (counts.refilledDead, counts.totalOnsets) = (
      grid.progress.refilledDead, grid.progress.totalOnsets
    )
    return counts
  }

  package var marks: [ChangeMark] { grid.progress.history.marks }
  package var areaCurves: AreaCurves { grid.progress.areaCurves }
  var changedStretches: [ClosedRange<Int>] { grid.progress.history.changedStretches(upTo: step) }

  /// The run so far, thinned, from step 0 to this one.
  package var curve: [StepCounts] { grid.progress.history.samples + [sample] }

  package var status: Status {
    let history = grid.progress.history
    var status = Status(layout: layout, seed: seed, rule: rule)
    status.startingRule = grid.progress.startingRule ?? rule
    status.step = step
    status.census = census
    status.totalCases = grid.progress.totalCases
    status.everInfected = grid.progress.everInfected
    status.canChange = canChange
    status.peak = history.peak
    status.statesInPlay = rule.states.union(history.states)
    status.reproductionNumber = history.reproduction.value
    status.r0InForce = grid.r0InForce
    status.canGoOnForever = canGoOnForever
    status.stepsOverCapacity = history.stepsOverCapacity + (isOverCapacity ? 1 : 0)
    status.usesIsolation = history.hasIsolated || rule.isolate != .never
    status.tags =
      crowd?.tags ?? grid.people.tags.all.map { Status.Tag(name: $0.name, count: $0.count) }
    status.variants =
      crowd?.variants ?? grid.people.variants.all.map { Status.Tag(name: $0.name, count: $0.count) }
    status.totalDead = census[.dead] + grid.progress.refilledDead
    status.usesBirths = history.hasHadBirths || rule.lifespan != nil
    return status
  }

  /// How often it has happened so far. Where people are followed, an area's is right only while no one has
  /// become healthy again, or joined or left it since.
  package func total(of flow: Flow, in area: Area?) -> Int {
    guard let area else {
      return switch flow {
      case .cases: grid.progress.totalCases
      case .onsets: grid.progress.totalOnsets
      case .deaths: census[.dead] + grid.progress.refilledDead
      }
    }
    return crowd?.total(of: flow, in: area)
      ?? value(of: .people(flow.states.map { .chain(.state($0), [.in(area)]) }))
  }

  // MARK: For the engine

  var crowd: (any Crowd)? { grid.crowd }
  var subgroupsAtFirstCases: [Census] { grid.progress.subgroupsAtFirstCases }
  var isAtFirstCases: Bool { grid.progress.casesBeforeStep == 0 && grid.progress.totalCases > 0 }

  var tiling: Tiling { grid.people.tiling }
  var canSpread: Bool { grid.progress.canSpread }
  var isOutbreakAlive: Bool {
    // A birth can give the sick someone to infect.
    canSpread || grid.people.timers.areRunning
      || grid.progress.rule.lifespan != nil && census[.sick] > 0
  }

  /// Whether the next step could change anyone, though that alone keeps no run going.
  var changesQuietly: Bool {
    isIsolating || grid.people.symptomTimers.areRunning || grid.crowdFigures?.awaitsSymptoms == true
      || grid.progress.tracing.isWaiting
      || grid.progress.rule.lifespan != nil && census[.healthy] < layout.size
  }

  var scaledRule: ScaledRule? { grid.scaledRule }

  /// Whether a step must know which contact infects whom, and not only who is reached.
  var needsInfections: Bool {
    guard let rule: ScaledRule = grid.scaledRule else { return false }
    return needsSources || grid.people.variants.count > 0 || rule.escapes != .zero
  }

  /// Whether `Spreader` finds the contacts, and not the routes that know every class of person.
  var spreadsPlainly: Bool { grid.scaledRule.map { $0.spreadsPlainly && !needsInfections } ?? true }
  var needsSources: Bool { grid.recorder != nil || grid.progress.rule.trace != .never }
  /// Whether those who are found must be marked, for tracing to start from.
  var isTracing: Bool { grid.progress.rule.trace != .never || !grid.progress.tracing.isEmpty }
  var hasBirths: Bool { grid.progress.rule.lifespan != nil }
  var tracingBytes: Int { grid.progress.tracing.byteCount }
  var recorderBytes: Int { grid.recorder?.byteCount ?? 0 }

  @inline(__always)
  func forEachClass(of people: BitmapView, in tile: Tile, _ body: (BitmapView, PersonClass) -> Void)
  {
    grid.people.forEachClass(of: people, in: tile, body)
  }

  func variant(_ name: String) -> (people: PeopleView, count: Int, tiles: TileSet)? {
    grid.people.variants.all.first { $0.name == name }.map {
      ($0.people.readOnly, $0.count, $0.tiles)
    }
  }

  /// For a number from 1.
  @inline(__always)
  subscript(variant variant: Int) -> PeopleView { grid.people.variants[variant].readOnly }
  var variantCount: Int { grid.people.variants.count }

  func immune(to variant: Int, among some: BitmapView, in tile: Tile) -> Bitmap {
    grid.people.variants.immune(to: variant, among: some, in: tile)
  }

  func immuneFromEarlier(to variant: Int) -> PeopleView? {
    grid.people.variants.earlier.dropFirst(variant).first?.readOnly
  }

  var neighbours: Rule.Neighbours { grid.progress.rule.neighbours }
  var kinds: PersonKinds { grid.people.tags.kinds }
  var isolated: PeopleView { grid.people.isolated.readOnly }
  var front: TileSet { grid.people.front }
  var footprint: MemoryEstimate { MemoryEstimate(of: grid.people) }

  @inline(__always)
  subscript(health: Health) -> PeopleView { grid.people[health].readOnly }

  @inline(__always)
  func mightSpread(from tile: Tile) -> Bool {
    grid.people.mightSpread(
      from: tile, travelling: grid.progress.rule.reachesBeyondHealthyNeighbours)
  }

  var isOverCapacity: Bool {
    guard step > 0, let capacity: Amount = grid.progress.rule.capacity else { return false }
    return (grid.progress.rule.capacityFor == nil ? census[.sick] : value(of: rule.patients))
      > capacity.count(inGroupOf: layout.size)
  }

  /// Whether the next step could isolate anyone.
  var isIsolating: Bool { grid.progress.rule.isolate != .never && census[.sick] > census.isolated }

  func sickAtLarge(in tile: Tile) -> Bitmap {
    var people = self[.sick][tile]
    if census.isolated > 0 { people.subtract(isolated.view(of: tile)) }
    return people
  }

  func tag(_ name: String) -> (people: PeopleView, count: Int, tiles: TileSet)? {
    grid.people.tags[name].map { ($0.people.readOnly, $0.count, $0.tiles) }
  }

  func tiles(holding health: Health) -> [Tile] {
    guard health != .healthy else { return tiling.tiles(holding: [self[health]]) }
    return grid.people.pyramid.tiles { $0[health.rawValue] > 0 }.filter {
      !self[health].isEmpty(in: $0)
    }
  }

  func tilesHoldingAnyButHealthy() -> [Tile] {
    grid.people.pyramid.tiles { $0[Health.healthy.rawValue] < 0 }
  }

  func tilesHoldingIsolated() -> [Tile] {
    grid.people.pyramid.tiles { $0[Census.isolatedLane] > 0 }.filter { !isolated.isEmpty(in: $0) }
  }

  func tilesHoldingSickAtLarge() -> [Tile] {
    grid.people.pyramid.tiles { $0[Health.sick.rawValue] > $0[Census.isolatedLane] }
      .filter { self[.sick].count(in: $0) > isolated.count(in: $0) }
  }

  /// A copy that shares what has not changed with an earlier one.
  package func frozen(after earlier: FrozenGrid?, ledger: FrozenTile.Ledger) -> FrozenGrid {
    FrozenGrid(grid.people, grid.progress, after: earlier, ledger: ledger)
  }

  func tiles(dueAt step: Int) -> [Tile] { grid.people.timers.tiles(dueAt: step) }
  func tiles(showingSymptomsAt step: Int) -> [Tile] { grid.people.symptomTimers.tiles(dueAt: step) }

  /// The change since everyone was healthy, in a square of tiles.
  @inline(__always)
  func change(atLevel level: Int, row: Int, column: Int) -> SIMD8<Int32> {
    grid.people.pyramid[level: level, row: row, column: column]
  }
}
