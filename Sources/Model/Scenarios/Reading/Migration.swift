import Commands
import Epidemic
import Platform
import Runs

/// Puts a scenario of an earlier format into today's words, so that it gives the outbreak that it always
/// gave. Nothing else knows what an earlier format meant.
struct Migration {
  /// The last format that needs it.
  private static let lastFormat: Int = 3

  // Each is true only where it could make a difference. A file to which it makes none keeps its own words.
  /// `center` was the person in the middle, even if they were vaccinated.
  private let keepsCenter: Bool
  /// `r0` counted every contact that was drawn and every subgroup of a `meets` table, and no births.
  private let isR0Nominal: Bool
  /// People were immune to their last variant alone, and `infect` never reached the immune.
  private let hasEscapes: Bool

  private init(for script: Script) {
    let survey = ScriptSurvey(script.lines)
    let opening = script.openingSettings.flatMap(\.command.everyChange)
    keepsCenter = survey.treatments.contains(.vaccinate)
    isR0Nominal =
      survey.hasMeets || !script.meetsRows.isEmpty
      || Self.mayLoseContacts(opening: opening, later: survey.changes)
    hasEscapes = (opening + survey.changes).contains {
      if case .escape = $0 { true } else { false }
    }
  }

  /// Text that is not Unicode was Windows-1252 in every language.
  static func codePage(of format: Int) -> String? { format <= lastFormat ? CodePage.western : nil }

  /// The comma of `2,125M` stood between thousands.
  static func bringUpToDate(_ statement: Statement, from format: Int) -> Statement {
    guard format <= lastFormat,
      statement.words.contains(where: { $0.utf8.contains(UInt8(ascii: ",")) })
    else { return statement }
    return statement.mapWords { WholeNumber.hasUnclearComma($0) ? $0.replacing(",", with: "") : $0 }
  }

  static func bringUpToDate(_ script: inout Script, from format: Int) {
    guard format <= lastFormat else { return }
    let migration = Migration(for: script)
    script.rewrite(migration.rewritten(command:))
  }

  /// Whether, under some of the script's settings, a contact may have no one to meet or a birth may end a case.
  private static func mayLoseContacts(opening: [RuleChange], later: [RuleChange]) -> Bool {
    let paths: [PartialKeyPath<Rule>?] = [
      \Rule.infectionFactor, \Rule.neighbours, \Rule.contacts, \Rule.travel, \Rule.lifespan,
    ]
    var rule = Rule()
    for change in opening {
      rule = change.applied(to: rule)
      if rule.lifespan != nil || rule.r0 != nil && rule.contactsForR0 < rule.meanContacts {
        return true
      }
    }
    return rule.contactsForR0 < rule.meanContacts
      || later.flatMap(\.parts).contains { $0 == .defaults || paths.contains($0.path) }
  }

  private func rewritten(command: Command) -> Command {
    switch (command, command.event.map(rewritten)) {
    case (.run(.by(var entry)), let event?):
      entry.event = event
      return .run(.by(entry))
    case (.run(.rerun(var rerun)), _):
      rerun.settings = rerun.settings.map { rewritten(.set($0)).change ?? $0 }
      return .run(.rerun(rerun))
    case (_, .edit(let edit)): return .run(.edit(edit))
    case (_, .set(let change)): return .run(.set(change))
    case (_, .plan(let plan)): return .run(.plan(plan))
    default: return command
    }
  }

  private func rewritten(_ event: Journal.Event) -> Journal.Event {
    switch event {
    case .plan(var plan):
      plan.action = rewritten(plan.action)
      return .plan(plan)
    case .edit(var edit) where edit.treatment == .infect:
      if keepsCenter { edit.areas.replace([.center], with: [.chain(.center, [.in(.all)])]) }
      if hasEscapes { edit.isForHealthyOnly = true }
      return .edit(edit)
    case .set(.r0(let r0?, _)) where isR0Nominal: return .set(.r0(r0, isNominal: true))
    case .set(.disease(let disease?, _)) where isR0Nominal:
      return .set(.disease(disease, isNominal: true))
    case .set(.escape(let chance, let variant, _)):
      return .set(.escape(chance, for: variant, isReplacing: chance != .never))
    default: return event
    }
  }
}

extension Migration {
  /// Gives another name to each tag, variant or subgroup whose own has become a word of the commands.
  /// No later file can have such a name, so this holds whatever a file's format.
  struct Renaming: Sendable {
    private static let words: Set<String> = Set(
      ["as", "each", Variants.original] + Metric.keywords)

    private var old: Set<String> = []
    /// In a run with a tag `as`, `infect a as b` names three areas.
    private var hasTagAs: Bool = false
    private var declared: Set<String> = []

    var warnings: [String] {
      old.sorted().map {
        "\($0.quoted) is now a word of the commands, so here it is called \(name(for: $0))."
      }
    }

    /// It must have seen every statement before it renames any.
    mutating func note(_ statement: Statement) {
      if let action = statement.action { return note(action) }
      let words = statement.words.suffix(2).map(\.cleaned)
      switch (statement.name, words.first) {
      case ("tag", _), ("untag", _):
        declare(statement.words.dropFirst().first?.cleaned, asATag: true)
      case ("set", "for") where words.last != Variants.original: declare(words.last, asATag: true)
      case ("infect", "as") where words.last != Variants.original:
        declare(words.last, asATag: false)
      case ("subgroups", _):
        old.formUnion(
          Metric.keywords.filter { name in statement.words.contains { $0.hasPrefix(name + "=") } })
      default: break
      }
    }

    func applied(to statement: Statement) -> Statement {
      guard !old.isEmpty, let entry = CommandEntry.named(statement.name) else { return statement }
      var words = statement.words
      for index in words.indices.dropFirst() where mayHoldNames(at: index, of: statement, entry) {
        let runs = words[index].lowercased().split(omittingEmptySubsequences: false) {
          !$0.unicodeScalars.allSatisfy(\.canBeInName)
        }
        guard var text = runs.first?.base else { continue }
        for run in runs.reversed() where old.contains(String(run)) {
          text.replaceSubrange(run.startIndex..<run.endIndex, with: name(for: String(run)))
        }
        if runs.contains(where: { old.contains(String($0)) }) { words[index] = text }
      }
      return Statement(words: words, action: statement.action.map(applied))
    }

    private mutating func declare(_ name: String?, asATag: Bool) {
      guard let name else { return }
      declared.insert(name)
      if Self.words.contains(name) { old.insert(name) }
      if name == "as", asATag { hasTagAs = true }
    }

    private func name(for word: String) -> String {
      (1...).lazy.map { "\(word)-\($0)" }.first { !declared.contains($0) } ?? word
    }

    /// Not the user's own text, nor a word that stood for what it does now.
    private func mayHoldNames(at index: Int, of statement: Statement, _ entry: CommandEntry) -> Bool
    {
      let words = statement.words
      let word = words[index].cleaned
      guard !entry.takesText, entry.name != "keep", entry.name != "forget" else {
        let isOfSubgroups =
          ["subgroups", "meets"].contains(entry.name)
          && Metric.keywords.contains { word == $0 || word.hasPrefix($0 + "=") }
        return isOfSubgroups
          || entry.syntax != .sentence && ["only=", "in="].contains(where: word.hasPrefix)
      }
      switch word {
      case "as": return hasTagAs || entry.name != "infect" || index != words.count - 2
      case "each":
        return words.dropFirst(index + 1).prefix(2).joined().first {
          !"0123456789.,e-".contains($0)
        } != "%"
      case "r":
        // Alone in a list, it was already a curve.
        return entry.name != "chart" || ["in", "except"].contains(words[index - 1].cleaned)
      case Variants.original:
        return words[1].cleaned != "escape" && (hasTagAs || words[index - 1] != "as")
      default: return true
      }
    }
  }
}
