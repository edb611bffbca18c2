import Epidemic

/// What a tag may be called.
package enum TagName {
  package static let longest: Int = 24

  /// Besides the forms of an area, the words that stand next to one.
  private static let reserved: Set<String> = [
    "in", "except", "of", "to", "for", "off", "until", "capacity", "new-cases", "total-cases",
  ]

  /// A name after `for` may be a subgroup's, and so longer.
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
    guard isFree(name), (try? AreaParser.parse(name)) == [.tag(name)] else {
      throw Refusal(
        "\(name.quoted) already means something in an area. Put the tag's own name first, "
          + "as in 'tag elderly random 20%'.")
    }
    return name
  }

  static func isFree(_ word: String) -> Bool {
    !reserved.contains(word) && word.count <= SubgroupName.longest
  }

  /// Refuses a word that was read as a tag, if the run has none of that name.
  package static func check(_ name: String, among known: Set<String>) throws(Refusal) {
    guard !known.contains(name) else { return }
    guard name != "each" else { throw Refusal("'each' takes a percentage, as in 'each 5%'.") }
    guard name != "as" else {
      throw Refusal(
        "'as' comes last in an 'infect', with one name of its own: 'infect random 5 as delta'.")
    }
    let advice =
      Glossary.advice(onCount: name)
      ?? Spelling.advice(
        for: name, among: known.sorted() + AreaParser.keywords + ["new_cases", "total_cases"],
        otherwise: AreaParser.forms)
    throw Refusal("\(name.quoted) is not an area\(known.isEmpty ? "" : " or a tag"). \(advice)")
  }

  package static func checkRoom(among names: Set<String>) throws(Refusal) {
    guard names.count > Scaling.mostTags else { return }
    throw Refusal(
      "A run has at most \(Scaling.mostTags) tags. Use one of them again, or 'undo' or 'reset'.")
  }
}

extension Unicode.Scalar {
  var canBeInName: Bool {
    isDigit || self == "-" || properties.isAlphabetic
      || !isASCII && properties.generalCategory == .nonspacingMark
  }
}
