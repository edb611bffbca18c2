import Epidemic
import Foundation
import Testing

/// Each sampler against its exact chances.
struct SamplerTests {
  private static let draws: Int = 40_000

  /// Pearson's statistic in standard deviations, over bins that each expect at least 200 draws.
  /// `ratio` gives the chance of a count over that of the one before.
  private func deviation(
    over counts: ClosedRange<Int>, ratio: (Double) -> Double, draw: (inout DrawStream) -> Int
  ) -> Double {
    var logs: [Double] = [0]
    for count in counts.dropFirst() {
      logs.append(logs[logs.count - 1] + log(ratio(Double(count))))
    }
    let top: Double = logs.max() ?? 0
    return deviation(from: logs.map { exp($0 - top) }) { draw(&$0) - counts.lowerBound }
  }

  private func deviation(from weights: [Double], draw: (inout DrawStream) -> Int) -> Double {
    var (stream, seen): (DrawStream, [Int: Double]) = (
      DrawStream(Draws(key: 22).branch(weights.count)), [:]
    )
    for _ in 0..<Self.draws { seen[draw(&stream), default: 0] += 1 }
    guard seen.keys.allSatisfy(weights.indices.contains) else { return .infinity }
    let scale: Double = Double(Self.draws) / weights.reduce(0, +)
    var bins: [(expected: Double, seen: Double)] = [(0, 0)]
    var left: Double = Double(Self.draws)
    for (count, weight) in weights.enumerated() {
      if bins[bins.count - 1].expected >= 200, left >= 20 { bins.append((0, 0)) }
      bins[bins.count - 1].expected += weight * scale
      bins[bins.count - 1].seen += seen[count] ?? 0
      left -= weight * scale
    }
    let statistic: Double = bins.reduce(0) {
      $0 + ($1.seen - $1.expected) * ($1.seen - $1.expected) / $1.expected
    }
    let freedom: Double = Double(max(1, bins.count - 1))
    return (statistic - freedom) / (2 * freedom).squareRoot()
  }

  @Test(arguments: [
    (1, 0.3), (2, 0.5), (7, 0.9), (19, 0.5), (21, 0.49), (100, 0.099), (100, 0.101), (1_000, 0.97),
    (100_000, 0.4),
    (10_000_000, 3e-7), (10_000_000_000, 5e-10), (10_000_000_000, 2e-9), (10_000_000_000, 1e-4),
    (10_000_000_000, 0.01), (10_000_000_000, 1 - 1e-8),
  ])
  func binomial(trials: Int, chance: Double) {
    let n: Double = Double(trials)
    let (mean, reach): (Int, Int) = (
      Int(n * chance), 20 + Int(6 * (n * chance * (1 - chance)).squareRoot())
    )
    let found: Double = deviation(over: max(0, mean - reach)...min(trials, mean + reach)) {
      (n - $0 + 1) / $0 * chance / (1 - chance)
    } draw: {
      $0.binomial(trials, chance)
    }
    #expect(found < 4)
  }

  @Test(arguments: [(1, 4, 2), (5, 9, 6), (300, 1_000, 400), (1_000, 8_000_000_000, 2_000_000_000)])
  func hypergeometric(taken: Int, all: Int, marked: Int) {
    let (n, m, rest): (Double, Double, Double) = (
      Double(taken), Double(marked), Double(all - marked)
    )
    let found: Double = deviation(over: max(0, taken + marked - all)...min(taken, marked)) {
      (m - $0 + 1) * (n - $0 + 1) / ($0 * (rest - n + $0))
    } draw: {
      $0.hypergeometric(taking: taken, from: all, marked: marked)
    }
    #expect(found < 4)
  }

  /// Past 64 hits it is an approximation, which this many draws cannot tell from the truth.
  @Test(arguments: [
    (2, 2), (8, 3), (64, 100), (65, 12), (65, 70), (65, 2_000), (200, 60), (400, 400),
    (500, 40_000), (300, 1_000_000_000),
  ])
  func occupancy(hits: Int, people: Int) {
    var chances: [Double] = [1] + Array(repeating: 0, count: min(hits, people))
    for _ in 0..<hits {
      chances = chances.indices.map { reached in
        chances[reached] * Double(reached) / Double(people)
          + (reached > 0 ? chances[reached - 1] * Double(people - reached + 1) / Double(people) : 0)
      }
    }
    #expect(deviation(from: chances) { $0.occupancy(hits: hits, among: people) } < 4)
  }

  @Test(arguments: [(3, 4), (65, 1), (70, 5)])
  func sum(count: Int, most: Int) {
    var ways: [Double] = [1]
    for _ in 0..<count {
      ways = (0..<ways.count + most).map {
        ways[max(0, $0 - most)...min($0, ways.count - 1)].reduce(0, +)
      }
    }
    #expect(deviation(from: ways) { $0.sum(of: count, upTo: most) } < 4)
  }
}
