/// The mean and median of some results, and the band that holds their middle 90%.
package struct Distribution: Equatable, Sendable {
  package let runs: Int
  package let mean: Double
  package let band: ClosedRange<Double>
  let median: Double
  /// The 95% confidence interval of the mean, by Student's t. One run has none.
  let confidence: ClosedRange<Double>?

  /// A few large results can pull the mean above the band.
  package var highest: Double { max(mean, band.upperBound) }

  /// Percentiles are interpolated between results, as pandas and spreadsheets do it.
  package init?(of results: [Int]) {
    guard !results.isEmpty else { return nil }
    let sorted: [Int] = results.sorted()
    func percentile(_ percent: Int) -> Double {
      let (index, part) = ((sorted.count - 1) * percent).quotientAndRemainder(dividingBy: 100)
      let gap: Int = part == 0 ? 0 : sorted[index + 1] - sorted[index]
      return Double(sorted[index]) + Double(gap) * Double(part) / 100
    }
    let estimate: MeanEstimate = MeanEstimate(ofSorted: sorted)
    (runs, mean) = (sorted.count, estimate.mean)
    (band, median) = (percentile(5)...percentile(95), percentile(50))
    // No count is negative.
    confidence = estimate.confidence.map { max(0, $0.lowerBound)...$0.upperBound }
  }
}
