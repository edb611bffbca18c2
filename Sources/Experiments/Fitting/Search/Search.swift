import Commands
import Epidemic
import Libc
import Sweep

/// Population Monte Carlo with clipped weights (Koblents and Míguez 2015), on a particle filter's likelihood.
/// Each round draws its points from around the weightiest so far, until enough of them share the weight.
///
/// Every choice waits for a whole batch and follows the order of its rows, so threads change nothing.
struct Search {
  enum Ending {
    case converged
    /// The likelihood stayed too noisy, so the likeliest trials count alike, as in approximate Bayesian computation.
    case approximate
    case unconverged
  }

  /// What a search may spend. Runs that are counted side by side cost the least.
  private struct Means {
    let particles: ClosedRange<Int>
    /// For each point of a round.
    let runs: Int
    /// The effective sample that is enough, as a share of the effort.
    let sample: Double
    /// Runs on a grid stay apart once they have parted, so more particles would buy little.
    var mayApproximate: Bool = false

    static let inStep: Means = Means(particles: 16...512, runs: 4_000, sample: 0.5)
    static let solved: Means = Means(particles: 1...1, runs: 100, sample: 0.5)
    static let counted: Means = Means(particles: 4...128, runs: 800, sample: 0.25)
    static let followed: Means = Means(
      particles: 4...4, runs: 96, sample: 0.25, mayApproximate: true)
  }

  private static let mostRounds: Int = 100
  /// So that one point far out in a proposal's tail cannot outweigh all the rest.
  private static let leastClipped: Int = 3

  private let trials: Trials
  private let means: Means
  private var luck: DrawStream
  private var particles: Int

  private var space: SearchSpace { trials.space }
  private var effort: Int { trials.bench.flags.fit.effort }
  private var roundSize: Int { max(effort, 25 * space.axes) }
  private var wantedSample: Double { max(30, means.sample * Double(effort)) }

  init(_ trials: Trials) {
    let probe = trials.probe
    self.trials = trials
    let counted: Means = probe.runsInStep ? .inStep : .counted
    means = probe.engine == .counts ? counted : probe.engine == .people ? .followed : .solved
    luck = DrawStream(Draws(key: ScriptRunner.seed(ofRun: 0, from: probe.seed)))
    particles = min(means.particles.lowerBound, trials.roomForParticles)
  }

  mutating func run() throws -> Posterior {
    var population = Population()
    var proposal = Proposal(axes: space.axes)
    var sample = 0.0
    var leaders: [Population.Member] = []

    for round in 0..<Self.mostRounds
    where sample < wantedSample && trials.runs < means.runs * roundSize {
      if round > 1, sample < wantedSample / 4, means.particles.count > 1 {
        try adjustParticles(at: leaders)
      }
      trials.planned =
        means.mayApproximate
        ? means.runs * roundSize : trials.runs + max(2, 9 - round) * roundSize * particles

      let points = (0..<(round == 0 ? 2 : 1) * roundSize).map { _ in
        proposal.sample(Draws(key: luck.next()))
      }
      let batch = points.map {
        space.trial(at: $0.position, particles: particles, seed: luck.next() >> 16)
      }
      let verdicts = try trials.weigh(batch)
      guard
        round > 0 || verdicts.contains(where: { 10 * ($0?.highest ?? 0) >= trials.target.highest })
      else { throw noneNear }
      population.add(points, batch, verdicts, from: proposal)
      guard !population.members.isEmpty else { throw trials.failure }

      let logWeights = population.logWeights()
      sample = logWeights.weights(clipping: Self.leastClipped).effectiveCount
      let clipped = logWeights.weights(
        clipping: min(6 * space.axes + 3 * Int(sample), 20 * space.axes))
      let weighty = clipped.indices.filter { clipped[$0] > 1e-6 }
      proposal.follow(
        weighty.map { population.members[$0].point }, weights: weighty.map { clipped[$0] })
      leaders = clipped.resampled(6, at: 0.5).map { population.members[$0] }
    }

    guard sample < wantedSample / 2 else {
      let weights = population.logWeights().weights(clipping: Self.leastClipped)
      return Posterior(members: population.members, weights: weights, ending: .converged)
    }
    // Short of enough, a lucky few must not pass for a narrow answer.
    let weights = population.logWeights(cappedAt: Int(wantedSample / 2)).weights(
      clipping: Int(wantedSample / 8))
    // While the search still gains, its newest trials have far more than their share.
    let isSettled = weights.suffix(weights.count / 5).reduce(0, +) < 0.7
    let ending: Ending = means.mayApproximate && isSettled ? .approximate : .unconverged
    return Posterior(members: population.members, weights: weights, ending: ending)
  }

  /// Repeats a few trials to learn how noisy the likelihood is, and spends more or less on it.
  private mutating func adjustParticles(at leaders: [Population.Member]) throws {
    let repeats = 8
    let batch = leaders.flatMap { leader in
      (0..<repeats).map { _ in
        space.trial(at: leader.point.position, particles: particles, seed: luck.next() >> 16)
      }
    }
    let logs = try trials.weigh(batch).map { $0?.logLikelihood ?? -.infinity }
    let efficiency =
      leaders.indices.reduce(0) {
        $0 + Array(logs[$1 * repeats..<($1 + 1) * repeats]).weights().effectiveCount
      } / Double(logs.count)
    if efficiency > 0.8 { particles = max(means.particles.lowerBound, particles / 2) }
    if efficiency < 0.42 { particles = min(means.particles.upperBound, 2 * particles) }
  }

  private var noneNear: Refusal {
    if trials.refused?.count == trials.count { return trials.failure }
    return Refusal(
      "The runs stayed below a tenth of the highest count in \(trials.target.data.name). Check that the "
        + "scenario infects someone, and check its group-size, the ranges and --as.")
  }
}

/// The axes of a search: each unknown, the reports' scatter, the step of the first row unless it is given, and
/// for counts of the sick the way in which scatter grows.
struct SearchSpace: Sendable {
  /// The prior chance that counts of the sick scatter by a fixed share, as reports of what is new do.
  private static let fixedShareChance: Double = 0.05

  let unknowns: [FittedValue]
  let target: FitTarget

  private var froms: ClosedRange<Int> { target.froms }
  /// The mean row, if they count the sick.
  private var typical: Double? {
    target.data.count.flow == nil ? target.values.reduce(0, +) / Double(target.values.count) : nil
  }

  var fromAxis: Int? { froms.count > 1 ? unknowns.count + 1 : nil }
  var axes: Int {
    unknowns.count + (fromAxis == nil ? 1 : 2) + (target.data.count.flow == nil ? 1 : 0)
  }

  func from(at position: Double) -> Int {
    min(froms.upperBound, froms.lowerBound + Int(position * Double(froms.count)))
  }

  func trial(at position: (Int) -> Double, particles: Int, seed: UInt64) -> Trial {
    // Up to 200%, with more room for the small.
    let scatter = 2 * position(unknowns.count) * position(unknowns.count)
    return Trial(
      values: unknowns.texts(at: unknowns.indices.map(position)),
      from: from(at: fromAxis.map(position) ?? 0),
      reports: NegativeBinomial(
        scatter: scatter, typical: position(axes - 1) < Self.fixedShareChance ? nil : typical),
      particles: particles, seed: seed)
  }
}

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
    let values = members.map { $0.trial.values[axis] }
    let sums = Dictionary(zip(values, weights), uniquingKeysWith: +)
    let best = values.indices.max { sums[values[$0]] ?? 0 < sums[values[$1]] ?? 0 } ?? 0
    return members[best].point.position(on: axis)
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
