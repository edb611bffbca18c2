import Epidemic
import Runs

/// What can be a name. No word of the commands can, or a command could mean two things.
extension Names {
  package static let longest: Int = 48
  private static let longestTag: Int = 24
  /// Besides the forms of an area, the words that stand next to one.
  static let keywords: Set<String> = Set(
    ["in", "except", "of", "to", "for", "as", "each", "off", "until", "capacity"] + Metric.keywords)
  /// Those that stand only where a subgroup could.
  private static let subgroupKeywords: Set<String> = [
    "others", "from", "between", "and", "world", Variants.original,
  ]

  /// For a new tag or variant.
  static func parseTag(_ text: String) throws(Refusal) -> String {
    try parse(text, longest: longestTag)
  }

  /// For a state, built in or not, and for a pool, a vector or a layer.
  static func parseState(_ text: some StringProtocol) throws(Refusal) -> String {
    let name = text.cleaned
    guard Health(named: name) == nil else { return name }
    // Each is a key of `status` or of JSON, a route of the line list or a word of the lines themselves.
    let taken = [
      "step", "steps", "state", "seed", "neighbour", "travel", "seeded", "is", "or", "file",
      "output", "warnings", "error", Variants.original,
    ]
    guard !taken.contains(name), let free = try? parseTag(name) else {
      throw Refusal(
        "\(name.quoted) cannot name a state, a pool, a vector or a layer. Use a word that no command does, of up to \(longestTag) letters, digits and -."
      )
    }
    return free
  }

  /// A name of any kind.
  static func parse(_ text: String, longest: Int = longest) throws(Refusal) -> String {
    let name = text.cleaned
    guard name.count <= longest else {
      throw Refusal("A tag's name takes at most \(longest) characters. Shorten it.")
    }
    guard name.first?.isLetter == true, name.unicodeScalars.allSatisfy(\.canBeInName) else {
      throw Refusal(
        "\(name.quoted) cannot name a tag. Use a letter and then letters, digits and -, as in over65."
      )
    }
    guard isFree(name) else {
      throw Refusal(
        "\(name.quoted) already means something in an area. Put the tag's own name first, "
          + "as in 'tag elderly random 20%'.")
    }
    return name
  }

  package static func parseSubgroup(_ text: some StringProtocol) throws(Refusal) -> String {
    let name = madeFit(text)
    guard !name.isEmpty else {
      throw Refusal(
        "A subgroup needs a name with a letter or a digit in it, and \(text.quoted) has none.")
    }
    guard name.count <= longest else {
      throw Refusal("\(name.quoted) is over \(longest) characters long. Shorten it.")
    }
    guard suitsASubgroup(name) else {
      throw Refusal(
        "\(name.quoted) already means something in a command. Give it another name, such as \(("the-" + name).quoted)."
      )
    }
    return name
  }

  /// In lower case, with `-` for other marks inside and `g` before a digit: `0-19` is `g0-19`.
  package static func madeFit(_ text: some StringProtocol) -> String {
    let parts = text.cleaned.unicodeScalars.split { !$0.canBeInName || $0 == "-" }
    let name = parts.map(String.init).joined(separator: "-")
    return name.unicodeScalars.first?.isDigit == true ? "g" + name : name
  }

  /// For a label in a file, where `<65` must not become `65`, and a long one is cut short.
  package static func ofLabel(_ label: some StringProtocol) -> String {
    var text = label.cleaned
    for (sign, words) in [("<=", " up to "), ("≤", " up to "), ("<", " under ")] {
      text.replace(sign, with: words)
    }
    let name = madeFit(text)
    return name.count > longest ? madeFit(name.prefix(longest - 5)) : name
  }

  /// For the labels of a file. One that is a word of the commands or an earlier name gets a number.
  package static func distinct(_ labels: [String]) -> [String] {
    let plain = labels.map { ofLabel($0) }
    let all = Set(plain)
    var taken: Set<String> = []
    return plain.map { name in
      guard !name.isEmpty, !suitsASubgroup(name) || !taken.insert(name).inserted else {
        return name
      }
      var number = suitsASubgroup(name) ? 2 : 1
      while all.contains(numbered(name, number)) || !taken.insert(numbered(name, number)).inserted {
        number += 1
      }
      return numbered(name, number)
    }
  }

  private static func isFree(_ name: String) -> Bool {
    (try? AreaParser.parse(name)) == [.tag(name)]
  }

  fileprivate static func suitsASubgroup(_ name: String) -> Bool {
    isFree(name) && !subgroupKeywords.contains(name)
  }

  fileprivate static func numbered(_ name: String, _ number: Int) -> String {
    madeFit("\(name.prefix(longest - 5))-\(number)")
  }
}

extension Subgroups {
  /// By its name or its code, however that is written.
  package func name(for label: some StringProtocol) -> String? {
    if let exact = index(of: String(label)) { return members[exact].name }
    let name = Names.ofLabel(label)
    let plain = Names.madeFit(label)
    if let known = [name, plain].first(where: { index(of: $0) != nil }) { return known }
    if let member = members.first(where: { $0.code == plain }) { return member.name }
    let numbered = Names.numbered(name, 1)
    if index(of: numbered) != nil, !Names.suitsASubgroup(name) { return numbered }
    // R puts an X before a heading that begins with no letter.
    guard label.first == "X", label.dropFirst().first?.isLetter == false else { return nil }
    return self.name(for: label.dropFirst())
  }

  package func unknown(_ label: some StringProtocol) -> Refusal {
    let advice = Spelling.advice(
      for: Names.madeFit(label), among: names, otherwise: "'subgroups' lists them.")
    return Refusal("\(label.quoted) is not a subgroup. \(advice)")
  }
}

extension Unicode.Scalar {
  package var canBeInName: Bool {
    isDigit || self == "-" || properties.isAlphabetic
      || !isASCII && properties.generalCategory == .nonspacingMark
  }
}
