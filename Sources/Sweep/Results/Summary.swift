/// One measure of the finished runs, gathered by combination of values.
struct Summary {
  let plan: SweepPlan
  let measure: Measure
  private(set) var runCount: Int = 0
  private var results: [[Int]]

  init(_ plan: SweepPlan, measure: Measure) {
    self.plan = plan
    self.measure = measure
    results = Array(repeating: [], count: plan.combinationCount)
  }

  mutating func add(_ outcomes: [Outcome]) {
    for outcome in outcomes {
      results[plan.combination(ofRow: outcome.row)].append(measure.value(outcome.status))
    }
    runCount += outcomes.count
  }

  /// For each combination that has a finished run.
  var spreads: [(combination: Int, spread: Spread)] {
    results.enumerated().compactMap { index, results in Spread(of: results).map { (index, $0) } }
  }
}
