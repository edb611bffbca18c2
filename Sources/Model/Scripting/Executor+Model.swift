import Commands
import Epidemic
import Runs
import Scenarios

/// `state`, `births`, `pool` and `vector`.
extension Executor {
  /// They are how a run starts, so it goes back to step 0 with its edits.
  func follow(_ line: OwnModel.Line, monitor: WorkMonitor) throws -> [Reply] {
    let old = run.status
    let before = SavedRun(run, period: period)
    try old.rule.model.check(adding: line)
    try Rewinder(run, monitor: monitor).restart(with: .model(line)) { journal in
      try journal.names.checkModel()
      if let fault = journal.startingRule.modelFault { throw fault.refusal }
      // With a model, a later line may yet bring its R0 within reach.
      if journal.startingRule.model.isEmpty { try journal.startingRule.check { _ in true } }
    }
    let isDropping = if case .off = line { true } else { false }
    if old.step > 0 || isDropping { autosaves?.keep(before) }
    let rule = run.read(\.rule)
    let r0 = run.read(\.r0).map { "R0 is \($0.value.withTwoDecimals)." }
    var notes = [line.summary(after: old.rule.model)]
    if old.step > 0 { notes.append("The run is back at step 0, with its edits.") }
    do {
      try checkModel()
      notes += [rule.r0 == nil ? r0 : Reply.effectOnR0(from: old.rule, to: rule)].compactMap { $0 }
      notes += rule.modelWarnings
    } catch {
      notes.append("Before it can run: \(error)")
    }
    return [.result(notes.joined(separator: " "))]
  }

  /// Names may be used before their line, so only the first step can tell that a model is not whole.
  func checkModel() throws(Refusal) {
    let rule = run.read(\.rule)
    guard !rule.model.isEmpty || !rule.routeScalings.isEmpty else { return }
    let moved = run.journal.names.destinations.union(laterDestinations)
    if let problem = rule.modelProblem(moved: isTrusting ? nil : moved) { throw problem.refusal }
    if !isTrusting { try rule.check { _ in true } }
  }
}

extension OwnModel.Line {
  fileprivate func summary(after old: OwnModel) -> String {
    switch self {
    case .state(let line):
      "\(line.look == nil || old.names.contains(line.name) ? "Changed" : "Added") the state \(line.name)."
    case .stock(let stock):
      "\(old.names.contains(stock.name) ? "Changed" : "Added") the \(stock.kind) \(stock.name)."
    case .births(let shares): "Newborns are \(shares.text)."
    case .off(let name): name.map { "Dropped the lines of \($0)." } ?? "Dropped the model's lines."
    }
  }
}
