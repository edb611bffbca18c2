#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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
  private let prior: Proposal

  init(axes: Int) { prior = Proposal(priorWith: axes) }

  /// No likelihood counts for more than the one at place `cappedAt` from the top.
  func logWeights(cappedAt place: Int = 1) -> [Double] {
    let cap: Double = members.map(\.logLikelihood).sorted(by: >).prefix(place).last ?? 0
    return members.map {
      min(cap, $0.logLikelihood) + $0.logPrior - log($0.crowding.reduce(1e-300, +))
    }
  }

  /// Rounds with far fewer particles go, since their noise would decide the weights.
  mutating func add(
    _ points: [Point], _ trials: [Trial], _ verdicts: [Verdict?], from proposal: Proposal
  ) {
    let particles: Int = trials[0].particles
    while rounds.count >= Self.mostRounds
      || rounds.contains(where: { 2 * $0.particles < particles })
    { dropFirstRound() }
    for index in members.indices {
      members[index].crowding.append(
        Double(points.count) * proposal.density(at: members[index].point))
    }
    rounds.append((proposal, points.count, verdicts.count { $0 != nil }, particles))
    for (index, point) in points.enumerated() {
      guard let verdict: Verdict = verdicts[index] else { continue }
      members.append(
        Member(
          point: point, trial: trials[index], logLikelihood: verdict.logLikelihood,
          logPrior: log(prior.density(at: point)),
          crowding: rounds.map { Double($0.draws) * $0.proposal.density(at: point) }))
    }
  }

  private mutating func dropFirstRound() {
    members.removeFirst(rounds.removeFirst().kept)
    for index in members.indices { members[index].crowding.removeFirst() }
  }
}
