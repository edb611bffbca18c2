import Commands
import Epidemic
import Fitting
import Foundation
import Platform
import Scenarios
import Sweep
import Synchronization

/// The boarding school's scenario, and fits of its R0 and its days of illness.
private final class School: Sendable {
  static let scenario = """
    group-size 763
    set infection-factor 10
    set mixing well-mixed
    set durations random
    infect random 1
    finish
    """

  private let folder = NSTemporaryDirectory() + "/fit-" + UUID().uuidString
  private let files = DiskFiles()
  private let lastLine = Mutex("")
  private let pool = RunPool(threads: 2, budget: MemoryBudget(total: 1 << 30))

  init() throws {
    try files.makePrivateFolder(folder)
    try files.write(folder + "/s.txt", replacing: false) { try $0.write(Self.scenario) }
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  /// The figures of the last line.
  func fit(to data: String, seed: Int) throws -> [String: Double] {
    let flags = try Invocation(arguments: [
      "fit", folder + "/s.txt", "--data", data, "--vary=r0=1..10", "--vary=sick-for=1..6",
    ])
    try Fit(
      FitRequest(flags.options, files: files),
      scenarios: ScenarioStore(files: files, stateFolder: nil),
      fallbackSeed: UInt64(seed), pool: pool,
      output: SweepOutput(print: { line in self.lastLine.withLock { $0 = line } })
    ).run(monitor: WorkMonitor())
    let pairs = lastLine.withLock { $0 }.split(separator: " ").map { $0.split(separator: "=") }
    return Dictionary(pairs.map { (String($0[0]), Double($0[1]) ?? .nan) }) { $1 }
  }

  /// Writes the sick of the first outbreak with these values that takes off, and returns the path.
  func simulate(_ truth: [String: Double], draws: Draws) throws -> String {
    let flags = try Invocation(arguments: truth.map { "--\($0)=\($1)" }).options
    let script = try Scenario(name: "s", bytes: Array(Self.scenario.utf8)).script(flags: flags)
    var (curve, attempt) = ([StepCounts](), 0)
    while curve.last?.totalCases ?? 0 < 100 {
      curve = try pool.runner(monitor: WorkMonitor()).play(script, seed: draws[attempt]).read(
        \.curve)
      attempt += 1
    }
    try files.write(folder + "/d.csv", replacing: true) {
      try $0.write(curve.map { "\($0.census[.sick])\n" }.joined())
    }
    return folder + "/d.csv"
  }
}

extension Benchmark {
  static let fit = Benchmark(name: "fit") { _ in
    let school = try School()
    var (errors, times) = ([Double](), [Double]())
    for seed in 1...3 {
      times.append(
        try seconds { errors.append(try school.fit(to: "school", seed: seed)["rmse"] ?? .infinity) }
      )
    }
    let (error, time) = (errors.max() ?? 0, times.max() ?? 0)
    return [
      Row(
        measure: "RMSE of the fit to the boarding school, the worst of 3 seeds",
        result: "\(error) boys", target: "at most 22", isMet: error <= 22),
      Row(
        measure: "Time of the slowest of those fits, on 2 threads", result: time.duration,
        target: "at most 30 s", isMet: time <= 30),
    ]
  }

  static let coverage = Benchmark(name: "coverage") { options in
    guard options.isFull || options.only != nil else {
      throw Skip(reason: "it makes 40 fits. Use `--only coverage` or `--full`.")
    }
    let school = try School()
    let ranges = [(name: "r0", low: 1.8, high: 6.0), (name: "sick-for", low: 1.5, high: 4.5)]
    let trials = try (1...40).map { number in
      let draws = Draws(key: 1978).branch(number)
      var truth: [String: Double] = [:]
      for (index, range) in ranges.enumerated() {
        let share = Double(Draws.scale(draws[index], to: 1_000)) / 1_000
        truth[range.name] = (100 * (range.low + share * (range.high - range.low))).rounded() / 100
      }
      let data = try school.simulate(truth, draws: draws.branch(ranges.count))
      return (truth: truth, found: try school.fit(to: data, seed: number))
    }
    return ranges.map(\.name).map { name in
      let intervals = trials.map {
        ($0.found[name + "_low"] ?? .nan, $0.truth[name] ?? .nan, $0.found[name + "_high"] ?? .nan)
      }
      let held = intervals.count { $0 <= $1 && $1 <= $2 }
      let widths = intervals.map { Int((100 * ($2 - $0) / $1).rounded()) }.sorted()
      return Row(
        measure: "90% intervals that hold the true `\(name)`, on 40 simulated outbreaks",
        result: "\(held). Median width \(widths[20])% of the truth, widest \(widths[39])%",
        target: "at least 32", isMet: held >= 32)
    }
  }
}
