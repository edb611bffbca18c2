import Commands

/// Reads the numbers of some columns that share a decimal mark. Their own cells show it if they can,
/// since files mix the two marks from column to column.
struct NumberCells {
  /// What they are, which may leave only one reading of `1,234` or `1.234`.
  enum Meaning { case counts, contacts, smallNumbers }

  private let table: Table
  private let meaning: Meaning
  private let decimal: Numeral.Mark

  init(_ columns: [Int], of rows: [Record], in table: Table, meaning: Meaning = .counts)
    throws(Refusal)
  {
    self.table = table
    self.meaning = meaning
    let cells: [(row: Record, text: String, numeral: Numeral)] = rows.flatMap { row in
      columns.compactMap { column in
        Numeral(row[column].withoutPercentSign).flatMap {
          $0.hasMark ? (row, row[column], $0) : nil
        }
      }
    }
    let shown = Numeral.decimalMark(shownBy: cells.map(\.numeral))
    guard let (row, text, numeral) = cells.first(where: { $0.numeral.doubtfulMark != nil }),
      let mark = numeral.doubtfulMark
    else {
      decimal = shown ?? .point
      return
    }
    let other: Numeral.Mark = mark == .point ? .comma : .point
    let customary: Numeral.Mark = table.separator == UInt8(ascii: ";") ? .comma : .point
    if meaning == .smallNumbers {
      decimal = shown ?? mark
    } else if let known = table.options.decimal ?? shown {
      decimal = known
    } else if meaning == .contacts, mark == customary {
      decimal = mark
    } else if meaning == .counts, table.decimalMark == other {
      // Counts are mostly whole, but that is enough only if the other columns agree.
      decimal = other
    } else {
      let whole = Int(numeral.value(decimal: other) ?? 0)
      throw row.refusal(
        "\(text.quoted) reads two ways. Add \(table.options.spelling(.decimal, other.rawValue)) for \(whole), "
          + "or \(table.options.spelling(.decimal, mark.rawValue)) for \(whole.decimal(places: 3))."
      )
    }
  }

  /// `nil` for a cell that holds no number.
  func value(of text: String, in row: Record) throws(Refusal) -> Double? {
    guard let numeral = Numeral(text) else { return nil }
    guard let value = numeral.value(decimal: decimal) else {
      throw row.refusal(
        "\(text.quoted) is not a number where the decimal mark is a \(decimal.rawValue). "
          + "Write the whole column one way.")
    }
    return value
  }

  /// For a cell that must hold one, perhaps as a percentage.
  func value(in row: Record, column: Int) throws(Refusal) -> Double {
    let text = row[column]
    if let value = try value(of: text.withoutPercentSign, in: row) { return value }
    let cause = text.isEmpty ? "There is no number" : "\(text.quoted) is not a number"
    let advice = meaning == .smallNumbers ? "below 0 for south or west" : "0 for none"
    throw row.refusal("\(cause) under \(table.label(column).quoted). Give a plain one: \(advice).")
  }
}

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
