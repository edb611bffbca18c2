import Commands

/// A table with dates across its header, and a series in each row.
struct WideTable {
  private let table: Table
  private let header: Record
  private let dates: [Int]
  /// The other columns, which tell the rows apart.
  private let labels: [Int]

  init?(_ table: Table) {
    guard let header: Record = table.header, case let dates:[Int] = header.dateColumns,
      dates.count > 1
    else { return nil }
    (self.table, self.header, self.dates) = (table, header, dates)
    labels = Set(table.names.indices).subtracting(dates).sorted()
  }

  func series(options: DataOptions) throws(Refusal) -> Series {
    // A date with a slip in it would take its count away unseen.
    if let odd: Int = labels.first(where: { $0 > dates[0] && $0 < dates[dates.count - 1] }) {
      throw header.refusal(
        "\(header[odd].quoted) stands among the dates, and is not one. Correct it, or delete its column."
      )
    }
    let row: Record = try onlyRow(options: options)
    try table.checkWidth(of: row)
    let headings: [Record] = dates.map { header.holding([header.date(at: $0)]) }
    let areDays = WrittenDate(headings[0][0]) != nil
    let clock =
      areDays ? TimeColumn(column: 0, kind: .dates) : TimeColumn(CalendarColumns(month: 0))
    if let odd = headings.first(where: { !clock.tellsTime(of: $0) }) {
      throw header.refusal("\(odd[0].quoted) is not \(clock.expectation). Write them all one way.")
    }
    let timeline = try Timeline(of: headings, in: table, by: [clock], options: options)
    if let (again, _) = timeline.firstRepeat {
      throw header.refusal("\(headings[again][0].quoted) occurs twice. Delete one of its columns.")
    }
    let counts = try CountColumn(0, of: dates.map { row.holding([row[$0]]) }, in: table)
    let words: [String] = labels.map { row[$0] }.filter {
      !$0.isEmpty && !$0.isFigure && !$0.isGapMark
    }
    let unused: [String] = [(DataOptions.Name.column, options.column), (.time, options.time)]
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

  private func onlyRow(options: DataOptions) throws(Refusal) -> Record {
    let rows: [Record] = table.rows.filter { row in dates.contains { Numeral(row[$0]) != nil } }
    guard let first: Record = rows.first else { throw DataRows.noCounts }
    guard rows.count > 1 else { return first }
    // Names serve better than coordinates, and a column with more of them narrows the choice further.
    let choices: [(hasWords: Int, variety: Int, column: Int)] = labels.map { column in
      let cells: Set<String> = Set(rows.map { $0[column] })
      return (cells.contains { !$0.isEmpty && !$0.isFigure } ? 1 : 0, cells.count, column)
    }
    let start: String = "Its dates run across the page, and \(rows.count.grouped) rows hold counts."
    guard let column: Int = choices.filter({ $0.variety > 1 }).max(by: <)?.column else {
      throw Refusal("\(start) Nothing tells them apart: keep only one.")
    }
    let values: [String] = Set(rows.map { $0[column] }).sorted()
    let example: String = "\(table.label(column).prefix(40))=\(values[0].prefix(40))"
    throw Refusal(
      "\(start) Choose one, as with \(options.spelling(.filter, quoting: example)). "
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
