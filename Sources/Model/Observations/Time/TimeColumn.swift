import Commands

/// A column that gives each row its time.
enum TimeColumn {
  case dates(Int)
  /// Whole numbers: steps, or the days that a spreadsheet counts from 1900.
  case numbers(Int)
  /// With the column of their years, if they have one.
  case weeks(Int, year: Int?)
  case calendar(CalendarColumns)

  /// With those of the years and months.
  var columns: [Int] {
    switch self {
    case .dates(let column), .numbers(let column), .weeks(let column, nil): [column]
    case .weeks(let column, let year?): [year, column]
    case .calendar(let parts): parts.columns
    }
  }

  var column: Int { columns[columns.count - 1] }

  /// Whether it tells no single days or steps.
  var isCoarse: Bool {
    switch self {
    case .weeks: true
    case .calendar(let parts): parts.months != nil
    case .dates, .numbers: false
    }
  }

  /// What a cell should be, for a message.
  var expectation: String {
    switch self {
    case .dates: "a date, such as 2020-03-31"
    case .numbers: "a whole number"
    case .weeks(_, nil): "a week, such as 14 or 2020-14"
    case .weeks: "a year and a week from 1 to 53"
    case .calendar(let parts):
      parts.day != nil ? "a date" : parts.month != nil ? "a month, such as 2020-03" : "a year"
    }
  }

  func tellsTime(of row: Record) -> Bool {
    switch self {
    case .dates(let column): WrittenDate.read(row[column]) != nil
    case .numbers(let column): row[column].wholeNumber != nil
    case .weeks: week(of: row) != nil
    case .calendar(let parts): parts.tellsTime(of: row)
    }
  }

  /// Whether it tells the row's time only to the week.
  func tellsWeek(of row: Record) -> Bool {
    if case .weeks = self { return true }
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
    switch self {
    case .numbers(let column): return (rows.compactMap { $0[column].wholeNumber }, [])
    case .calendar(let parts): return (try parts.days(of: rows), [])
    case .weeks:
      weeks = try WeekTimes(rows.compactMap(week), of: rows, areISO: false, options: options)
    case .dates(let column):
      let dates = rows.compactMap { WrittenDate.read($0[column]) }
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
    guard case .weeks(_, let year?) = self, week.year == nil else { return week }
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
}

/// Finding the time.
extension Table {
  /// Of the columns named as weeks, and of those named as years, since every pair is tried.
  private static let mostTried: Int = 4

  /// The columns that could be the time: those of dates, or else of steps or days, of weeks, of months or of years.
  func timeColumns() throws(Refusal) -> [TimeColumn] {
    if let name = options.time {
      return name.key == "row" && column(keyed: "row") == nil ? [] : [try time(named: name)]
    }
    let dated = names.indices.compactMap {
      dates(in: $0, isNamedSo: names[$0].namesDates || names[$0].namesSteps)
    }
    guard dated.isEmpty else { return dated }
    let others = names.indices.filter { names[$0].key != options.column?.key }
    let parts = [.years, .months, .days].map { unit in others.first { headings[$0].has(unit) } }
    if Set(parts.compactMap { $0 }).count == 3,
      sample(of: parts[2] ?? 0).allSatisfy({ $0.count < 3 && Int($0) ?? 99 <= 31 })
    {
      let clock = TimeColumn.calendar(
        CalendarColumns(year: parts[0], month: parts[1], day: parts[2]))
      if hasTime(by: clock) { return [clock] }
    }
    let counted = names.indices.filter { column in
      names[column].namesSteps && rows.contains { Numeral($0[column]) != nil }
    }
    guard counted.isEmpty else { return try counted.map(steps) }
    let weekly = others.filter { headings[$0].names(.weeks) }.prefix(Self.mostTried)
      .map(weeks).filter(hasTime)
    guard weekly.isEmpty else { return weekly }
    let monthly = others.lazy.compactMap { months(in: $0) }.first
    if let clock = monthly ?? others.lazy.compactMap(years).first { return [clock] }
    guard let column = others.first(where: { names[$0].namesDates || headings[$0].names(.months) }),
      let row = rows.first(where: { $0.hasFigure && !$0[column].isEmpty })
    else { return [] }
    if Int(row[column]).map((1..<100_000).contains) == true, names[column].count <= 5 {
      return [.numbers(column)]
    }
    throw row.refusal(
      "\(row[column].quoted) under \(label(column).quoted) is not a date. Write dates as "
        + "2020-03-31, or add \(options.spelling(.time, "row")) to take each row as a step.")
  }

  /// One column, or several as in `YEAR,WEEK`, `YEAR,MONTH` and `YEAR,MONTH,DAY`.
  private func time(named name: String) throws(Refusal) -> TimeColumn {
    let pieces = name.split(separator: ",").map(String.init)
    guard (2...3).contains(pieces.count), column(keyed: name.key) == nil else {
      let column = try column(named: name)
      return dates(in: column, isNamedSo: true)
        ?? (options.weeks == nil ? months(in: column, isChosen: true) ?? years(in: column) : nil)
        ?? numbers(in: column)
    }
    let parts = try pieces.map(column(named:))
    let clock: TimeColumn =
      if parts.count == 3 {
        .calendar(CalendarColumns(year: parts[0], month: parts[1], day: parts[2]))
      } else if headings[parts[0]].has(.months) {
        .calendar(CalendarColumns(month: parts[0], day: parts[1]))
      } else if headings[parts[1]].has(.days) {
        .calendar(CalendarColumns(year: parts[0], day: parts[1]))
      } else if headings[parts[1]].has(.months) {
        .calendar(CalendarColumns(year: parts[0], month: parts[1]))
      } else {
        .weeks(parts[1], year: parts[0])
      }
    guard hasTime(by: clock) else {
      throw Refusal(
        "No row has \(clock.expectation) under \(list(clock.columns)). Name the year's column first."
      )
    }
    return clock
  }

  /// Days may be those of a month or of a year, and otherwise must run on by themselves.
  private func steps(in column: Int) throws(Refusal) -> TimeColumn {
    guard headings[column].names(.days) else { return numbers(in: column) }
    let rows = rows.filter { $0[column].wholeNumber != nil }
    let days = rows.compactMap { $0[column].wholeNumber }
    let year = self.column(naming: .years)
    let areOfAMonth = days.allSatisfy((1...31).contains)
    if let month = self.column(naming: .months), areOfAMonth {
      return .calendar(CalendarColumns(year: year, month: month, day: column))
    }
    func beginsAgain(with other: Int) -> Bool {
      let pairs = zip(rows, days).map { ($0[other].wholeNumber ?? 0, $1) }.sorted(by: <)
      return zip(pairs, pairs.dropFirst()).contains { $1.1 < $0.1 }
    }
    if let year, beginsAgain(with: year) {
      return .calendar(CalendarColumns(year: year, day: column))
    }
    let turn = days.indices.dropFirst().first { days[$0 - 1] >= 28 && days[$0] <= 3 }
    let isWeekday =
      days.allSatisfy((0...7).contains) && self.column(naming: .weeks).map(beginsAgain) == true
    let turnsOnce = turn != nil && days.differences.count { $0 < 0 } == 1
    guard isWeekday || turnsOnce && days.count > 2 && areOfAMonth else {
      return numbers(in: column)
    }
    throw rows[turn ?? 0].refusal(
      "The days under \(label(column).quoted) begin again. Give whole dates, or add "
        + "\(options.spelling(.time, "row")) to take each row as a step.")
  }

  /// With the column of their years, if there is one.
  private func months(in column: Int, isChosen: Bool = false) -> TimeColumn? {
    let name = names[column]
    let cells = sample(of: column)
    let isNamedSo = isChosen ? headings[column].has(.months) : headings[column].names(.months)
    let months = cells.compactMap {
      WrittenMonth($0, isNamedSo: isNamedSo || name.namesDates && $0.count == 6 && Int($0) != nil)
    }
    guard 2 * months.count > cells.count else { return nil }
    let year = months[0].year == nil ? self.column(naming: .years) : nil
    return .calendar(CalendarColumns(year: year, month: column))
  }

  private func years(in column: Int) -> TimeColumn? {
    let years = sample(of: column).filter(\.isFigure)
    guard headings[column].names(.years) || names[column].namesDates, Set(years).count > 1,
      years.allSatisfy({ WrittenMonth.years.contains(Int($0) ?? 0) })
    else { return nil }
    return .calendar(CalendarColumns(year: column))
  }

  private func numbers(in column: Int) -> TimeColumn {
    headings[column].names(.weeks) || options.weeks != nil ? weeks(in: column) : .numbers(column)
  }

  /// With the first column named `year` that makes sense of them.
  private func weeks(in column: Int) -> TimeColumn {
    let years = names.indices.filter { headings[$0].names(.years) }.prefix(Self.mostTried)
    return .weeks(column, year: years.first { hasTime(by: .weeks(column, year: $0)) })
  }

  /// Eight bare digits are a date only under a name that says so.
  private func dates(in column: Int, isNamedSo: Bool) -> TimeColumn? {
    let cells = sample(of: column)
    let dates = cells.count { (isNamedSo ? WrittenDate.read($0) : WrittenDate($0)) != nil }
    return dates > 0 && (isNamedSo || 2 * dates >= cells.count) ? .dates(column) : nil
  }

  private func hasTime(by clock: TimeColumn) -> Bool { rows.contains(where: clock.tellsTime) }

  private func column(naming unit: Heading.Words) -> Int? { headings.firstIndex { $0.names(unit) } }

  /// The first cells of a column that say something.
  private func sample(of column: Int) -> [String] {
    rows.lazy.filter { $0[column].saysSomething && $0.hasFigure }.prefix(100).map { $0[column] }
  }
}
