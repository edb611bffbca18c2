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
    }
    if old.step > 0 { autosaves?.keep(before) }
    let rule = run.read(\.rule)
    let r0 = run.read(\.r0).map { "R0 is \($0.value.withTwoDecimals)." }
    var notes = [line == .off(nil) ? "Dropped the model." : "Took \(line.text.quoted)."]
    if old.step > 0 { notes.append("The run is back at step 0, with its edits.") }
    do {
      try checkModel()
      notes += [rule.r0 == nil ? r0 : Reply.effectOnR0(from: old.rule, to: rule)].compactMap { $0 }
      notes += rule.modelWarnings
    } catch {
      notes.append("Before it can run: \(error)")
    }
    var reply = Reply(.result, notes.joined(separator: " "))
    reply.mentions = [line.text]
    return [reply]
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
