import Commands

/// Notices a `--vary` that changes nothing. Runs share their seeds across values, so they then repeat exactly.
struct IdenticalRuns {
  private let combinations: Combinations
  /// For each combination, the sum of its runs' hashes, whatever order they came in.
  private var sums: [Int]

  init(_ combinations: Combinations) {
    (self.combinations, sums) = (combinations, Array(repeating: 0, count: combinations.count))
  }

  mutating func add(_ run: FinishedRun, to combination: Int) {
    sums[combination] &+= (Measure.columns.map { $0.value(run.status) } + [run.measured]).hashValue
  }

  var warnings: [String] {
    var stride: Int = combinations.count
    return combinations.variations.compactMap { (variation: Variation) -> String? in
      let count: Int = variation.values.count
      stride /= count
      guard count > 1,
        sums.indices.allSatisfy({ sums[$0] == sums[$0 - $0 / stride % count * stride] })
      else { return nil }
      if combinations.isComparison, variation.name == Combinations.scenarioName {
        return "Every scenario gave the same runs. Check that the files differ before the end."
      }
      return
        "Every value of --vary \(variation.name) gave the same runs. Check that it acts before they end."
    }
  }
}
