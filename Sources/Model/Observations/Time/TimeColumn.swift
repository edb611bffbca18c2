import Commands

/// A column that gives each row its time.
struct TimeColumn {
  enum Kind {
    case dates
    /// Whole numbers: steps, or the days that a spreadsheet counts from 1900.
    case numbers
    /// With the column of their years, if they have one.
    case weeks(year: Int?)
    case calendar(CalendarColumns)
  }

  /// Of the columns named as weeks, and of those named as years, since every pair is tried.
  private static let mostTried: Int = 4

  let column: Int
  let kind: Kind

  /// With those of the years and months.
  var columns: [Int] {
    switch kind {
    case .weeks(let year?): [year, column]
    case .calendar(let parts): parts.columns
    case .dates, .numbers, .weeks: [column]
    }
  }

  /// Whether it tells no single days or steps.
  var isCoarse: Bool {
    switch kind {
    case .weeks: true
    case .calendar(let parts): parts.months != nil
    case .dates, .numbers: false
    }
  }

  /// What a cell should be, for a message.
  var expectation: String {
    switch kind {
    case .dates: "a date, such as 2020-03-31"
    case .numbers: "a whole number"
    case .weeks(nil): "a week, such as 14 or 2020-14"
    case .weeks: "a year and a week from 1 to 53"
    case .calendar(let parts):
      parts.day != nil ? "a date" : parts.month != nil ? "a month, such as 2020-03" : "a year"
    }
  }

  /// The columns that could be the time: those of dates, or else of steps or days, of weeks, of months or of years.
  static func candidates(in table: Table) throws(Refusal) -> [TimeColumn] {
    let options = table.options
    if let name = options.time {
      if name.key == "row", !table.names.contains(where: { $0.key == "row" }) { return [] }
      return [try named(name, in: table)]
    }
    let columns = table.names.indices
    let dated = columns.compactMap {
      ofDates($0, in: table, isNamedSo: table.names[$0].namesDates || table.names[$0].namesSteps)
    }
    guard dated.isEmpty else { return dated }
    let others = columns.filter { table.names[$0].key != options.column?.key }
    let parts = [.years, .months, .days].map { unit in
      others.first { table.headings[$0].has(unit) }
    }
    if Set(parts.compactMap { $0 }).count == 3,
      table.sample(of: parts[2] ?? 0).allSatisfy({ $0.count < 3 && Int($0) ?? 99 <= 31 })
    {
      let clock = TimeColumn(CalendarColumns(year: parts[0], month: parts[1], day: parts[2]))
      if table.hasTime(by: clock) { return [clock] }
    }
    let counted = columns.filter { column in
      table.names[column].namesSteps && table.rows.contains { Numeral($0[column]) != nil }
    }
    guard counted.isEmpty else {
      return try counted.map { column throws(Refusal) in
        try ofDays(column, in: table) ?? ofNumbers(column, in: table)
      }
    }
    let weekly = others.filter { table.headings[$0].names(.weeks) }.prefix(mostTried)
      .map { ofWeeks($0, in: table) }.filter(table.hasTime)
    guard weekly.isEmpty else { return weekly }
    if let clock = others.lazy.compactMap({ ofMonths($0, in: table) }).first
      ?? others.lazy.compactMap({ ofYears($0, in: table) }).first
    {
      return [clock]
    }
    guard
      let column = others.first(where: {
        table.names[$0].namesDates || table.headings[$0].names(.months)
      }), let row = table.rows.first(where: { $0.hasFigure && !$0[column].isEmpty })
    else { return [] }
    if Int(row[column]).map((1..<100_000).contains) == true, table.names[column].count <= 5 {
      return [TimeColumn(column: column, kind: .numbers)]
    }
    throw row.refusal(
      "\(row[column].quoted) under \(table.label(column).quoted) is not a date. Write dates as "
        + "2020-03-31, or add \(options.spelling(.time, "row")) to take each row as a step.")
  }

  func tellsTime(of row: Record) -> Bool {
    switch kind {
    case .dates: Self.date(row[column]) != nil
    case .numbers: row[column].wholeNumber != nil
    case .weeks: week(of: row) != nil
    case .calendar(let parts): parts.tellsTime(of: row)
    }
  }

  /// Whether it tells the row's time only to the week.
  func tellsWeek(of row: Record) -> Bool {
    if case .weeks = kind { return true }
    return WrittenDate(row[column])?.week?.day == 0
  }

  /// A row's time as it is written, in quotes.
  func quoted(_ row: Record) -> String { columns.map { row[$0] }.joined(separator: " ").quoted }

  /// For a row whose time it does not tell.
  func refusal(of row: Record, in table: Table, otherwise: String = "") -> Refusal {
    row.refusal(
      "\(quoted(row)) under \(table.list(columns)) is not \(expectation). Correct it, or delete the row.\(otherwise)"
    )
  }

  /// For rows that it tells the time of, in days or steps from any origin.
  func times(of rows: [Record], options: DataOptions) throws(Refusal) -> (
    times: [Int], warnings: [String]
  ) {
    let weeks: WeekTimes
    switch kind {
    case .numbers: return (rows.compactMap { $0[column].wholeNumber }, [])
    case .calendar(let parts): return (try parts.days(of: rows), [])
    case .weeks:
      weeks = try WeekTimes(rows.compactMap(week), of: rows, areISO: false, options: options)
    case .dates:
      let dates = rows.compactMap { Self.date($0[column]) }
      guard dates.allSatisfy({ $0.week != nil }) else {
        let remark = options.weeks.map {
          "Its times are dates, so \(options.spelling(.weeks, $0.rawValue)) changes nothing."
        }
        return (try days(of: dates, in: rows, options: options), remark.map { [$0] } ?? [])
      }
      weeks = try WeekTimes(dates.compactMap(\.week), of: rows, areISO: true, options: options)
    }
    return (weeks.days, weeks.warnings)
  }

  private func week(of row: Record) -> WrittenWeek? {
    guard let week = WrittenWeek.read(row[column]) else { return nil }
    guard case .weeks(let year?) = kind, week.year == nil else { return week }
    return row[year].wholeNumber.flatMap { .week(week.number, of: $0) }
  }

  private func days(of dates: [WrittenDate], in rows: [Record], options: DataOptions)
    throws(Refusal) -> [Int]
  {
    let doubtful = dates.firstIndex { $0.orders.count > 1 } ?? 0
    let readings = (options.dates.map { [$0] } ?? dates[doubtful].orders).map { order in
      (order: order, days: dates.map { $0.day(preferring: order, near: dates[0]) })
    }
    let whole = readings.filter { !$0.days.contains(nil) }
    guard let days = whole.first?.days else {
      let row = rows[readings.compactMap { $0.days.firstIndex(of: nil) }.max() ?? 0]
      let order =
        options.dates.map { "with \(options.spelling(.dates, $0.rawValue))" }
        ?? "in the order that the others have"
      throw row.refusal("\(row[column].quoted) is no day of the calendar \(order). Correct it.")
    }
    guard whole.allSatisfy({ $0.days == days }) else {
      let choices = whole.map { options.spelling(.dates, $0.order.rawValue) }
      throw rows[doubtful].refusal(
        "Dates such as \(rows[doubtful][column].quoted) read more than one way. "
          + "Give the order of day, month and year with \(choices.listed(joinedBy: "or")).")
    }
    return days.compactMap { $0 }
  }

  /// One column, or several as in `YEAR,WEEK`, `YEAR,MONTH` and `YEAR,MONTH,DAY`.
  private static func named(_ name: String, in table: Table) throws(Refusal) -> TimeColumn {
    let names = name.split(separator: ",").map(String.init)
    guard (2...3).contains(names.count), !table.names.contains(where: { $0.key == name.key }) else {
      let column = try table.column(named: name)
      return ofDates(column, in: table, isNamedSo: true)
        ?? (table.options.weeks == nil
          ? ofMonths(column, in: table, isChosen: true) ?? ofYears(column, in: table) : nil)
        ?? ofNumbers(column, in: table)
    }
    let parts = try names.map { name throws(Refusal) in try table.column(named: name) }
    let headings = parts.map { table.headings[$0] }
    let clock =
      if parts.count == 3 {
        TimeColumn(CalendarColumns(year: parts[0], month: parts[1], day: parts[2]))
      } else if headings[0].has(.months) {
        TimeColumn(CalendarColumns(month: parts[0], day: parts[1]))
      } else if headings[1].has(.days) {
        TimeColumn(CalendarColumns(year: parts[0], day: parts[1]))
      } else if headings[1].has(.months) {
        TimeColumn(CalendarColumns(year: parts[0], month: parts[1]))
      } else {
        TimeColumn(column: parts[1], kind: .weeks(year: parts[0]))
      }
    guard table.hasTime(by: clock) else {
      throw Refusal(
        "No row has \(clock.expectation) under \(table.list(clock.columns)). Name the year's column first."
      )
    }
    return clock
  }

  /// For days of a month or of a year. `nil` if they run on by themselves.
  private static func ofDays(_ column: Int, in table: Table) throws(Refusal) -> TimeColumn? {
    guard table.headings[column].names(.days) else { return nil }
    let rows = table.rows.filter { $0[column].wholeNumber != nil }
    let days = rows.compactMap { $0[column].wholeNumber }
    let year = table.column(naming: .years)
    if let month = table.column(naming: .months), days.allSatisfy((1...31).contains) {
      return TimeColumn(CalendarColumns(year: year, month: month, day: column))
    }
    func beginsAgain(with other: Int) -> Bool {
      let pairs = zip(rows, days).map { ($0[other].wholeNumber ?? 0, $1) }.sorted(by: <)
      return zip(pairs, pairs.dropFirst()).contains { $1.1 < $0.1 }
    }
    if let year, beginsAgain(with: year) {
      return TimeColumn(CalendarColumns(year: year, day: column))
    }
    let turn = days.indices.dropFirst().first { days[$0 - 1] >= 28 && days[$0] <= 3 }
    let isWeekday =
      days.allSatisfy((0...7).contains) && table.column(naming: .weeks).map(beginsAgain) == true
    guard
      isWeekday
        || turn != nil && days.differences.count(where: { $0 < 0 }) == 1 && days.count > 2
          && days.allSatisfy((1...31).contains)
    else { return nil }
    throw rows[turn ?? 0].refusal(
      "The days under \(table.label(column).quoted) begin again. Give whole dates, or add "
        + "\(table.options.spelling(.time, "row")) to take each row as a step.")
  }

  /// With the column of their years, if there is one.
  private static func ofMonths(_ column: Int, in table: Table, isChosen: Bool = false)
    -> TimeColumn?
  {
    let name = table.names[column]
    let cells = table.sample(of: column)
    let isNamedSo = isChosen ? Heading(name).has(.months) : Heading(name).names(.months)
    let months = cells.compactMap {
      WrittenMonth($0, isNamedSo: isNamedSo || name.namesDates && $0.count == 6 && Int($0) != nil)
    }
    guard 2 * months.count > cells.count else { return nil }
    let year = months[0].year == nil ? table.column(naming: .years) : nil
    return TimeColumn(CalendarColumns(year: year, month: column))
  }

  private static func ofYears(_ column: Int, in table: Table) -> TimeColumn? {
    let years = table.sample(of: column).filter(\.isFigure)
    guard table.headings[column].names(.years) || table.names[column].namesDates,
      Set(years).count > 1,
      years.allSatisfy({ WrittenMonth.years.contains(Int($0) ?? 0) })
    else { return nil }
    return TimeColumn(CalendarColumns(year: column))
  }

  private static func ofNumbers(_ column: Int, in table: Table) -> TimeColumn {
    table.headings[column].names(.weeks) || table.options.weeks != nil
      ? ofWeeks(column, in: table) : TimeColumn(column: column, kind: .numbers)
  }

  /// With the first column named `year` that makes sense of them.
  private static func ofWeeks(_ column: Int, in table: Table) -> TimeColumn {
    table.names.indices.filter { table.headings[$0].names(.years) }.prefix(mostTried)
      .map { TimeColumn(column: column, kind: .weeks(year: $0)) }
      .first(where: table.hasTime) ?? TimeColumn(column: column, kind: .weeks(year: nil))
  }

  /// Eight bare digits are a date only under a name that says so.
  private static func ofDates(_ column: Int, in table: Table, isNamedSo: Bool) -> TimeColumn? {
    let cells = table.sample(of: column)
    let dates = cells.count { (isNamedSo ? date($0) : WrittenDate($0)) != nil }
    return dates > 0 && (isNamedSo || 2 * dates >= cells.count)
      ? TimeColumn(column: column, kind: .dates) : nil
  }

  private static func date(_ cell: String) -> WrittenDate? {
    WrittenDate(cell) ?? WrittenDate(compact: cell)
  }
}

extension TimeColumn {
  init(_ parts: CalendarColumns) {
    self.init(column: parts.columns[parts.columns.count - 1], kind: .calendar(parts))
  }
}

extension Table {
  fileprivate func hasTime(by clock: TimeColumn) -> Bool { rows.contains(where: clock.tellsTime) }

  fileprivate func column(naming unit: Heading.Words) -> Int? {
    headings.firstIndex { $0.names(unit) }
  }

  /// The first cells of a column that say something.
  fileprivate func sample(of column: Int) -> [String] {
    rows.lazy.filter { !$0[column].isEmpty && !$0[column].isGapMark && $0.hasFigure }
      .prefix(100).map { $0[column] }
  }
}
