import Commands
import Observations
import Platform
import Runs
import Scenarios
import Scripting
import Terminal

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
