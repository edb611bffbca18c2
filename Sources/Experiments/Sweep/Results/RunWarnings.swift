import Commands

/// What the runs of a sweep warned of. Warnings that differ only in their numbers are given once.
struct RunWarnings {
  private static let mostKinds: Int = 10

  private var kinds: [String: (row: Int, text: String, runs: Int)] = [:]

  /// The earliest row stands for the rest, so threads change nothing.
  mutating func add(_ warnings: [String], ofRow row: Int) {
    var seen: Set<String> = []
    for text in warnings {
      let kind: String = text.filter { !$0.isNumber && $0 != "," }
      guard seen.insert(kind).inserted else { continue }
      let old: (row: Int, text: String, runs: Int) = kinds[kind] ?? (row, text, 0)
      kinds[kind] = row < old.row ? (row, text, old.runs + 1) : (old.row, old.text, old.runs + 1)
    }
  }

  /// Less those that were `given` before the first run.
  func lines(in plan: SweepPlan, given: [String]) -> [String] {
    kinds.values.filter { kind in !given.contains { $0.hasSuffix(kind.text) } }
      .sorted { ($0.row, $0.text) < ($1.row, $1.text) }.prefix(Self.mostKinds)
      .map { (row: Int, text: String, runs: Int) -> String in
        let values: [String] = plan.combinations.assignments(of: plan.combination(ofRow: row))
        return "\(text) (In \(runs.grouped) of \(plan.rows.count.counting("run"))"
          + (values.isEmpty ? ".)" : ", first with \(values.joined(separator: ", ")).)")
      }
  }
}
