import Commands
import Epidemic
import Foundation
import Platform
import RunShorthand
import Runs
import Scenarios
import Sweep

extension Benchmark {
  static let sweep = Benchmark(name: "sweep") { _ in
    let folder = NSTemporaryDirectory() + "/sweep-" + UUID().uuidString
    let files = DiskFiles()
    try files.makePrivateFolder(folder)
    defer { try? FileManager.default.removeItem(atPath: folder) }
    try files.write(folder + "/s.txt", replacing: false) {
      try $0.write("group-size 10k\nseed 1\ninfect center\nfinish\n")
    }
    let flags = try Invocation(
      arguments: ["sweep", folder + "/s.txt", "--runs=1000", "--force", "--out", folder + "/r.csv"])

    func engine() throws -> Double {
      try seconds {
        for seed in 0..<UInt64(flags.options.sweep.runs) {
          let run = Run(Journal(GroupLayout(size: 10_000), seed: seed, startingRule: Rule()))
          try run.apply(Edit(.infect, [.center]))
          try run.advance { _ in true }
        }
      }
    }
    func sweep(threads: Int, curves: [String] = []) throws -> Double {
      var options = flags.options
      options.sweep.curves = curves.map { folder + "/" + $0 }
      let runner = ScriptRunner(
        threads: threads, budget: MemoryBudget(total: 1 << 30), monitor: WorkMonitor())
      let store = ScenarioStore(files: files, stateFolder: nil)
      let bench = Workbench(options, store: store, runner: runner, fallbackSeed: 0)
      return try seconds { try Sweep(at: bench).run() }
    }

    let times = try best(
      of: 10,
      [
        engine, { try sweep(threads: 1) }, { try sweep(threads: 2) },
        { try sweep(threads: 1, curves: ["c.csv", "c.svg"]) },
      ])
    let cost = Row(
      "Time of a sweep against the bare engine: 1,000 runs of 10,000 people",
      ratio: times[1] / times[0], of: "\(times[1].duration) against \(times[0].duration)",
      atMost: 1.2)
    let speed = Row(
      "Speed of that sweep on 2 threads against one", ratio: times[1] / times[2],
      of: "\(times[2].duration) against \(times[1].duration)", atLeast: 1.7)
    let curves = Row(
      "Time of that sweep with `--curves` against without", ratio: times[3] / times[1],
      of: "\(times[3].duration) against \(times[1].duration)", atMost: 1.2)
    return Machine.cores > 1 ? [cost, speed, curves] : [cost, curves]
  }
}
