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

    let spacing = options.weeks != .steps && rows.allSatisfy(clock.tellsWeek) ? 7 : 1
    let counts = Dictionary(timeline.steps.map { ($0, 1.0) }, uniquingKeysWith: +)
    let end = timeline.steps.max() ?? 0
    func steps(of period: RowPeriod?) -> [Int] {
      Array(sequence(first: 0) { $0 + (period?.length(from: $0) ?? spacing) }.prefix { $0 <= end })
    }
    // The day on which a case's symptoms start begins no period.
    var period = timeline.period
    if !clock.isCoarse,
      !Heading(table.names[clock.column]).has(.weeks)
        || !Set(steps(of: period)).isSuperset(of: counts.keys)
    {
      period = nil
    }
    let all = steps(of: period)
    return Series(
      name: "rows by \(table.label(clock.column))", steps: all, values: all.map { counts[$0] ?? 0 },
      warnings: warnings, count: .newCases, period: period)
  }
}
