import Commands
import Epidemic
import Fitting
import Foundation
import Platform
import Runs
import Scenarios
import Sweep

/// A folder with a scenario in it, to run, to make data from and to fit.
final class Desk: Sendable {
  static let budget: MemoryBudget = MemoryBudget(total: 1 << 30)

  let scenarios: ScenarioStore = ScenarioStore(files: DiskFiles(), stateFolder: nil)
  private let folder: String = NSTemporaryDirectory() + "/desk-" + UUID().uuidString
  private let scripts: Guarded<[String: Script]> = Guarded([:])

  init(_ scenario: String) throws {
    try DiskFiles().makePrivateFolder(folder)
    try scenario.write(toFile: self["s.txt"], atomically: false, encoding: .utf8)
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  subscript(name: String) -> String { folder + "/" + name }

  func arguments(_ mode: String, _ flags: String) -> [String] {
    [mode, self["s.txt"]] + flags.split(separator: " ").map(String.init)
  }

  func options(_ mode: String, _ flags: String) throws -> Commands.Options {
    try Invocation(arguments: arguments(mode, flags)).options
  }

  func workbench(_ options: Commands.Options, threads: Int, seed: UInt64) -> Workbench {
    let runner = ScriptRunner(threads: threads, budget: Self.budget, monitor: WorkMonitor())
    return Workbench(options, store: scenarios, runner: runner, fallbackSeed: seed)
  }

  func play(_ flags: String, seed: UInt64) throws -> Run {
    let script: Script = try scripts.withLock { (known: inout [String: Script]) -> Script in
      if let script: Script = known[flags] { return script }
      let options: Commands.Options = try options("run", flags)
      let script: Script = try scenarios.scenario(named: self["s.txt"]).script(
        values: options.scenario.values, flags: options)
      known[flags] = script
      return script
    }
    return try ScriptRunner(threads: 1, budget: Self.budget, monitor: WorkMonitor()).play(
      script, seed: seed)
  }

  /// The first outbreak that takes off.
  func outbreak(_ flags: String, _ stream: inout DrawStream) throws -> [StepCounts] {
    while true {
      let curve: [StepCounts] = try play(flags, seed: stream.next()).read(\.curve)
      if curve[curve.count - 1].totalCases >= 100 { return curve }
    }
  }

  /// Writes a count for each step, and returns the flag that names the file.
  func data(_ counts: some Sequence<Int>) throws -> String {
    try counts.map { "\($0)\n" }.joined().write(
      toFile: self["d.csv"], atomically: false, encoding: .utf8)
    return "--as sick --data " + self["d.csv"]
  }

  func fit(_ flags: String, seed: Int) throws -> Fitted {
    let (last, warnings): (Guarded<String>, Guarded<[String]>) = (Guarded(""), Guarded([]))
    var bench = try workbench(options("fit", flags), threads: Machine.cores, seed: UInt64(seed))
    bench.print = { line in last.withLock { $0 = line } }
    bench.warn = { line in warnings.withLock { $0.append(line) } }
    try Fit(at: bench).run()
    let pairs: [[Substring]] = last.withLock { $0 }.split(separator: " ").map {
      $0.split(separator: "=")
    }
    return Fitted(
      figures: Dictionary(pairs.map { (String($0[0]), Double($0[1].filter { $0 != "%" }) ?? .nan) })
      { $1 }, warnings: warnings.withLock { $0 })
  }
}

/// The figures of a fit's last line, with no `%`.
struct Fitted {
  let figures: [String: Double]
  let warnings: [String]

  subscript(key: String) -> Double { figures[key] ?? .nan }

  func holds(_ truth: Double, for name: String) -> Bool {
    self[name + "_low"] <= truth && truth <= self[name + "_high"]
  }

  func text(of name: String) -> String {
    String(format: "%g (%g to %g)", self[name], self[name + "_low"], self[name + "_high"])
  }
}

extension DrawStream {
  /// With negative binomial noise, k = 5.
  mutating func report(of count: Int) -> Int {
    let gamma: Double = (0..<5).reduce(0) { sum, _ in sum - log(uniform()) / 5 }
    return binomial(1 << 40, Double(count) * gamma / Double(1 << 40))
  }
}
