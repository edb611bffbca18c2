import Commands
import Dispatch
import Epidemic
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
    BatchWork.start(explainedBy: context.budget) {
      let ending = Result { try run.play() }
      DispatchQueue.main.sync { run.report(ending, isStopped: BatchWork.monitor.isCancelled) }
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

  private nonisolated func play() throws -> Status {
    let monitor = BatchWork.monitor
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
      let replies = try outcome.repliesAfterWriting(
        using: context.files, threads: context.threads, monitor: monitor)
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
    if context.options.isJSON {
      // `ScenarioBatch` makes the list of several.
      output.print((isOneOfSeveral ? result.json : .array([result.json])).text)
    } else if isOneOfSeveral || result.error == nil {
      output.print(result.line)
    }
  }

  private func naming(_ text: String) -> String {
    !isOneOfSeveral || text.hasPrefix(name + ":") || text.hasPrefix(name + " ")
      ? text : "\(name): \(text)"
  }
}

/// `contagion run` with several files. Each is played by a process of its own, in turn, so nothing that
/// one does can cost another its line, and each has all of the memory.
struct ScenarioBatch: Sendable {
  /// With a number, it goes before the batch's own arguments to start the process for that file.
  private static let partFlag: String = "--part-of-batch="

  let flags: Options
  let output: StandardOutput

  /// Which file this process is to play, if a batch has started it.
  static func part(in firstArgument: String?) -> Int? {
    guard let firstArgument, firstArgument.hasPrefix(partFlag) else { return nil }
    return Int(firstArgument.dropFirst(partFlag.count))
  }

  func run() throws {
    let names = flags.scenarioNames
    var failures = 0
    if flags.isJSON { DispatchQueue.main.sync { output.prompt("[") } }
    for (index, name) in names.enumerated() {
      guard let (result, remarks, hasFailed) = play(name, number: index) else { break }
      if hasFailed { failures += 1 }
      DispatchQueue.main.sync {
        remarks.forEach(output.printError)
        flags.isJSON ? output.prompt((index > 0 ? ", " : "") + result) : output.print(result)
      }
    }
    if flags.isJSON { DispatchQueue.main.sync { output.print("]") } }
    guard failures > 0 else { return }
    throw Refusal("\(failures.grouped) of \(names.count.counting("file")) failed.")
  }

  /// A `RunResult` as its process has printed it, and the lines for standard error. `nil` if the batch
  /// has been stopped.
  private func play(_ name: String, number: Int)
    -> (result: String, remarks: [String], hasFailed: Bool)?
  {
    let monitor = BatchWork.monitor
    do {
      try monitor.check()
      let process = try ChildProcess(
        Machine.program,
        arguments: [Self.partFlag + String(number)] + Machine.arguments.dropFirst(),
        checkCancellation: monitor.check)
      let (lines, remarks, ending) = try process.lines()
      guard lines.count == 1 else {
        throw Refusal(
          "It ended with no result (\(ending ?? "for no known reason")), most likely for lack of "
            + "memory. Make it smaller, or run it alone to see more.")
      }
      return (lines[0], remarks, ending != nil)
    } catch {
      guard !monitor.isCancelled else { return nil }
      let cause = "\(name): \(error)"
      let result = RunResult(file: name, error: cause)
      return (flags.isJSON ? result.json.text : result.line, ["error: " + cause], true)
    }
  }
}

/// How one file of `contagion run` ended. Scripts rely on these keys.
struct RunResult {
  private static let failed: String = "failed"

  let file: String
  /// It has one of these two.
  var status: Status? = nil
  var error: String? = nil
  var output: [String] = []
  var warnings: [String] = []

  var line: String {
    "\(status?.line(isPaused: true) ?? "state=" + Self.failed) file=\(fileAsOneWord)"
  }

  /// Every object has every key, so that a list of them is a table.
  var json: JSON {
    func whole(_ figure: (Status) -> some BinaryInteger) -> JSON {
      status.map { JSON(figure($0)) } ?? .null
    }
    var pairs: JSON.Members = [
      ("file", .string(file)),
      ("state", .string(status?.state(isPaused: true).rawValue ?? Self.failed)),
      ("step", whole(\.step)), ("seed", whole(\.seed)), ("group_size", whole(\.layout.size)),
    ]
    for metric in Metric.all {
      let value = status.flatMap { metric.value(in: $0.sample) }
      pairs.append(
        (metric.name, value.map { metric.places > 0 ? .number($0) : JSON(count: $0) } ?? .null))
    }
    pairs += status?.ownCounts.map { ($0.name, JSON(count: $0.number)) } ?? []
    pairs += [
      ("output", JSON(output)), ("warnings", JSON(warnings)),
      ("error", error.map(JSON.string) ?? .null),
    ]
    return .object(pairs)
  }

  /// Escaped as in a URL, so that the line still splits at its spaces and equals signs.
  private var fileAsOneWord: String {
    file.unicodeScalars.map { (scalar: Unicode.Scalar) -> String in
      guard scalar.properties.isWhitespace || scalar == "=" || scalar == "%" else {
        return String(scalar)
      }
      return scalar.utf8.map {
        "%" + String(Int($0) | 0x100, radix: 16, uppercase: true).dropFirst()
      }.joined()
    }.joined()
  }
}
