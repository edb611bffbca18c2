import Commands
import Epidemic
import Exports
import Pictures
import Platform
import Scenarios

/// A sweep's flags, read and checked as far as they can be without the scenario.
package struct SweepRequest: Sendable {
  let flags: Options
  let plan: SweepPlan
  let measure: Metric
  let followed: [Metric]

  /// Whether it is of the equations, which have no luck, and so one run for each value.
  var isSolved: Bool { flags.engine == .equations }

  /// If the last counts of a script's runs are all that is wanted, and need no grid.
  func startAndSteps(of script: Script) -> (start: Script, steps: Int)? {
    let isCounted = isSolved || script.engine == .counts && script.layout.subgroups == nil
    let needsGrid =
      !flags.sweep.curves.isEmpty || measure.isArea || measure.isNew || measure.kind == .ratio
    return isCounted && !needsGrid ? script.startAndSteps : nil
  }

  package init(_ flags: Options, files: any Files) throws(Refusal) {
    self.flags = flags
    var options = flags.sweep
    if flags.engine == .equations { options.runs = 1 }
    plan = try SweepPlan(options, comparing: flags.scenarioNames)
    measure = try Metric(measuring: flags.sweep.measureInForce)
    let isFollowed =
      flags.sweep.measure != nil && !flags.sweep.curves.isEmpty && !measure.sumsUpARun
    followed = flags.sweep.followed ?? [isFollowed ? measure : .state(.sick)]
    try Variation.check(names: plan.combinations.variedNames, against: flags)
    try OutputFiles.check(flags, in: files)
    if flags.sweep.plot != nil {
      try Summary(plan.combinations, measure: measure.name, isSolved: isSolved)
        .checkChartIsLegible()
    }
    let lines = plan.combinations.count * followed.count
    guard flags.sweep.drawsCurves, lines > Hue.seriesCount else { return }
    throw Refusal(
      "--curves draws at most \(Hue.seriesCount) lines, and this needs "
        + "\(lines.grouped). Take fewer values or counts, or write a .csv file.")
  }
}

extension SweepOptions {
  var drawsCurves: Bool { curves.contains { ChartFormat(of: $0) != nil } }

  /// About flags that would change nothing.
  func warnings(measuring measure: Metric?) -> [String] {
    var warnings: [String] = []
    if followed != nil, curves.isEmpty, !summarisesFollowed {
      warnings.append("--of changes nothing here. It chooses what a sweep's --curves follow.")
    }
    if style != FigureStyle(), plot == nil, !drawsCurves {
      warnings.append("--title, --log and --per change only figures. Add one with --plot FILE.")
    } else if style.per != nil, !drawsCurves, measure?.kind != .time {
      warnings.append(
        "--per changes nothing, since the plot has no time axis. It is for --curves, or "
          + "--measure steps or peak_step.")
    }
    return warnings
  }
}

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
    var variations = try options.vary.map(Variation.init)
    let isComparison = scenarios.count > 1
    if let twice = scenarios.first(where: { name in scenarios.count { $0 == name } > 1 }) {
      throw Refusal("\(twice.quoted) is named twice. Name each scenario once.")
    }
    guard !isComparison || !variations.contains(where: { $0.name == Combinations.scenarioName })
    else {
      throw Refusal("'scenario' is the column that names the files. Give the value another name.")
    }
    if isComparison {
      variations.insert(Variation(name: Combinations.scenarioName, values: scenarios), at: 0)
    }
    combinations = try Combinations(variations, isComparison: isComparison)
    let total = combinations.count * options.runs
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

  /// This shard's stretches of so many rows, none of which has two combinations.
  func batches(of size: Int) -> Range<Int> {
    func batch(_ row: Int) -> Int { row / runs * ((runs + size - 1) / size) + row % runs / size }
    return rows.isEmpty ? 0..<0 : batch(rows.lowerBound)..<batch(rows.upperBound - 1) + 1
  }

  func rows(ofBatch batch: Int, of size: Int) -> Range<Int> {
    let (combination, place) = batch.quotientAndRemainder(dividingBy: (runs + size - 1) / size)
    let first = combination * runs + place * size
    return (first..<first + size).clamped(to: rows(of: combination))
  }

  /// This shard's rows of one combination.
  func rows(of combination: Int) -> Range<Int> {
    (combination * runs..<(combination + 1) * runs).clamped(to: rows)
  }
}

/// Every way to take one value from each variation, numbered from 0, the last changing fastest.
struct Combinations: Sendable {
  static let scenarioName: String = "scenario"

  let variations: [Variation]
  let count: Int
  /// Whether the first variation is of scenario files, of which the first is the baseline.
  let isComparison: Bool

  init(_ variations: [Variation], isComparison: Bool = false) throws(Refusal) {
    self.isComparison = isComparison
    var count = 1
    for variation in variations {
      count *= variation.values.count
      guard count <= SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
    }
    self.variations = variations
    self.count = count
  }

  var names: [String] { variations.map(\.name) }

  /// Those of `--vary` alone.
  var variedNames: [String] { Array(names.dropFirst(isComparison ? 1 : 0)) }

  private var perScenario: Int { isComparison ? count / variations[0].values.count : count }

  /// Counted from 0.
  func scenario(of combination: Int) -> Int { combination / perScenario }

  /// The first scenario's combination with the same values.
  func baseline(of combination: Int) -> Int { combination % perScenario }

  /// The same combinations, with scenarios named as in a figure.
  var forFigures: Combinations {
    guard isComparison else { return self }
    let scenarios = Variation(name: names[0], values: variations[0].values.asFigureNames)
    return (try? Combinations([scenarios] + variations.dropFirst(), isComparison: true)) ?? self
  }

  /// For a legend, less the variation that runs across. A scenario's name needs no `scenario=`.
  func label(of combination: Int, without across: Int? = nil) -> String {
    zip(values(of: combination), assignments(of: combination)).enumerated()
      .filter { $0.offset != across }
      .map { isComparison && $0 == 0 ? $1.0 : $1.1 }.joined(separator: " ")
  }

  /// The names, kept apart from those of a file's other columns.
  func names(beside columns: [String]) -> [String] {
    names.map { columns.contains($0) ? $0 + "_value" : $0 }
  }

  /// A value for each variation.
  func values(of combination: Int) -> [String] {
    var rest = combination
    return variations.reversed().map { variation in
      defer { rest /= variation.values.count }
      return variation.values[rest % variation.values.count]
    }.reversed()
  }

  /// `name=value` for each variation.
  func assignments(of combination: Int) -> [String] {
    zip(names, values(of: combination)).map { "\($0)=\($1)" }
  }
}
