import Commands

/// An opening line that only a file can have: `group-size N` or `seed N`.
struct ScenarioHeader {
  enum Name: String, CaseIterable {
    case groupSize = "group-size"
    case seed
  }

  let name: Name
  let value: String

  /// `nil` for a command. Like a setting, a header may have `set` before it or `=` after its name.
  init?(_ statement: Statement) throws(Refusal) {
    let command = CommandEntry.named(statement.name)?.name
    guard command == nil || command == "set" else { return nil }
    let text = statement.words.dropFirst(command == nil ? 0 : 1).joined(separator: " ")
    let (word, value) = text.nameAndValue
    guard let name = word == "groupsize" ? .groupSize : Name(rawValue: word.replacingSpaces) else {
      if command == nil { try Self.refuseIfMistyped(word) }
      return nil
    }
    self.name = name
    self.value = value
  }

  private static func refuseIfMistyped(_ word: String) throws(Refusal) {
    let headers = Name.allCases.map(\.rawValue) + ["format"]
    guard let meant = Spelling.nearest(to: word, among: CommandEntry.all.map(\.name) + headers),
      headers.contains(meant)
    else { return }
    throw Refusal("\(word.quoted) is not a command. Did you mean '\(meant) N'?")
  }
}
