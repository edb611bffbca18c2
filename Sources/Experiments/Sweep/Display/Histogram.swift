import Exports

/// Whole numbers, counted in bins of one round width.
struct Histogram {
  private static let mostBins: Double = 50

  let width: Int
  /// The lowest number in the first bin.
  let start: Int
  /// At least two, so that the bars' width shows.
  private(set) var counts: [Int]

  init(of results: [Int]) {
    let (low, high): (Int, Int) = (results.min() ?? 0, results.max() ?? 0)
    let bins: Double = min(Self.mostBins, max(10, 3 * Double(results.count).squareRoot()))
    width = Int(ChartAxis.roundNumber(atLeast: max(1, Double(high - low) / bins)))
    start = low / width * width
    counts = Array(repeating: 0, count: max(2, (high - start) / width + 1))
    for result in results { counts[(result - start) / width] += 1 }
  }

  /// Each in the middle of the numbers that its bin holds.
  var points: [Chart.Point] {
    counts.enumerated().map { (bin: Int, count: Int) -> Chart.Point in
      Chart.Point(x: Double(start + bin * width) + Double(width - 1) / 2, y: Double(count))
    }
  }

  /// With a bin's room at each end.
  var range: ClosedRange<Double> {
    Double(max(0, start - width)) - 0.5...Double(start + (counts.count + 1) * width)
  }
}
