import Epidemic
import Libc

/// Where a round draws its points from. Each axis is the logit of a position in a range, so no point falls outside,
/// and values that make up for each other's products lie on a line.
struct Proposal: Sendable {
  private typealias Part = (shape: Gaussian, share: Double, width: Double)

  let axes: Int
  /// With none, it is the prior.
  private var parts: [Part] = []

  /// Even over every range.
  init(axes: Int) { self.axes = axes }

  /// Becomes a mixture of normal distributions that follows some points, by expectation and maximisation. Wider ones
  /// look round them. The weights sum to 1.
  mutating func follow(_ points: [Point], weights: [Double]) {
    let whole = Gaussian(of: points, weights: weights, axes: axes)
    let count = min(6, Int(weights.effectiveCount) / (6 * axes))
    var local: [Part] = [(whole, 1, 1)]
    if count > 1 {
      let centres = weights.resampled(count, at: 0.5).map { points[$0] }
      var claims = centres.map { centre in
        points.map { exp(-whole.distance(to: $0 - centre + whole.mean) / 4) }
      }
      for _ in 0..<8 {
        let sums = points.indices.map { point in claims.reduce(1e-300) { $0 + $1[point] } }
        local = claims.compactMap { (claim: [Double]) -> Part? in
          let own = points.indices.map { weights[$0] * claim[$0] / sums[$0] }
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
    let total = found.reduce(0) { $0 + $1.share }
    parts = found.map { ($0.shape, $0.share / total, $0.width) }
  }

  func sample(_ draws: Draws) -> Point {
    var stream = DrawStream(draws)
    guard !parts.isEmpty else {
      var point: Point = .zero
      for axis in 0..<axes { point[axis] = log(1 / stream.uniform() - 1) }
      return point
    }
    let part = parts[parts.map(\.share).resampled(1, at: stream.uniform())[0]]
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
    let sum = reduce(0, +)
    let squares = reduce(0) { $0 + $1 * $1 }
    return squares > 0 ? sum * sum / squares : 0
  }

  /// From logarithms to weights that sum to 1. None counts for more than the one at place `clipped` from the top.
  func weights(clipping clipped: Int = 1) -> [Double] {
    let top = filter(\.isFinite).sorted(by: >).prefix(clipped).last ?? 0
    let raw = map { exp(Swift.min(0, $0 - top)) }
    let sum = raw.reduce(0, +)
    return raw.map { $0 / Swift.max(1, sum) }
  }
}

/// A place in the space that a fit searches, which has at most seven axes. The rest stay 0.
typealias Point = SIMD8<Double>

/// A normal distribution in several dimensions, fitted to weighted points.
struct Gaussian: Sendable {
  let mean: Point
  private let covariance: [Point]
  /// The lower triangle whose product with its transpose is the covariance (Cholesky).
  private let factor: [Point]
  private let peak: Double

  /// `wider` lends a little of its spread, which keeps one that has few points from going flat.
  init(of points: [Point], weights: [Double], axes: Int, within wider: Gaussian? = nil) {
    let total = weights.reduce(0, +)
    let mean = zip(points, weights).reduce(.zero) { $0 + $1.0 * $1.1 } / total
    let covariance = (0..<axes).map { row in
      var sums: Point = .zero
      for (point, weight) in zip(points, weights) {
        sums += (point - mean) * ((point[row] - mean[row]) * weight)
      }
      sums = sums / total + (wider?.covariance[row] ?? .zero) * 0.03
      sums[row] += 1e-10 + 1e-6 * sums[row]
      return sums
    }
    var factor: [Point] = Array(repeating: .zero, count: axes)
    for row in 0..<axes {
      for column in 0...row {
        let rest = covariance[row][column] - (factor[row] * factor[column]).sum()
        factor[row][column] =
          row == column ? max(1e-12, rest).squareRoot() : rest / factor[column][column]
      }
    }
    self.mean = mean
    self.covariance = covariance
    self.factor = factor
    peak = factor.indices.reduce(1) { $0 / factor[$1][$1] / (2 * Double.pi).squareRoot() }
  }

  func correlation(_ one: Int, _ other: Int) -> Double {
    covariance[one][other] / (covariance[one][one] * covariance[other][other]).squareRoot()
  }

  func sample(widenedBy scale: Double, _ stream: inout DrawStream) -> Point {
    var normals: Point = .zero
    var point = mean
    for axis in factor.indices {
      normals[axis] = scale * stream.normal()
      point[axis] += (factor[axis] * normals).sum()
    }
    return point
  }

  /// The square of a point's distance from the mean, in standard deviations.
  func distance(to point: Point) -> Double {
    var normals: Point = .zero
    for axis in factor.indices {
      normals[axis] =
        (point[axis] - mean[axis] - (factor[axis] * normals).sum()) / factor[axis][axis]
    }
    return (normals * normals).sum()
  }

  func density(at point: Point, widenedBy scale: Double = 1) -> Double {
    factor.reduce(peak) { density, _ in density / scale }
      * exp(-distance(to: point) / (2 * scale * scale))
  }
}
