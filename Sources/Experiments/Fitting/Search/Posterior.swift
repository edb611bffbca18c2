import Epidemic
import Sweep

/// Approximate Bayesian computation: the values whose own run came closest to the data stand for
/// all that could have made them. Each round draws its values from around those kept so far, and
/// weights undo that favour (adaptive multiple importance sampling), so the prior stays even.
struct Posterior {
  struct Particle {
    /// A position from 0 to 1 for each unknown.
    let point: [Double]
    let error: Double
  }

  /// The closest first.
  private(set) var particles: [Particle] = []
  /// They sum to 1.
  private(set) var weights: [Double] = []
  private let dimensions: Int
  private let size: Int
  private let slack: Double
  /// `nil` is the prior.
  private var rounds: [(proposal: Gaussian?, draws: Int)] = []

  /// `freedom` is the number of counts, less the number of things fitted.
  init(dimensions: Int, size: Int, freedom: Int) {
    (self.dimensions, self.size) = (dimensions, size)
    // No run matches noisy data, and demanding ever closer ones would shrink the intervals to
    // nothing. So whatever lies in the least-squares confidence region is kept too. Its radius is
    // such that an even spread over it has 90% intervals a little wider than the usual ones.
    let widening: Double =
      StudentT.twoSided95(freedom: freedom) / StudentT.twoSided95(freedom: .max)
    slack = (1 + Double(dimensions + 3) * widening * widening / Double(freedom)).squareRoot()
  }

  /// Whether the noise in the data, and no longer the search, decides what is kept.
  var isSettled: Bool { rounds.count >= 4 && particles.count >= 2 * size }

  /// The points to try next. Those that fall outside the ranges are left out.
  mutating func propose(_ count: Int, draws: Draws) -> [[Double]] {
    let proposal: Gaussian? =
      particles.count < size / 2
      ? nil : Gaussian(of: particles.map(\.point), weights: weights, widenedBy: 2)
    rounds.append((proposal, count))
    return (0..<count).map { index in
      let own: Draws = draws.branch(rounds.count).branch(index)
      return proposal?.sample(own) ?? (0..<dimensions).map(own.share)
    }.filter { $0.allSatisfy((0..<1).contains) }
  }

  mutating func take(_ new: [Particle]) {
    let all: [Particle] = (particles + new).sorted { $0.error < $1.error }
    guard let closest: Particle = all.first else { return }
    let tolerance: Double = max(all[min(size, all.count) - 1].error, closest.error * slack)
    particles = Array(all.prefix { $0.error <= tolerance })
    let raw: [Double] = particles.map { particle in
      1
        / rounds.reduce(0) {
          $0 + Double($1.draws) * ($1.proposal?.density(at: particle.point) ?? 1)
        }
    }
    let sum: Double = raw.reduce(0, +)
    weights = raw.map { $0 / sum }
  }

  /// The middle 90% of one unknown's positions.
  func interval(of axis: Int) -> ClosedRange<Double> {
    let sorted: [(Double, Double)] = zip(particles.map { $0.point[axis] }, weights).sorted(by: <)
    func end(of ordered: [(Double, Double)]) -> Double {
      var passed: Double = 0
      return ordered.first {
        passed += $0.1
        return passed >= 0.05
      }?.0 ?? 0
    }
    return end(of: sorted)...end(of: sorted.reversed())
  }

  /// Of ranks, so that a curved ridge counts as a straight one does.
  func correlation(_ one: Int, _ other: Int) -> Double {
    var ranks: [[Double]] = particles.map { _ in [] }
    for axis in [one, other] {
      let order: [Int] = particles.indices.sorted {
        particles[$0].point[axis] < particles[$1].point[axis]
      }
      for (rank, index) in order.enumerated() {
        ranks[index].append(Double(rank) / Double(order.count))
      }
    }
    return Gaussian(of: ranks, weights: weights).correlation(0, 1)
  }
}
