import Commands
import Epidemic
import Exports
import Pictures
import Platform
import Scenarios

/// A sweep's flags, read and checked as far as they can be without the scenario: which runs it makes,
/// and what it counts in them. Each run has a row number, from 0, in the order of the whole sweep's
/// file: by combination of values, the last `--vary` changing fastest, and then by run.
struct SweepPlan: Sendable {
  static let mostCombinations: Int = 10_000
  static let mostRows: Int = 10_000_000
  static let tooManyValues: Refusal = Refusal(
    "A sweep takes at most \(mostCombinations.grouped) combinations of values. "
      + "Use a larger step or fewer values.")

  let flags: Options
  let combinations: Combinations
  let runs: Int
  /// This shard's rows. Shards are consecutive, so joining their files needs no sorting.
  let rows: Range<Int>
  let measure: Metric
  let followed: [Metric]

  /// Whether it is of the equations, which have no luck, and so one run for each value.
  var isSolved: Bool { flags.engine == .equations }

  init(_ flags: Options, files: any Files) throws(Refusal) {
    let options = flags.sweep
    self.flags = flags
    combinations = try Combinations(
      options.vary.map(Variation.init), comparing: flags.scenarioNames)
    runs = flags.engine == .equations ? 1 : options.runs
    let total = combinations.count * runs
    guard total <= Self.mostRows else {
      throw Refusal(
        "That is \(total.grouped) runs, and a sweep makes at most \(Self.mostRows.grouped). "
          + "Lower --runs, or vary fewer values.")
    }
    rows =
      total * (options.shard - 1) / options.shardCount..<total * options.shard / options.shardCount
    measure = try Metric(measuring: options.measureInForce)
    let isFollowed = options.measure != nil && !options.curves.isEmpty && !measure.sumsUpARun
    followed = options.followed ?? [isFollowed ? measure : .state(.sick)]

    try Variation.check(names: combinations.variedNames, against: flags)
    try OutputFiles.check(flags, in: files)
    if options.plot != nil { try combinations.checkPlotIsLegible(isSolved: isSolved) }
    let lines = combinations.count * followed.count
    guard options.drawsCurves, lines > Hue.seriesCount else { return }
    throw Refusal(
      "--curves draws at most \(Hue.seriesCount) lines, and this needs "
        + "\(lines.grouped). Take fewer values or counts, or write a .csv file.")
  }

  /// If the last counts of a script's runs are all that is wanted, and need no grid.
  func startAndSteps(of script: Script) -> (start: Script, steps: Int)? {
    let isCounted = isSolved || script.engine == .counts && script.layout.subgroups == nil
    let needsGrid =
      !flags.sweep.curves.isEmpty || measure.isArea || measure.isNew || measure.kind == .ratio
    return isCounted && !needsGrid ? script.startAndSteps : nil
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

extension SweepOptions {
  var shardName: String? { shardCount > 1 ? "\(shard)/\(shardCount)" : nil }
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

/// Every way to take one value from each variation, numbered from 0, the last changing fastest.
struct Combinations: Sendable {
  static let scenarioName: String = "scenario"

  let variations: [Variation]
  let count: Int
  /// Whether the first variation is of scenario files, of which the first is the baseline.
  let isComparison: Bool

  init(_ variations: [Variation], isComparison: Bool) throws(Refusal) {
    self.variations = variations
    self.isComparison = isComparison
    var count = 1
    for variation in variations {
      count *= variation.values.count
      guard count <= SweepPlan.mostCombinations else { throw SweepPlan.tooManyValues }
    }
    self.count = count
  }

  init(_ varied: [Variation], comparing scenarios: [String]) throws(Refusal) {
    let isComparison = scenarios.count > 1
    if let twice = scenarios.first(where: { name in scenarios.count { $0 == name } > 1 }) {
      throw Refusal("\(twice.quoted) is named twice. Name each scenario once.")
    }
    if isComparison, varied.contains(where: { $0.name == Self.scenarioName }) {
      throw Refusal("'scenario' is the column that names the files. Give the value another name.")
    }
    let files = isComparison ? [Variation(name: Self.scenarioName, values: scenarios)] : []
    try self.init(files + varied, isComparison: isComparison)
  }

  var names: [String] { variations.map(\.name) }

  /// The place of the first `--vary`, which runs across a plot.
  var firstVaried: Int { isComparison ? 1 : 0 }
  var variedNames: [String] { Array(names[firstVaried...]) }

  var perScenario: Int { isComparison ? count / variations[0].values.count : count }

  /// Counted from 0.
  func scenario(of combination: Int) -> Int { combination / perScenario }

  /// The first scenario's combination with the same values.
  func baseline(of combination: Int) -> Int { combination % perScenario }

  /// For a legend, less the variation that runs across. A scenario's name needs no `scenario=`.
  func label(of combination: Int, without across: Int? = nil) -> String {
    var parts = assignments(of: combination)
    if isComparison { parts[0] = variations[0].values.asFigureNames[scenario(of: combination)] }
    if let across { parts.remove(at: across) }
    return parts.joined(separator: " ")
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

  func variedValues(of combination: Int) -> [String] {
    Array(values(of: combination)[firstVaried...])
  }

  /// `name=value` for each variation.
  func assignments(of combination: Int) -> [String] {
    zip(names, values(of: combination)).map { "\($0)=\($1)" }
  }
}
