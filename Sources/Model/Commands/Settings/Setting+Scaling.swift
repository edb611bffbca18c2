import Epidemic

extension Setting {
  /// The multiplier of one setting for one tag.
  init(_ trait: Scaling.Trait, for tag: String) {
    self.init(
      "\(trait.rawValue) for \(tag)", "\(tag): \(trait.rawValue)",
      reading: { $0.multiplier(of: trait, for: tag) },
      { .scaling(Scaling(trait, millionths: $0, for: tag)) }, .multiplier,
      "Multiplies \(trait.meaning) for those tagged \(tag).")
  }

  /// Every setting that either rule gives a value: the table's, and its scalings.
  package static func all(in rules: Rule...) -> [Setting] { all(in: rules) }

  package static func all(in rules: [Rule]) -> [Setting] {
    let scalings = rules.flatMap(\.scalings).reduce(into: [Scaling]()) { distinct, scaling in
      if !distinct.contains(where: scaling.isSameSetting) { distinct.append(scaling) }
    }
    return all + scalings.map { Setting($0.trait, for: $0.tag) }
  }
}

extension Scaling {
  /// Reads `x0.5 for masked`. `nil` if the text is no attempt at that.
  init?(of name: String, parsing text: String) throws(Refusal) {
    let words = text.cleaned.split(separator: " ").map(String.init)
    let trait = Trait(rawValue: name)
    let isMultiplier = words.first?.first.map(ValueFormat.timesSigns.contains) == true
    guard
      words.contains("for") && words != ["for", "ever"] || trait == .susceptibility
        || isMultiplier && trait != nil
    else { return nil }
    guard let trait else {
      let names = Trait.words.listed(joinedBy: "and")
      throw Refusal("\(name.quoted) is the same for everyone. A tag can scale \(names).")
    }
    let (amount, rest) = (words.prefix { $0 != "for" }, words.drop { $0 != "for" }.dropFirst())
    let millionths = try? ValueFormat.multiplier.parse(amount.joined())
    guard rest.count == 1, let tag = rest.first, let millionths else {
      let multiplier =
        millionths.map(ValueFormat.multiplier.text) ?? (trait == .fatality ? "x10" : "x0.5")
      let tag = rest.first.flatMap { try? TagName.parse($0) } ?? "NAME"
      throw Refusal(
        "A setting is scaled for one tag, by x0 to x1000. Use 'set \(name) \(multiplier) for \(tag)'."
      )
    }
    self.init(trait, millionths: millionths, for: try TagName.parse(tag))
  }

  var text: String { "\(trait.rawValue) \(ValueFormat.multiplier.text(millionths)) for \(tag)" }
}

extension Scaling.Trait {
  var meaning: String {
    switch self {
    case .chance: "how likely their contacts are to infect others"
    case .susceptibility: "how likely a contact is to infect them"
    case .infectionFactor: "their contacts"
    case .travel: "how likely their contacts are to travel"
    case .isolate: "how likely they are to be found"
    case .fatality: "how likely their illness is to end in death"
    }
  }
}

extension Rule {
  fileprivate func multiplier(of trait: Scaling.Trait, for tag: String) -> Int {
    scalings.first { $0.trait == trait && $0.tag == tag }?.millionths ?? Scaling.unit
  }
}
