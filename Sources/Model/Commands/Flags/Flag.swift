/// A row of the flag table.
package struct Flag: Sendable {
  /// Without its hyphens.
  package let name: String
  package let letter: Character?
  package let aliases: [String]
  /// Stands for the value in help; `nil` if it takes none. `FILE` is completed as a file name.
  package let placeholder: String?
  /// The values that a shell may offer.
  package let words: [String]
  package let modes: Set<Invocation.Mode>
  package let summary: String
  let apply: @Sendable (inout Invocation, String) throws(Refusal) -> Void

  init(
    _ name: String, letter: Character? = nil, aliases: [String] = [],
    taking placeholder: String? = nil,
    words: [String] = [], for modes: Set<Invocation.Mode> = Set(Invocation.Mode.allCases),
    _ summary: String, apply: @escaping @Sendable (inout Invocation, String) throws(Refusal) -> Void
  ) {
    self.name = name
    self.letter = letter
    self.aliases = aliases
    self.placeholder = placeholder
    self.words = words
    self.modes = modes
    self.summary = summary
    self.apply = apply
  }

  init(_ setting: Setting, letter: Character? = nil, answering field: Field? = nil) {
    self.init(
      setting.name, letter: letter, aliases: setting.aliases.filter { $0.count > 1 },
      taking: setting.placeholder, words: setting.words,
      "\(setting.summary) Default: \(setting.defaultValue)."
    ) { call, text throws(Refusal) in
      call.options.add(try setting.change(to: text))
      if let field { call.options.answered.insert(field) }
    }
  }

  init(
    _ option: DataOptions.Name, taking placeholder: String? = nil, words: [String] = [],
    for modes: Set<Invocation.Mode> = [.data, .fit], _ summary: String
  ) {
    self.init(
      option.rawValue, taking: placeholder ?? words.joined(separator: "|"), words: words,
      for: modes, summary
    ) { call, text throws(Refusal) in try call.options.data.set(option, to: text) }
  }

  /// `-n, --group-size N`.
  package var usage: String {
    (letter.map { "-\($0), " } ?? "") + "--" + name + (placeholder.map { " " + $0 } ?? "")
  }
}
