/// How a person is drawn: by their state, with the isolated apart from the other sick.
package enum DisplayState: Int, CaseIterable, Sendable {
  case healthy, exposed, sick, recovered, vaccinated, dead, isolated

  package init(_ health: Health) { self = Self.allCases[health.rawValue] }

  package var health: Health { Health(rawValue: rawValue) ?? .sick }
  package var name: String { self == .isolated ? "isolated" : health.name }
  /// The character used in text grids.
  package var letter: Character { self == .isolated ? "i" : health.letter }
}

extension Census {
  /// The sick include the isolated, as they do in every count.
  package func count(of look: DisplayState) -> Int {
    look == .isolated ? isolated : self[look.health]
  }
}
