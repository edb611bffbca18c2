import Commands
import Epidemic
import Foundation
import Platform
import Runs
import Scenarios
import Scripting
import Sweep
import TestSupport
import Testing

/// A folder with one scenario in it, in which a test runs sweeps.
final class Laboratory: Sendable {
  static let scenario = """
    group-size 400
    seed 42
    set infection-factor ${factor=3}
    vaccinate random ${share=10%}
    infect ${place=center}
    finish
    """

  let folder: ScratchFolder
  private let printed = Guarded<[String]>([])
  private let emitted = Guarded<String>("")

  init(_ scenario: String = scenario) throws {
    folder = try ScratchFolder()
    try folder.put(scenario, in: "s.txt")
  }

  var lines: [String] { printed.withLock { $0 } }
  /// The document that went to standard output.
  var document: String { emitted.withLock { $0 } }

  func rows(_ name: String = "r.csv") throws -> [[String]] {
    try folder.text(name).split(separator: "\n").map { $0.components(separatedBy: ",") }
  }

  /// Runs `contagion sweep s.txt` with these flags.
  func sweep(
    _ flags: String, monitor: WorkMonitor = WorkMonitor(),
    showProgress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws {
    try run("sweep s.txt " + flags, monitor: monitor, showProgress: showProgress)
  }

  /// Runs a sweep or a report, whose file names are taken to be in the folder. A `~` is a space.
  func run(
    _ line: String, monitor: WorkMonitor = WorkMonitor(),
    showProgress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws {
    let words = line.split(separator: " ").map { word in
      [".txt", ".csv", ".svg"].contains(where: word.hasSuffix)
        ? folder[String(word)] : String(word.replacing("~", with: " "))
    }
    let call = try Invocation(arguments: words)
    printed.withLock { $0 = [] }
    emitted.withLock { $0 = "" }
    let runner = ScriptRunner(
      threads: call.options.threads ?? 2, budget: MemoryBudget(total: 1 << 30), monitor: monitor)
    let store = ScenarioStore(files: DiskFiles(), stateFolder: nil)
    var bench = Workbench(call.options, store: store, runner: runner, fallbackSeed: 5)
    bench.print = { line in self.printed.withLock { $0.append(line) } }
    bench.warn = { line in self.printed.withLock { $0.append("warning: " + line) } }
    bench.showProgress = showProgress
    bench.emit = { text in self.emitted.withLock { $0 += text } }
    switch call.mode {
    case .report: try SweepReport(at: bench).run()
    default: try Sweep(at: bench).run()
    }
  }

  /// Plays a scenario under its own seed.
  func play(_ text: String, values: [String: String] = [:]) throws -> Run {
    let script = try Scenario(name: "s", bytes: Array(text.utf8)).script(values: values)
    let run = Run(script.journal(seed: script.seed ?? 1))
    try run.play(script)
    return run
  }

  /// The text of a figure, with a space between its lines.
  func words(in name: String = "p.svg") throws -> String {
    try folder.text(name).matches(of: /<text[^>]*>([^<]+)</).map(\.1).joined(separator: " ")
  }

  /// A column of r.csv, for the rows whose first cell ends in `key`.
  func column(_ name: String, of key: String = "") throws -> [Double] {
    let rows = try rows()
    let index = try #require(rows[0].firstIndex(of: name))
    return rows.dropFirst().filter { $0[0].hasSuffix(key) }.compactMap { Double($0[index]) }
  }

  /// The rows of the summary that `--json` gave.
  func summary() throws -> [[String: Any]] {
    let object = try JSONSerialization.jsonObject(with: Data(document.utf8)) as? [String: Any]
    return try #require(object?["summary"] as? [[String: Any]])
  }

  var warnings: [String] { lines.filter { $0.hasPrefix("warning") } }

  /// The `name=value` pairs of the last line.
  var result: [String: String] {
    let pairs = (lines.last ?? "").split(separator: " ").map { $0.components(separatedBy: "=") }
    return Dictionary(pairs.map { ($0[0], $0[$0.count - 1]) }) { $1 }
  }
}

extension Run {
  func play(_ script: Script) throws {
    let store = ScenarioStore(files: MemoryFiles(), stateFolder: nil)
    try Executor(
      self, for: .opened,
      files: FileCommands(scenarios: store, budget: MemoryBudget(total: 1 << 30))
    ).play(script)
  }
}
