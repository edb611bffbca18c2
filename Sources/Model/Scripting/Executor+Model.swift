import Commands
import Epidemic
import Runs
import Scenarios

/// `state`, `births`, `pool`, `vector` and `network`.
extension Executor {
  /// They are how a run starts, so it goes back to step 0 with its edits.
  func follow(_ line: OwnModel.Line, monitor: WorkMonitor) throws -> [Reply] {
    let old = run.status
    let before = SavedRun(run, period: period)
    try old.rule.model.check(adding: line)
    try Rewinder(run, monitor: monitor).restart(with: .model(line)) { journal in
      try journal.names.checkModel()
      try journal.startingRule.model.checkLinks(of: journal.pending.flatMap(\.event.areas))
      if let fault = journal.startingRule.modelFault { throw fault.refusal }
      // With a model, a later line may yet bring its R0 within reach.
      if journal.startingRule.model.isEmpty { try journal.startingRule.check { _ in true } }
    }
    let rule = run.read(\.rule)
    if old.step > 0 || rule.model.lines.count < old.rule.model.lines.count {
      autosaves?.keep(before)
    }
    let r0 = run.read(\.r0).map { "R0 is \($0.value.text(places: 2))." }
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
    guard rule.needsModel else { return }
    let moved = run.journal.names.destinations.union(laterDestinations)
    if let problem = rule.modelProblem(moved: isTrusting ? nil : moved) { throw problem.refusal }
    if !isTrusting { try rule.check { _ in true } }
  }

  func describeNetwork(monitor: WorkMonitor) throws -> Reply {
    if let fault = run.read(\.rule).modelFault { throw fault.refusal }
    let (rule, r0) = run.read { ($0.rule, $0.r0) }
    guard let network = run.read(\.network) else {
      return Reply(
        .answer, "There is no network. Try 'network random 10' or 'network home households 4'.")
    }
    let rows = try rule.layers.enumerated().map { number, layer in
      let found = try LayerSummary(of: number, in: network, monitor: monitor)
      let part = r0?.parts.last { $0.name == layer.name }?.cases
      let figures = [found.mean, found.spread, found.clustering, part].map {
        $0?.text(places: 2) ?? "-"
      }
      return [layer.name] + figures + [found.largestComponent?.grouped ?? "-"]
    }
    let heading = ["layer", "mean links", "spread", "clustering", "R0", "largest component"]
    let whole = r0.map { "R0 is \($0.value.text) in all." } ?? "For R0, try 'set sick-for 5'."
    let lines = rule.layers.map { "network " + $0.text }
    return Reply(.answer, lines: lines + ([heading] + rows).aligned(names: 1) + [whole])
  }
}

extension OwnModel.Line {
  fileprivate func summary(after old: OwnModel) -> String {
    switch self {
    case .state(let line):
      "\(line.look == nil || old.names.contains(line.name) ? "Changed" : "Added") the state \(line.name)."
    case .stock(let stock):
      "\(old.names.contains(stock.name) ? "Changed" : "Added") the \(stock.kind) \(stock.name)."
    case .layer(let layer) where old.layers.isEmpty:
      "Added the layer \(layer.name), in place of the grid's neighbours. InfectionFactor now counts only the contacts that travel."
    case .layer(let layer):
      "\(old.layers.number(of: layer.name) == nil ? "Added" : "Changed") the layer \(layer.name)."
    case .noLayer(let name): name.map { "Dropped the layer \($0)." } ?? "There is no network now."
    case .births(let shares): "Newborns are \(shares.text)."
    case .off(let name): name.map { "Dropped the lines of \($0)." } ?? "Dropped the model's lines."
    }
  }
}
