import Commands
import Dispatch
import Epidemic
import Exports
import Platform
import Runs
import Scenarios
import Scripting
import Terminal

/// One file of `contagion run`, with no clock and no screen. The process ends with it.
@MainActor
final class ScenarioRun {
  private static let watchInterval: Duration = .milliseconds(10)

  private nonisolated let context: ResolvedOptions
  private nonisolated let name: String
  private nonisolated let isOneOfSeveral: Bool
  private nonisolated let limits: FileLimits
  private let output: StandardOutput
  private let timer: MainTimer = MainTimer()
  private let start: SuspendingClock.Instant = .now
  private var result: RunResult

  static func start(file number: Int, of context: ResolvedOptions) {
    let names = context.options.scenarioNames
    guard names.indices.contains(number) else {
      Exit.badUsage.now(saying: "There is no such part.")
    }
    let run = ScenarioRun(names[number], context)
    if run.limits.limitsCost { run.watchCost() }
    BatchWork.start(explainedBy: context.budget) { monitor in
      let ending = Result { try run.play(monitor: monitor) }
      DispatchQueue.main.sync { run.report(ending, isStopped: monitor.isCancelled) }
      if case .failure = ending { throw BatchWork.Reported() }
    }
  }

  private init(_ name: String, _ context: ResolvedOptions) {
    self.context = context
    self.name = name
    isOneOfSeveral = context.options.scenarioNames.count > 1
    limits = FileLimits(context.options, budget: context.budget, isOneOfSeveral: isOneOfSeveral)
    output = StandardOutput(ascii: context.options.isASCII)
    result = RunResult(file: name)
  }

  private nonisolated func play(monitor: WorkMonitor) throws -> Status {
    var printed = 0
    func say(_ reply: Reply) throws(Refusal) {
      printed += reply.lines.reduce(0) { $0 + $1.utf8.count + 1 }
      try limits.check(output: printed)
      DispatchQueue.main.sync { show(reply) }
    }
    if isOneOfSeveral { try FileRule.checkIsNoLink(handIn: name, in: DiskFiles()) }
    let script = try readScript(monitor: monitor)
    let run = Run(
      script.journal(seed: script.seed ?? ResolvedOptions.randomSeed()),
      lanes: Lanes(count: context.threads), memoryLimit: context.budget.forGrids)
    let advice = script.countsAdvice(runs: 1, flags: context.options)
    for warning in script.warnings + script.ruleWarnings + [advice].compactMap({ $0 }) {
      try say(Reply(.warning, warning))
    }
    // The runs that the user has kept are none of a scenario's business.
    let files = FileCommands(
      scenarios: ScenarioStore(files: context.files, stateFolder: nil), budget: context.budget,
      flags: context.options)
    let executor = Executor(run, for: isOneOfSeveral ? .handIn : .scenario, files: files)
    try executor.play(script, monitor: monitor) { _, outcome in
      var replies = outcome.replies
      _ = try outcome.export?.write(
        using: files.scenarios.files, threads: context.threads, monitor: monitor,
        warn: { replies.append(Reply(.warning, $0)) })
      // What an opened scenario said at its last step is no part of this one's output.
      let isOpening = if case .opened = outcome.focusHint { true } else { false }
      for reply in replies where reply.kind != .result && (!isOpening || reply.kind == .warning) {
        try say(reply)
      }
    }
    if let conclusion = LessonConclusion(of: run) {
      try say(Reply(.narration, lines: conclusion.lines))
    }
    return run.status
  }

  /// A run that was saved at its end goes to its end with another seed or setting too, as in a sweep.
  private nonisolated func readScript(monitor: WorkMonitor) throws -> Script {
    let flags = context.options
    var scenario = try context.scenarios.scenario(named: name)
    if scenario.isSaved, flags.changesTheOutbreak {
      try scenario.settleEnd(
        flags: flags, files: context.fileCommands, lanes: Lanes(count: context.threads),
        monitor: monitor)
    }
    return try scenario.script(values: flags.scenario.values, flags: flags)
  }

  /// It ends the process, since not all work has places at which it can stop.
  private func watchCost() {
    do {
      try limits.check(.current, after: .now - start)
    } catch {
      report(.failure(error))
      Exit.failed.now()
    }
    timer.set(after: Self.watchInterval) { [self] in watchCost() }
  }

  private func show(_ reply: Reply) {
    if let label = reply.kind.label {
      let text = reply.lines.joined(separator: " ")
      output.printError(label + naming(text))
      if context.options.isJSON { result.warnings.append(text) }
    } else if context.options.isJSON {
      result.output += reply.lines
    } else if !isOneOfSeveral {
      // Among several, what one file prints could pass for another's line.
      reply.lines.forEach(output.print)
    }
  }

  private func report(_ ending: Result<Status, any Error>, isStopped: Bool = false) {
    timer.cancel()
    switch ending {
    case .success(let status): result.status = status
    case .failure(let error):
      let cause = naming(context.budget.explain(error))
      result.error = cause
      if !isStopped { output.printError("error: " + cause) }
    }
    if isOneOfSeveral {
      // For `ScenarioBatch`, which passes on one of them.
      output.print(result.line)
      output.print(result.json.text)
    } else if context.options.isJSON {
      output.print(JSON.array([result.json]).text)
    } else if result.error == nil {
      output.print(result.line)
    }
  }

  private func naming(_ text: String) -> String {
    !isOneOfSeveral || text.hasPrefix(name + ":") || text.hasPrefix(name + " ")
      ? text : "\(name): \(text)"
  }
}
