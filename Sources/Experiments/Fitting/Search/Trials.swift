import Commands
import Epidemic
import Scenarios
import Sweep

/// Makes a fit's runs, batch by batch, and keeps count of them and of those that were refused.
final class Trials {
  /// Some values, and the number of the run to make with them.
  typealias Order = (values: [String], run: Int)

  /// How many runs there will be, as far as is known.
  var planned: Int = 0
  private(set) var made: Int = 0
  private(set) var refused: (count: Int, first: Refusal)? = nil
  private let experiment: Experiment
  private let target: FitTarget
  private let seed: UInt64
  private let largestGroup: Int
  private let pool: RunPool
  private let output: SweepOutput
  private let monitor: WorkMonitor
  private let start: ContinuousClock.Instant = .now

  init(
    of experiment: Experiment, against target: FitTarget, survey: ScenarioProbe, pool: RunPool,
    output: SweepOutput, monitor: WorkMonitor
  ) {
    (self.experiment, self.target, self.pool) = (experiment, target, pool)
    (seed, largestGroup) = (survey.seed, survey.largestGroup)
    (self.output, self.monitor) = (output, monitor)
  }

  func make(_ orders: [Order], receive: (Int, Trajectory?) -> Void) throws {
    try make(orders, digest: { $1 }, receive: receive)
  }

  /// `digest` runs on the thread that made the run. `receive` gets each order's index and result,
  /// or `nil` for impossible values, in no fixed order.
  func make<Digest: Sendable>(
    _ orders: [Order], digest: @escaping @Sendable (Order, Trajectory) -> Digest?,
    receive: (Int, Digest?) -> Void
  ) throws {
    var refusals: [(row: Int, refusal: Refusal)] = []
    try pool.work(on: orders.indices, largestGroup: largestGroup) {
      [experiment, target, seed] runner in
      var current: (values: [String], script: Script)?
      return { row throws -> Result<Digest?, Refusal> in
        let order: Order = orders[row]
        do {
          let script: Script =
            try current.flatMap { $0.values == order.values ? $0.script : nil }
            ?? experiment.script(for: order.values)
          current = (order.values, script)
          let run: Trajectory = try Trajectory(
            of: script, seed: ScriptRunner.seed(ofRun: order.run, from: seed), against: target,
            on: runner
          )
          return .success(digest(order, run))
        } catch let refusal as Refusal {
          return .failure(refusal)
        }
      }
    } report: { results in
      for (row, result) in results {
        if case .failure(let refusal) = result { refusals.append((row, refusal)) }
        receive(row, try? result.get())
      }
      made += results.count
      let progress: ProgressLine = ProgressLine(done: made, total: planned, elapsed: .now - start)
      output.showProgress(progress.text(width: output.width))
      try monitor.check()
    }
    guard let first: Refusal = refusals.min(by: { $0.row < $1.row })?.refusal else { return }
    refused = ((refused?.count ?? 0) + refusals.count, refused?.first ?? first)
  }
}
