import Commands

/// Reads some columns of numbers that share one decimal mark, and in which no cell may be empty.
struct DecimalCells {
  private(set) var warnings: [String] = []
  private let decimal: UInt8

  /// Where no cell shows the mark, `1,234` is taken for a whole number if they `areWhole`, and else for a decimal.
  init(of rows: [Record], in columns: [Int], areWhole: Bool) {
    let cells: [(row: Record, text: String, numeral: Numeral)] = rows.flatMap { row in
      columns.compactMap { column in
        Numeral(row[column]).flatMap { $0.hasMark ? (row, row[column], $0) : nil }
      }
    }
    if let shown: UInt8 = Numeral.decimalMark(shownBy: cells.map(\.numeral)) {
      decimal = shown
    } else if let (row, text, numeral) = cells.first(where: { $0.numeral.doubtfulMark != nil }) {
      decimal = (numeral.doubtfulMark == Numeral.point) == areWhole ? Numeral.comma : Numeral.point
      if areWhole, numeral.doubtfulMark == Numeral.point {
        warnings = [
          "Line \(row.line): \(text.quoted) is read as \(Int(numeral.value(decimal: decimal) ?? 0)). Write it without the dot to be sure."
        ]
      }
    } else {
      decimal = Numeral.point
    }
  }

  func value(in row: Record, column: Int, of table: Table) throws(Refusal) -> Double {
    let text: String = row[column]
    if let value: Double = Numeral(text.hasSuffix("%") ? text.dropLast().cleaned : text)?.value(
      decimal: decimal)
    {
      return value
    }
    let cause: String =
      text.isEmpty || text.isGapMark
      ? "There is no number" : "\(text.quoted) is not a number like the others"
    throw row.refusal(
      "\(cause) under \(table.label(column).quoted). Give a plain number: 0 for none, and below 0 for south or west."
    )
  }
}
