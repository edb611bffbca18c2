/// A row of the flag table.
package struct Flag: Sendable {
  typealias Path<Value> = any WritableKeyPath<Options, Value> & Sendable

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
  let apply: @Sendable (inout Options, String) throws -> Void

  init(
    _ name: String, letter: Character? = nil, aliases: [String] = [],
    taking placeholder: String? = nil, words: [String] = [], for modes: Set<Invocation.Mode> = .all,
    _ summary: String, apply: @escaping @Sendable (inout Options, String) throws -> Void
  ) {
    self.name = name
    self.letter = letter
    self.aliases = aliases
    self.placeholder = placeholder ?? (words.isEmpty ? nil : words.joined(separator: "|"))
    self.words = words
    self.modes = modes
    self.summary = summary
    self.apply = apply
  }

  /// One that takes no value, and turns an option from its default.
  init(
    _ name: String, _ path: Path<Bool>, for modes: Set<Invocation.Mode> = .all, _ summary: String
  ) {
    self.init(name, for: modes, summary) { options, _ in
      options[keyPath: path] = !Options()[keyPath: path]
    }
  }

  init(_ setting: Setting, letter: Character? = nil, answering field: Field? = nil) {
    self.init(
      setting.name, letter: letter, aliases: setting.aliases.filter { $0.count > 1 },
      taking: setting.placeholder, words: setting.words,
      "\(setting.summary) Default: \(setting.defaultValue)."
    ) {
      $0.add(try setting.change(to: $1))
      if let field { $0.answered.insert(field) }
    }
  }

  init(
    _ option: DataOptions.Name, taking placeholder: String? = nil, words: [String] = [],
    for modes: Set<Invocation.Mode> = [.data, .fit], _ summary: String
  ) {
    self.init(option.rawValue, taking: placeholder, words: words, for: modes, summary) {
      try $0.data.set(option, to: $1)
    }
  }

  init(_ option: Reporting.Name, taking placeholder: String, _ summary: String) {
    self.init(option.rawValue, taking: placeholder, for: [.fit], summary) {
      try $0.fit.reporting.set(option, to: $1)
    }
  }

  /// `-n, --group-size N`.
  package var usage: String {
    (letter.map { "-\($0), " } ?? "") + "--" + name + (placeholder.map { " " + $0 } ?? "")
  }
}

extension Set<Invocation.Mode> {
  static let all: Set = Set(Invocation.Mode.allCases)
  /// Those that draw figures, and those that read tables.
  static let figures: Set = [.sweep, .report, .fit]
  static let readers: Set = [.interactive, .run, .sweep, .fit, .data]
}
