/// What can be done to people by hand.
package enum Treatment: Hashable, Sendable {
  case infect, vaccinate, cure
  case tag(String)
  case untag(String)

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
    }
  }

  package var tagName: String? {
    switch self {
    case .tag(let name), .untag(let name): name
    case .infect, .vaccinate, .cure: nil
    }
  }

  /// The state that it leaves people in.
  package var newState: Health? {
    switch self {
    case .infect: .sick
    case .vaccinate: .vaccinated
    case .cure: .healthy
    case .tag, .untag: nil
    }
  }

  package var appliesTo: [Health] {
    switch self {
    case .infect, .vaccinate: [.healthy]
    case .cure: Health.allCases.filter { $0 != .healthy }
    case .tag, .untag: Health.allCases
    }
  }

  /// Everyone whom it would change, as a link in a chain.
  package var subjects: Area.Link {
    switch self {
    case .infect, .vaccinate: .in(.state(.healthy))
    case .cure: .except(.state(.healthy))
    case .tag(let name): .except(.tag(name))
    case .untag(let name): .in(.tag(name))
    }
  }
}
