import Epidemic
import Runs
import Scenarios
import Sweep

/// One run, seen as the data see the outbreak.
struct Trajectory: Sendable {
  let seed: UInt64
  /// Each from step 0, and unchanging after its end.
  let counts: [Int]
  let totalCases: [Int]
  /// Whether it ended without reaching a tenth of the data's highest count.
  let hasDiedOut: Bool

  /// The script's last steps are replaced by as many as the data need.
  init(of script: Script, seed: UInt64, against target: FitTarget, on runner: ScriptRunner) throws {
    let run: Run = try runner.play(script.withoutLastSteps, seed: seed)
    let horizon: Int = target.horizon
    var (levels, totals): ([Int], [Int]) = ([], [])
    func note(_ sample: StepCounts) {
      guard sample.step >= levels.count, sample.step <= horizon else { return }
      let idle: Int = sample.step - levels.count
      levels += repeatElement(levels.last ?? 0, count: idle)
      totals += repeatElement(totals.last ?? 0, count: idle)
      levels.append(Int(target.data.count.value(in: sample) ?? 0))
      totals.append(sample.totalCases)
    }
    if case let past = run.read(\.curve), past.count > run.step {
      past.forEach(note)
    } else {
      // The history has been thinned.
      try ReplayableRun(of: run).replay(
        threads: 1, memoryLimit: run.engine.spareMemory, monitor: runner.monitor
      ) {
        note($0.sample)
      }
    }
    try run.advance(monitor: runner.monitor) { grid in
      note(grid.sample)
      return grid.step < horizon
    }
    note(run.read(\.sample))

    if target.data.count == .newCases {
      // A weekly row counts the week's cases.
      let interval: Int = target.data.interval
      levels = (0...min(horizon, totals.count - 1 + interval)).map {
        totals[step: $0] - totals[step: $0 - interval]
      }
    }
    (self.seed, counts, totalCases) = (seed, levels, totals)
    hasDiedOut = !run.read(\.canChange) && 10 * Double(levels.max() ?? 0) < target.highest
  }
}

extension [Int] {
  /// As a curve: 0 before its start, and its last value after its end.
  subscript(step step: Int) -> Int { step < 0 || isEmpty ? 0 : self[Swift.min(step, count - 1)] }
}
