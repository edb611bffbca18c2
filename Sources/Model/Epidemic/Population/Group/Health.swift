/// The state of one person.
package enum Health: Int, CaseIterable, Sendable, BitwiseCopyable {
  case healthy, exposed, sick, recovered, vaccinated, dead

  package init?(named name: String) {
    guard let health = Self.allCases.first(where: { $0.name == name }) else { return nil }
    self = health
  }

  /// Whoever goes from an uninfected state to an ill one is a new case.
  package var isIll: Bool { self == .exposed || self == .sick }
  package var isUninfected: Bool { self == .healthy || self == .vaccinated }

  /// The word used in `status` keys, CSV columns and replies.
  package var name: String { Self.names[rawValue] }
  /// The character used in text grids.
  package var letter: Character { Self.letters[rawValue] }

  private static let names: [String] = [
    "healthy", "exposed", "sick", "recovered", "vaccinated", "dead",
  ]
  private static let letters: [Character] = Array(".e#rvx")
}

/// How many people are in each state.
package struct Census: Hashable, Sendable {
  /// Where the isolated are counted, here and in any change to the counts.
  static var isolatedLane: Int { 6 }

  private var counts: SIMD8<Int> = .zero

  package init(_ counts: [Health: Int] = [:]) {
    for (health, count) in counts { self[health] = count }
  }

  package subscript(health: Health) -> Int {
    get { counts[health.rawValue] }
    set { counts[health.rawValue] = newValue }
  }

  /// They are counted among the sick too.
  package var isolated: Int {
    get { counts[Self.isolatedLane] }
    set { counts[Self.isolatedLane] = newValue }
  }

  /// The sick who are not isolated.
  package var spreaders: Int { self[.sick] - isolated }

  package var total: Int { counts.wrappedSum() - isolated }

  mutating func add(_ change: SIMD8<Int32>) {
    counts &+= SIMD8<Int>(truncatingIfNeeded: change)
  }
}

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
