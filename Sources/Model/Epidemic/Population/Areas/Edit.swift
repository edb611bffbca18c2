/// A treatment for everyone in some areas. Someone in two of them counts once.
package struct Edit: Equatable, Sendable {
  package var treatment: Treatment
  package var areas: [Area]

  /// The variant that an `infect` starts, unless it is the original.
  package var variant: String?
  /// Whether an `infect` leaves out the immune, even where its variant could infect them.
  package var isForHealthyOnly: Bool = false

  package init(_ treatment: Treatment, _ areas: [Area], as variant: String? = nil) {
    self.variant = variant
    self.treatment = treatment
    self.areas = areas
  }

  /// The name of the variant with which it infects the immune too, if it does.
  package func escapingVariant(under rule: Rule) -> String? {
    let name = variant ?? Variants.original
    return treatment == .infect && !isForHealthyOnly && rule.escapes[name] != nil ? name : nil
  }
}

package struct EditOutcome: Equatable, Sendable {
  /// What one `random` area asked for.
  package struct Pick: Equatable, Sendable {
    package let amount: Amount
    /// The people that a share is a share of, and those of them whom the edit could change.
    package let whole: Int
    package let eligible: Int

    package var wanted: Int { amount.count(inGroupOf: whole) }
    package var share: Chance? { if case .share(let share) = amount { share } else { nil } }

    /// Whether rounding a share to whole people changed it by over a fifth.
    package var isBadlyRounded: Bool {
      share.map { abs(Double(wanted) - $0.value * Double(whole)) > $0.value * Double(whole) / 5 }
        == true
    }
  }

  /// Everyone in the areas, as they were before the edit. The immune whom it infects count as healthy.
  package var found: Census
  package var changed: Int
  package var picks: [Pick]
  /// Who `center` stood for, if it made the first case.
  package var center: Place? = nil

  /// How many people a `random` area asked for beyond those it could choose from.
  package var shortfall: Int { picks.reduce(0) { max($0, $1.wanted - $1.eligible) } }
}

/// What can be done to people by hand.
package enum Treatment: Hashable, Sendable {
  case infect, vaccinate, cure
  case tag(String)
  case untag(String)
  /// To the state of this name.
  case move(String)
  /// It gives a tag for so many steps.
  case quarantine(steps: Int)

  package static let quarantineTag: String = "quarantined"
  /// Those that change a person's state.
  package static let allCases: [Treatment] = [.infect, .vaccinate, .cure]

  /// The command's words before its area.
  package var rawValue: String {
    switch self {
    case .infect: "infect"
    case .vaccinate: "vaccinate"
    case .cure: "cure"
    case .tag(let name): "tag " + name
    case .untag(let name): "untag " + name
    case .move: "move"
    case .quarantine: "quarantine"
    }
  }

  package var tagName: String? {
    switch self {
    case .tag(let name), .untag(let name): name
    case .quarantine: Self.quarantineTag
    case .infect, .vaccinate, .cure, .move: nil
    }
  }

  package var quarantineSteps: Int? { if case .quarantine(let steps) = self { steps } else { nil } }

  package var destination: String? {
    if case .move(let name) = self { name } else { nil }
  }

  /// The state that it leaves people in, if that is the same in every model.
  package var newState: Health? {
    switch self {
    case .infect: .sick
    case .vaccinate: .vaccinated
    case .cure: .healthy
    case .tag, .untag, .move, .quarantine: nil
    }
  }

  package var appliesTo: [Health] {
    switch self {
    case .infect, .vaccinate: [.healthy]
    case .cure: Health.allCases.filter { $0 != .healthy }
    case .tag, .untag, .move, .quarantine: Health.allCases
    }
  }

  /// Everyone whom it would change, as a link in a chain.
  package var subjects: Area.Link {
    switch self {
    case .infect, .vaccinate: .in(.state(.healthy))
    case .cure: .except(.state(.healthy))
    case .tag(let name), .move(let name): .except(.tag(name))
    case .untag(let name): .in(.tag(name))
    case .quarantine: .except(.tag(Self.quarantineTag))
    }
  }
}
