import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

extension FitResult {
  /// The most people to follow in all, to find a seed, and the fewest runs that make that worth it.
  private static let mostPeople: Int = 50_000_000
  private static let fewestRuns: Int = 10

  /// What `--save` writes: a saved run with the best values, so that it holds the flags and the `${}` values too.
  /// `summary` says what it holds, for the reply.
  func savedRun(from trials: Trials) throws -> (text: String, summary: String) {
    let model = trials.model
    let probe = trials.probe
    let affordable = min(model.experiment.flags.fit.effort, Self.mostPeople / probe.largestGroup)
    let picksSeed = affordable >= Self.fewestRuns || probe.engine == .people
    var seed: UInt64 = probe.seed
    if picksSeed {
      let batch = (1...max(Self.fewestRuns, affordable)).map { run in
        var trial = best
        trial.seed = ScriptRunner.seed(ofRun: run, from: probe.seed)
        return trial
      }
      trials.planned = trials.runs + batch.count
      let errors = try trials.weigh(batch, on: .people).map { $0?.error ?? .infinity }
      seed = batch[errors.indices.min { errors[$0] < errors[$1] } ?? 0].seed
    }
    let script = try model.instance(for: best.values, on: picksSeed ? .people : .counts)
      .script
    let run = try trials.pool.runner(monitor: trials.monitor).play(script, seed: seed)
    let saved = try SavedRun(run, period: script.parameters.period).text()
    let comment = "# Fitted to \(target.data.name): \(estimate.line)".replacingControls { _ in " " }
    let summary =
      picksSeed
      ? "the best values, with the seed of the closest run"
      : "the best values. Its seed was not picked to match, as the group is too large to try many person by person"
    return (comment + "\n" + saved + "finish\n", summary)
  }
}
