import Commands

/// Which runs a sweep makes. Each has a row number, from 0, in the order of the whole sweep's file:
/// by combination of values, the last `--vary` changing fastest, and then by run.
struct SweepPlan: Sendable {
  static let mostCombinations: Int = 10_000
  static let mostRows: Int = 10_000_000
  static let tooManyValues: Refusal = Refusal(
    "A sweep takes at most \(mostCombinations.grouped) combinations of values. "
      + "Use a larger step or fewer values.")

  let combinations: Combinations
  let runs: Int
  /// This shard's rows. Shards are consecutive, so joining their files needs no sorting.
  let rows: Range<Int>

  init(_ options: SweepOptions, comparing scenarios: [String] = []) throws(Refusal) {
    let varied: [Variation] = try options.vary.map(Variation.init)
    let isComparison: Bool = scenarios.count > 1
    if let twice: String = scenarios.first(where: { name in scenarios.count { $0 == name } > 1 }) {
      throw Refusal("\(twice.quoted) is named twice. Name each scenario once.")
    }
    guard !isComparison || !varied.contains(where: { $0.name == Combinations.scenarioName }) else {
      throw Refusal("'scenario' is the column that names the files. Give the value another name.")
    }
    combinations = try Combinations(
      (isComparison ? [Variation(name: Combinations.scenarioName, values: scenarios)] : [])
        + varied,
      isComparison: isComparison)
    let total: Int = combinations.count * options.runs
    guard total <= Self.mostRows else {
      throw Refusal(
        "That is \(total.grouped) runs, and a sweep makes at most \(Self.mostRows.grouped). "
          + "Lower --runs, or vary fewer values.")
    }
    runs = options.runs
    rows =
      total * (options.shard - 1) / options.shardCount..<total * options.shard / options.shardCount
  }

  func combination(ofRow row: Int) -> Int { row / runs }

  /// Counted from 1.
  func run(ofRow row: Int) -> Int { row % runs + 1 }

  /// This shard's rows of one combination.
  func rows(of combination: Int) -> Range<Int> {
    (combination * runs..<(combination + 1) * runs).clamped(to: rows)
  }
}
