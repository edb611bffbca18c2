import Epidemic

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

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
    let total: Double = weights.reduce(0, +)
    let mean: Point = zip(points, weights).reduce(.zero) { $0 + $1.0 * $1.1 } / total
    let covariance: [Point] = (0..<axes).map { row in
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
        let rest: Double = covariance[row][column] - (factor[row] * factor[column]).sum()
        factor[row][column] =
          row == column ? max(1e-12, rest).squareRoot() : rest / factor[column][column]
      }
    }
    (self.mean, self.covariance, self.factor) = (mean, covariance, factor)
    peak = factor.indices.reduce(1) { $0 / factor[$1][$1] / (2 * Double.pi).squareRoot() }
  }

  func correlation(_ one: Int, _ other: Int) -> Double {
    covariance[one][other] / (covariance[one][one] * covariance[other][other]).squareRoot()
  }

  func sample(widenedBy scale: Double, _ stream: inout DrawStream) -> Point {
    var (normals, point): (Point, Point) = (.zero, mean)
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

extension Draws {
  /// Even between 0 and 1, and never either.
  func share(_ position: Int) -> Double { PortableMath.uniform(self[position]) }
}
