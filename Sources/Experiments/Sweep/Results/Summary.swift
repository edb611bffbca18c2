import Commands

/// One measure of the finished runs, gathered by combination of values.
struct Summary {
  struct Entry {
    let seed: UInt64
    let measured: Int
    let totalCases: Int
    let groupSize: Int
    let couldGoOn: Bool
    /// `nil` unless its scenario ends with `finish until`.
    let reachedGoal: Bool?

    var tookOff: Bool { TakeOff.includes(totalCases: totalCases, groupSize: groupSize) }
  }

  struct Row {
    let combination: Int
    let takeOff: TakeOff
    /// The runs that are left out because the time that is measured never came.
    let neverHeld: Int
    /// `nil` if no run counts.
    let distribution: Distribution?
    let difference: PairedDifference?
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
  /// Of the runs that count.
  private(set) var cutOff: Int = 0
  private(set) var results: [[Int]]
  private(set) var neverHeld: [Int]
  private var takeOffs: [TakeOff]
  /// The same results by seed, in a comparison.
  private var bySeed: [[UInt64: Int]]

  init(_ combinations: Combinations, measure: String, isOnlyTookOff: Bool = false) {
    (self.combinations, self.measure, self.isOnlyTookOff) = (combinations, measure, isOnlyTookOff)
    results = Array(repeating: [], count: combinations.count)
    neverHeld = Array(repeating: 0, count: combinations.count)
    takeOffs = Array(repeating: TakeOff(), count: combinations.count)
    bySeed = Array(repeating: [:], count: combinations.count)
  }

  mutating func add(_ entry: Entry, to combination: Int) {
    takeOffs[combination].add(totalCases: entry.totalCases, groupSize: entry.groupSize)
    runCount += 1
    guard entry.tookOff || !isOnlyTookOff else { return }
    if measure == Measure.steps.name, let reachedGoal: Bool = entry.reachedGoal {
      measuresWait = true
      guard reachedGoal else {
        neverHeld[combination] += 1
        return
      }
    }
    results[combination].append(entry.measured)
    if combinations.isComparison { bySeed[combination][entry.seed] = entry.measured }
    if entry.couldGoOn, entry.reachedGoal != true { cutOff += 1 }
  }

  /// One for each combination that has a finished run.
  var rows: [Row] {
    results.indices.filter { takeOffs[$0].allRuns > 0 }.map { (combination: Int) -> Row in
      let baseline: Int = combinations.baseline(of: combination)
      return Row(
        combination: combination, takeOff: takeOffs[combination], neverHeld: neverHeld[combination],
        distribution: Distribution(of: results[combination]),
        difference: baseline == combination
          ? nil : PairedDifference(of: bySeed[combination], from: bySeed[baseline]))
    }
  }

  private var counted: Int { results.reduce(0) { $0 + $1.count } }

  /// What to say if some runs stopped before their outbreak was over.
  var cutOffNote: String? {
    guard cutOff > 0 else { return nil }
    return "\(cutOff.grouped) of \(counted.counting("run")) \(cutOff == 1 ? "was" : "were") "
      + "cut off before the end."
  }

  var tookOffNote: String? {
    guard isOnlyTookOff else { return nil }
    let tookOff: Int = neverHeld.reduce(counted, +)
    return "Only the runs that took off count: \(tookOff.grouped) of \(runCount.grouped)."
  }

  var neverHeldNote: String? {
    guard case let count:Int = neverHeld.reduce(0, +), count > 0 else { return nil }
    return "In \(count.grouped) of \((counted + count).counting("run")), "
      + "\(goal ?? "the condition") never held. Those have no time, and are left out."
  }

  /// For a count that is over when the outbreak is, such as `new_cases`.
  var warnings: [String] {
    guard counted > 0, cutOff < counted, !Measure.wholeRunColumns.contains(measure),
      results.joined().allSatisfy({ $0 == 0 })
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
      couldGoOn: run.status.canAdvance, reachedGoal: run.reachedGoal)
  }
}
