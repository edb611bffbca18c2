import Commands

/// The reasons not to trust a fit.
extension FitResult {
  var warnings: [String] {
    let axes: [Int] = unknowns.indices.filter { unknowns[$0].hasChoice }
    let ordered: [Int] = axes.filter { unknowns[$0].isOrdered }
    let ridges: [String] = ordered.flatMap { one in
      ordered.filter { $0 > one && abs(posterior.correlation(one, $0)) > 0.9 }.map {
        "The data cannot tell \(unknowns[one].name) and \(unknowns[$0].name) apart: a change in one "
          + "makes up for a change in the other. Fix one from what else is known."
      }
    }
    return axes.compactMap { vagueness(of: $0) ?? edge(of: $0) } + ridges + misfit + shiftAtLimit
      + earlyStart
  }

  private var earlyStart: [String] {
    guard target.froms.count > 1, estimate.match.from < 0 else { return [] }
    return [
      "The data begin \((-estimate.match.from).counting("step")) before the model's first case. "
        + "Those rows are fitted by 0, so the scenario may need more first cases."
    ]
  }

  private func vagueness(of axis: Int) -> String? {
    let unknown: FittedValue = unknowns[axis]
    let interval: ClosedRange<Double> = intervals[axis]
    let (low, high): (String, String) = (
      unknown.text(at: interval.lowerBound), unknown.text(at: interval.upperBound)
    )
    // Knowing nothing, the interval would be 0.9 wide.
    guard low != high, !unknown.isOrdered || interval.upperBound - interval.lowerBound > 0.7 else {
      return nil
    }
    return "The data cannot tell the values of \(unknown.name) apart: \(low) and \(high) both fit. "
      + "Fix it from what else is known, or add data."
  }

  private func edge(of axis: Int) -> String? {
    let (unknown, interval): (FittedValue, ClosedRange<Double>) = (unknowns[axis], intervals[axis])
    let width: Double = interval.upperBound - interval.lowerBound
    let end: Double? = [(0, interval.lowerBound), (1, interval.upperBound)].first {
      (end: Double, bound: Double) in
      unknown.text(at: end) == estimate.values[axis]
        || unknown.isContinuous && min(abs(end - point[axis]) / 3, abs(end - bound)) < width / 20
    }?.0
    guard unknown.isOrdered, let end else { return nil }
    return
      "The best \(unknown.name) is at or near the edge of its range, \(unknown.text(at: end)). "
      + "Widen the range if you can: a better value may lie beyond."
  }

  private var misfit: [String] {
    let mean: Double = target.values.reduce(0, +) / Double(target.values.count)
    let spread: Double =
      (target.values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / Double(target.values.count))
      .squareRoot()
    guard estimate.match.error > spread / 2 else { return [] }
    return [
      "The fit is poor: its RMSE is \(estimate.match.error.rough), and a flat line's is "
        + "\(spread.rough). Check --as, the group's size and the other settings."
    ]
  }

  private var shiftAtLimit: [String] {
    let froms: ClosedRange<Int> = target.froms
    guard froms.count > 1, [froms.lowerBound, froms.upperBound].contains(estimate.match.from) else {
      return []
    }
    return [
      "The best from is at the edge of those tried, \(froms.lowerBound) to \(froms.upperBound). "
        + "Give --from, or start the scenario with another number of cases."
    ]
  }
}
