import Epidemic

/// How what happens becomes what is reported: flags of `fit`, and options of `overlay`.
package struct Reporting: Equatable, Sendable {
  package enum Name: String, CaseIterable, Sendable {
    case reported, delay
    case area = "in"

    /// Whether `--vary` can stand in for it.
    package var canBeFitted: Bool { self != .area }
  }

  package private(set) var share: Chance = .always
  /// The mean steps until a report.
  package private(set) var delay: Thousandths = 0
  /// The subgroup, tag or variant that alone is counted.
  package private(set) var name: String? = nil
  package private(set) var given: Set<Name> = []

  package init() {}

  package var area: Area? { name.map(Area.tag) }

  package mutating func set(_ option: Name, to text: String) throws(Refusal) {
    switch option {
    case .reported:
      share = try Chance(parsing: text)
      guard share != .never else {
        throw Refusal("With 0% there would be no counts. Use more, such as 25%.")
      }
    case .delay: delay = try ValueFormat<Thousandths>.steps.parse(text)
    case .area:
      guard let parsed: String = try? TagName.parse(text, longest: SubgroupName.longest) else {
        throw Refusal("Name one subgroup, tag or variant, such as north.")
      }
      name = parsed
    }
    given.insert(option)
  }
}
