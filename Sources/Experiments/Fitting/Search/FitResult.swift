import Commands
import Epidemic

/// All that a finished search has found.
struct FitResult {
  /// The most numbers that the fitted runs' paths may hold.
  private static let mostCells: Int = 4_000_000

  let space: SearchSpace
  let target: FitTarget
  let posterior: Posterior
  let ending: Search.Ending
  /// For each axis, the 90% interval and the best value, as positions from 0 to 1.
  let intervals: [ClosedRange<Double>]
  let point: [Double]
  let best: Trial
  let estimate: Estimate
  let curve: FittedCurve

  var unknowns: [FittedValue] { space.unknowns }

  /// `isPossible` says whether the scenario takes some values together.
  init(
    _ posterior: Posterior, ending: Search.Ending, in space: SearchSpace, against target: FitTarget,
    options: FitOptions,
    trials: Trials, isPossible: ([String]) -> Bool
  ) throws {
    (self.space, self.target, self.posterior, self.ending) = (space, target, posterior, ending)
    intervals = (0..<space.axes).map(posterior.interval)
    var point: [Double] = (0..<space.axes).map {
      $0 < space.unknowns.count && !space.unknowns[$0].isOrdered
        ? posterior.mode(of: $0) : posterior.quantile(0.5, of: $0)
    }
    if !isPossible(space.unknowns.texts(at: point)) {
      point = point.indices.map(
        posterior.members[posterior.weights.resampled(1, at: 0.5)[0]].point.position)
    }
    let sample: [Trial] = posterior.sample(min(max(50, options.effort / 2), 400))
    var best: Trial = space.trial(at: { point[$0] }, particles: 1, seed: sample[0].seed)
    let (earliest, latest): (Int, Int) =
      space.fromAxis.map {
        (
          space.from(at: posterior.quantile(0.05, of: $0)),
          space.from(at: posterior.quantile(0.95, of: $0))
        )
      }
      ?? (best.from, best.from)
    let length: Int = target.lastOffset + options.forecast + 1 + max(0, target.froms.upperBound)
    let match: FreshMatch = try Self.match(
      best, against: target, froms: earliest...latest,
      runs: min(4 * options.effort, Self.mostCells / length), trials)
    best.from = match.from
    (self.point, self.best) = (point, best)

    // The same seeds give the very runs that earned these trials their weight.
    let recording: ParticleFilter.Recording = ParticleFilter.Recording(
      paths: min(10, max(1, Self.mostCells / (length * sample.count))), forecast: options.forecast)
    trials.planned = trials.runs + sample.reduce(0) { $0 + $1.particles }
    let verdicts: [(Trial, Verdict)] = zip(sample, try trials.weigh(sample, recording: recording))
      .compactMap { trial, verdict in verdict.map { (trial, $0) } }
    guard !verdicts.isEmpty else {
      throw trials.failure
    }
    let curve: FittedCurve = FittedCurve(
      of: verdicts.flatMap { trial, verdict in verdict.paths.map { ($0, trial.reports) } },
      against: target,
      forecast: options.forecast, draws: Draws(key: best.seed))
    self.curve = curve

    estimate = Estimate(
      values: best.values,
      bounds: zip(space.unknowns, intervals).map { unknown, interval in
        guard unknown.isOrdered else { return nil }
        return (
          unknown.text(at: interval.lowerBound, rounded: .down),
          unknown.text(at: interval.upperBound, rounded: .up)
        )
      },
      from: best.from,
      error: match.error,
      totalCases: Int(
        (verdicts.reduce(0) { $0 + $1.1.totalCases } / Double(verdicts.count)).rounded()))
  }

  private static func match(
    _ best: Trial, against target: FitTarget, froms: ClosedRange<Int>, runs: Int, _ trials: Trials
  ) throws -> FreshMatch {
    let particles: Int = min(16, trials.roomForParticles)
    let batch: [Trial] = (0..<max(10, runs / 16)).map {
      Trial(
        values: best.values, from: froms.upperBound, reports: best.reports, particles: particles,
        seed: Draws(key: best.seed)[$0])
    }
    let verdicts: [Verdict?] = try trials.weigh(
      batch, recording: ParticleFilter.Recording(paths: particles, forecast: 0, isBlind: true))
    guard case let paths:[ReportedPath] = verdicts.flatMap({ $0?.paths ?? [] }), !paths.isEmpty
    else { throw trials.failure }
    return FreshMatch(of: paths, against: target, froms: froms)
  }
}
