import Epidemic

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// How a report scatters round its mean: a negative binomial, whose variance is `mean + mean² / k`.
struct NegativeBinomial: Sendable {
  /// The chances of one count, for any mean.
  struct Count {
    fileprivate let reports: NegativeBinomial
    fileprivate let value: Double
    fileprivate let constant: Double

    /// That of a row which has nothing to do with the outbreak, such as a backlog reported at once. One in
    /// 1,000 is taken to be, with a count of any order of magnitude.
    var strayChance: Double { 1e-3 / (23 * (value + 1)) }

    @inline(__always)
    func chance(forMean exact: Double) -> Double {
      // Even a run with no one sick gives a report now and then.
      let mean: Double = max(0, exact) + 0.01
      let size: Double = reports.size(forMean: mean)
      var sum: Double = constant - size * log1p(mean / size)
      if value > 0 {
        sum += value * log(mean / (mean + size))
        if reports.typical != nil {
          sum += NegativeBinomial.logGamma(value + size) - NegativeBinomial.logGamma(size)
        }
      }
      return strayChance + exp(sum)
    }
  }

  /// The standard deviation beyond chance, as a share of the mean.
  let scatter: Double
  /// With none, that is so for any mean. Else it is so for this one, and the variance is in proportion to the mean.
  let typical: Double?

  subscript(value: Double) -> Count {
    let size: Double = size(forMean: 1)
    let own: Double = typical == nil ? Self.logGamma(value + size) - Self.logGamma(size) : 0
    return Count(reports: self, value: value, constant: own - Self.logGamma(value + 1))
  }

  func variance(forMean mean: Double) -> Double {
    mean > 0 ? mean + mean * mean / size(forMean: mean) : 0
  }

  /// The usual `k`.
  @inline(__always)
  private func size(forMean mean: Double) -> Double {
    (typical.map { mean / $0 } ?? 1) / max(1e-8, scatter * scatter)
  }

  /// A Poisson count whose own mean is a gamma draw.
  func draw(mean: Double, _ stream: inout DrawStream) -> Double {
    guard mean > 0 else { return 0 }
    let size: Double = size(forMean: mean)
    let (rate, trials): (Double, Double) = (mean * Self.gamma(shape: size, &stream) / size, 1e12)
    return Double(stream.binomial(Int(trials), rate / trials))
  }

  /// By Marsaglia and Tsang's method (2000).
  private static func gamma(shape: Double, _ stream: inout DrawStream) -> Double {
    guard shape >= 1 else {
      return gamma(shape: shape + 1, &stream) * pow(stream.uniform(), 1 / shape)
    }
    let d: Double = shape - 1 / 3
    while true {
      let x: Double = stream.normal()
      let v: Double = pow(1 + x / (9 * d).squareRoot(), 3)
      if v > 0, log(stream.uniform()) < x * x / 2 + d - d * v + d * log(v) { return d * v }
    }
  }

  /// By Stirling's series. The C library's writes to a global.
  private static func logGamma(_ x: Double) -> Double {
    var (x, product): (Double, Double) = (x, 1)
    while x < 8 { (x, product) = (x + 1, product * x) }
    let series: Double = (1 / 12 - (1 / 360 - 1 / (1_260 * x * x)) / (x * x)) / x
    return (x - 0.5) * log(x) - x + series + log((2 * Double.pi).squareRoot() / product)
  }
}
