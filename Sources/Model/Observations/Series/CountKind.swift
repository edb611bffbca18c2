import Commands

/// How a count stands to the steps before it.
enum CountKind {
  /// How many there are at its own step.
  case level
  /// How many there have been since the start.
  case total
  /// How many were added in the steps that it covers.
  case new

  init(_ count: Curve) {
    switch count {
    case .state(.sick): self = .level
    case .totalCases, .totalDead, .state(.dead): self = .total
    default: self = .new
    }
  }
}
