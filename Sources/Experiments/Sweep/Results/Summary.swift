import Commands

/// One measure of the finished runs, gathered by combination of values.
struct Summary {
  struct Entry {
    let seed: UInt64
    let measured: Int
    let totalCases: Int
    let groupSize: Int
    let couldGoOn: Bool
    /// Whether it was the limit on an endless outbreak that stopped it, and not its scenario.
    let isAtLimit: Bool
    /// `nil` unless its scenario ends with `finish until`.
    let reachedGoal: Bool?

    var tookOff: Bool { TakeOff.includes(totalCases: totalCases, groupSize: groupSize) }
  }

  /// Why a run has no result, by its name in tables.
  enum Omission: String, CaseIterable {
    case noCase = "no_case"
    case atLimit = "at_limit"
    /// The time that is measured never came.
    case neverHeld = "never_held"
  }

  struct Row {
    let combination: Int
    /// Of the runs that had a case.
    let takeOff: TakeOff
    let omitted: [Omission: Int]
    /// `nil` if no run counts.
    let distribution: Distribution?
    let difference: PairedDifference?

    subscript(omission: Omission) -> Int { omitted[omission] ?? 0 }
  }

  /// The runs of one combination.
  private struct Group {
    var results: [Int] = []
    /// The same by seed, in a comparison.
    var bySeed: [UInt64: Int] = [:]
    var omitted: [Omission: Int] = [:]
    var takeOff: TakeOff = TakeOff()

    /// Beside runs that the limit stopped, the rest are only the shortest, and stand for nothing.
    var hasResult: Bool { omitted[.atLimit] == nil }
  }

  let combinations: Combinations
  let measure: String
  let isOnlyTookOff: Bool
  /// The condition that the runs wait for, if they share one and it is known.
  var goal: String? = nil
  /// Whether the measure is the time until a condition.
  private(set) var measuresWait: Bool = false
  /// With those that do not count.
  private(set) var runCount: Int = 0
  /// The runs that count, and were still going at their scenario's last step.
  private(set) var unfinished: Int = 0
  private var groups: [Group]

  init(_ combinations: Combinations, measure: String, isOnlyTookOff: Bool = false) {
    self.combinations = combinations
    self.measure = measure
    self.isOnlyTookOff = isOnlyTookOff
    groups = Array(repeating: Group(), count: combinations.count)
  }

  mutating func add(_ entry: Entry, to combination: Int) {
    runCount += 1
    if entry.totalCases > 0 {
      groups[combination].takeOff.add(totalCases: entry.totalCases, groupSize: entry.groupSize)
      guard entry.tookOff || !isOnlyTookOff else { return }
    }
    let isWait = measure == Measure.steps.name && entry.reachedGoal != nil
    measuresWait = measuresWait || isWait
    let omission: Omission? =
      if entry.totalCases == 0 {
        .noCase
      } else if isWait, entry.reachedGoal == false {
        .neverHeld
      } else {
        entry.isAtLimit ? .atLimit : nil
      }
    if let omission {
      groups[combination].omitted[omission, default: 0] += 1
      return
    }
    groups[combination].results.append(entry.measured)
    if combinations.isComparison { groups[combination].bySeed[entry.seed] = entry.measured }
    if entry.couldGoOn, entry.reachedGoal != true { unfinished += 1 }
  }

  /// Those that count.
  func results(of combination: Int) -> [Int] {
    groups[combination].hasResult ? groups[combination].results : []
  }

  subscript(omission: Omission) -> Int { groups.reduce(0) { $0 + ($1.omitted[omission] ?? 0) } }

  /// One for each combination that has a finished run.
  var rows: [Row] {
    groups.enumerated().filter { $1.takeOff.allRuns > 0 || !$1.omitted.isEmpty }.map {
      (combination: Int, group: Group) -> Row in
      let baseline = combinations.baseline(of: combination)
      let isPaired = baseline != combination && group.hasResult && groups[baseline].hasResult
      return Row(
        combination: combination, takeOff: group.takeOff, omitted: group.omitted,
        distribution: Distribution(of: results(of: combination)),
        difference: isPaired
          ? PairedDifference(of: group.bySeed, from: groups[baseline].bySeed) : nil)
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
    guard counted > 0, unfinished < counted, !Measure.wholeRunColumns.contains(measure),
      groups.flatMap(\.results).allSatisfy({ $0 == 0 })
    else { return [] }
    return [
      "\(measure) is counted at the end of each run, and was 0 in all of them. For its course over "
        + "time, sweep with --curves FILE --of \(measure.quoted)."
    ]
  }
}

extension Summary.Entry {
  init(_ run: FinishedRun) {
    self.init(
      seed: run.status.seed, measured: run.measured, totalCases: run.status.totalCases,
      groupSize: run.status.layout.size,
      couldGoOn: run.status.canAdvance, isAtLimit: run.isAtLimit, reachedGoal: run.reachedGoal)
  }
}
