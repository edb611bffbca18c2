import Commands

/// Finds the commands that a message suggests.
enum SuggestedCommand {
  private static let mostLinks: Int = 20

  /// What stands in single quotes and is a whole command. A reply says which of them it only mentions.
  static func all(in text: String, except mentions: [String]) -> [String] {
    var links: [String] = []
    var rest = text[...]
    while links.count < mostLinks, let open = rest.firstIndex(of: "'") {
      let before = text[..<open]
      rest = rest[rest.index(after: open)...]
      guard before.last?.isLetter != true, let close = rest.firstIndex(of: "'") else { continue }
      let command = String(rest[..<close])
      if !mentions.contains(command), isSafe(command) { links.append(command) }
      rest = rest[rest.index(after: close)...]
    }
    return links
  }

  /// A stranger's scenario must not turn a click into a write, and `play NAME` is only a form.
  private static func isSafe(_ text: String) -> Bool {
    let statements = Statement.split(text)
    return !statements.isEmpty && !text.contains(where: \.isUppercase)
      && statements.allSatisfy {
        switch try? Command($0) {
        case nil, .save, .export: false
        default: true
        }
      }
  }
}
