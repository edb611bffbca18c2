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
    self =
      switch (CommandEntry.named(name)?.completions, words.count) {
      case (.areas, 1) where name.hasSuffix("tag"): .words(tags)
      case (.areas, _) where name == "move" && words.last == "to":
        .words(Health.allCases.map(\.name) + tags)
      case (.areas, _):
        .words(AreaParser.keywords + ["of"] + (name == "infect" ? ["as"] : []) + tags)
      case (.conditions, 1) where name == "finish": .words(["until"])
      case (.conditions, _):
        .words(AreaParser.keywords + ["new_cases", "total_cases", "total_dead", "capacity"] + tags)
      case (.settings, 3):
        .words(words[1] == "chance" ? ["for", "from", "between", "on"] : ["for"])
      case (.settings, 4...)
      where ["from", "to", "between", "and"].contains(words[words.count - 1]):
        .words(tags + ["others"])
      case (.settings, 5) where words[3] != "for": .words([words[3] == "from" ? "to" : "and"])
      case (.subgroups, 1) where !word.isEmpty && ["world", "off"].contains { $0.hasPrefix(word) }:
        .words(["world", "off"])
      case (.meets, 1) where (tags + ["off"]).contains { $0.hasPrefix(word) }:
        .words(tags + ["off"])
      case (.meets, 2...): .words(tags.map { $0 + "=" })
      case (.subgroups, 1), (.meets, 1): .fileNames
      case (_, 2...) where ["for", "tag", "on"].contains(words[words.count - 1]): .words(tags)
      case (.words(let choices), 1): .words(choices)
      case (.settings, 1): .words(CommandEntry.settingNames)
      case (.settings, 2): .words(Setting.named(words[1])?.words ?? [])
      case (.rerun, let count):
        .words((count == 1 ? ["new"] : []) + Setting.all.map { $0.name + "=" })
      case (.helpTopics, 1): .words(HelpTopic.names)
      case (.scenarios, 1) where word.count > 1 && scenarioNames.contains { $0.hasPrefix(word) }:
        .words(scenarioNames)
      case (.overlays, 1) where word.count > 1 && Self.overlays.contains { $0.hasPrefix(word) }:
        .words(Self.overlays)
      case (.overlays, 2...): .words(DataOptions.Name.words.map { $0 + "=" })
      case (.overlays, 1), (.scenarios, 1), (.fileNames, 1): .fileNames
      default: .words([])
      }
  }
}
