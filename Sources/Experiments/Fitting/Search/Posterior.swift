/// The values that could have made the data, as weighted points.
struct Posterior {
  let members: [Population.Member]
  /// They sum to 1.
  let weights: [Double]

  /// The position below which a share of the weight lies.
  func quantile(_ share: Double, of axis: Int) -> Double {
    let order: [Int] = order(on: axis)
    return members[order[order.map { weights[$0] }.resampled(1, at: share)[0]]].point.position(
      on: axis)
  }

  /// The middle 90% of the positions on one axis.
  func interval(of axis: Int) -> ClosedRange<Double> {
    quantile(0.05, of: axis)...quantile(0.95, of: axis)
  }

  /// A position of the value that has the most weight.
  func mode(of axis: Int) -> Double {
    var sums: [String: Double] = [:]
    for (member, weight) in zip(members, weights) {
      sums[member.trial.values[axis], default: 0] += weight
    }
    let best: Population.Member? = members.max {
      sums[$0.trial.values[axis]] ?? 0 < sums[$1.trial.values[axis]] ?? 0
    }
    return best?.point.position(on: axis) ?? 0
  }

  /// Of ranks, so that a curved ridge counts as a straight one does.
  func correlation(_ one: Int, _ other: Int) -> Double {
    var ranks: [Point] = members.map { _ in .zero }
    for (place, axis) in [one, other].enumerated() {
      var passed: Double = 0
      for index in order(on: axis) {
        ranks[index][place] = passed + weights[index] / 2
        passed += weights[index]
      }
    }
    return Gaussian(of: ranks, weights: weights, axes: 2).correlation(0, 1)
  }

  /// So many trials, each about as often as its weight says.
  func sample(_ count: Int) -> [Trial] {
    weights.resampled(count, at: 0.5).map { members[$0].trial }
  }

  private func order(on axis: Int) -> [Int] {
    members.indices.sorted { members[$0].point[axis] < members[$1].point[axis] }
  }
}
