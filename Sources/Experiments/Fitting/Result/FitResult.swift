import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

/// All that a finished search has found.
struct FitResult {
  /// The most numbers that the fitted runs' paths may hold.
  private static let mostCells: Int = 4_000_000
  /// The most people to follow in all, to find a seed, and the fewest runs that make that worth it.
  private static let mostPeople: Int = 50_000_000
  private static let fewestRuns: Int = 10

  let trials: Trials
  let posterior: Posterior
  /// For each axis, the 90% interval and the best value, as positions from 0 to 1.
  let intervals: [ClosedRange<Double>]
  let point: [Double]
  let best: Trial
  let estimate: Estimate
  let curve: FittedCurve

  var space: SearchSpace { trials.space }
  var target: FitTarget { trials.target }
  var unknowns: [FittedValue] { space.unknowns }

  init(_ posterior: Posterior, of trials: Trials) throws {
    self.posterior = posterior
    self.trials = trials
    let space = trials.space
    let target = trials.target
    let options = trials.bench.flags.fit
    intervals = (0..<space.axes).map(posterior.interval)
    var point = (0..<space.axes).map {
      $0 < space.unknowns.count && !space.unknowns[$0].isOrdered
        ? posterior.mode(of: $0) : posterior.quantile(0.5, of: $0)
    }
    // Values that are each likely may be impossible together.
    if (try? trials.instance(for: space.unknowns.texts(at: point))) == nil {
      point = point.indices.map(posterior.sample(1)[0].point.position)
    }
    let sample = posterior.sample(min(max(50, options.effort / 2), 400)).map(\.trial)
    var best = space.trial(at: { point[$0] }, particles: 1, seed: sample[0].seed)
    let shifts = space.fromAxis.map(posterior.interval)
    let froms = shifts.map { space.from(at: $0.lowerBound)...space.from(at: $0.upperBound) }
    let length = target.lastOffset + options.forecast + 1 + max(0, target.froms.upperBound)
    let match = try Self.freshMatch(
      of: best, froms: froms ?? best.from...best.from,
      runs: min(4 * options.effort, Self.mostCells / length), trials)
    best.from = match.from
    self.point = point
    self.best = best

    // The same seeds give the very runs that earned these trials their weight.
    let recording = ParticleFilter.Recording(
      paths: min(10, max(1, Self.mostCells / (length * sample.count))), forecast: options.forecast)
    trials.planned = trials.runs + sample.reduce(0) { $0 + $1.particles }
    let verdicts = zip(sample, try trials.weigh(sample, recording: recording))
      .compactMap { trial, verdict in verdict.map { (trial, $0) } }
    guard !verdicts.isEmpty else { throw trials.failure }
    let paths = verdicts.flatMap { trial, verdict in verdict.paths.map { ($0, trial.reports) } }
    curve = FittedCurve(
      of: paths, against: target, best: best, forecast: options.forecast)

    let values = zip(best.values, zip(space.unknowns, intervals)).map { text, axis in
      let (unknown, interval) = axis
      let low = unknown.text(at: interval.lowerBound, rounded: .down)
      let high = unknown.text(at: interval.upperBound, rounded: .up)
      return Estimate.Value(unknown.name, text, unknown.isOrdered ? (low, high) : nil)
    }
    let cases = verdicts.reduce(0) { $0 + $1.1.totalCases } / Double(verdicts.count)
    estimate = Estimate(
      values: values, from: best.from, error: match.error, totalCases: Int(cases.rounded()))
  }

  /// The step of the first row at which the data come nearest to the mean of fresh runs with the best values, and the
  /// root of the mean squared difference there. Those runs have not seen the data, so no luck flatters them.
  private static func freshMatch(
    of best: Trial, froms: ClosedRange<Int>, runs: Int, _ trials: Trials
  ) throws -> (error: Double, from: Int) {
    let target = trials.target
    let particles = min(16, trials.roomForParticles)
    let batch = (0..<(trials.probe.engine == .equations ? 1 : max(10, runs / 16))).map {
      Trial(
        values: best.values, from: froms.upperBound, reports: best.reports, particles: particles,
        seed: Draws(key: best.seed)[$0])
    }
    let recording = ParticleFilter.Recording(paths: particles, forecast: 0, isBlind: true)
    // They have their offsets from the last of `froms`.
    let paths = try trials.weigh(batch, recording: recording).flatMap { $0?.paths ?? [] }
    guard !paths.isEmpty else { throw trials.failure }

    let span = target.usualSpan
    let outbreaks = paths.filter { path in
      path.values.indices.contains {
        10 * target.count(in: path, over: $0 + path.firstOffset - span + 1...$0 + path.firstOffset)
          >= target.highest
      }
    }
    let kept = outbreaks.isEmpty ? paths : outbreaks
    let sums = kept[0].values.indices.map { step in kept.reduce(0) { $0 + $1.values[step] } }
    let mean = ReportedPath(
      firstOffset: kept[0].firstOffset, values: sums.map { $0 / Double(kept.count) })

    let errors: [(error: Double, from: Int)] = froms.map { from in
      let squares = zip(target.offsets, target.data.points).reduce(0) { sum, row in
        let end = row.0 + from - froms.upperBound
        let own =
          target.isTotal
          ? target.values[0] + mean[end] - mean[target.offsets[0] + from - froms.upperBound]
          : target.count(in: mean, over: end - row.1.span + 1...end)
        return sum + (own - row.1.value) * (own - row.1.value)
      }
      return ((squares / Double(target.values.count)).squareRoot(), from)
    }
    return errors.min { $0.error < $1.error } ?? (0, froms.lowerBound)
  }

  /// What `--save` writes: a saved run with the best values, so that it holds the flags and the `${}` values too.
  /// `summary` says what it holds, for the reply.
  func savedRun() throws -> (text: String, summary: String) {
    let probe = trials.probe
    let affordable = min(trials.bench.flags.fit.effort, Self.mostPeople / probe.largestGroup)
    let picksSeed = affordable >= Self.fewestRuns || probe.engine == .people
    var seed = probe.seed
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
    let script = try trials.model.instance(for: best.values, on: picksSeed ? .people : .counts)
      .script
    let run = try trials.bench.runner.play(script, seed: seed)
    let saved = try SavedRun(run, period: script.parameters.period).text()
    let comment = "# Fitted to \(target.data.name): \(estimate.line)".replacingControls { _ in " " }
    let summary =
      picksSeed
      ? "the best values, with the seed of the closest run"
      : "the best values. Its seed was not picked to match, as the group is too large to try many person by person"
    return (comment + "\n" + saved + "finish\n", summary)
  }
}

/// Some values, and how well their runs fit.
struct Estimate: Sendable {
  /// With its 90% interval, rounded outwards, if it has an order and the search is over.
  typealias Value = (name: String, text: String, bounds: (low: String, high: String)?)

  let values: [Value]
  /// The step of the first row.
  let from: Int
  /// The root of the mean squared difference, in people.
  let error: Double
  /// By the data's last row.
  let totalCases: Int

  /// `name=value` pairs for scripts.
  var line: String {
    pairs.map { "\($0)=" + ($1.contains(" ") ? "\"\($1)\"" : $1) }.joined(separator: " ")
  }

  /// The same with numbers as numbers, and a percentage as its share.
  var json: JSON.Members {
    pairs.map { name, text in
      let number = Int(text).map { JSON($0) } ?? RangeNumber(text).map { .number($0.value) }
      return (name, number ?? .string(text))
    }
  }

  private var pairs: [(name: String, value: String)] {
    var pairs: [(name: String, value: String)] = []
    for (name, value, bounds) in values {
      pairs.append((name, value))
      if let bounds { pairs += [(name + "_low", bounds.low), (name + "_high", bounds.high)] }
    }
    return pairs + [("from", "\(from)"), ("rmse", error.rough), ("total_cases", "\(totalCases)")]
  }
}

extension Double {
  /// To one place, or to two if it is small.
  var rough: String {
    Int((min(self, 1e16) * (self < 10 ? 100 : 10)).rounded()).decimal(places: self < 10 ? 2 : 1)
  }
}
