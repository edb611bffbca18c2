import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// Carries out commands on a run: for the prompt, files, sweeps and fits alike. It is synchronous, and
/// one thread uses it at a time.
package final class Executor {
  package let run: Run
  /// T. It decides how many steps `wait TIME` takes, and is saved with the run.
  package var period: Period = .standard
  /// What `status` is to say of the clock.
  package var isPaused: Bool = true
  /// What the screen's chart shows, or would if there were a screen.
  package var shownChart: ChartChoice = ChartChoice()
  /// For a scenario that has no seed. With `nil` it takes the run's.
  package var fallbackSeed: UInt64? = nil
  /// Where a run goes when another takes its place.
  package var autosaves: AutosaveStore? = nil
  private var rule: FileRule
  private let files: FileCommands
  private var commands: RunCommands
  private let cases: CaseQueries = CaseQueries()

  package init(_ run: Run, for author: FileRule.Author, files: FileCommands) {
    self.run = run
    self.files = files
    rule = FileRule(for: author, flags: files.flags, in: files.scenarios.files)
    commands = RunCommands(run: run)
  }

  /// A command that throws has changed nothing, apart from whole steps taken. One that was cancelled
  /// may be given again as `resuming`, to do the rest.
  ///
  /// There is no default, so a new command cannot compile and do nothing.
  package func execute(
    _ command: Command, monitor: WorkMonitor = WorkMonitor(), resuming: Bool = false
  ) throws -> CommandOutcome {
    switch command {
    case .run(let command):
      let mayRead = try command.tableName.map { try rule.admit(reading: $0) } ?? false
      let readable = mayRead ? files.scenarios.files : nil
      if command.startsAnotherRun { autosaves?.keep(SavedRun(run, period: period)) }
      return noting(
        try commands.execute(command, reading: readable, monitor: monitor, resuming: resuming))
    case .wait(let time):
      let steps: Int? = time.map { $0.microseconds / period.microseconds }
      return CommandOutcome(replies: [
        try commands.finish(steps, endlessLimit: RunCommand.endlessWaitLimit, monitor: monitor)
      ])
    case .setPeriod(let new):
      period = new
      return CommandOutcome(period: new)
    case .query(let query):
      guard rule.author != .opened else {
        return if case .highlight(let areas) = query {
          CommandOutcome(view: .highlight(areas))
        } else {
          CommandOutcome()
        }
      }
      return try Queries(
        validator: commands.validator(monitor), isPaused: isPaused, period: period, cases: cases
      )
      .answer(query)
    case .view(let command):
      guard let counts: [Count] = command.watchedCounts, run.checkpoints != nil else {
        return noting(CommandOutcome(view: command))
      }
      try commands.validator(monitor).check(counts.flatMap(\.areas))
      try Rewinder(run, monitor: monitor).watch(counts)
      return noting(CommandOutcome(view: command))
    case .save(let wanted):
      guard let destination = try rule.admit(writing: wanted, asScenario: true) else {
        return skipping(wanted)
      }
      return try files.save(run, to: destination, period: period)
    case .export(let wanted):
      guard let destination = try rule.admit(writing: wanted) else { return skipping(wanted) }
      return try files.export(run, to: destination, shown: shownChart)
    case .load(let request), .play(let request):
      return try open(
        script(for: request, monitor: monitor), watching: command == .play(request),
        monitor: monitor)
    case .pause, .resume, .examples, .help, .back, .quit:
      // These are for a clock or a screen, and whoever has one deals with them first.
      return CommandOutcome()
    }
  }

  /// An edit made by hand. The stretches of one drag are answered, and undone, as one.
  package func touch(_ edit: Edit, continuing: Bool, monitor: WorkMonitor) throws -> CommandOutcome
  {
    CommandOutcome(replies: [try commands.apply(edit, continuing: continuing, monitor: monitor)])
  }

  /// Steps for the clock.
  package func takeStep(monitor: WorkMonitor) throws {
    try commands.advance(to: run.step + 1, monitor: monitor) { _ in true }
  }

  /// What has happened by itself since this was last called.
  package func takeNews() -> [Reply] { Reply.news(of: run.takeNotices()) }

  /// Takes the run through a script at full speed. It stops at the first error, which is thrown with
  /// its file and line, and so is one from `hear`.
  package func play(
    _ script: Script, monitor: WorkMonitor = WorkMonitor(),
    hear: (Command, CommandOutcome) throws -> Void = { _, _ in }
  ) throws {
    if script.setsPeriod { period = script.parameters.period }
    if script.goesBack { run.keepCheckpoints() }
    (commands.declaredTags, commands.isTrusting) = (
      script.tagNames.union(script.variantNames), script.isSaved
    )
    let runSeed: UInt64 = run.journal.seed
    for line in script.lines.prefix(while: { $0.command != .back && $0.command != .quit }) {
      try monitor.check()
      do {
        var command: Command = line.command
        // The file's own seed stands for the run's, however that was given.
        if case .run(let inner) = command, let seed: UInt64 = inner.seed, seed == script.ownSeed {
          command = .run(inner.replacingSeed(with: runSeed))
        }
        var outcome: CommandOutcome = try execute(command, monitor: monitor)
        let cautions: [Reply] = (script.origin == .file && !script.isSaved ? outcome.replies : [])
          .compactMap(\.caution).map { Reply(.warning, "\(script.name):\(line.number): \($0)") }
        outcome.replies = takeNews() + outcome.replies + cautions
        try hear(command, outcome)
      } catch let error where error as? EpidemicError != .cancelled {
        let cause: String = files.budget.explain(FileProblem.explain(error, forcedBy: "--force"))
        throw Refusal(cause).located(in: script.name, line: line.number)
      }
    }
    if script.origin == .lesson { run.comparisons.lesson = (script.name, script.values) }
  }

  /// Makes the run the end of a scenario, or for `watching` its step 0 with the rest pending.
  package func open(_ script: Script, watching: Bool, monitor: WorkMonitor) throws -> CommandOutcome
  {
    let old: SavedRun = SavedRun(run, period: period)
    var outcome = try files.open(
      script, in: run, watching: watching, fallbackSeed: fallbackSeed ?? run.journal.seed,
      monitor: monitor)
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
    return noting(outcome)
  }

  private func noting(_ outcome: CommandOutcome) -> CommandOutcome {
    shownChart.follow(outcome)
    return outcome
  }

  private func script(for request: ScenarioRequest, monitor: WorkMonitor) throws -> Script {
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

  /// Whoever opens a scenario sums up what it skipped.
  private func skipping(_ destination: Destination) -> CommandOutcome {
    let text = "Did not write \(destination.path.quoted): among several files, that takes --force."
    return CommandOutcome(replies: rule.author == .handIn ? [Reply(.warning, text)] : [])
  }
}

extension RunCommand {
  /// The file that it reads. A command that names none here is given no way to read one.
  fileprivate var tableName: String? {
    switch self {
    case .subgroups(.file(let name, _)), .meets(.file(let name, _)),
      .overlay(.data(let name, _, _)):
      name
    default: nil
    }
  }
}

extension ChartChoice {
  /// Does what an outcome asks of the chart, as a screen would.
  package mutating func follow(_ outcome: CommandOutcome) {
    if case .opened(_, let looks) = outcome.focusHint {
      forgetAreas()
      for look in looks { follow(look) }
    }
    if let look: ViewCommand = outcome.view { follow(look) }
  }
}
