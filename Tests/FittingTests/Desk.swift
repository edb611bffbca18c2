import Commands
import Epidemic
import Fitting
import Foundation
import Platform
import Runs
import Scenarios
import Sweep
import TestSupport

/// A folder with a scenario in s.txt, in which a test makes data and fits them.
final class Desk: Sendable {
  let folder: ScratchFolder
  private let said: Guarded<(lines: [String], warnings: [String], document: String)> = Guarded(
    ([], [], ""))
  private let store: ScenarioStore = ScenarioStore(files: DiskFiles(), stateFolder: nil)
  private let budget: MemoryBudget = MemoryBudget(total: 1 << 30)

  init(_ scenario: String) throws {
    folder = try ScratchFolder()
    try folder.put(scenario, in: "s.txt")
  }

  var lines: [String] { said.withLock { $0.lines } }
  var warnings: [String] { said.withLock { $0.warnings } }
  var document: String { said.withLock { $0.document } }

  /// The `name=value` pairs of the last line.
  var result: [String: String] {
    let pairs: [[String]] = (lines.last ?? "").split(separator: " ").map {
      $0.components(separatedBy: "=")
    }
    return Dictionary(pairs.map { ($0[0], $0[$0.count - 1]) }) { $1 }
  }

  /// One of them as a number, with no `%`.
  subscript(key: String) -> Double {
    result[key].flatMap { Double($0.replacing("%", with: "")) } ?? .nan
  }

  /// Whether a name's interval holds a value, and is no wider than so much.
  func finds(_ name: String, _ truth: Double, within width: Double) -> Bool {
    self[name + "_low"] <= truth && truth <= self[name + "_high"]
      && self[name + "_high"] - self[name + "_low"] <= width
  }

  func play(_ name: String = "s.txt", flags: String = "", seed: UInt64? = 1) throws -> Run {
    let options: Options = try Invocation(
      arguments: ["run", name] + flags.split(separator: " ").map(String.init)
    ).options
    let script: Script = try store.scenario(named: folder[name]).script(
      values: options.scenario.values, flags: options)
    return try ScriptRunner(threads: 1, budget: budget, monitor: WorkMonitor()).play(
      script, seed: seed ?? script.seed ?? 0)
  }

  /// Writes d.csv.
  func put(_ rows: some Sequence<(day: Int, count: Int)>, heading: String = "<n>") throws {
    try folder.put("day,\(heading)\n" + rows.map { "\($0),\($1)\n" }.joined(), in: "d.csv")
  }

  func table(_ name: String) throws -> [[Double]] {
    try folder.text(name).split(separator: "\n").dropFirst().map {
      $0.split(separator: ",").compactMap { Double($0) }
    }
  }

  func fit(
    _ flags: String, monitor: WorkMonitor = WorkMonitor(),
    showProgress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws {
    try run(
      "fit s.txt --data d.csv --as sick --effort 20 " + flags, monitor: monitor,
      showProgress: showProgress)
  }

  /// File names are taken to be in the folder.
  func run(
    _ line: String, monitor: WorkMonitor = WorkMonitor(),
    showProgress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws {
    let words: [String] = line.split(whereSeparator: \.isWhitespace).map {
      $0.contains(/\.(txt|csv|svg)$/) ? folder[String($0)] : String($0)
    }
    let options: Options = try Invocation(arguments: words).options
    said.withLock { $0 = ([], [], "") }
    let runner = ScriptRunner(threads: options.threads ?? 2, budget: budget, monitor: monitor)
    var bench = Workbench(options, store: store, runner: runner, fallbackSeed: 5)
    bench.print = { line in self.said.withLock { $0.lines.append(line) } }
    bench.warn = { line in self.said.withLock { $0.warnings.append(line) } }
    bench.showProgress = showProgress
    bench.emit = { text in self.said.withLock { $0.document += text } }
    try Fit(at: bench).run()
  }
}
