/// The mean of some results, and how well they pin it down.
struct MeanEstimate: Equatable, Sendable {
  let mean: Double
  /// Its 95% confidence interval, by Student's t. One result has none.
  let confidence: ClosedRange<Double>?

  /// They come sorted, so that the order in which runs finished cannot change a digit.
  init(ofSorted results: [Int]) {
    let count: Double = Double(results.count)
    let mean: Double = results.reduce(0) { $0 + Double($1) } / count
    self.mean = mean
    guard results.count > 1 else {
      confidence = nil
      return
    }
    let squares: Double = results.reduce(0) { $0 + (Double($1) - mean) * (Double($1) - mean) }
    let error: Double = (squares / (count - 1) / count).squareRoot()
    let margin: Double = StudentT.twoSided95(freedom: results.count - 1) * error
    confidence = mean - margin...mean + margin
  }
}
