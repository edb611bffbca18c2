/// All that a finished search has found.
struct FitResult {
  let unknowns: [FittedValue]
  let target: FitTarget
  let posterior: Posterior
  /// The 90% intervals and the best values, as positions from 0 to 1.
  let intervals: [ClosedRange<Double>]
  let point: [Double]
  let estimate: Estimate
  /// Fresh runs with the best values, less those that died out. Never empty.
  let runs: [Trajectory]
  let runsLeftOut: Int

  /// Rounded outwards. `nil` for values that have no order.
  var bounds: [(low: String, high: String)?] {
    zip(unknowns, intervals).map { unknown, interval in
      guard unknown.isOrdered else { return nil }
      return (
        unknown.text(at: interval.lowerBound, rounded: .down),
        unknown.text(at: interval.upperBound, rounded: .up)
      )
    }
  }

  /// The seed of the run that is most like the data, where the fit has put them.
  var closestSeed: UInt64 {
    let from: Int = estimate.match.from
    let errors: [Double] = runs.map {
      target.match($0.counts.map(Double.init), within: from...from).error
    }
    return runs[errors.indices.min { errors[$0] < errors[$1] } ?? 0].seed
  }
}
