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

  package static func parse(_ text: some StringProtocol) throws(Refusal) -> String {
    let name: String = madeFit(text)
    guard !name.isEmpty else {
      throw Refusal(
        "A subgroup needs a name with a letter or a digit in it, and \(text.quoted) has none.")
    }
    guard name.count <= longest else {
      throw Refusal("\(name.quoted) is over \(longest) characters long. Shorten it.")
    }
    guard !reserved.contains(name), Curve.named(name) == nil,
      (try? AreaParser.parse(name)) == [.tag(name)]
    else {
      throw Refusal(
        "\(name.quoted) already means something in a command. Give it another name, such as \(("the-" + name).quoted)."
      )
    }
    return name
  }
}

extension Subgroups {
  /// By its name or its code, however that is written.
  package func name(for label: some StringProtocol) -> String? {
    let name: String = SubgroupName.madeFit(label)
    return index(of: name) != nil ? name : members.first { $0.code == name }?.name
  }

  package func unknown(_ label: some StringProtocol) -> Refusal {
    let advice: String = Spelling.advice(
      for: SubgroupName.madeFit(label), among: names, otherwise: "'subgroups' lists them.")
    return Refusal("\(label.quoted) is not a subgroup. \(advice)")
  }
}
