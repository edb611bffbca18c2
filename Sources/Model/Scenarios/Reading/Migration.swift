import Commands
import Epidemic
import Platform
import Runs

/// Puts a scenario of an earlier format into today's words, so that it gives the outbreak that it always
/// gave. Nothing else knows what an earlier format meant.
struct Migration: Sendable {
  /// The last format that needs it.
  private let lastFormat: Int
  /// Whether it could make a difference. A file to which it makes none keeps its own words.
  private let matters: @Sendable (Script) -> Bool
  private let rewrite: @Sendable (Journal.Event) -> Journal.Event

  private static let all: [Migration] = [
    // `center` was the person in the middle, even if they were vaccinated.
    Migration(lastFormat: 3) { script in
      script.commands.contains { $0.event?.edit?.treatment == .vaccinate }
    } rewrite: { event in
      guard case .edit(var edit) = event, edit.treatment == .infect else { return event }
      edit.areas = edit.areas.map { $0 == .center ? .chain(.center, [.in(.all)]) : $0 }
      return .edit(edit)
    },

    // `r0` counted every contact that was drawn, and every subgroup of a `meets` table.
    Migration(lastFormat: 3, matters: mayLoseContacts) { event in
      switch event {
      case .set(.r0(let r0?, _)): .set(.r0(r0, isNominal: true))
      case .set(.disease(let disease?, _)): .set(.disease(disease, isNominal: true))
      default: event
      }
    },

    // People were immune to their last variant alone, and `infect` never reached the immune.
    Migration(lastFormat: 3) { script in
      script.commands.flatMap(\.everyChange).contains {
        if case .escape = $0 { true } else { false }
      }
    } rewrite: { event in
      switch event {
      case .set(.escape(let chance, let variant, _)):
        return .set(.escape(chance, for: variant, isReplacing: chance != .never))
      case .edit(var edit) where edit.treatment == .infect:
        edit.isForHealthyOnly = true
        return .edit(edit)
      default: return event
      }
    },
  ]

  /// In formats 1 to 3, text that is not Unicode was Windows-1252 in every language.
  static func codePage(of format: Int) -> String? { format <= 3 ? CodePage.western : nil }

  /// In formats 1 to 3, the comma of `2,125M` stood between thousands.
  static func bringUpToDate(_ statement: Statement, from format: Int) -> Statement {
    guard format <= 3, statement.words.contains(where: { $0.utf8.contains(UInt8(ascii: ",")) })
    else { return statement }
    return statement.mapWords { WholeNumber.hasUnclearComma($0) ? $0.replacing(",", with: "") : $0 }
  }

  static func bringUpToDate(_ script: inout Script, from format: Int) {
    for migration in all where format <= migration.lastFormat && migration.matters(script) {
      script.rewrite(migration.rewritten)
    }
  }

  /// Whether a contact that is drawn may, under some of the script's settings, have no one to meet.
  private static func mayLoseContacts(in script: Script) -> Bool {
    let later = script.lines.flatMap(\.command.everyChange).flatMap(\.parts)
    let changesContacts = later.contains {
      switch $0 {
      case .infectionFactor, .neighbours, .contacts, .travel, .defaults: true
      default: false
      }
    }
    var rule = Rule()
    var loses = false
    for change in script.openingSettings.flatMap(\.command.everyChange) {
      rule = change.applied(to: rule)
      if rule.r0 != nil, rule.contactsForR0 < rule.meanContacts { loses = true }
    }
    return loses || changesContacts || script.hasMeets || rule.contactsForR0 < rule.meanContacts
  }

  private func rewritten(_ command: Command) -> Command {
    switch command {
    case .run(.by(var entry)):
      entry.event = rewritten(entry.event)
      return .run(.by(entry))
    case .run(.rerun(var rerun)):
      rerun.settings = rerun.settings.map { rewrite(.set($0)).change ?? $0 }
      return .run(.rerun(rerun))
    default:
      switch command.event.map(rewritten) {
      case .edit(let edit): return .run(.edit(edit))
      case .set(let change): return .run(.set(change))
      case .plan(let plan): return .run(.plan(plan))
      case .say, .cancel, nil: return command
      }
    }
  }

  private func rewritten(_ event: Journal.Event) -> Journal.Event {
    guard case .plan(var plan) = event else { return rewrite(event) }
    switch rewrite(plan.action.event) {
    case .edit(let edit): plan.action = .edit(edit)
    case .set(let change): plan.action = .set(change)
    case .say, .plan, .cancel: break
    }
    return .plan(plan)
  }
}

extension Command {
  /// Whenever they may act.
  fileprivate var everyChange: [RuleChange] {
    if case .run(.rerun(let rerun)) = self {
      rerun.settings
    } else {
      [event?.change].compactMap { $0 }
    }
  }
}
