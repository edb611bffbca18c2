import Epidemic

/// What Tab may complete a word to.
package enum Suggestions: Equatable, Sendable {
  case words([String])
  case fileNames

  private static let overlays: [String] = ["textbook", "mean", "school", "off"]

  /// For the word that starts after `text`. Scenarios that open by name are offered before files
  /// when `word` begins one of them.
  package init(
    after text: String, word: String = "", scenarioNames: [String] = [], tags: [String] = []
  ) {
    let last = text.split(separator: ";", omittingEmptySubsequences: false).last ?? ""
    var words = last.cleaned.split(separator: " ").map(String.init)
    while words.first.flatMap(CommandEntry.named)?.syntax == .action,
      let colon = words.firstIndex(where: { $0.hasSuffix(":") })
    {
      words.removeSubrange(...colon)
    }
    guard let name = words.first else {
      self = .words(CommandEntry.all.map(\.name))
      return
    }
    switch (CommandEntry.named(name)?.completions, words.count) {
    case (.areas, 1) where name.hasSuffix("tag"): self = .words(tags)
    case (.areas, _) where name == "move" && words.last == "to":
      self = .words(Health.allCases.map(\.name) + tags)
    case (.areas, _):
      self = .words(AreaParser.keywords + ["of"] + (name == "infect" ? ["as"] : []) + tags)
    case (.conditions, 1) where name == "finish": self = .words(["until"])
    case (.conditions, _):
      self = .words(
        AreaParser.keywords + ["new_cases", "total_cases", "total_dead", "capacity"] + tags)
    case (.settings, 3):
      self = .words(words[1] == "chance" ? ["for", "from", "between", "on"] : ["for"])
    case (.settings, 4...) where ["from", "to", "between", "and"].contains(words[words.count - 1]):
      self = .words(tags + ["others"])
    case (.settings, 5) where words[3] != "for": self = .words([words[3] == "from" ? "to" : "and"])
    case (.subgroups, 1) where !word.isEmpty && ["world", "off"].contains { $0.hasPrefix(word) }:
      self = .words(["world", "off"])
    case (.meets, 1) where (tags + ["off"]).contains { $0.hasPrefix(word) }:
      self = .words(tags + ["off"])
    case (.meets, 2...): self = .words(tags.map { $0 + "=" })
    case (.subgroups, 1), (.meets, 1): self = .fileNames
    case (_, 2...) where ["for", "tag", "on"].contains(words[words.count - 1]):
      self = .words(tags)
    case (.words(let choices), 1): self = .words(choices)
    case (.settings, 1): self = .words(CommandEntry.settingNames)
    case (.settings, 2): self = .words(Setting.named(words[1])?.words ?? [])
    case (.rerun, let count):
      self = .words((count == 1 ? ["new"] : []) + Setting.all.map { $0.name + "=" })
    case (.helpTopics, 1): self = .words(HelpTopic.names)
    case (.scenarios, 1) where word.count > 1 && scenarioNames.contains { $0.hasPrefix(word) }:
      self = .words(scenarioNames)
    case (.overlays, 1) where word.count > 1 && Self.overlays.contains { $0.hasPrefix(word) }:
      self = .words(Self.overlays)
    case (.overlays, 2...): self = .words(DataOptions.Name.words.map { $0 + "=" })
    case (.overlays, 1), (.scenarios, 1), (.fileNames, 1): self = .fileNames
    default: self = .words([])
    }
  }
}
