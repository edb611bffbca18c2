import Commands

/// The numbers in one column. Its own cells show which mark is the decimal one: files mix the two
/// from column to column.
struct CountColumn {
  static let highest: Double = 1e13

  /// One for each row, and `nil` for a gap.
  let values: [Double?]
  private(set) var warnings: [String] = []

  init(in column: Int, of rows: [Record], separator: UInt8, options: DataOptions) throws(Refusal) {
    var cells: [(row: Record, numeral: Numeral)] = []
    for row in rows where !row[column].isEmpty && !row[column].isGapMark {
      guard let numeral: Numeral = Numeral(row[column]) else {
        throw row.refusal("\(row[column].quoted) is not a number. Correct it, or empty the cell.")
      }
      cells.append((row, numeral))
    }
    let marked: [Record] = rows.filter { $0[column].isGapMark }
    if let row: Record = marked.first {
      warnings.append(
        "Line \(row.line): \(row[column].quoted) is taken as a gap, not as 0"
          + (marked.count > 1 ? ", and so on \((marked.count - 1).counting("more line"))." : "."))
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

    var found: [Int: Double] = [:]
    for (row, numeral) in cells {
      guard let value: Double = numeral.value(decimal: decimal ?? Numeral.point) else {
        let mark: String = decimal == Numeral.comma ? "comma" : "point"
        throw row.refusal(
          "\(row[column].quoted) is not a number where the decimal mark is a \(mark). "
            + "Write the whole column one way.")
      }
      guard (0...Self.highest).contains(value) else {
        throw row.refusal(
          "\(row[column].quoted) is too \(value < 0 ? "low" : "high") for a count of people. "
            + "Correct it, or empty the cell.")
      }
      found[row.line] = value
    }
    values = rows.map { found[$0.line] }
  }

}
