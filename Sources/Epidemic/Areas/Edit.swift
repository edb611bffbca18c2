/// What can be done to people by hand.
package enum Treatment: String, CaseIterable, Sendable {
  case infect, vaccinate, cure

  package var result: Health {
    switch self {
    case .infect: .sick
    case .vaccinate: .vaccinated
    case .cure: .healthy
    }
  }

  package var appliesTo: [Health] {
    self == .cure ? Health.allCases.filter { $0 != .healthy } : [.healthy]
  }
}

/// A treatment for everyone in some areas. Someone in two of them counts once.
package struct Edit: Equatable, Sendable {
  package var treatment: Treatment
  package var areas: [Area]

  package init(_ treatment: Treatment, _ areas: [Area]) {
    self.treatment = treatment
    self.areas = areas
  }
}

package struct EditOutcome: Equatable, Sendable {
  /// Everyone in the areas, as they were before the edit.
  package var found: Census
  /// How many people a `random` area asked for beyond those it could choose from.
  package var shortfall: Int
}
