import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// Carries out the commands that read and write files.
package struct FileCommands: Sendable {
  package let scenarios: ScenarioStore
  package let budget: MemoryBudget
  /// They say what the inputs are, and whether files may be replaced.
  let flags: Options

  package init(scenarios: ScenarioStore, budget: MemoryBudget, flags: Options = Options()) {
    self.scenarios = scenarios
    self.budget = budget
    self.flags = flags
  }

  func save(_ run: Run, to destination: Destination, period: Period) throws -> CommandOutcome {
    let path = destination.path
    if let format = try? ExportFormat(of: path), format != .txt {
      throw Refusal(
        "'save' writes the run's commands, for 'load', and those are no .\(format.rawValue) file. "
          + "End the name with .txt. For a table or a picture, use 'export'.")
    }
    let text = try SavedRun(run, period: period).text()
    try scenarios.files.write(path, replacing: destination.isForced) { try $0.write(text) }
    let unfinished: String =
      "Step \(run.step.grouped) is not finished, and the file holds only whole steps. 'step 0' finishes it."
    return CommandOutcome(
      replies: [.result("Saved the run up to step \(run.lastWholeStep.grouped) in \(path).")]
        + (run.isMidStep ? [Reply(.warning, unfinished)] : []))
  }

  func export(_ run: Run, to destination: Destination, shown: ChartChoice) throws -> CommandOutcome
  {
    let counted = destination.options.only?.compactMap(\.count).flatMap(\.areas) ?? []
    try CommandValidator(run: run, declaredTags: [], monitor: WorkMonitor()).check(counted)
    return CommandOutcome(
      export: try Export(
        to: destination.path, replacing: destination.isForced, options: destination.options,
        shown: shown,
        of: run))
  }

  /// Makes a run the end of a scenario, or for `watching` its step 0 with the rest pending. The
  /// scenario runs aside, so if it fails or is cancelled the run is untouched.
  func open(
    _ script: Script, in run: Run, watching: Bool, fallbackSeed: UInt64, monitor: WorkMonitor
  ) throws -> CommandOutcome {
    let aside: Run = Rewinder(run).makeRunAside(script.journal(seed: script.seed ?? fallbackSeed))
    try Rewinder(aside).watch([])
    var (warnings, skipped, looks): ([String], Int, [ViewCommand]) = (script.warnings, 0, [])
    var period: Period? = script.setsPeriod ? script.parameters.period : nil
    try Executor(aside, for: .opened, files: self).play(
      watching ? script.withoutLastSteps : script, monitor: monitor
    ) {
      if case .save = $0 { skipped += 1 } else if case .export = $0 { skipped += 1 }
      if let look: ViewCommand = $1.view, look.isPartOfAScenario { looks.append(look) }
      if warnings.count < 20 {
        warnings += $1.replies.filter { $0.kind == .warning }.flatMap(\.lines)
      }
      period = $1.period ?? period
    }
    if watching { try Rewinder(aside, monitor: monitor).rewindToStart() }
    let leftOut: Int = Rewinder(run).adopt(aside)

    let status = run.status
    let said = run.journal.past.filter { $0.happenedAt == status.step }.compactMap {
      if case .say(let message) = $0.event { Reply(message) } else { nil }
    }
    let opening = Reply.result(
      watching
        ? "Opened \(script.name) at step 0. 'resume' plays it."
        : "Loaded \(script.name) at step \(status.step.grouped).", status.pendingNote)
    let remarks = Reply.result(
      skipped > 0
        ? "Skipped \(skipped.counting("save or export", "saves or exports")): only 'contagion run' writes files."
        : nil,
      run.comparisons.overlays.areOwn ? "The overlays stay: 'overlay off' removes them." : nil,
      leftOut > 0
        ? "Left out \(leftOut.counting("run")) that it keeps: 'forget all' makes room." : nil)
    let summary =
      remarks.lines == [""]
      ? Reply(.clock(status.state(isPaused: true)), lines: opening.lines)
      : .result(opening.lines.first, remarks.lines.first)
    return CommandOutcome(
      replies: [summary] + warnings.map { Reply(.warning, $0) } + said,
      focusHint: .opened(isWhole: watching, looks), period: period)
  }
}
