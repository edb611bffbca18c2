import Epidemic
import Exports
import Platform

/// The CSV file of a sweep. It appears with its first rows and grows by whole rows, in order.
struct ResultsFile {
  static let columns: [String] =
    ["run", "seed", Measure.steps.name, "state"] + Measure.counts.map(\.name)
  static let goalColumn: String = "until_held"
  /// The `state` of a run that the limit on an endless outbreak stopped.
  static let atLimit: String = Summary.Omission.atLimit.rawValue

  private let plan: SweepPlan
  private let file: any FileWriter
  private let hasFurtherColumn: Bool
  private let hasTotalDead: Bool
  private let hasGoal: Bool
  private var fingerprint: Fingerprint
  private var nextRow: Int
  /// Rows that finished before an earlier one.
  private var waiting: [Int: FinishedRun] = [:]
  /// The varied values' fields, which many rows in a row share.
  private var prefix: (combination: Int, text: String)?

  init(
    _ plan: SweepPlan, measure: Measure, mayHaveBirths: Bool, hasGoal: Bool,
    fingerprint: Fingerprint,
    file: any FileWriter
  ) throws {
    self.fingerprint = fingerprint
    self.plan = plan
    self.file = file
    self.hasGoal = hasGoal
    nextRow = plan.rows.lowerBound
    hasFurtherColumn = !Self.columns.contains(measure.name)
    hasTotalDead = mayHaveBirths && measure.name != Measure.totalDead.name
    let further: [String?] = [
      hasFurtherColumn ? measure.name : nil, hasTotalDead ? Measure.totalDead.name : nil,
      hasGoal ? Self.goalColumn : nil, Fingerprint.column,
    ]
    let columns: [String] = Self.columns + further.compactMap { $0 }
    try file.write(CSV.line(plan.combinations.names(beside: columns) + columns))
  }

  mutating func add(_ runs: [(row: Int, result: FinishedRun)]) throws {
    for (row, run) in runs { waiting[row] = run }
    let firstRow = nextRow
    while let run: FinishedRun = waiting.removeValue(forKey: nextRow) {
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
    let status: Status = run.status
    let combination = plan.combination(ofRow: row)
    if prefix?.combination != combination {
      let values: [String] = plan.combinations.values(of: combination)
      prefix = (combination, values.map { CSV.field($0) + "," }.joined())
      if plan.combinations.isComparison {
        fingerprint.place = plan.combinations.scenario(of: combination) + 1
      }
    }
    var fields: [String] = [
      String(plan.run(ofRow: row)), String(status.seed), String(status.step),
      run.isAtLimit ? Self.atLimit : status.state(isPaused: true).rawValue,
    ]
    fields += Measure.counts.map { String($0.value(status)) }
    if hasFurtherColumn { fields.append(String(run.measured)) }
    if hasTotalDead { fields.append(String(status.totalDead)) }
    if hasGoal { fields.append(run.reachedGoal.map { $0 ? "1" : "0" } ?? "") }
    fields.append(fingerprint.text)
    try file.write((prefix?.text ?? "") + fields.joined(separator: ",") + "\n")
  }
}
