import Commands

/// A column that gives each row its time.
struct TimeColumn {
  enum Kind {
    case dates
    /// Whole numbers: steps, or the days that a spreadsheet counts from 1900.
    case numbers
  }

  let column: Int
  let kind: Kind

  /// The columns that could be the time: those of dates, or else those named `step` or `day`.
  static func candidates(in table: Table, options: DataOptions) throws(Refusal) -> [TimeColumn] {
    if let name: String = options.time {
      if name.key == "row", !table.names.contains(where: { $0.key == "row" }) { return [] }
      let column: Int = try table.column(named: name)
      return [
        ofDates(column, in: table, isNamedSo: true) ?? TimeColumn(column: column, kind: .numbers)
      ]
    }
    let columns: Range<Int> = table.names.indices
    let dated: [TimeColumn] = columns.compactMap {
      ofDates($0, in: table, isNamedSo: table.names[$0].namesDates || table.names[$0].namesSteps)
    }
    guard dated.isEmpty else { return dated }
    let counted: [Int] = columns.filter { column in
      table.names[column].namesSteps && table.rows.contains { Numeral($0[column]) != nil }
    }
    guard counted.isEmpty else { return counted.map { TimeColumn(column: $0, kind: .numbers) } }
    guard let column: Int = columns.first(where: { table.names[$0].namesDates }),
      let row: Record = table.rows.first(where: { $0[column].utf8.contains(where: \.isDigit) })
    else { return [] }
    if Int(row[column]).map((1..<100_000).contains) == true, table.names[column].count <= 5 {
      return [TimeColumn(column: column, kind: .numbers)]
    }
    throw row.refusal(
      "\(row[column].quoted) under \(table.label(column).quoted) is not a date. Write dates as "
        + "2020-03-31, or add \(options.spelling(.time, "row")) to take each row as a step.")
  }

  func tellsTime(of row: Record) -> Bool {
    kind == .dates ? Self.date(row[column]) != nil : Self.wholeNumber(row[column]) != nil
  }

  /// For rows that it tells the time of, in days or steps from any origin.
  func times(of rows: [Record], options: DataOptions) throws(Refusal) -> [Int] {
    guard kind == .dates else { return rows.compactMap { Self.wholeNumber($0[column]) } }
    let dates: [WrittenDate] = rows.compactMap { Self.date($0[column]) }
    let doubtful: Int = dates.firstIndex { $0.orders.count > 1 } ?? 0
    let readings: [(order: DataOptions.DateOrder, days: [Int?])] =
      (options.dates.map { [$0] } ?? dates[doubtful].orders).map { order in
        (order, dates.map { $0.day(preferring: order, near: dates[0]) })
      }
    let whole: [(order: DataOptions.DateOrder, days: [Int?])] = readings.filter {
      !$0.days.contains(nil)
    }
    guard let days: [Int?] = whole.first?.days else {
      let row: Record = rows[readings.compactMap { $0.days.firstIndex(of: nil) }.max() ?? 0]
      let order: String =
        options.dates.map { "with \(options.spelling(.dates, $0.rawValue))" }
        ?? "in the order that the others have"
      throw row.refusal("\(row[column].quoted) is no day of the calendar \(order). Correct it.")
    }
    guard whole.allSatisfy({ $0.days == days }) else {
      let choices: [String] = whole.map { options.spelling(.dates, $0.order.rawValue) }
      throw rows[doubtful].refusal(
        "Dates such as \(rows[doubtful][column].quoted) read more than one way. "
          + "Give the order of day, month and year with \(choices.listed(joinedBy: "or")).")
    }
    return days.compactMap { $0 }
  }

  /// Eight bare digits are a date only under a name that says so.
  private static func ofDates(_ column: Int, in table: Table, isNamedSo: Bool) -> TimeColumn? {
    let cells: [String] = table.rows.lazy.filter { !$0[column].isEmpty && $0.hasFigure }
      .prefix(100).map { $0[column] }
    let dates: Int = cells.count { (isNamedSo ? date($0) : WrittenDate($0)) != nil }
    return dates > 0 && (isNamedSo || 2 * dates >= cells.count)
      ? TimeColumn(column: column, kind: .dates) : nil
  }

  private static func date(_ cell: String) -> WrittenDate? {
    WrittenDate(cell) ?? WrittenDate(compact: cell)
  }

  /// A step is whole, so the mark in `1,000` groups digits.
  private static func wholeNumber(_ cell: String) -> Int? {
    guard let numeral: Numeral = Numeral(cell) else { return nil }
    let values: [Double] = [Numeral.point, Numeral.comma].compactMap(numeral.value)
    guard let value: Double = values.max(), abs(value) < 1e15 else { return nil }
    return Int(exactly: value)
  }
}
