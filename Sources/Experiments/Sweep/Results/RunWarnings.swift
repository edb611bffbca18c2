import Commands
import Epidemic

/// What the runs of a sweep warned of. Warnings that differ only in their numbers are given once.
struct RunWarnings {
  private static let mostKinds: Int = 10

  private var kinds: [String: (row: Int, text: String, runs: Int)] = [:]

  /// The earliest row stands for the rest, so threads change nothing.
  mutating func add(_ warnings: [String], ofRow row: Int) {
    var seen: Set<String> = []
    for text in warnings {
      let kind = text.filter { !$0.isNumber && $0 != "," }
      guard seen.insert(kind).inserted else { continue }
      let old: (row: Int, text: String, runs: Int) = kinds[kind] ?? (row, text, 0)
      kinds[kind] = row < old.row ? (row, text, old.runs + 1) : (old.row, old.text, old.runs + 1)
    }
  }

  /// Less those that were `given` before the first run.
  func lines(in plan: SweepPlan, given: [String]) -> [String] {
    kinds.values.filter { kind in !given.contains { $0.hasSuffix(kind.text) } }
      .sorted { ($0.row, $0.text) < ($1.row, $1.text) }.prefix(Self.mostKinds)
      .map { row, text, runs in
        let values = plan.combinations.assignments(of: plan.combination(ofRow: row))
        return "\(text) (In \(runs.grouped) of \(plan.rows.count.counting("run"))"
          + (values.isEmpty ? ".)" : ", first with \(values.joined(separator: ", ")).)")
      }
  }
}

/// Notices a `--vary` that changes nothing. Runs share their seeds across values, so they then repeat exactly.
struct IdenticalRuns {
  private let combinations: Combinations
  /// For each combination, the sum of its runs' hashes, whatever order they came in.
  private var sums: [Int]

  init(_ combinations: Combinations) {
    self.combinations = combinations
    sums = Array(repeating: 0, count: combinations.count)
  }

  mutating func add(_ run: FinishedRun, to combination: Int) {
    let counts = ResultsFile.metrics.map { $0.units(in: run.status.sample) }
    sums[combination] &+= (counts + [run.status.step, run.entry.measured]).hashValue
  }

  var warnings: [String] {
    var stride = combinations.count
    return combinations.variations.compactMap { (variation: Variation) -> String? in
      let count = variation.values.count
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
