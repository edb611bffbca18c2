import Commands
import Epidemic
import Runs

/// What a script's lines may do, found in one pass over them.
package struct ScriptSurvey: Sendable {
  /// Whether any line goes back in time, and whether any starts the run again.
  package private(set) var goesBack: Bool = false
  private var restarts: Bool = false
  /// What its last steps wait for, if they are those of a `finish until`.
  package private(set) var goal: Condition?
  /// The tags that are given or taken once the run may have left step 0.
  package private(set) var laterTags: Set<String> = []
  private(set) var treatments: Set<Treatment> = []
  /// Every change after the opening lines, whenever it may act.
  private(set) var changes: [RuleChange] = []
  private(set) var hasSubgroups: Bool = false
  private(set) var hasMeets: Bool = false
  private let start: Rule
  /// The first `r0` under which steps are taken on a grid.
  private var r0OnAGrid: Thousandths?
  /// Whether a line may bring names or settings that the script does not show.
  private(set) var isOpenEnded: Bool = false
  /// Whether when it acts, or for how long it steps, can depend on how a run goes.
  private var reacts: Bool = false
  /// The lines that act once the run may have left step 0, with the one that first takes it on.
  private var laterLines: Int = 0

  init(_ lines: [Script.Line] = [], under start: Rule = Rule()) {
    self.start = start
    var rule = start

    for command in lines.lazy.map(\.command) {
      rule = rule.with(command.ruleChanges)
      changes += command.everyChange
      switch command {
      case .run(.say), .run(.overlay), .view, .query, .save, .export: break
      case .run(.edit) where laterLines == 0, .run(.set) where laterLines == 0: break
      default: laterLines += 1
      }
      if let treatment = command.event?.edit?.treatment {
        treatments.insert(treatment)
        if laterLines > 0, let name = treatment.tagName { laterTags.insert(name) }
      }
      if command.takesSteps {
        goal = nil
        if r0OnAGrid == nil, rule.travel != .always, rule.layers.isEmpty { r0OnAGrid = rule.r0 }
      }
      note(command)
    }
  }

  package var mayHaveBirths: Bool { isEver { $0.lifespan != nil } }

  package var letsPeopleCatchItAgain: Bool {
    start.canGoOnForever || start.with(changes).canGoOnForever
      || treatments.contains { $0 == .cure || $0.destination != nil }
  }

  /// Whether all of its runs do the same things at the same steps.
  package var isSameInEveryRun: Bool { !(reacts || goesBack || restarts || hasSubgroups) }

  var leavesStartOnce: Bool { laterLines == 1 && !restarts }

  /// Of an R0 on a grid, and of capped chances.
  var warnings: [String] {
    let end = start.with(changes.prefix(1_000))
    let onAGrid = r0OnAGrid.map { "r0 is \($0.text). \(Rule.gridAdvice)" }
    return [onAGrid, start.capWarning ?? end.capWarning].compactMap { $0 } + end.modelWarnings
  }

  /// Of the settings that cannot act. The prompt says so as they are typed.
  func warnings(ofIdleSettingsAmong names: Names) -> [String] {
    guard !isOpenEnded, !hasSubgroups else { return [] }
    let idle = names.tags.filter { names.role(of: $0) == nil }
    let known = names.all.subtracting(idle).sorted()
    let unused = idle.sorted().prefix(3).map {
      "No one is ever \($0.quoted), so what is set for them changes nothing. "
        + Spelling.advice(for: $0, among: known, otherwise: "Name a subgroup, a tag or a variant.")
    }
    guard isEver({ $0.trace != .never }), !isEver({ $0.isolate != .never }) else { return unused }
    return unused + ["No one is found, so no one is traced. Add a line such as 'set isolate 30%'."]
  }

  /// Whether the rule starts so, or any one change makes it so.
  private func isEver(_ test: (Rule) -> Bool) -> Bool {
    test(start) || changes.contains { test($0.applied(to: Rule())) }
  }

  private mutating func note(_ command: Command) {
    if case .plan(let plan) = command.event, plan.trigger.condition != nil { reacts = true }
    switch command {
    case .run(.rewind), .run(.undo), .run(.goTo): goesBack = true
    case .run(.finish(nil)), .wait(nil): reacts = true
    case .run(.finishOnce(let condition)):
      goal = condition
      reacts = true
    case .run(.reset), .run(.set(.model)): restarts = true
    case .run(.rerun):
      restarts = true
      isOpenEnded = true
    case .load, .play: isOpenEnded = true
    case .run(.subgroups): hasSubgroups = true
    case .run(.meets): hasMeets = true
    default: break
    }
  }
}

extension Command {
  package var takesSteps: Bool {
    switch self {
    case .run(.step(let count)): count > 0
    case .run(.finish), .run(.finishOnce), .run(.goTo), .wait: true
    default: false
    }
  }

  /// Whenever they may act.
  var everyChange: [RuleChange] {
    if case .run(.rerun(let rerun)) = self { return rerun.settings }
    return event?.change.map { [$0] } ?? []
  }

  /// The same, but a plan's counts only if it fires at step 0.
  var ruleChanges: [RuleChange] {
    guard case .plan(let plan) = event else { return everyChange }
    return self == .run(.plan(plan)) && plan.isDueAtStart ? everyChange : []
  }
}
