import Commands
import Epidemic
import Exports
import Observations
import Platform
import Scenarios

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

  init(_ survey: SweepSurvey, file: any FileWriter) throws {
    plan = survey.plan
    fingerprint = Self.fingerprint(of: survey)
    self.file = file
    nextRow = plan.rows.lowerBound
    let measure = plan.measure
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

  mutating func add(_ runs: [FinishedRun]) throws {
    for run in runs { waiting[run.row] = run }
    let firstRow = nextRow
    while let run = waiting.removeValue(forKey: nextRow) {
      try write(run)
      nextRow += 1
    }
    if nextRow > firstRow { try file.publish() }
  }

  /// For a sweep that stopped early: keeps the rows that were waiting for one that will not come.
  mutating func close() throws {
    guard !waiting.isEmpty else { return }
    for run in waiting.values.sorted(by: { $0.row < $1.row }) { try write(run) }
    waiting = [:]
    try file.publish()
  }

  private mutating func write(_ run: FinishedRun) throws {
    let combination = plan.combination(ofRow: run.row)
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
    var fields = ["\(plan.run(ofRow: run.row))", seed, "\(run.sample.step)", state]
    fields += Self.metrics.map { $0.text(in: run.sample) }
    fields += further.map { $0.cell(run) } + [shared.fingerprint]
    try file.write(shared.values + fields.joined(separator: ",") + "\n")
  }

  /// Tells the rows of one sweep from another's. It begins with a letter, so that no spreadsheet takes it for a number.
  ///
  /// It covers the scenarios' commands, `--set` and the flags that change a run. It leaves out the seed
  /// and the varied values, which each row gives.
  private static func fingerprint(of survey: SweepSurvey) -> String {
    let flags = survey.plan.flags
    let first = survey.first
    var parts = flags.settings.map(\.text)
    parts.append(flags.groupSize.map { "group-size \($0)" } ?? "")
    parts.append(flags.period.map { "period \($0)" } ?? "")
    if flags.subgroups != nil { parts.append(first.parameters.subgroups?.text ?? "subgroups off") }
    if flags.meets != nil { parts += first.parameters.rule.meets?.lines ?? [] }
    if first.engine != .people { parts.append("engine \(first.engine.rawValue)") }
    for experiment in survey.experiments {
      var values = experiment.flags.scenario.values
      for case let name? in experiment.names { values[name] = "?" }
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

/// Reads back the rows of a results file, even after a spreadsheet has saved it again.
struct ResultsReader {
  struct Row {
    let values: [String]
    let run: Int
    let entry: Summary.Entry
    /// Alike for rows whose standard columns are.
    let digest: Int
    /// Its code, and perhaps the place of its scenario. Empty in a file from before there were any.
    let fingerprint: [Substring]
    /// Whether births have made `dead` fewer than the deaths.
    let hasRefilledDead: Bool
    let isSolved: Bool
  }

  /// The varied names, and the column of the measure as the file spells it.
  let names: [String]
  let measure: String
  private let header: [String]
  /// `nil` for `took_off`, which every row tells.
  private let measureColumn: Int?
  private let isRatio: Bool
  private let totalDeadColumn: Int
  private let goalColumn: Int?
  private let hasFingerprint: Bool
  private var records: Records

  init(_ bytes: [UInt8], measure wanted: String) throws(Refusal) {
    records = try Records(bytes)
    header = try records.next()?.cells ?? []
    let columns = ResultsFile.columns
    guard let first = header.firstIndex(of: columns[0]), header[first...].starts(with: columns)
    else {
      throw Refusal(
        "This is not a sweep's results: its first line lacks \(columns.joined(separator: ",")). "
          + "Name a file that sweep --out wrote.")
    }
    let own = header[first...]
    names = header[..<first].map {
      $0.hasSuffix("_value") && own.contains(String($0.dropLast(6))) ? String($0.dropLast(6)) : $0
    }
    hasFingerprint = own.last == ResultsFile.fingerprintColumn
    let further = own.dropFirst(columns.count).dropLast(hasFingerprint ? 1 : 0)
    let totalDead = Metric.totalDead.name
    totalDeadColumn = own.lastIndex(of: totalDead) ?? own.firstIndex(of: Health.dead.name) ?? first
    goalColumn = own.lastIndex(of: ResultsFile.goalColumn)
    let derived = [totalDead, Metric.row("took_off").name]
    let known = [columns[2]] + columns[4...] + derived + further.filter { !derived.contains($0) }
    let metric = try? Metric(measuring: wanted)
    measure = metric?.name ?? wanted
    isRatio = metric?.kind == .ratio
    guard known.contains(measure) else {
      throw Refusal(
        "It has no column \(wanted.quoted) to summarise. Use one of: \(known.joined(separator: ", "))."
      )
    }
    measureColumn = metric == .totalDead ? totalDeadColumn : own.lastIndex(of: measure)
  }

  /// Empty lines are passed over, and so is the header of each file that was joined on.
  mutating func next() throws(Refusal) -> Row? {
    while let record = try records.next() {
      if !record.cells.isEmpty, record.cells != header { return try row(in: record) }
    }
    return nil
  }

  private func row(in record: Record) throws(Refusal) -> Row {
    func bad(_ problem: String) -> Refusal {
      Refusal("Line \(record.line): \(problem) Delete the line, or make its sweep again.")
    }
    func number(_ column: Int) throws(Refusal) -> Int {
      guard let value = Int(record[column]), (0..<1 << 56).contains(value) else {
        throw bad("\(record[column].quoted) under \(header[column].quoted) is not a whole number.")
      }
      return value
    }
    guard record.cells.count == header.count else {
      throw bad("It has \(record.cells.count.counting("cell")), and not \(header.count).")
    }
    let run = names.count
    let state = run + 3
    let isSolved = record[run + 1].isEmpty
    func count(_ column: Int, isWhole: Bool = true) throws(Refusal) -> Double {
      guard isSolved || !isWhole else { return Double(try number(column)) }
      guard let value = Double(record[column].replacing(",", with: ".")), (0...1e15).contains(value)
      else { throw bad("\(record[column].quoted) under \(header[column].quoted) is not a number.") }
      return value
    }
    let isAtLimit = record[state] == ResultsFile.atLimit
    guard let runState = isAtLimit ? .paused : RunState(rawValue: record[state]) else {
      throw bad("\(record[state].quoted) is not the state of a run.")
    }
    var groupSize = 0.0
    for column in state + 1...state + Health.allCases.count { groupSize += try count(column) }
    var reachedGoal: Bool?
    if let goalColumn, !record[goalColumn].isEmpty { reachedGoal = try number(goalColumn) > 0 }
    let cases = Int(try count(state + Health.allCases.count + 1).rounded())
    let tookOff = Metric.tookOff(cases: cases, among: Int(groupSize.rounded()))
    var value: Double? = tookOff ? 1 : 0
    if let measureColumn {
      value =
        isRatio && record[measureColumn].isEmpty ? nil : try count(measureColumn, isWhole: !isRatio)
    }
    return Row(
      values: record.cells[..<run].map(Self.unguarded), run: try number(run),
      entry: Summary.Entry(
        seed: isSolved ? 0 : UInt64(try number(run + 1)), measured: value, totalCases: cases,
        tookOff: tookOff,
        couldGoOn: runState == .paused, isAtLimit: isAtLimit, reachedGoal: reachedGoal),
      digest: Array(record.cells[run...].prefix(ResultsFile.columns.count)).hashValue,
      fingerprint: hasFingerprint ? record[header.count - 1].split(separator: "-") : [],
      hasRefilledDead: try abs(count(totalDeadColumn) - count(state + 1 + Health.dead.rawValue))
        > 0.01, isSolved: isSolved)
  }

  /// Without the mark that kept a spreadsheet from taking it for a formula.
  private static func unguarded(_ value: String) -> String {
    value.first == "'" && value.dropFirst().first.map("=+-@".contains) == true
      ? String(value.dropFirst()) : value
  }
}
