/// A row of the command table: all that is known of a command apart from what it does.
package struct CommandEntry: Sendable {
  package enum Topic: String, CaseIterable, Sendable {
    case people = "People"
    case time = "Time"
    case plans = "Plans"
    case view = "View"
    case files = "Files"
    case program = "Program"
  }

  /// What Tab offers after the name.
  package enum Completions: Sendable {
    case words([String])
    case areas, conditions, settings, rerun, helpTopics, fileNames, scenarios, overlays, subgroups,
      meets
  }

  /// The name and its arguments, such as `step [N]`.
  package let usage: String
  package let name: String
  package let aliases: [String]
  package let topic: Topic
  package let summary: String
  package let example: String?
  package let completions: Completions
  let parse: @Sendable (Arguments) throws(Refusal) -> Command
  /// Whether its arguments are one piece of text, in which quotes are punctuation.
  let takesSentence: Bool
  /// Whether its file may be followed by `name="two words"`.
  let takesOptions: Bool
  /// Whether a colon and another command follow its arguments.
  let takesAction: Bool

  init(
    _ usage: String, aliases: [String] = [], _ topic: Topic, _ summary: String,
    example: String? = nil, completions: Completions = .words([]),
    parse: @escaping @Sendable (Arguments) throws(Refusal) -> Command
  ) {
    self.usage = usage
    name = String(usage.prefix { $0 != " " })
    self.aliases = aliases
    self.topic = topic
    self.summary = summary
    self.example = example
    self.completions = completions
    self.parse = parse
    takesSentence = usage.hasSuffix(" TEXT")
    takesOptions = usage.hasSuffix("[OPTION=VALUE...]") || usage.contains("|FILE|")
    takesAction = usage.utf8.contains(UInt8(ascii: ":"))
  }

  /// A command that takes no arguments.
  init(
    _ name: String, aliases: [String] = [], _ topic: Topic, _ summary: String, is command: Command
  ) {
    self.init(name, aliases: aliases, topic, summary) { given throws(Refusal) in
      try given.none(giving: command)
    }
  }

  var canBeForced: Bool { if case .fileNames = completions { true } else { false } }

  /// Whether its arguments are the user's own words, in which a `#` may stand.
  var takesText: Bool {
    switch completions {
    case .fileNames, .scenarios, .overlays, .subgroups, .meets: true
    default: takesSentence
    }
  }

  /// Finds an entry by its name or an alias, with or without a trailing `!`.
  package static func named(_ word: String) -> CommandEntry? {
    byName[word.utf8.last == UInt8(ascii: "!") ? String(word.dropLast()) : word]
  }

  static var settingNames: [String] {
    ["period"] + Setting.all.map(\.name) + ["susceptibility", "escape", "defaults"]
  }

  static func unknown(_ statement: Statement) -> Refusal {
    let (name, text) = (statement.name, statement.words.joined(separator: " ").cleaned)
    let advice: String
    if case let latin = KeyboardLayouts.latin(text), latin != text,
      let meant = Statement.split(latin).first, named(meant.name) != nil
    {
      advice = "Did you mean \(latin.quoted)? Check the keyboard's language."
    } else if let instead = Glossary.advice(insteadOf: name) {
      advice = instead
    } else if Setting.named(name) != nil || name == "period" {
      advice = "Did you mean \(("set " + text).quoted)?"
    } else if let areas = try? AreaParser.parse(text),
      areas.allSatisfy({ $0.isShape || $0.isRandom })
    {
      advice = "Did you mean \(("infect " + text).quoted)?"
    } else {
      advice = Spelling.advice(
        for: name, among: all.map(\.name) + all.flatMap(\.aliases).filter { $0.count > 1 },
        otherwise: "'help' lists them.")
    }
    return Refusal("\(statement.words[0].quoted) is not a command. \(advice)")
  }

  private static let byName: [String: CommandEntry] = Dictionary(
    uniqueKeysWithValues: all.flatMap { entry in ([entry.name] + entry.aliases).map { ($0, entry) }
    })
}
