import Commands
import Epidemic
import Exports
import Platform
import Scenarios

/// How one row's run ended.
struct FinishedRun: Sendable {
  let sample: StepCounts
  let entry: Summary.Entry
  let warnings: [String]
}

/// The CSV file of a sweep. It appears with its first rows and grows by whole rows, in order.
struct ResultsFile {
  /// The columns after `state` that every file has had. Any other metric gets one when it is measured.
  static let metrics: [Metric] =
    Health.allCases.map { .state(DisplayState($0)) }
    + ["total_cases", "peak_sick", "peak_step"].map(Metric.row)
  static let columns: [String] = ["run", "seed", Metric.steps.name, "state"] + metrics.map(\.name)
  static let goalColumn: String = "until_held"
  /// In a comparison `-1`, `-2` and so on follow it: the place of the row's scenario. A report finds the baseline by that.
  static let fingerprintColumn: String = "fingerprint"
  /// The `state` of a run that the limit on an endless outbreak stopped.
  static let atLimit: String = Summary.Omission.atLimit.rawValue

  private let plan: SweepPlan
  private let file: any FileWriter
  private var further: [(name: String, cell: (FinishedRun) -> String)] = []
  private let fingerprint: String
  private var nextRow: Int
  /// Rows that finished before an earlier one.
  private var waiting: [Int: FinishedRun] = [:]
  /// The first fields and the last, which many rows in a row share.
  private var shared: (combination: Int, values: String, fingerprint: String) = (-1, "", "")

  init(
    _ request: SweepRequest, of scenarios: SweepScenarios, survey: SweepSurvey, file: any FileWriter
  ) throws {
    let measure = request.measure
    fingerprint = Self.fingerprint(of: scenarios, first: survey.first)
    plan = request.plan
    self.file = file
    nextRow = plan.rows.lowerBound
    if !Self.columns.contains(measure.name) {
      further.append((measure.name, { $0.entry.measured?.text ?? "" }))
    }
    // With no births it equals `dead`.
    if survey.mayHaveBirths, measure != .totalDead {
      further.append((Metric.totalDead.name, { Metric.totalDead.text(in: $0.sample) }))
    }
    if !survey.goals.isEmpty {
      further.append((Self.goalColumn, { $0.entry.reachedGoal.map { $0 ? "1" : "0" } ?? "" }))
    }
    let columns = Self.columns + further.map(\.name) + [Self.fingerprintColumn]
    try file.write(CSV.line(plan.combinations.names(beside: columns) + columns))
  }

  mutating func add(_ runs: [(row: Int, result: FinishedRun)]) throws {
    for (row, run) in runs { waiting[row] = run }
    let firstRow = nextRow
    while let run = waiting.removeValue(forKey: nextRow) {
      try write(run, asRow: nextRow)
      nextRow += 1
    }
    if nextRow > firstRow { try file.publish() }
  }

  /// For a sweep that stopped early: keeps the rows that were waiting for one that will not come.
  mutating func close() throws {
    guard !waiting.isEmpty else { return }
    for (row, run) in waiting.sorted(by: { $0.key < $1.key }) { try write(run, asRow: row) }
    waiting = [:]
    try file.publish()
  }

  private mutating func write(_ run: FinishedRun, asRow row: Int) throws {
    let combination = plan.combination(ofRow: row)
    if shared.combination != combination {
      let all = plan.combinations
      let place = all.isComparison ? "-\(all.scenario(of: combination) + 1)" : ""
      shared = (combination, CSV.prefix(all.values(of: combination)), fingerprint + place)
    }
    let ended: RunState = run.entry.totalCases == 0 ? .waiting : .over
    let state =
      run.entry.isAtLimit ? Self.atLimit : (run.entry.couldGoOn ? .paused : ended).rawValue
    // The equations have no seed, which is how a report knows them.
    let seed = run.sample.decimals == nil ? "\(run.entry.seed)" : ""
    var fields = ["\(plan.run(ofRow: row))", seed, "\(run.sample.step)", state]
    fields += Self.metrics.map { $0.text(in: run.sample) }
    fields += further.map { $0.cell(run) } + [shared.fingerprint]
    try file.write(shared.values + fields.joined(separator: ",") + "\n")
  }

  /// Tells the rows of one sweep from another's. It begins with a letter, so that no spreadsheet takes it for a number.
  ///
  /// It covers the scenarios' commands, `--set` and the flags that change a run. It leaves out the seed
  /// and the varied values, which each row gives.
  private static func fingerprint(of scenarios: SweepScenarios, first: Script) -> String {
    let flags = scenarios.experiments[0].flags
    var parts = flags.settings.map(\.text)
    parts.append(flags.groupSize.map { "group-size \($0)" } ?? "")
    parts.append(flags.period.map { "period \($0)" } ?? "")
    if flags.subgroups != nil { parts.append(first.parameters.subgroups?.text ?? "subgroups off") }
    if flags.meets != nil { parts += first.parameters.rule.meets?.lines ?? [] }
    if first.engine != .people { parts.append("engine \(first.engine.rawValue)") }
    for experiment in scenarios.experiments {
      var values: [String: String] = experiment.flags.scenario.values
      for name in experiment.names { values[name] = "?" }
      parts += [""] + experiment.scenario.outline(values: values)
      if experiment.scenario.runsToTheEnd { parts.append("finish") }
    }
    // FNV-1a, since Swift's own hashes differ from one process to the next.
    let hash: UInt64 = parts.joined(separator: "\n").utf8.reduce(0xCBF2_9CE4_8422_2325) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    return "f" + String((hash ^ hash >> 40) & (1 << 40 - 1) | 1 << 40, radix: 16).dropFirst()
  }
}
