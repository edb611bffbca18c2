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
  /// What the layout or the heading shows that they count.
  var count: Curve? = nil
  var period: RowPeriod? = nil
  /// The step of the earliest row, if the file gives it.
  var firstStep: Int? = nil

  static func read(from table: Table, options: DataOptions) throws(Refusal) -> Series {
    if let wide: WideTable = WideTable(table) { return try wide.series(options: options) }
    if CaseList.isAsked(by: options), !table.names.contains(where: { $0.key == CaseList.word }) {
      return try CaseList.series(of: table, options: options)
    }
    let data: DataRows = try DataRows(table, options: options)
    let counts = try CountColumn(data.column, of: data.rows, in: table)
    var count = Heading(table.names[data.column]).count
    // A column of totals may be those of each day's ages or regions.
    let inOrder = zip(data.steps, counts.values).sorted { $0.0 < $1.0 }.compactMap(\.1)
    if count.map(CountKind.init) == .total, !CountDoubts.couldBeATotal(inOrder) { count = nil }
    return Series(
      name: table.label(data.column), steps: data.steps, values: counts.values,
      warnings: data.warnings + counts.warnings, count: count, period: data.timeline?.period,
      firstStep: data.timeline?.firstStep)
  }
}
