import Commands

/// The numbers in one column. Its own cells show which mark is the decimal one: files mix the two
/// from column to column.
struct CountColumn {
  static let highest: Double = 1e13

  /// One for each row, and `nil` for a gap. A few may be negative, as corrections.
  let values: [Double?]
  private(set) var warnings: [String] = []

  init(in column: Int, of rows: [Record], separator: UInt8, options: DataOptions) throws(Refusal) {
    var cells: [(row: Record, numeral: Numeral)] = []
    // The CDC writes X. Elsewhere in a table that may be a name.
    func isMarked(_ row: Record) -> Bool { row[column].isGapMark || row[column] == "X" }
    let filled: [Int] = rows.indices.filter { !rows[$0][column].isEmpty && !isMarked(rows[$0]) }
    for row in filled.map({ rows[$0] }) {
      guard let numeral: Numeral = Numeral(row[column]) else {
        throw row.refusal("\(row[column].quoted) is not a number. Correct it, or empty the cell.")
      }
      cells.append((row, numeral))
    }
    let marked: [Record] = rows.filter(isMarked)
    if let row: Record = marked.first {
      warnings.append(
        "Line \(row.line): \(row[column].quoted) is taken as a gap, not as 0"
          + (marked.count > 1
            ? ", and so on \((marked.count - 1).counting(rows.count > 1 && rows[0].line == rows[1].line ? "more date" : "more line"))."
            : "."))
    }

    var decimal: UInt8? =
      options.decimal.map { $0 == .point ? Numeral.point : Numeral.comma }
      ?? Numeral.decimalMark(shownBy: cells.map(\.numeral))
    if decimal == nil, let (row, numeral) = cells.first(where: { $1.doubtfulMark != nil }) {
      decimal = numeral.doubtfulMark == Numeral.point ? Numeral.comma : Numeral.point
      let whole: Int = Int(decimal.flatMap(numeral.value) ?? 0)
      let (grouped, fractional): (String, String) =
        decimal == Numeral.point ? ("point", "comma") : ("comma", "point")
      let other: String =
        "\(options.spelling(.decimal, fractional)) for \(whole.decimal(places: 3))"
      // Counts are mostly whole, but that is enough only if the separator's custom agrees.
      guard separator == UInt8(ascii: decimal == Numeral.point ? "," : ";") else {
        throw row.refusal(
          "\(row[column].quoted) reads two ways. "
            + "Add \(options.spelling(.decimal, grouped)) for \(whole), or \(other).")
      }
      warnings.append("Line \(row.line): \(row[column].quoted) is read as \(whole). Add \(other).")
    }

    var found: [Double?] = Array(repeating: nil, count: rows.count)
    for (index, (row, numeral)) in zip(filled, cells) {
      guard let value: Double = numeral.value(decimal: decimal ?? Numeral.point) else {
        let mark: String = decimal == Numeral.comma ? "comma" : "point"
        throw row.refusal(
          "\(row[column].quoted) is not a number where the decimal mark is a \(mark). "
            + "Write the whole column one way.")
      }
      guard abs(value) <= Self.highest else {
        throw row.refusal(
          "\(row[column].quoted) is too \(value < 0 ? "low" : "high") for a count of people. "
            + "Correct it, or empty the cell.")
      }
      found[index] = value
    }
    values = found
    let negative: [Int] = filled.filter { found[$0] ?? 0 < 0 }
    guard let row: Record = negative.first.map({ rows[$0] }) else { return }
    guard 2 * negative.count <= filled.count else {
      throw row.refusal(
        "\(row[column].quoted) is too low for a count of people, as most of the column is. "
          + "Check that it is the right one.")
    }
    warnings.append(
      "\(negative.count.counting("negative count is", "negative counts are")) taken as "
        + "\(negative.count == 1 ? "a gap:" : "gaps. The first is") \(row[column].quoted), on line \(row.line)."
    )
  }

}
