import Commands

/// The counts in one column.
struct CountColumn {
  static let highest: Double = 1e13

  /// One for each row, and `nil` for a gap. A few may be negative, as corrections.
  private(set) var values: [Double?] = []
  private(set) var warnings: [String] = []

  init(_ column: Int, of rows: [Record], in table: Table) throws(Refusal) {
    let numbers = try NumberCells([column], of: rows, in: table)
    var marked: [Record] = []
    for row in rows {
      let text = row[column]
      let value = try numbers.value(of: text, in: row)
      // The CDC writes X. Elsewhere in a table that may be a name.
      if text.isGapMark || text == "X" {
        marked.append(row)
      } else if value == nil, !text.isEmpty {
        throw row.refusal("\(text.quoted) is not a number. Correct it, or empty the cell.")
      } else if let value, abs(value) > Self.highest {
        throw row.refusal(
          "\(text.quoted) is too \(value < 0 ? "low" : "high") for a count of people. "
            + "Correct it, or empty the cell.")
      }
      values.append(value)
    }
    if let row = marked.first {
      let unit = rows.count > 1 && rows[0].line == rows[1].line ? "more date" : "more line"
      warnings.append(
        "Line \(row.line): \(row[column].quoted) is taken as a gap, not as 0"
          + (marked.count > 1 ? ", and so on \((marked.count - 1).counting(unit))." : "."))
    }
    let negative = rows.indices.filter { values[$0] ?? 0 < 0 }
    guard let row = negative.first.map({ rows[$0] }) else { return }
    guard 2 * negative.count <= values.count(where: { $0 != nil }) else {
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
