/// One command's worth of a line: what lies between semicolons, less any comment.
package struct Statement: Equatable, Sendable {
  /// As typed, but for the quotes around a word and the space between words.
  package let words: [String]

  /// The first word, in lower case.
  package var name: String { words[0].cleaned }

  /// Text that splits into the same words again.
  package var text: String { words.map(Self.quotedIfNeeded).joined(separator: " ") }

  package static func split(_ line: some StringProtocol) -> [Statement] {
    var statements: [Statement] = []
    var words: [String] = []
    var rest = Array(line.unicodeScalars)[...]
    while true {
      rest = rest.drop(while: \.isBlank)
      if let next = rest.first, next != ";", next != "#" {
        words.append(takeQuoted(from: &rest) ?? takeWord(from: &rest, after: words.first))
        continue
      }
      if !words.isEmpty { statements.append(Statement(words: words)) }
      words = []
      guard rest.popFirst() == ";" else { return statements }
    }
  }

  /// A word in a form that `split` reads back unchanged.
  package static func quotedIfNeeded(_ word: String) -> String {
    let scalars = word.unicodeScalars
    guard word.isEmpty || scalars.contains(where: { endsWord($0) || family(of: $0) != nil }) else {
      return word
    }
    let doubled = scalars.flatMap { doubleQuotes.contains($0) ? [$0, $0] : [$0] }
    return "\"" + String(String.UnicodeScalarView(doubled)) + "\""
  }

  private static let doubleQuotes: [Unicode.Scalar] = ["\"", "“", "”", "„", "«", "»"]
  private static let singleQuotes: [Unicode.Scalar] = ["'", "‘", "’", "‚"]

  private static func family(of quote: Unicode.Scalar) -> [Unicode.Scalar]? {
    doubleQuotes.contains(quote) ? doubleQuotes : singleQuotes.contains(quote) ? singleQuotes : nil
  }

  private static func endsWord(_ scalar: Unicode.Scalar) -> Bool {
    scalar.isBlank || scalar == ";" || scalar == "#"
  }

  /// A quote that is never closed is plain text, as an apostrophe is. A doubled one is one.
  private static func takeQuoted(from rest: inout ArraySlice<Unicode.Scalar>) -> String? {
    guard let quotes = rest.first.flatMap(family) else { return nil }
    var inside = rest.dropFirst()
    var word = String.UnicodeScalarView()
    while let scalar = inside.popFirst() {
      if quotes.contains(scalar) {
        guard let next = inside.first, !endsWord(next) else {
          rest = inside
          return String(word)
        }
        // Another word's opening quote. Stopping here keeps a line of them quick to read.
        if next != scalar, word.last?.isBlank == true { return nil }
        if next == scalar { inside.removeFirst() }
      }
      word.append(scalar)
    }
    return nil
  }

  private static func takeWord(
    from rest: inout ArraySlice<Unicode.Scalar>, after name: String?
  ) -> String {
    // `save run#2` must not write to `run`.
    func isPartOfName(_ scalar: Unicode.Scalar) -> Bool {
      scalar == "#" && name.flatMap { CommandEntry.named($0.cleaned) }?.takesText == true
    }
    let word = rest.prefix { !endsWord($0) || isPartOfName($0) || !$0.isASCII && $0.isInvisible }
    rest = rest.dropFirst(word.count)
    return String(String.UnicodeScalarView(word.filter { $0.isASCII || !$0.isInvisible }))
  }
}
