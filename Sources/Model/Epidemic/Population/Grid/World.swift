/// The people of a run, whether each is followed at a place or they are only counted by kind. It answers
/// questions, and only its changer changes anyone.
package protocol World: AnyObject {
  var moment: Moment { get set }
  var figures: Figures { get }
  var tagCounts: [Status.Tag] { get }
  var variantCounts: [Status.Tag] { get }
  /// `nil` where people have no places.
  var places: PeopleReader? { get }

  func count(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Int
  func census(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Census
  func censusOfSubgroups(monitor: WorkMonitor) throws(EpidemicError) -> [Census]
  func total(of flow: Flow, in area: Area) -> Int
  /// `nil` where people are whole.
  func decimals(of areas: [Area]) -> Decimals?
  /// With `asAtFirst`, everyone counts as healthy. It may be `nil` where all are alike.
  func nextGeneration(asAtFirst: Bool) -> NextGeneration?

  func copy() -> any World
  func makeChanger(lanes: Lanes, limit: MemoryLimit) -> any WorldChanger
}

/// Makes every change to one world. Each is prepared as a read, which may be stopped or refused, and then
/// committed as a write, which cannot fail.
package protocol WorldChanger: AnyObject {
  /// A step may have put another in its place.
  var world: any World { get }
  /// An upper bound on what the world and this hold now.
  var memoryInUse: Int { get }
  /// Whether the last step could have kept several lanes busy.
  var isWorthSharing: Bool { get }

  /// Does a few milliseconds' worth of the next step, and says whether it is ready. Edits may come between calls.
  func prepareStep(monitor: WorkMonitor) throws(EpidemicError) -> Bool
  /// The world's moment has moved on by then.
  func commitStep()
  /// Returns the commit. Nothing else may change the world before that.
  func prepare(_ edit: Edit, draws: Draws, monitor: WorkMonitor) throws(EpidemicError) -> () ->
    EditOutcome
  /// One write. It holds from the next step on, and people in a state with no timer start counting now.
  func follow(_ rule: Rule, with table: StateTable) throws(EpidemicError)
}

/// What a run needs to know of its world after each change.
package struct Figures {
  package var census: Census = Census()
  /// Those in a state that spreads, less the isolated.
  package var spreaders: Int = 0
  /// Every infection so far, typed or caught. Someone infected twice counts twice.
  package var totalCases: Int = 0
  package var everInfected: Int = 0
  package var totalOnsets: Int = 0
  package var totalFound: Int = 0
  /// Those of them whom tracing found: after they had begun to spread, and before.
  package var tracedSpreaders: Int = 0
  package var tracedAtOnset: Int = 0
  package var refilledDead: Int = 0
  /// How many are in each own state, where people are followed.
  var ownCounts: SIMD16<Int> = .zero
  var canSpread: Bool = false
  var stockLevels: StockLevels = StockLevels()
  /// By layer, the cases of the last step and of all.
  var newOnLayers: SIMD4<Int> = .zero
  var totalOnLayers: SIMD4<Int> = .zero
  /// The two ends of each link that carried a case in the last step, if the network is small enough to draw.
  var carried: [[Place]] = []
  var hasQuarantined: Bool = false
  /// Whether a timer is running, or the sick can infect anyone.
  package var isActive: Bool = false
  /// Whether anyone is yet to show symptoms or to be traced. That alone keeps no run going.
  package var isWaiting: Bool = false
  package var decimals: Decimals? = nil
}

/// Something that happens to people, and is added up over a run.
package enum Flow: Int, CaseIterable, Sendable {
  case cases, onsets, deaths

  /// The states of those to whom it has happened, until they are healthy again.
  package var states: [Health] {
    switch self {
    case .cases: [.exposed, .sick, .recovered, .dead]
    case .onsets: [.sick, .recovered, .dead]
    case .deaths: [.dead]
    }
  }
}

/// Why work on a grid stopped. Either way the grid is whole, and as it was before that work.
package enum EpidemicError: Error, Equatable {
  case cancelled
  case outOfMemory(needed: Int)
}
