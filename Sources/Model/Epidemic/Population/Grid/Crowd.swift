/// People who are counted by kind, and have no places. A grid can hold one in place of its own people,
/// and still keeps the rule, the step and the history.
package protocol Crowd: AnyObject {
  var figures: CrowdFigures { get }
  var tags: [Status.Tag] { get }
  var variants: [Status.Tag] { get }

  var classRule: ClassRule { get }

  /// Refuses if one more step or edit could pass the limit. What only saves time is kept within it.
  func requireRoom(within limit: Int) throws(EpidemicError)

  /// With `asAtFirst`, everyone counts as healthy.
  func classCounts(asAtFirst: Bool) -> [ClassCount]
  func census(of areas: [Area]) -> Census
  func total(of flow: Flow, in area: Area) -> Int

  /// Takes the step that has this number.
  func takeStep(_ step: Int, draws: Draws)
  func apply(_ edit: Edit, at step: Int, draws: Draws) -> EditOutcome
  func follow(_ rule: Rule, at step: Int, draws: Draws)
  func copy() -> any Crowd
}

/// What a grid needs to know of its crowd after each change.
package struct CrowdFigures {
  package var census: Census = Census()
  package var totalCases: Int = 0
  package var everInfected: Int = 0
  package var totalFound: Int = 0
  package var totalOnsets: Int = 0
  package var refilledDead: Int = 0
  /// Whether a timer is running, or the sick can infect anyone.
  package var isActive: Bool = false
  package var awaitsSymptoms: Bool = false

  package init() {}
}

/// Something that happens to people, and is added up over a run.
package enum Flow: Sendable {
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
