/// A scenario's results less the baseline's, seed by seed. Luck that two runs share cancels out.
struct PairedDifference {
  let pairs: Int
  let estimate: MeanEstimate
  /// The difference as a share of the baseline's mean over the same pairs, unless that is 0.
  let change: Double?

  /// `nil` if they have no seed in common.
  init?(of results: [UInt64: Int], from baseline: [UInt64: Int]) {
    let both: [(own: Int, base: Int)] = results.compactMap { (seed: UInt64, own: Int) in
      baseline[seed].map { (own, $0) }
    }
    guard !both.isEmpty else { return nil }
    pairs = both.count
    estimate = MeanEstimate(ofSorted: both.map { $0.own - $0.base }.sorted())
    let base: Double = MeanEstimate(ofSorted: both.map(\.base).sorted()).mean
    change = base > 0 ? estimate.mean / base : nil
  }
}
