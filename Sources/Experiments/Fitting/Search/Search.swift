import Commands
import Epidemic
import Sweep

/// A fit's three stages. ABC finds the values that could have made the data, successive halving
/// picks the one among them whose mean curve is closest, and fresh runs then judge it fairly.
///
/// Every choice waits for a whole batch and follows the order of its rows, so threads change nothing.
struct Search {
  private static let rounds: Int = 12
  private static let heats: Int = 7

  /// The best so far, for a search that is stopped.
  private(set) var best: Estimate? = nil
  private let unknowns: [FittedValue]
  private let target: FitTarget
  private let trials: Trials
  private let draws: Draws
  /// `--effort`, of which every batch is a multiple.
  private let effort: Int
  private var runsNumbered: Int = 0

  private var roundSize: Int { 10 * effort }
  private var heatSize: Int { 8 * effort }
  private var finalSize: Int { min(4 * effort, 2_000) }

  init(_ survey: ScenarioProbe, target: FitTarget, trials: Trials, effort: Int) {
    (unknowns, self.target, self.trials, self.effort) = (survey.unknowns, target, trials, effort)
    draws = Draws(key: ScriptRunner.seed(ofRun: 0, from: survey.seed))
  }

  mutating func run() throws -> FitResult {
    let posterior: Posterior = try explore()
    let intervals: [ClosedRange<Double>] = unknowns.indices.map(posterior.interval)
    let points: [[Double]] = posterior.particles.map(\.point)
    let inside: [[Double]] = points.filter { point in
      unknowns.indices.allSatisfy { !unknowns[$0].isOrdered || intervals[$0].contains(point[$0]) }
    }
    let point: [Double] = try chooseBest(of: inside.isEmpty ? points : inside)
    let values: [String] = unknowns.texts(at: point)

    trials.planned = trials.made + finalSize
    var (mean, runs): (MeanCurve, [Int: Trajectory]) = (MeanCurve(), [:])
    let orders: [Trials.Order] = number(finalSize).map { (values, $0) }
    try trials.make(orders) { row, run in
      mean.add(run)
      if run?.hasDiedOut == false { runs[row] = run }
    }
    guard let estimate: Estimate = mean.estimate(at: values, against: target) else {
      throw noneNear
    }
    return FitResult(
      unknowns: unknowns, target: target, posterior: posterior, intervals: intervals, point: point,
      estimate: estimate, runs: runs.sorted { $0.key < $1.key }.map(\.value),
      runsLeftOut: mean.runs - mean.survivors)
  }

  private mutating func explore() throws -> Posterior {
    let fitted: Int = unknowns.count + (target.froms.count > 1 ? 1 : 0)
    var posterior: Posterior = Posterior(
      dimensions: unknowns.count, size: max(20, effort / 2), freedom: target.values.count - fitted)
    for round in 0..<Self.rounds where !posterior.isSettled {
      trials.planned =
        trials.made + (Self.rounds - round) * roundSize + Self.heats * heatSize + finalSize
      let points: [[Double]] = posterior.propose(roundSize, draws: draws)
      let orders: [Trials.Order] = zip(points, number(points.count)).map {
        (unknowns.texts(at: $0), $1)
      }
      var errors: [Double?] = points.map { _ in nil }
      try trials.make(orders) { [target] order, run in
        var alone: MeanCurve = MeanCurve()
        alone.add(run)
        return alone.estimate(at: order.values, against: target)
      } receive: { (row: Int, estimate: Estimate?) in
        guard let estimate else { return }
        errors[row] = estimate.match.error
        if estimate.match.error < best?.match.error ?? .infinity { best = estimate }
      }
      posterior.take(
        zip(points, errors).compactMap { point, error in
          error.map { Posterior.Particle(point: point, error: $0) }
        })
      guard !posterior.particles.isEmpty else { throw noneNear }
    }
    return posterior
  }

  /// Each heat gives the same seeds to all that are left, and drops the worse half.
  private mutating func chooseBest(of points: [[Double]]) throws -> [Double] {
    var seen: Set<[String]> = []
    var field: [(point: [Double], values: [String], mean: MeanCurve)] = Array(
      points.map { ($0, unknowns.texts(at: $0), MeanCurve()) }.filter { seen.insert($0.1).inserted }
        .prefix(1 << Self.heats))
    for heat in 0..<Self.heats where field.count > 1 {
      trials.planned = trials.made + (Self.heats - heat) * heatSize + finalSize
      let runs: Range<Int> = number(heatSize / field.count)
      let orders: [Trials.Order] = field.flatMap { entry in runs.map { (entry.values, $0) } }
      try trials.make(orders) { field[$0 / runs.count].mean.add($1) }
      // The mean of a lucky few says little of their values.
      let estimates: [Estimate?] = field.map { _, values, mean in
        10 * mean.survivors < mean.runs ? nil : mean.estimate(at: values, against: target)
      }
      let order: [Int] = field.indices.sorted {
        estimates[$0]?.match.error ?? .infinity < estimates[$1]?.match.error ?? .infinity
      }
      best = estimates[order[0]] ?? best
      field = order.prefix((field.count + 1) / 2).map { field[$0] }
    }
    return field[0].point
  }

  /// Numbers for so many runs, never used before.
  private mutating func number(_ count: Int) -> Range<Int> {
    defer { runsNumbered += count }
    return runsNumbered + 1..<runsNumbered + count + 1
  }

  private var noneNear: Refusal {
    if let (count, first) = trials.refused, count == trials.made { return first }
    return Refusal(
      "The runs ended below a tenth of the highest count in \(target.data.name). Check that the "
        + "scenario infects someone, and check its group-size, the ranges and --as.")
  }
}
