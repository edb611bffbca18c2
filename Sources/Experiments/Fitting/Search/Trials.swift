import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

/// Weighs a fit's trials, batch by batch, and keeps count of them and of those that were refused.
final class Trials {
  /// How many runs there will be, as far as is known.
  var planned: Int = 0
  private(set) var runs: Int = 0
  private(set) var count: Int = 0
  private(set) var refused: (count: Int, first: Refusal)? = nil
  /// The likeliest so far, for a search that is stopped.
  private(set) var best: (trial: Trial, verdict: Verdict)? = nil

  private let model: FitModel
  private let target: FitTarget
  private let probe: ScenarioProbe
  private let pool: RunPool
  private let output: SweepOutput
  private let monitor: WorkMonitor
  private let start: ContinuousClock.Instant = .now

  init(
    of model: FitModel, against target: FitTarget, probe: ScenarioProbe, pool: RunPool,
    output: SweepOutput, monitor: WorkMonitor
  ) {
    (self.model, self.target, self.probe) = (model, target, probe)
    (self.pool, self.output, self.monitor) = (pool, output, monitor)
  }

  /// As many particles as there is memory for. While they are forked, the old and the new are both held.
  var roomForParticles: Int {
    probe.engine == .counts ? .max : max(1, pool.room(forGroupsOf: probe.largestGroup) / 2)
  }

  /// For a batch in which none was possible.
  var failure: Refusal { refused?.first ?? Refusal("No trial could be run. Check the ranges.") }

  /// In order, with `nil` for impossible values. `engine` takes the place of the fit's own.
  func weigh(
    _ trials: [Trial], recording: ParticleFilter.Recording? = nil, on engine: EngineKind? = nil
  ) throws -> [Verdict?] {
    let engine: EngineKind = engine ?? probe.engine
    let runsInStep: Bool = probe.runsInStep && engine == .counts
    let held: Int =
      engine == .counts ? 1 : probe.largestGroup * (2 * (trials.first?.particles ?? 1) - 1)
    var verdicts: [Verdict?] = trials.map { _ in nil }
    var refusals: [(row: Int, refusal: Refusal)] = []

    try pool.work(on: trials.indices, largestGroup: held) { [model, target] runner in
      var current: (values: [String], instance: FitModel.Instance)?
      return { row throws -> Result<Verdict, Refusal> in
        let trial: Trial = trials[row]
        do {
          let instance: FitModel.Instance =
            try current.flatMap { $0.values == trial.values ? $0.instance : nil }
            ?? model.instance(for: trial.values, on: engine)
          current = (trial.values, instance)
          if engine == .counts,
            let obstacle: CountsObstacle = CountsObstacle(in: instance.script, isSilent: true)
          {
            throw obstacle.refusal
          }
          let filter: ParticleFilter = ParticleFilter(
            trial, of: instance, against: target, recording: recording)
          let particles: Particles = Particles(
            trial: trial, instance: instance, flow: target.data.count.flow, filter: filter,
            runner: runner)
          try runsInStep ? particles.runInStep() : particles.runApart()
          return .success(filter.result)
        } catch let refusal as Refusal where !runner.isForMemory(refusal) {
          return .failure(refusal)
        }
      }
    } report: { results in
      for (row, result) in results {
        (runs, count) = (runs + trials[row].particles, count + 1)
        switch result {
        case .failure(let refusal): refusals.append((row, refusal))
        case .success(let verdict):
          verdicts[row] = verdict
          if recording == nil, verdict.logLikelihood > best?.verdict.logLikelihood ?? -.infinity {
            best = (trials[row], verdict)
          }
        }
      }
      let progress: ProgressLine = ProgressLine(
        done: runs, total: max(runs, planned), elapsed: .now - start)
      output.showProgress(progress.text(width: output.width))
      try monitor.check()
    }
    if let first: Refusal = refusals.min(by: { $0.row < $1.row })?.refusal {
      refused = ((refused?.count ?? 0) + refusals.count, refused?.first ?? first)
    }
    return verdicts
  }
}
