import Commands
import Epidemic
import Runs

/// The lines under an exported chart's title: how the run went, and all that it started with.
struct RunCaption {
  /// About two lines of a figure.
  private static let longest: Int = 190

  let run: ReplayableRun
  /// How many steps apart its curves' points are.
  var spacing: Int = 1

  var lines: [String] {
    let status: Status = run.status

    let start: String =
      " InfectionFactor \(status.startingRule.infectionFactor.grouped), seed \(status.seed)"
      + (run.journal.engine == .counts ? " with the counts engine." : ".")
    let r0: String = status.otherR0.map { " R0 in force at the end: \($0)." } ?? ""
    let thinning: String = spacing > 1 ? " Drawn from 1 step in \(spacing.grouped)." : ""
    return [outcome + start + r0 + thinning]
      + [
        Self.sentence("Starting settings", of: settings, apartBy: ", "),
        Self.sentence("At the start", of: opening, apartBy: "; "),
      ].compactMap { $0 }
  }

  private var settings: [String] {
    let rule: Rule = run.status.startingRule
    guard rule.mixing == .wellMixed else { return Setting.changed(in: rule) }
    return ["well-mixed"] + Setting.changed(in: RuleChange.mixing(.grid).applied(to: rule))
  }

  private var outcome: String {
    let status: Status = run.status
    let soFar: String = status.canAdvance ? " so far" : ""
    guard status.totalCases > 0 else { return "No cases\(soFar)." }
    return
      "Peak\(soFar): \(status.peak.sick.grouped) sick in all, at step \(status.peak.step.grouped)."
  }

  /// Later edits are marks on the chart, and so are the firings of plans.
  private var opening: [String] {
    let events: [Journal.Event] = run.journal.past.prefix { $0.happenedAt == 0 }
      .map { run.journal.asTyped($0).event }.filter { !$0.isMessage }
    let world: [String] =
      (run.journal.layout.subgroups.map { [$0.summary] } ?? [])
      + (run.journal.startingRule.meets == nil ? [] : ["a table of who meets whom"])
    return world + events.map(\.text)
  }

  /// As many parts as fit, and how many do not.
  private static func sentence(_ heading: String, of parts: [String], apartBy gap: String)
    -> String?
  {
    var (shown, room): ([String], Int) = ([], longest)
    for part in parts.lazy.map({ $0.shortened(to: 80) }) {
      room -= part.count + gap.count
      guard room >= 0 else { break }
      shown.append(part)
    }
    if shown.count < parts.count { shown.append("and \((parts.count - shown.count).grouped) more") }
    return shown.isEmpty ? nil : "\(heading): \(shown.joined(separator: gap))."
  }
}
