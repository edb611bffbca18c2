import Commands

/// A statement with gaps for `${name=default}` values.
///
/// Values go in after the line is split, so that none can add a command or start a comment.
struct Template: Sendable {
  struct Gap: Sendable {
    let name: String
    let fallback: String?
  }

  /// Stands for a gap while the line is split. A scenario cannot hold one of its own.
  private static let marker: Unicode.Scalar = "\0"

  let line: Int
  let gaps: [Gap]
  let statement: Statement

  var name: String { statement.name }

  /// `$${` is a literal `${`.
  static func split(_ text: Substring, line: Int) throws(Refusal) -> [Template] {
    guard text.utf8.contains(UInt8(ascii: "$")) else {
      return Statement.split(String(text)).map { Template(line: line, gaps: [], statement: $0) }
    }
    var marked = String.UnicodeScalarView()
    var insides = [String?]()
    var rest = Array(text.unicodeScalars)[...]
    while let scalar = rest.popFirst() {
      if scalar == "$", rest.starts(with: "${".unicodeScalars) {
        marked.append(contentsOf: rest.prefix(2))
        rest = rest.dropFirst(2)
      } else if scalar == "$", rest.first == "{" {
        let inside = rest.dropFirst().prefix { $0 != "}" }
        insides.append(
          inside.count + 1 < rest.count ? String(String.UnicodeScalarView(inside)) : nil)
        marked.append(marker)
        rest = rest.dropFirst(inside.count + 2)
      } else {
        marked.append(scalar)
      }
    }
    var unused = insides[...]
    return try Statement.split(String(marked)).map { statement throws(Refusal) in
      let count = statement.text.unicodeScalars.count { $0 == marker }
      defer { unused = unused.dropFirst(count) }
      return Template(line: line, gaps: try unused.prefix(count).map(gap), statement: statement)
    }
  }

  static func escaping(_ text: String) -> String {
    guard text.utf8.contains(UInt8(ascii: "$")) else { return text }
    return String(text.unicodeScalars.replacing("${".unicodeScalars, with: "$${".unicodeScalars))
  }

  func filled(with value: (Gap) throws(Refusal) -> String) throws(Refusal) -> Statement {
    guard !gaps.isEmpty else { return statement }
    var values = try gaps.map(value)[...]
    let size = values.reduce(0) { $0 + $1.utf8.count }
    guard size <= Scenario.longestLine else { throw Scenario.lineTooLong }
    let filled = statement.mapWords { word in
      var text = ""
      for scalar in word.unicodeScalars {
        text += scalar == Self.marker ? values.removeFirst() : String(scalar)
      }
      return text
    }
    guard statement.words[0] != String(Self.marker) || !filled.name.contains(" ") else {
      throw Refusal(
        "A value cannot be a whole command, which might write a file. It can be a plan's action, as in 'at 0: ${policy}'."
      )
    }
    return try Self.withActionsRead(filled, template: statement)
  }

  /// A value may be a whole action, since an action can only change the run.
  private static func withActionsRead(_ filled: Statement, template: Statement) throws(Refusal)
    -> Statement
  {
    guard let action = filled.action, let gap = template.action else { return filled }
    guard gap.words == [String(marker)] else {
      return Statement(words: filled.words, action: try withActionsRead(action, template: gap))
    }
    let commands = Statement.split(action.words[0])
    guard commands.count == 1 else {
      throw Refusal("A value that is a plan's action must be one command.")
    }
    return Statement(words: filled.words, action: commands[0])
  }

  private static func gap(_ inside: String?) throws(Refusal) -> Gap {
    let parts = inside?.cut(at: "=")
    guard let name = parts?.before.cleaned, !name.isEmpty, name.count <= 64,
      name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" })
    else { throw Refusal("Mark a value like this: ${share=55%}. Write $${ for a plain ${.") }
    return Gap(name: name, fallback: parts?.after)
  }
}
