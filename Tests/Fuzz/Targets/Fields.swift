import Commands
import Epidemic

extension FuzzTarget {
  /// Any value that is accepted is in range, and is written in a form that reads back the same.
  static let fields = FuzzTarget(
    name: "fields", longestInput: 256, seeds: Vocabulary.numbers,
    words: Vocabulary.numbers + Vocabulary.marks + Vocabulary.settings
  ) { bytes in
    let text = String(decoding: bytes, as: UTF8.self)
    for field in Field.allCases {
      var (first, second) = (Parameters(), Parameters())
      guard accepted({ try field.read(text, into: &first) }) != nil else {
        require(first == second, "a refusal changes nothing")
        continue
      }
      requireInRange(first)
      try? field.read(field.text(in: first), into: &second)
      require(first == second, "\(field.text(in: first)) reads back")
    }
    for setting in Setting.all {
      guard let change = accepted({ try setting.change(to: text) }) else { continue }
      let rule = change.applied(to: Rule())
      requireInRange(Parameters(rule: rule))
      // A multiplier is listed apart from the chance that it scales.
      let isMultiplier = change.text.hasPrefix("chance x")
      let written = isMultiplier ? String(change.text.drop { $0 != "x" }) : setting.value(rule)
      require((try? setting.change(to: written)) == change, "\(change.text) reads back")
    }
  }
}

func requireInRange(_ parameters: Parameters) {
  let rule = parameters.rule
  require(GroupLayout.sizes.contains(parameters.groupSize), "the size is in range")
  require((1_000...3_600_000_000).contains(parameters.period.microseconds), "T is in range")
  require(Rule.infectionFactors.contains(rule.infectionFactor), "the factor is in range")
  let durations = [rule.incubation, rule.sickFor ?? 1, rule.immuneFor ?? 0]
  require(
    durations.allSatisfy((0...Rule.longestDuration).contains) && rule.sickFor != 0,
    "the durations are in range")
}
