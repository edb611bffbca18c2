import Epidemic

/// What a subgroup may be called.
package enum SubgroupName {
  package static let longest: Int = 48
  /// Besides the words of an area.
  private static let reserved: Set<String> = [
    "others", "from", "between", "and", "as", "each", "world", Variants.original,
  ]

  /// In lower case, with `-` for other marks inside and `g` before a digit: `0-19` is `g0-19`.
  package static func madeFit(_ text: some StringProtocol) -> String {
    let name: String = text.cleaned.unicodeScalars.split { !$0.canBeInName || $0 == "-" }.map(
      String.init
    ).joined(separator: "-")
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
      guard !name.isEmpty, !isFree(name) || !taken.insert(name).inserted else { return name }
      var number = isFree(name) ? 2 : 1
      while all.contains(numbered(name, number)) || !taken.insert(numbered(name, number)).inserted {
        number += 1
      }
      return numbered(name, number)
    }
  }

  package static func parse(_ text: some StringProtocol) throws(Refusal) -> String {
    let name: String = madeFit(text)
    guard !name.isEmpty else {
      throw Refusal(
        "A subgroup needs a name with a letter or a digit in it, and \(text.quoted) has none.")
    }
    guard name.count <= longest else {
      throw Refusal("\(name.quoted) is over \(longest) characters long. Shorten it.")
    }
    guard isFree(name) else {
      throw Refusal(
        "\(name.quoted) already means something in a command. Give it another name, such as \(("the-" + name).quoted)."
      )
    }
    return name
  }

  fileprivate static func isFree(_ name: String) -> Bool {
    !reserved.contains(name) && Curve.named(name) == nil
      && (try? AreaParser.parse(name)) == [.tag(name)]
  }

  fileprivate static func numbered(_ name: String, _ number: Int) -> String {
    madeFit("\(name.prefix(longest - 5))-\(number)")
  }
}

extension Subgroups {
  /// By its name or its code, however that is written.
  package func name(for label: some StringProtocol) -> String? {
    if let exact = index(of: String(label)) { return members[exact].name }
    let name = SubgroupName.ofLabel(label)
    let plain = SubgroupName.madeFit(label)
    if let known = [name, plain].first(where: { index(of: $0) != nil }) { return known }
    if let member = members.first(where: { $0.code == plain }) { return member.name }
    let numbered = SubgroupName.numbered(name, 1)
    if index(of: numbered) != nil, !SubgroupName.isFree(name) { return numbered }
    // R puts an X before a heading that begins with no letter.
    guard label.first == "X", label.dropFirst().first?.isLetter == false else { return nil }
    return self.name(for: label.dropFirst())
  }

  package func unknown(_ label: some StringProtocol) -> Refusal {
    let advice: String = Spelling.advice(
      for: SubgroupName.madeFit(label), among: names, otherwise: "'subgroups' lists them.")
    return Refusal("\(label.quoted) is not a subgroup. \(advice)")
  }
}
