import Commands
import Epidemic

/// What there is to warn of once a sweep's runs are in.
struct RunWarnings {
  private static let mostKinds: Int = 10

  let plan: SweepPlan
  /// Warnings that differ only in their numbers are of one kind, and are given once.
  var kinds: [String: (row: Int, text: String, runs: Int)] = [:]
  /// For each combination, the sum of its runs' hashes, whatever order they came in.
  var sums: [Int: Int] = [:]

  /// The earliest row stands for the rest, so threads change nothing.
  mutating func add(_ run: FinishedRun) {
    var seen: Set<String> = []
    for text in run.warnings.prefix(Self.mostKinds) {
      let kind = text.filter { !$0.isNumber && $0 != "," }
      guard seen.insert(kind).inserted else { continue }
      let old = kinds[kind] ?? (run.row, text, 0)
      kinds[kind] = (min(run.row, old.row), run.row < old.row ? text : old.text, old.runs + 1)
    }
    let counts = ResultsFile.metrics.map { $0.value(in: run.sample) }
    sums[plan.combination(ofRow: run.row), default: 0] &+=
      (counts + [Double(run.sample.step), run.entry.measured]).hashValue
  }

  /// The runs' own, less those that were `given` before the first.
  func lines(given: [String]) -> [String] {
    kinds.values.filter { kind in !given.contains { $0.hasSuffix(kind.text) } }
      .sorted { ($0.row, $0.text) < ($1.row, $1.text) }.prefix(Self.mostKinds)
      .map { row, text, runs in
        let values = plan.combinations.assignments(of: plan.combination(ofRow: row))
        return "\(text) (In \(runs.grouped) of \(plan.rows.count.counting("run"))"
          + (values.isEmpty ? ".)" : ", first with \(values.joined(separator: ", ")).)")
      }
  }

  /// About each `--vary` that changes nothing. Runs share their seeds across values, so they then repeat exactly.
  var ofIdenticalRuns: [String] {
    var stride = plan.combinations.count
    return plan.combinations.variations.compactMap { variation in
      let count = variation.values.count
      stride /= count
      guard count > 1, sums.allSatisfy({ $1 == sums[$0 - $0 / stride % count * stride] })
      else { return nil }
      return plan.combinations.isComparison && variation.name == Combinations.scenarioName
        ? "Every scenario gave the same runs. Check that the files differ before the end."
        : "Every value of --vary \(variation.name) gave the same runs. Check that it acts before they end."
    }
  }
}
