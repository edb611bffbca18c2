/// A setting multiplied for the people who have a tag, are in a subgroup or have a variant.
package struct Scaling: Hashable, Sendable {
  package enum Trait: String, CaseIterable, Sendable, BitwiseCopyable {
    case chance, susceptibility
    case infectionFactor = "infection-factor"
    case travel, isolate, fatality, silent, trace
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
}

/// Contacts from one subgroup to another. `nil` is any but the one at the other end.
package struct SubgroupPair: Hashable, Sendable {
  package let from: String?
  package let to: String?

  package init(from: String?, to: String?) { (self.from, self.to) = (from, to) }

  package var reversed: SubgroupPair { SubgroupPair(from: to, to: from) }
  package var names: [String] { [from, to].compactMap { $0 } }

  /// A fixed order, since products of doubles depend on one.
  package static func inOrder(_ pairs: some Sequence<SubgroupPair>) -> [SubgroupPair] {
    pairs.sorted { ($0.from ?? "~", $0.to ?? "~") < ($1.from ?? "~", $1.to ?? "~") }
  }
}
