import Commands

/// The counts of a table and the step of each, whichever way it is laid out.
struct Series {
  /// The user's own text.
  let name: String
  /// Counted from the earliest, in any order.
  let steps: [Int]
  /// `nil` for a gap. A few may be negative.
  let values: [Double?]
  let warnings: [String]
  /// What the layout shows that they count.
  var count: Curve? = nil

  static func read(from table: Table, options: DataOptions) throws(Refusal) -> Series {
    if let wide: WideTable = WideTable(table) { return try wide.series(options: options) }
    if CaseList.isAsked(by: options), !table.names.contains(where: { $0.key == CaseList.word }) {
      return try CaseList.series(of: table, options: options)
    }
    let data: DataRows = try DataRows(table, options: options)
    let counts: CountColumn = try CountColumn(
      in: data.column, of: data.rows, separator: table.separator, options: options)
    return Series(
      name: table.label(data.column), steps: data.steps, values: counts.values,
      warnings: data.warnings + counts.warnings)
  }
}
