import Epidemic

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Where a round draws its points from. Each axis is the logit of a position in a range, so no point falls outside,
/// and values that make up for each other's products lie on a line.
struct Proposal: Sendable {
  private typealias Part = (shape: Gaussian, share: Double, width: Double)

  private let axes: Int
  /// With none, it is the prior.
  private var parts: [Part] = []

  /// Even over every range.
  init(priorWith axes: Int) { self.axes = axes }

  /// A mixture of normal distributions that follows some points, by expectation and maximisation. Wider ones
  /// look round them. The weights sum to 1.
  init(around points: [Point], weights: [Double], axes: Int) {
    self.axes = axes
    let whole: Gaussian = Gaussian(of: points, weights: weights, axes: axes)
    let count: Int = min(6, Int(weights.effectiveCount) / (6 * axes))
    var local: [Part] = [(whole, 1, 1)]
    if count > 1 {
      let centres: [Point] = weights.resampled(count, at: 0.5).map { points[$0] }
      var claims: [[Double]] = centres.map { centre in
        points.map { exp(-whole.distance(to: $0 - centre + whole.mean) / 4) }
      }
      for _ in 0..<8 {
        let sums: [Double] = points.indices.map { point in claims.reduce(1e-300) { $0 + $1[point] }
        }
        local = claims.compactMap { (claim: [Double]) -> Part? in
          let own: [Double] = points.indices.map { weights[$0] * claim[$0] / sums[$0] }
          guard own.effectiveCount > 2 * Double(axes) else { return nil }
          return (
            Gaussian(of: points, weights: own, axes: axes, within: whole), own.reduce(0, +), 1
          )
        }
        claims = local.map { part in points.map { part.share * part.shape.density(at: $0) } }
      }
    }
    let found: [Part] =
      local.map { ($0.shape, 0.6 * $0.share, 1.1) } + [(whole, 0.3, 1.2), (whole, 0.1, 2.5)]
    let total: Double = found.reduce(0) { $0 + $1.share }
    parts = found.map { ($0.shape, $0.share / total, $0.width) }
  }

  func sample(_ draws: Draws) -> Point {
    var stream: DrawStream = DrawStream(draws)
    guard !parts.isEmpty else {
      var point: Point = .zero
      for axis in 0..<axes { point[axis] = log(1 / stream.uniform() - 1) }
      return point
    }
    let part: Part = parts[parts.map(\.share).resampled(1, at: stream.uniform())[0]]
    return part.shape.sample(widenedBy: part.width, &stream)
  }

  func density(at point: Point) -> Double {
    guard parts.isEmpty else {
      return parts.reduce(0) { $0 + $1.share * $1.shape.density(at: point, widenedBy: $1.width) }
    }
    return (0..<axes).reduce(1) { $0 * point.position(on: $1) * (-point).position(on: $1) }
  }
}

extension Point {
  /// From 0 to 1.
  func position(on axis: Int) -> Double { 1 / (1 + exp(-self[axis])) }
}

extension [Double] {
  /// How many equal weights would be worth as much as these.
  var effectiveCount: Double {
    let (sum, squares): (Double, Double) = (reduce(0, +), reduce(0) { $0 + $1 * $1 })
    return squares > 0 ? sum * sum / squares : 0
  }

  /// From logarithms to weights that sum to 1. None counts for more than the one at place `clipped` from the top.
  func weights(clipping clipped: Int = 1) -> [Double] {
    let top: Double = filter(\.isFinite).sorted(by: >).prefix(clipped).last ?? 0
    let raw: [Double] = map { exp(Swift.min(0, $0 - top)) }
    let sum: Double = raw.reduce(0, +)
    return raw.map { $0 / Swift.max(1, sum) }
  }
}
