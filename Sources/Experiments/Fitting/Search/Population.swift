import Libc

/// The points of the rounds that still count. Each is weighed against all of their proposals together, as in
/// adaptive multiple importance sampling (Cornuet et al. 2012).
struct Population {
  struct Member {
    let point: Point
    let trial: Trial
    fileprivate let logLikelihood: Double
    fileprivate let logPrior: Double
    /// How many points each round was likely to put here.
    fileprivate var crowding: [Double]
  }

  private static let mostRounds: Int = 24

  private(set) var members: [Member] = []
  private var rounds: [(proposal: Proposal, draws: Int, kept: Int, particles: Int)] = []

  /// No likelihood counts for more than the one at place `cappedAt` from the top.
  func logWeights(cappedAt place: Int = 1) -> [Double] {
    let cap = members.map(\.logLikelihood).sorted(by: >).prefix(place).last ?? 0
    return members.map {
      min(cap, $0.logLikelihood) + $0.logPrior - log($0.crowding.reduce(1e-300, +))
    }
  }

  /// Rounds with far fewer particles go, since their noise would decide the weights.
  mutating func add(
    _ points: [Point], _ trials: [Trial], _ verdicts: [Verdict?], from proposal: Proposal
  ) {
    let particles = trials[0].particles
    while rounds.count >= Self.mostRounds
      || rounds.contains(where: { 2 * $0.particles < particles })
    {
      members.removeFirst(rounds.removeFirst().kept)
      for index in members.indices { members[index].crowding.removeFirst() }
    }
    for index in members.indices {
      members[index].crowding.append(
        Double(points.count) * proposal.density(at: members[index].point))
    }
    rounds.append((proposal, points.count, verdicts.count { $0 != nil }, particles))
    for (index, point) in points.enumerated() {
      guard let verdict = verdicts[index] else { continue }
      members.append(
        Member(
          point: point, trial: trials[index], logLikelihood: verdict.logLikelihood,
          logPrior: log(Proposal(axes: proposal.axes).density(at: point)),
          crowding: rounds.map { Double($0.draws) * $0.proposal.density(at: point) }))
    }
  }
}

/// The values that could have made the data, as weighted points.
struct Posterior {
  let members: [Population.Member]
  /// They sum to 1.
  let weights: [Double]
  let ending: Search.Ending

  /// The position below which a share of the weight lies.
  func quantile(_ share: Double, of axis: Int) -> Double {
    let order = order(on: axis)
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
    let best = members.max {
      sums[$0.trial.values[axis]] ?? 0 < sums[$1.trial.values[axis]] ?? 0
    }
    return best?.point.position(on: axis) ?? 0
  }

  /// Of ranks, so that a curved ridge counts as a straight one does.
  func correlation(_ one: Int, _ other: Int) -> Double {
    var ranks = members.map { _ in Point.zero }
    for (place, axis) in [one, other].enumerated() {
      var passed = 0.0
      for index in order(on: axis) {
        ranks[index][place] = passed + weights[index] / 2
        passed += weights[index]
      }
    }
    return Gaussian(of: ranks, weights: weights, axes: 2).correlation(0, 1)
  }

  /// So many members, each about as often as its weight says.
  func sample(_ count: Int) -> [Population.Member] {
    weights.resampled(count, at: 0.5).map { members[$0] }
  }

  private func order(on axis: Int) -> [Int] {
    members.indices.sorted { members[$0].point[axis] < members[$1].point[axis] }
  }
}
