import Commands
import Epidemic

/// One measure of the finished runs, gathered by combination of values.
struct Summary {
  struct Entry {
    let seed: UInt64
    /// `nil` if it has no value.
    let measured: Double?
    let totalCases: Int
    let tookOff: Bool
    let couldGoOn: Bool
    /// Whether it was the limit on an endless outbreak that stopped it, and not its scenario.
    var isAtLimit: Bool = false
    /// `nil` unless its scenario ends with `finish until`.
    var reachedGoal: Bool? = nil
  }

  /// Why a run has no result, by its name in tables.
  enum Omission: String, CaseIterable {
    case noCase = "no_case"
    case atLimit = "at_limit"
    /// The time that is measured never came.
    case neverHeld = "never_held"
    case noValue = "no_value"
  }

  /// The runs of one combination.
  struct Row {
    let combination: Int
    /// Of the runs that had a case.
    var takeOff: TakeOff = TakeOff()
    var omitted: [Omission: Int] = [:]
    var results: [Int] = []
    /// The same by seed, in a comparison.
    var bySeed: [UInt64: Int] = [:]
    /// `rows` works these out. They are `nil` if no run counts.
    var distribution: Distribution? = nil
    var difference: PairedDifference? = nil

    subscript(omission: Omission) -> Int { omitted[omission] ?? 0 }
  }

  let combinations: Combinations
  let measure: String
  /// `nil` for an area, and for any other column of a results file.
  let metric: Metric?
  /// Whether it is of the equations, whose results have decimals and no spread.
  let isSolved: Bool
  let isOnlyTookOff: Bool
  /// The condition that the runs wait for, if they share one and it is known.
  var goal: String? = nil
  /// Whether the measure is the time until a condition.
  private(set) var measuresWait: Bool = false
  /// With those that do not count.
  private(set) var runCount: Int = 0
  /// The runs that count, and were still going at their scenario's last step.
  private(set) var unfinished: Int = 0
  private var groups: [Row]

  init(_ combinations: Combinations, measure: String, isSolved: Bool, isOnlyTookOff: Bool) {
    self.combinations = combinations
    self.measure = measure
    metric = Metric.named(measure, among: Metric.measures)
    self.isSolved = isSolved
    self.isOnlyTookOff = isOnlyTookOff
    groups = (0..<combinations.count).map { Row(combination: $0) }
  }

  mutating func add(_ entry: Entry, to combination: Int) {
    func omit(_ why: Omission) { groups[combination].omitted[why, default: 0] += 1 }
    runCount += 1
    if entry.totalCases > 0 {
      groups[combination].takeOff.add(entry)
      guard entry.tookOff || !isOnlyTookOff else { return }
    }
    let isWait = metric == .steps && entry.reachedGoal != nil
    measuresWait = measuresWait || isWait
    if entry.totalCases == 0 { return omit(.noCase) }
    if isWait, entry.reachedGoal == false { return omit(.neverHeld) }
    if entry.isAtLimit { return omit(.atLimit) }
    guard let number = entry.measured else { return omit(.noValue) }
    let measured = Int((min(number, 1e15) * units).rounded())
    groups[combination].results.append(measured)
    if combinations.isComparison { groups[combination].bySeed[entry.seed] = measured }
    if entry.couldGoOn, entry.reachedGoal != true { unfinished += 1 }
  }

  /// Results are kept in whole units, of which so many make one.
  var units: Double { isSolved ? 1_000 : metric?.unitsInOne ?? 1 }

  subscript(omission: Omission) -> Int { groups.reduce(0) { $0 + $1[omission] } }

  /// One for each combination that has a finished run.
  var rows: [Row] {
    groups.filter { $0.takeOff.allRuns > 0 || !$0.omitted.isEmpty }.map { group in
      var row = group
      // Beside runs that the limit stopped, the rest are only the shortest, and stand for nothing.
      if row[.atLimit] > 0 { row.results = [] }
      row.distribution = Distribution(of: row.results, units: units)
      let baseline = groups[combinations.baseline(of: row.combination)]
      if baseline.combination != row.combination, row[.atLimit] == 0, baseline[.atLimit] == 0 {
        row.difference = PairedDifference(of: row.bySeed, from: baseline.bySeed, units: units)
      }
      return row
    }
  }

  private var counted: Int { groups.reduce(0) { $0 + $1.results.count } }

  var unfinishedNote: String? {
    guard unfinished > 0 else { return nil }
    return
      "In \(unfinished.grouped) of \(counted.counting("run")) the outbreak was still going at the "
      + "scenario's last step, and the count is of that step."
  }

  var tookOffNote: String? {
    guard isOnlyTookOff else { return nil }
    let tookOff = groups.reduce(0) { $0 + $1.takeOff.runs }
    let all = runCount - self[.noCase]
    return "Only the runs that took off count: \(tookOff.grouped) of \(all.grouped)."
  }

  func note(on omission: Omission) -> String? {
    guard case let count = self[omission], count > 0 else { return nil }
    let why =
      switch omission {
      case .noCase: "no one was infected. Those are left out."
      case .noValue: "there was no estimate of \(measure) at the last step. Those are left out."
      case .neverHeld:
        "\(goal ?? "the condition") never held. Those have no time, and are left out."
      case .atLimit:
        "an endless outbreak was cut off at the default limit, so they and the runs beside them give no mean. "
          + "End with 'finish N' to count every run at step N."
      }
    return "In \(count.grouped) of \(runCount.counting("run")), " + why
  }

  /// For a count that is over when the outbreak is, such as `new_cases`.
  var warnings: [String] {
    guard counted > 0, unfinished < counted, metric?.sumsUpARun != true,
      groups.flatMap(\.results).allSatisfy({ $0 == 0 })
    else { return [] }
    return [
      "\(measure) is counted at the end of each run, and was 0 in all of them. For its course over "
        + "time, sweep with --curves FILE --of \(measure.quoted)."
    ]
  }
}

/// Tells the runs that became outbreaks from those that fizzled.
struct TakeOff {
  static let meaning: String = "A run took off if its cases reached 10, and 5% of the group."

  private(set) var runs: Int = 0
  private(set) var allRuns: Int = 0
  private var cases: Double = 0
  private var fizzledCases: Double = 0

  mutating func add(_ run: Summary.Entry) {
    allRuns += 1
    if run.tookOff {
      runs += 1
      cases += Double(run.totalCases)
    } else {
      fizzledCases += Double(run.totalCases)
    }
  }

  /// Whether there are both kinds, so far apart that a mean describes neither.
  var isSplit: Bool {
    runs > 0 && runs < allRuns && cases / Double(runs) >= 10 * fizzledCases / Double(allRuns - runs)
  }
}

/// What sweeps ask of a metric.
extension Metric {
  /// With areas, all that `--measure` takes.
  static let measures: [Metric] = [.steps] + all
  static let deadWithBirths: String =
    "With births, 'dead' counts only the places not yet refilled. For everyone who died, use total_dead."

  init(measuring text: String) throws(Refusal) {
    do { self = text.cleaned == Self.steps.name ? .steps : try Metric(parsing: text) } catch {
      throw Self.refusal(ofMeasure: text, error)
    }
  }

  /// Whether its last value speaks for the whole run, and not for the last step.
  var sumsUpARun: Bool { [.peak, .time, .flag].contains(kind) }

  /// Whether it counts the places of the dead, which births fill again.
  var countsDead: Bool { areas.flatMap(\.forms).contains(.state(.dead)) }

  static func refusal(ofMeasure text: String, _ cause: Refusal) -> Refusal {
    Refusal(
      "--measure cannot summarise \(text.quoted). Use a count such as 'dead in row 1', or one of: "
        + "\(measures.map(\.name).joined(separator: ", ")). As a count: \(cause)")
  }
}
