/// One command's worth of a line: what lies between semicolons, less any comment.
package struct Statement: Equatable, Sendable {
  /// The most commands that one can hold, each after the colon of the last.
  private static let deepest: Int = 20

  /// As typed, but for the quotes around a word and the space between words. All that `say` says
  /// is one word.
  package let words: [String]
  private let actions: [Statement]

  /// The command after the colon, if this one takes another.
  package var action: Statement? { actions.first }

  /// The first word, in lower case.
  package var name: String { words[0].cleaned }

  /// Text that splits into the same words again.
  package var text: String {
    guard let action else { return words.map(WordScanner.quotedIfNeeded).joined(separator: " ") }
    // Quotes mean nothing in a trigger.
    return ([WordScanner.quotedIfNeeded(words[0])] + words.dropFirst()).joined(separator: " ")
      + ": " + action.text
  }

  package init(words: [String], action: Statement? = nil) {
    precondition(!words.isEmpty, "A statement begins with its command.")
    self.words = words
    actions = action.map { [$0] } ?? []
  }

  /// The same statement with each of its words changed, in the order in which they were typed.
  package func mapWords(_ transform: (String) -> String) -> Statement {
    Statement(words: words.map(transform), action: action?.mapWords(transform))
  }

  package static func split(_ line: String) -> [Statement] {
    var scanner = WordScanner(line)
    var statements: [Statement] = []
    repeat {
      if let statement = read(from: &scanner, depth: 1) { statements.append(statement) }
    } while scanner.passSemicolon()
    return statements
  }

  private static func read(from scanner: inout WordScanner, depth: Int) -> Statement? {
    guard let name = scanner.nextWord(keepingHashes: false) else { return nil }
    let entry = CommandEntry.named(name.cleaned)
    var words: [String] = []
    words.reserveCapacity(4)
    words.append(name)
    if entry?.syntax == .action, depth < deepest, let trigger = scanner.nextTrigger() {
      return Statement(words: words + trigger, action: read(from: &scanner, depth: depth + 1))
    }
    if entry?.syntax == .sentence, let sentence = scanner.nextSentence() {
      words.append(sentence)
    }
    // `save run#2` must not write to `run`.
    let takesText = entry?.takesText == true
    while let word =
      (entry?.syntax == .options && words.count > 1 ? scanner.nextQuotedOption() : nil)
      ?? scanner.nextWord(keepingHashes: takesText)
    {
      words.append(word)
    }
    return Statement(words: words)
  }
}
