import Commands
import Epidemic
import Exports
import Platform
import Scenarios

/// Carries out the commands that read and write files.
package struct Archivist: Sendable {
  package let shelf: Shelf
  package let budget: MemoryBudget
  /// `--force`.
  private let alwaysReplaces: Bool

  package init(shelf: Shelf, budget: MemoryBudget, alwaysReplaces: Bool = false) {
    self.shelf = shelf
    self.budget = budget
    self.alwaysReplaces = alwaysReplaces
  }

  package func save(_ run: Run, to destination: Destination, period: Period) throws -> Outcome {
    let text = try SavedRun(run, period: period).text()
    try shelf.files.write(destination.path, replacing: destination.isForced || alwaysReplaces) {
      try $0.write(text)
    }
    let path = destination.path
    let isMisnamed = (try? ExportFormat(of: path)).map { $0 != .txt } ?? false
    let hint =
      "\(path) holds the run's commands, for 'load'. For a table or a picture, use 'export'."
    return Outcome(
      replies: [.result("Saved the run up to step \(run.step.grouped) in \(path).")]
        + (isMisnamed ? [Reply(.warning, hint)] : []))
  }

  package func export(_ run: Run, to destination: Destination) throws -> Outcome {
    let counted = destination.options.only?.compactMap(\.count).flatMap(\.areas) ?? []
    try Inspector(run: run, declaredTags: [], monitor: WorkMonitor()).check(counted)
    run.makeRoomForReplay()
    let replaces = destination.isForced || alwaysReplaces
    return Outcome(
      export: try Export(
        to: destination.path, replacing: replaces, options: destination.options, of: run))
  }

  package func script(for request: ScenarioRequest, monitor: WorkMonitor = WorkMonitor()) throws
    -> Script
  {
    do {
      return try shelf.scenario(named: request.name, monitor: monitor)
        .script(values: request.values, monitor: monitor)
    } catch {
      try monitor.check()
      throw error
    }
  }

  /// Makes a run the end of a scenario, or for `watching` its step 0 with the rest pending. The
  /// scenario runs aside, so if it fails or is cancelled the run is untouched.
  package func open(
    _ script: Script, in run: Run, watching: Bool, fallbackSeed: UInt64, monitor: WorkMonitor
  ) throws -> Outcome {
    let aside = run.makeRunAside(script.journal(seed: script.seed ?? fallbackSeed))
    try aside.watch([])
    var warnings = script.warnings
    var player = ScriptPlayer(on: Interpreter(aside), budget: budget, monitor: monitor) {
      if $0.kind == .warning, warnings.count < 20 { warnings += $0.lines }
    }
    var (skipped, looks) = (0, [ViewCommand]())
    try player.play(watching ? script.withoutLastSteps : script) { command, player in
      switch command {
      case .save, .export: skipped += 1
      case .load, .play: throw ScriptPlayer.cannotOpenAnother
      case .view(let look) where look.isPartOfAScenario:
        try player.interpreter.watch(for: look, monitor: monitor)
        looks.append(look)
      case .query(.highlight(let areas)): looks.append(.highlight(areas))
      default: break
      }
    }
    if watching { try aside.rewindToStart(monitor: monitor) }
    let leftOut = run.adopt(aside)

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
      run.notebook.overlays.areOwn ? "The overlays stay: 'overlay off' removes them." : nil,
      leftOut > 0
        ? "Left out \(leftOut.counting("run")) that it keeps: 'forget all' makes room." : nil)
    let summary =
      remarks.lines == [""]
      ? Reply(.clock(status.state(isPaused: true)), lines: opening.lines)
      : .result(opening.lines.first, remarks.lines.first)
    return Outcome(
      replies: [summary] + warnings.map { Reply(.warning, $0) } + said,
      sight: .opened(isWhole: watching, looks), period: player.period)
  }
}
