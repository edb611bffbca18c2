/// The mean of the runs that did not die out. Whole-number sums make the order of adding irrelevant.
struct MeanCurve {
  private(set) var runs: Int = 0
  private(set) var survivors: Int = 0
  private var counts: [Int] = []
  private var totalCases: [Int] = []

  /// `nil` is a run that was refused.
  mutating func add(_ run: Trajectory?) {
    runs += 1
    guard let run, !run.hasDiedOut else { return }
    survivors += 1
    Self.add(run.counts, to: &counts)
    Self.add(run.totalCases, to: &totalCases)
  }

  var curve: [Double] { counts.map { Double($0) / Double(survivors) } }

  /// `nil` if no run survived.
  func estimate(at values: [String], against target: FitTarget) -> Estimate? {
    guard survivors > 0 else { return nil }
    let match: FitTarget.Match = target.match(curve)
    let cases: Int = totalCases[step: match.from + (target.offsets.last ?? 0)]
    return Estimate(
      values: values, match: match, totalCases: (cases + survivors / 2) / survivors, runs: survivors
    )
  }

  private static func add(_ curve: [Int], to sums: inout [Int]) {
    sums += repeatElement(sums.last ?? 0, count: max(0, curve.count - sums.count))
    for step in sums.indices { sums[step] += curve[step: step] }
  }
}
