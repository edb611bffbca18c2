import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Scripting
import TestSupport
import Testing

/// A run that takes typed lines as the screen would, with no clock and with files in memory.
final class Desk {
  let executor: Executor
  let files: MemoryFiles
  let memory: Int
  var monitor = WorkMonitor()
  var flags = Options()

  init(
    size: Int = 100, seed: UInt64 = 1, files: MemoryFiles = MemoryFiles(), memory: Int = 1 << 30,
    rule: Rule = Rule()
  ) {
    let journal = Journal(GroupLayout(size: size), seed: seed, startingRule: rule)
    executor = Executor(
      Run(journal, memoryLimit: memory), for: .user,
      files: FileCommands(
        scenarios: ScenarioStore(files: files, stateFolder: "state"),
        budget: MemoryBudget(total: memory)))
    executor.run.keepCheckpoints()
    executor.fallbackSeed = 99
    self.files = files
    self.memory = memory
  }

  /// A desk with this text in `a.txt`.
  convenience init(file text: String) { self.init(files: MemoryFiles(["a.txt": text])) }

  var run: Run { executor.run }
  var period: Period { executor.period }
  var status: Status { run.status }
  var scenarios: ScenarioStore { ScenarioStore(files: files, stateFolder: "state") }

  /// A letter for each person, in reading order.
  var letters: String {
    run.read { grid in
      String(
        (0..<grid.layout.size).map(grid.layout.place(ofPerson:)).compactMap {
          grid[$0.row, $0.column]?.letter
        })
    }
  }

  func count(_ area: String) throws -> Int {
    let count = try Metric(parsing: area)
    return run.read { $0.value(of: count) }
  }

  /// The text of a file that `export` makes.
  func export(_ arguments: String) throws -> String {
    let statement = try #require(Statement.split("export! " + arguments).first)
    let export = try #require(try executor.execute(Command(statement)).export)
    _ = try export.write(using: files, threads: 1, monitor: monitor)
    return String(decoding: try files.read(export.path, atMost: .max), as: UTF8.self)
  }

  /// All that a user could tell two runs apart by.
  var moment: [String] {
    [letters, status.line(isPaused: true), "\(status.peak) \(status.everInfected)"]
      + Setting.listing(rule: status.rule, period: period)
  }

  /// Returns all that is said in reply.
  @discardableResult
  func type(_ line: String) throws -> [String] {
    try Statement.split(line).flatMap { statement in
      (try execute(Command(statement)) + executor.takeNews()).flatMap(\.lines)
    }
  }

  /// The message with which the line is refused, or `nil` if it is not.
  func refusal(of line: String) -> String? {
    do {
      try type(line)
      return nil
    } catch {
      return String(describing: error)
    }
  }

  private func execute(_ command: Command) throws -> [Reply] {
    switch command {
    case .load(let request), .play(let request):
      let script = try scenarios.scenario(named: request.name).script(
        values: request.values, flags: flags)
      return try executor.open(script, watching: command == .play(request), monitor: monitor)
        .replies
    case .screen(.resume): return try execute(.run(.finish(atMost: nil)))
    default: return try executor.execute(command, monitor: monitor).replies
    }
  }
}
