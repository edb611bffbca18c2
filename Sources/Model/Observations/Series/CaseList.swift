import Commands

/// A table with a row for each case, whose counts are the rows of each day or week.
enum CaseList {
  /// What `column` is given to ask for it.
  static let word: String = "rows"

  static func isAsked(by options: DataOptions) -> Bool { options.column?.key == word }

  static func offer(_ options: DataOptions) -> String {
    "If each row is a case, add \(options.spelling(.column, word)) to count them."
  }

  static func series(of table: Table, options: DataOptions) throws(Refusal) -> Series {
    let clocks: [TimeColumn] = try TimeColumn.candidates(in: table, options: options)
    let rows: [Record] = table.rows.filter { clocks.first?.tellsTime(of: $0) == true }
    guard let first: Record = rows.first, let last: Record = rows.last else {
      throw Refusal(
        "No column gives the time of each case. Choose one with \(options.spelling(.time, "NAME"))."
      )
    }
    for row in rows { try table.checkWidth(of: row) }
    let timeline: Timeline = try Timeline(of: rows, in: table, by: clocks, options: options)
    let clock: TimeColumn = timeline.clock
    var warnings: [String] = timeline.warnings

    let untimed: [Record] = table.rows.filter { !clock.tellsTime(of: $0) }
    if let slip: Record = untimed.first(where: {
      $0[clock.column].utf8.first?.isDigit == true && (first.line...last.line).contains($0.line)
    }) {
      throw clock.refusal(of: slip, in: table)
    }
    let left: [Record] = table.preamble.filter(clock.tellsTime) + untimed
    if let row: Record = left.first {
      warnings.append(
        "Left out \(left.count.counting("row")) with no time under \(table.list(clock.columns)), from line \(row.line) on."
      )
    }

    let spacing: Int = options.weeks != .steps && rows.allSatisfy(clock.tellsWeek) ? 7 : 1
    var counts: [Double] = Array(repeating: 0, count: (timeline.steps.max() ?? 0) / spacing + 1)
    for step in timeline.steps { counts[step / spacing] += 1 }
    return Series(
      name: "rows by \(table.label(clock.column))", steps: counts.indices.map { $0 * spacing },
      values: counts, warnings: warnings, count: .newCases)
  }
}
