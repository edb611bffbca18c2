import Epidemic

/// All in which people can differ, but for their time left.
struct Kind: Hashable {
  var subgroup: Int
  /// A bit for each tag.
  var tags: Int = 0
  var variant: Int = 0
  /// A bit for each variant to which they are still immune, though they have since caught another.
  var earlier: Int = 0
  var health: Health = .healthy
  var isIsolated: Bool = false
  var isSilent: Bool = false
  var wasInfected: Bool = false
  /// The chance of leaving the state in each step. A random duration has no memory, and so needs no timer.
  var leaving: Double = 0

  var isSpreading: Bool { health == .sick && !isIsolated }

  /// Whether a variant that escapes could infect them. `nil` is one that no one has had yet.
  func canBeEscaped(by other: Int?) -> Bool {
    guard health == .recovered else { return health == .vaccinated }
    return other.map { $0 != variant && earlier >> $0 & 1 == 0 } ?? true
  }

  /// The same people as they enter another state.
  func entering(_ new: Health, leaving: Double) -> Kind {
    let isInfected: Bool = new != .healthy && new != .vaccinated
    return Kind(
      subgroup: subgroup, tags: tags, variant: isInfected ? variant : 0,
      earlier: isInfected ? earlier : 0, health: new,
      wasInfected: wasInfected || isInfected, leaving: leaving)
  }
}
