/// The state of one person.
package enum Health: Int, CaseIterable, Sendable {
  case healthy, exposed, sick, recovered, vaccinated, dead

  /// The word used in `status` keys, CSV columns and replies.
  package var name: String {
    switch self {
    case .healthy: "healthy"
    case .exposed: "exposed"
    case .sick: "sick"
    case .recovered: "recovered"
    case .vaccinated: "vaccinated"
    case .dead: "dead"
    }
  }

  /// The character used in text grids.
  package var letter: Character {
    switch self {
    case .healthy: "."
    case .exposed: "e"
    case .sick: "#"
    case .recovered: "r"
    case .vaccinated: "v"
    case .dead: "x"
    }
  }
}
