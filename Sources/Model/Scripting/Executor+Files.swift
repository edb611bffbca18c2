import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// What the commands that read and write files may use.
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

  /// Says why work stopped. `force` is how this user would have a file replaced.
  package func explain(_ error: any Error, forcedBy force: String) -> String {
    budget.explain(FileProblem.explain(error, forcedBy: force))
  }
}

/// The commands that read and write files.
extension Executor {
  /// Takes the run through a script at full speed. It stops at the first error, which is thrown with
  /// its file and line, and so is one from `hear`.
  package func play(
    _ script: Script, monitor: WorkMonitor = WorkMonitor(),
    hear: (Command, CommandOutcome) throws -> Void = { _, _ in }
  ) throws {
    if script.setsPeriod { period = script.parameters.period }
    if script.survey.goesBack { run.keepCheckpoints() }
    laterNames = script.names.declared
    laterDestinations = script.names.destinations
    isTrusting = script.isSaved
    let runSeed = run.journal.seed
    for line in script.lines {
      if line.command == .screen(.back) || line.command == .screen(.quit) { break }
      try monitor.check()
      do {
        // The file's own seed stands for the run's, however that was given.
        let hasOwnSeed = script.ownSeed != nil && line.command.seed == script.ownSeed
        let command = hasOwnSeed ? line.command.replacingSeed(with: runSeed) : line.command
        var outcome = try execute(command, monitor: monitor)
        let cautions: [Reply] = (script.origin == .file && !script.isSaved ? outcome.replies : [])
          .compactMap(\.caution).map { Reply(.warning, "\(script.name):\(line.number): \($0)") }
        outcome.replies = takeNews() + outcome.replies + cautions
        try hear(command, outcome)
      } catch let error where error as? EpidemicError != .cancelled {
        let cause = files.explain(error, forcedBy: "--force")
        throw Refusal(cause).located(in: script.name, line: line.number)
      }
    }
    if script.origin == .lesson { run.comparisons.lesson = (script.name, script.values) }
  }

  /// Makes the run the end of a scenario, or for `watching` its step 0 with the rest pending.
  package func open(_ script: Script, watching: Bool, monitor: WorkMonitor) throws -> CommandOutcome
  {
    let old = SavedRun(run, period: period)
    var outcome = try replaceRun(with: script, watching: watching, monitor: monitor)
    let others = script.origin == .lastRun ? files.scenarios.keptNames.dropFirst() : []
    // Only now, since the scenario may have been the last run. That is about to lose its place, and
    // so is worth keeping again as it is.
    autosaves?.keep(
      old, replacedBy: script.origin == .lastRun ? nil : SavedRun(run, period: period))
    let remaining = others.filter { files.scenarios.keptNames.contains($0) }
    if let first = remaining.first {
      let names = ["'load \(first)'"] + remaining.dropFirst()
      outcome.replies.append(.result("Also kept, newest first: \(names.joined(separator: ", "))."))
    }
    period = outcome.period ?? period
    shownChart.follow(outcome)
    return outcome
  }

  func script(for request: ScenarioRequest, monitor: WorkMonitor) throws -> Script {
    guard rule.author != .opened else {
      throw Refusal("A scenario opened this way cannot open another. Copy the other's commands in.")
    }
    do {
      let scenario =
        try rule.admit(reading: request.name, asScenario: true)
        ? files.scenarios.scenario(
          named: request.name, encoding: request.values["encoding"], monitor: monitor)
        : ScenarioStore.lesson(named: request.name)
      guard let scenario else {
        throw Refusal("Among several files, none opens another. Copy its commands in.")
      }
      let values = request.values.filter {
        $0.key != "encoding" || scenario.variables.contains($0.key)
      }
      return try scenario.script(values: values, monitor: monitor)
    } catch {
      try monitor.check()
      throw error
    }
  }

  func save(to wanted: Destination) throws -> CommandOutcome {
    guard let destination = try rule.admit(writing: wanted, asScenario: true) else {
      return skipping(wanted)
    }
    let path = destination.path
    if let format = try? ExportFormat(of: path), format != .txt {
      throw Refusal(
        "'save' writes the run's commands, for 'load', and those are no .\(format.rawValue) file. "
          + "End the name with .txt. For a table or a picture, use 'export'.")
    }
    let text = try SavedRun(run, period: period).text()
    try files.scenarios.files.write(path, replacing: destination.isForced) { try $0.write(text) }
    let unfinished =
      "Step \(run.step.grouped) is not finished, and the file holds only whole steps. 'step 0' finishes it."
    return CommandOutcome(
      replies: [.result("Saved the run up to step \(run.lastWholeStep.grouped) in \(path).")]
        + (run.isMidStep ? [Reply(.warning, unfinished)] : []))
  }

  func export(to wanted: Destination) throws -> CommandOutcome {
    guard let file = try rule.admit(writing: wanted) else { return skipping(wanted) }
    let counted = file.options.only?.filter(\.isArea).flatMap(\.areas) ?? []
    try CommandValidator(run: run, monitor: WorkMonitor()).check(counted)
    return CommandOutcome(
      export: try Export(
        to: file.path, replacing: file.isForced, options: file.options, shown: shownChart, of: run))
  }

  /// Whoever opens a scenario sums up what it skipped.
  private func skipping(_ destination: Destination) -> CommandOutcome {
    let text =
      "Did not write \(destination.path.quoted): among several files, none writes. If you trust them all, add --force."
    return CommandOutcome(replies: rule.author == .handIn ? [Reply(.warning, text)] : [])
  }

  /// The scenario runs aside, so if it fails or is cancelled the run is untouched.
  private func replaceRun(with script: Script, watching: Bool, monitor: WorkMonitor) throws
    -> CommandOutcome
  {
    let aside = Rewinder(run).makeRunAside(
      script.journal(seed: script.seed ?? fallbackSeed ?? run.journal.seed))
    try Rewinder(aside).watch([])
    var warnings = script.warnings
    var skipped = 0
    var looks: [ViewCommand] = []
    var newPeriod = script.setsPeriod ? script.parameters.period : nil
    try Executor(aside, for: .opened, files: files).play(
      watching ? script.withoutLastSteps : script, monitor: monitor
    ) {
      if case .save = $0 { skipped += 1 } else if case .export = $0 { skipped += 1 }
      if let look = $1.view, look.isPartOfAScenario { looks.append(look) }
      if warnings.count < 20 {
        warnings += $1.replies.filter { $0.kind == .warning }.flatMap(\.lines)
      }
      newPeriod = $1.period ?? newPeriod
    }
    if watching { try Rewinder(aside, monitor: monitor).rewindToStart() }
    let leftOut = Rewinder(run).adopt(aside)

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
      focusHint: .opened(isWhole: watching, looks), period: newPeriod)
  }
}
