/// A setting multiplied for the people who have a tag.
package struct Scaling: Hashable, Sendable {
  package enum Trait: String, CaseIterable, Sendable {
    case chance, susceptibility
    case infectionFactor = "infection-factor"
    case travel, isolate, fatality
  }

  package static let mostTags: Int = 8
  /// A multiplier of 1, in the units that it is held in.
  package static let unit: Int = 1_000_000
  package static let largest: Int = 1_000 * unit

  package var trait: Trait
  package var tag: String
  package var millionths: Int

  package init(_ trait: Trait, millionths: Int, for tag: String) {
    (self.trait, self.millionths, self.tag) = (trait, millionths, tag)
  }

  package func isSameSetting(as other: Scaling) -> Bool { trait == other.trait && tag == other.tag }
}
