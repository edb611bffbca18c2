import Commands
import Fitting
import Observations
import Platform
import Runs
import Scenarios
import Scripting
import Sweep
import Terminal

/// Flags in, and the right mode started.
@MainActor
enum Program {
  /// Kept alive until the process exits.
  private static var simulator: InteractiveApp?

  static func launch(arguments: [String]) {
    Signals.endAtOnceOnCrash()
    // On Linux the Swift runtime finds even the program's name through /proc.
    guard !arguments.isEmpty else {
      Exit.failed.now(saying: "Cannot read the command line. Mount /proc, and try again.")
    }
    let part = ScenarioBatch.part(in: arguments.dropFirst().first)
    let words = Array(arguments.dropFirst(part == nil ? 1 : 2))
    let invocation = checkingUsage { try Invocation(arguments: words, isFile: DiskFiles().isFile) }
    // What there is to say of the flags, a batch has said before it starts its parts.
    func warn(_ text: String) {
      if part == nil { StandardOutput().printError("warning: " + text) }
    }
    var context = ResolvedOptions(options: invocation.options)

    do {
      if invocation.question == nil, invocation.mode != .examples, !invocation.mode.readsTables {
        try context.checkMachine(warn: warn)
        try context.readTables(warn: warn)
      }
      let flags = context.options
      switch (invocation.question, invocation.mode) {
      case (.help, _): finish(printing: Usage.lines)
      case (.version, _): finish(printing: ["contagion \(Invocation.version)"])
      case (nil, .examples): finish(printing: Lesson.listing)
      case (nil, .data):
        try flags.data.checkCount(among: [])
        let data = try DataSet(listing: flags.files[0], in: context.files, options: flags.data)
        data.warnings.forEach(warn)
        finish(printing: flags.isJSON ? [data.json.text] : data.lines)
      case (nil, .run) where part == nil && flags.scenarioNames.count > 1:
        let output = StandardOutput(ascii: flags.isASCII)
        BatchWork.start(
          explainedBy: context.budget, ScenarioBatch(flags: flags, output: output).run)
      case (nil, .run): ScenarioRun.start(file: part ?? 0, of: context)
      case (nil, .sweep):
        let sweep = checkingUsage { try Sweep(at: Workbench(context)) }
        BatchWork.start(explainedBy: context.budget, sweep.run)
      case (nil, .fit):
        let fit = checkingUsage { try Fit(at: Workbench(context)) }
        BatchWork.start(explainedBy: context.budget, fit.run)
      case (nil, .report):
        let report = checkingUsage { try SweepReport(at: Workbench(context)) }
        BatchWork.start(explainedBy: context.budget, report.run)
      case (nil, .interactive): simulator = try InteractiveApp(context)
      }
    } catch {
      Exit.failed.now(saying: context.budget.explain(error))
    }
  }

  private static func finish(printing lines: [String]) -> Never {
    lines.forEach(StandardOutput().print)
    Exit.done.now()
  }
}

/// The flags, with what they leave open settled from the machine and the environment.
struct ResolvedOptions: Sendable {
  private(set) var options: Options
  let environment: [String: String] = Machine.environment

  private var wantedThreads: Int { options.threads ?? Machine.cores }
  var threads: Int { min(wantedThreads, Ulimit.current?.lanes(beside: budget.total) ?? .max) }
  var budget: MemoryBudget { MemoryBudget(total: options.maxMemory ?? Machine.memory / 2) }
  var stateFolder: String? { Machine.stateFolder(in: environment) }
  var files: DiskFiles { DiskFiles(encoding: options.data.encoding) }
  var isPlain: Bool { options.isPlain || environment["TERM"] == "dumb" }

  var scenarios: ScenarioStore {
    ScenarioStore(
      files: files, stateFolder: stateFolder, isPiped: !Descriptor.standardInput.isTerminal)
  }

  var fileCommands: FileCommands {
    FileCommands(scenarios: scenarios, budget: budget, flags: options)
  }

  var profile: TerminalProfile {
    TerminalProfile(
      environment: environment, ascii: options.isASCII,
      colour: TerminalProfile.ColourChoice(rawValue: options.colour) ?? .auto,
      pixels: options.usesPixels)
  }

  /// Refuses a machine on which no run can fit, and warns where the flags ask for more than it has.
  func checkMachine(warn: (String) -> Void) throws(Refusal) {
    if let limit = Ulimit.current?.bytes, limit < Ulimit.smallest {
      throw Refusal(
        "ulimit allows \(limit.asBytes) of memory, and the program needs "
          + "\(Ulimit.smallest.asBytes). Raise 'ulimit -v' or 'ulimit -d'.")
    }
    if budget.total > Machine.memory {
      warn(
        "--max-memory is more than the \(Machine.memory.asBytes) that the system allows, so a "
          + "large run may be killed instead of paused. Lower it, or leave it out.")
    }
    if threads < wantedThreads {
      warn(
        "Using \(threads.counting("thread")) and not \(wantedThreads.grouped), since ulimit leaves "
          + "no room for more. Raise 'ulimit -v' or 'ulimit -d', or lower --max-memory.")
    }
  }

  /// Reads the tables that the flags name. With no scenario, it also checks that they suit each other.
  mutating func readTables(warn: (String) -> Void) throws {
    let reading = options.data.forAnyTable
    if case .file(let name, _) = options.subgroups {
      let (subgroups, warnings) = try SubgroupTables.subgroups(
        named: name, in: files, options: reading)
      options.subgroups = .given(subgroups)
      warnings.forEach(warn)
    }
    options.meets = try options.meetsFile.map {
      try SubgroupTables.meets(named: $0, in: files, options: reading)
    }
    guard options.scenario.name.isEmpty else { return }
    let parameters = try options.applied(to: Parameters(), warn: warn)
    var names = Names()
    names.start(under: parameters.rule, among: parameters.subgroups)
    try names.check(parameters.rule, knowing: [])
  }

  /// Short enough to read off the screen and type again.
  static func randomSeed() -> UInt64 { .random(in: 0..<1_000_000) }
}
