import Exports

/// The mean and median of some results, and the band that holds their middle 90%.
package struct Distribution: Sendable {
  /// Those of `--curves`: the step, and then the `figures`.
  package static let columns: [String] = ["step", "mean", "median", "low", "high"]

  var mean: Double
  let median: Double
  let band: ClosedRange<Double>
  /// The 95% confidence interval of the mean, by Student's t. One run has none.
  private(set) var confidence: ClosedRange<Double>? = nil

  package var figures: [Double] { [mean, median, band.lowerBound, band.upperBound] }

  /// For the reports of a fit's runs. No percentile is interpolated, so each is a count that one gave.
  package init(mean: Double, reports: [Double]) {
    let sorted = reports.sorted()
    let tail = sorted.count / 20
    self.mean = mean
    median = sorted[sorted.count / 2]
    band = sorted[tail]...sorted[sorted.count - 1 - tail]
  }

  /// Percentiles are interpolated between results, as pandas and spreadsheets do it. `units` of a
  /// result make one.
  init?(of results: [Int], units: Double = 1) {
    guard !results.isEmpty else { return nil }
    let sorted = results.sorted()
    func percentile(_ percent: Int) -> Double {
      let (index, part) = ((sorted.count - 1) * percent).quotientAndRemainder(dividingBy: 100)
      let gap = part == 0 ? 0 : sorted[index + 1] - sorted[index]
      return (Double(sorted[index]) + Double(gap) * Double(part) / 100) / units
    }
    // They are summed in order, so that the order in which runs finished cannot change a digit.
    let values = sorted.map { Double($0) / units }
    let count = Double(values.count)
    mean = values.reduce(0, +) / count
    band = percentile(5)...percentile(95)
    median = percentile(50)
    guard values.count > 1 else { return }
    let squares = values.reduce(0.0) { $0 + ($1 - mean) * ($1 - mean) }
    let error = (squares / (count - 1) / count).squareRoot()
    let margin = StudentT.twoSided95(freedom: values.count - 1) * error
    confidence = mean - margin...mean + margin
  }

  package func point(at x: Int, isBanded: Bool = true) -> Chart.Point {
    Chart.Point(x: Double(x), y: mean, band: isBanded ? band : nil)
  }
}

/// A scenario's results less the baseline's, seed by seed. Luck that two runs share cancels out.
struct PairedDifference {
  let pairs: Int
  let estimate: Distribution
  /// The difference as a share of the baseline's mean over the same pairs, unless that is 0.
  let change: Double?

  /// `nil` if they have no seed in common.
  init?(of results: [UInt64: Int], from baseline: [UInt64: Int], units: Double) {
    let both = results.compactMap { seed, own in baseline[seed].map { (own: own, base: $0) } }
    guard let estimate = Distribution(of: both.map { $0.own - $0.base }, units: units),
      let base = Distribution(of: both.map(\.base), units: units)?.mean
    else { return nil }
    pairs = both.count
    self.estimate = estimate
    change = base > 0 ? estimate.mean / base : nil
  }
}

enum StudentT {
  private static let normal: Double = 1.959964
  private static let fewest: [Double] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646]

  /// The t that 95% lie within. Past the table, the Cornish-Fisher series is good to 0.001.
  static func twoSided95(freedom: Int) -> Double {
    guard freedom > fewest.count else { return fewest[max(1, freedom) - 1] }
    let square = normal * normal
    let count = Double(freedom)
    let first = (square + 1) / 4
    let second = ((5 * square + 16) * square + 3) / 96
    let third = (((3 * square + 19) * square + 17) * square - 15) / 384
    return normal * (1 + (first + (second + third / count) / count) / count)
  }
}
