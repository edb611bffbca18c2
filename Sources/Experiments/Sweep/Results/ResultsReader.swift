import Commands
import Epidemic
import Observations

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
