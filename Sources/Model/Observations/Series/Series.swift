import Commands
import Epidemic

/// The counts of a table and the step of each, whichever way it is laid out.
struct Series {
  /// The user's own text.
  let name: String
  /// Counted from the earliest, in any order.
  let steps: [Int]
  /// `nil` for a gap. A few may be negative.
  let values: [Double?]
  let warnings: [String]
  /// What the layout or the heading shows that they count.
  var count: Metric? = nil
  var period: RowPeriod? = nil
  /// The step of the earliest row, if the file gives it.
  var firstStep: Int? = nil

  static func read(from table: Table) throws(Refusal) -> Series {
    if let header = table.header, case let dates = header.dateColumns, dates.count > 1 {
      return try WideTable(table: table, header: header, dates: dates).series()
    }
    if CaseList.isAsked(by: table.options), table.column(keyed: CaseList.word) == nil {
      return try CaseList.series(of: table)
    }
    let data = try DataRows(table)
    let counts = try CountColumn(data.column, of: data.rows, in: table)
    var count = table.headings[data.column].count
    // A column of totals may be those of each day's ages or regions.
    let inOrder = zip(data.steps, counts.values).sorted { $0.0 < $1.0 }.compactMap(\.1)
    if count?.kind == .total, !CountDoubts.couldBeATotal(inOrder) { count = nil }
    return Series(
      name: table.label(data.column), steps: data.steps, values: counts.values,
      warnings: data.warnings + counts.warnings, count: count, period: data.timeline?.period,
      firstStep: data.timeline?.firstStep)
  }
}

/// A table with a row for each case, whose counts are the rows of each day or week.
enum CaseList {
  /// What `column` is given to ask for it.
  static let word: String = "rows"

  static func isAsked(by options: DataOptions) -> Bool { options.column?.key == word }

  static func offer(_ options: DataOptions) -> String {
    "If each row is a case, add \(options.spelling(.column, word)) to count them."
  }

  static func series(of table: Table) throws(Refusal) -> Series {
    let clocks = try table.timeColumns()
    let rows = table.rows.filter { clocks.first?.tellsTime(of: $0) == true }
    guard let first = rows.first, let last = rows.last else {
      throw Refusal(
        "No column gives the time of each case. Choose one with \(table.options.spelling(.time, "NAME"))."
      )
    }
    for row in rows { try table.checkWidth(of: row) }
    let timeline = try Timeline(of: rows, in: table, by: clocks)
    let clock = timeline.clock
    var warnings = timeline.warnings

    let untimed = table.rows.filter { !clock.tellsTime(of: $0) }
    if let slip = untimed.first(where: {
      $0[clock.column].utf8.first?.isDigit == true && (first.line...last.line).contains($0.line)
    }) {
      throw clock.refusal(of: slip, in: table)
    }
    let left = table.preamble.filter(clock.tellsTime) + untimed
    if let row = left.first {
      warnings.append(
        "Left out \(left.count.counting("row")) with no time under \(table.list(clock.columns)), from line \(row.line) on."
      )
    }

    let spacing = table.options.weeks != .steps && rows.allSatisfy(clock.tellsWeek) ? 7 : 1
    let counts = Dictionary(timeline.steps.map { ($0, 1.0) }, uniquingKeysWith: +)
    let end = timeline.steps.max() ?? 0
    func steps(of period: RowPeriod?) -> [Int] {
      Array(sequence(first: 0) { $0 + (period?.length($0) ?? spacing) }.prefix { $0 <= end })
    }
    // The day on which a case's symptoms start begins no period.
    var period = timeline.period
    if !clock.isCoarse,
      !table.headings[clock.column].has(.weeks)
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

/// A table with dates across its header, and a series in each row.
struct WideTable {
  let table: Table
  let header: Record
  let dates: [Int]

  /// The other columns, which tell the rows apart.
  private var labels: [Int] { Set(table.names.indices).subtracting(dates).sorted() }

  func series() throws(Refusal) -> Series {
    let options = table.options
    // A date with a slip in it would take its count away unseen.
    if let odd = labels.first(where: { $0 > dates[0] && $0 < dates[dates.count - 1] }) {
      throw header.refusal(
        "\(header[odd].quoted) stands among the dates, and is not one. Correct it, or delete its column."
      )
    }
    let row = try onlyRow()
    try table.checkWidth(of: row)
    let headings = dates.map { header.holding([header.date(at: $0)]) }
    let areDays = WrittenDate(headings[0][0]) != nil
    let clock: TimeColumn = areDays ? .dates(0) : .calendar(CalendarColumns(month: 0))
    if let odd = headings.first(where: { !clock.tellsTime(of: $0) }) {
      throw header.refusal("\(odd[0].quoted) is not \(clock.expectation). Write them all one way.")
    }
    let timeline = try Timeline(of: headings, in: table, by: [clock])
    if let (again, _) = timeline.firstRepeat {
      throw header.refusal("\(headings[again][0].quoted) occurs twice. Delete one of its columns.")
    }
    let counts = try CountColumn(0, of: dates.map { row.holding([row[$0]]) }, in: table)
    let words = labels.map { row[$0] }.filter { $0.saysSomething && !$0.isFigure }
    let unused = [(DataOptions.Name.column, options.column), (.time, options.time)]
      .compactMap { name, value in
        value.map {
          "Its dates run across the page, so \(options.spelling(name, $0)) changes nothing."
        }
      }
    return Series(
      name: words.isEmpty ? "line \(row.line)" : words.prefix(2).joined(separator: ", "),
      steps: timeline.steps, values: counts.values,
      warnings: unused + timeline.warnings + counts.warnings, period: timeline.period)
  }

  private func onlyRow() throws(Refusal) -> Record {
    let rows = table.rows.filter { row in dates.contains { Numeral(row[$0]) != nil } }
    guard let first = rows.first else { throw DataRows.noCounts }
    guard rows.count > 1 else { return first }
    // Names serve better than coordinates, and a column with more of them narrows the choice further.
    let choices: [(hasWords: Int, variety: Int, column: Int)] = labels.map { column in
      let cells = Set(rows.map { $0[column] })
      return (cells.contains { !$0.isEmpty && !$0.isFigure } ? 1 : 0, cells.count, column)
    }
    let start = "Its dates run across the page, and \(rows.count.grouped) rows hold counts."
    guard let column = choices.filter({ $0.variety > 1 }).max(by: <)?.column else {
      throw Refusal("\(start) Nothing tells them apart: keep only one.")
    }
    let values = Set(rows.map { $0[column] }).sorted()
    let example = "\(table.label(column).prefix(40))=\(values[0].prefix(40))"
    throw Refusal(
      "\(start) Choose one, as with \(table.options.spelling(.filter, quoting: example)). "
        + "That column has \(values.sampled).")
  }
}

extension Record {
  var dateColumns: [Int] {
    cells.indices.filter { WrittenDate(date(at: $0)) != nil || WrittenMonth(self[$0])?.year != nil }
  }

  /// R puts an X before a name that begins with a digit.
  fileprivate func date(at column: Int) -> String { String(self[column].trimmingPrefix("X")) }
}
