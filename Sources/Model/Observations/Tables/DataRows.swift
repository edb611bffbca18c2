import Commands

/// The rows of a table that are data, with the time of each and the column that holds the counts.
struct DataRows {
  static let noCounts: Refusal = Refusal(
    "It has no counts. Check that it is the right file, and the right column.")

  let column: Int
  private(set) var rows: [Record] = []
  /// One for each row, counted from the earliest.
  private(set) var steps: [Int] = []
  private(set) var timeline: Timeline? = nil
  private(set) var warnings: [String] = []
  private let table: Table

  private var options: DataOptions { table.options }
  private var holdsCounts: Bool { table.headings[column].namesCounts }

  init(_ table: Table) throws(Refusal) {
    self.table = table
    let clocks = try table.timeColumns()
    let timed = table.rows.filter { clocks.first?.tellsTime(of: $0) ?? $0.hasFigure }
    for row in timed where !clocks.isEmpty || row.cells.count(where: \.isFigure) > 1 {
      try table.checkWidth(of: row)
    }
    column = try Self.column(in: table, rows: timed, apartFrom: clocks)
    if let clock = clocks.first {
      rows = timed
      try checkOtherRows(against: clock)
      let timeline = try Timeline(of: rows, in: table, by: clocks)
      if let (row, earlier) = timeline.firstRepeat {
        throw doubled(rows[row], after: rows[earlier], clock: clock)
      }
      self.timeline = timeline
      steps = timeline.steps
      warnings = timeline.warnings
      try checkIsNoListOfCases()
    } else {
      try numberRows()
    }
    let used = Set(rows.map(\.line))
    let leftOut = (table.preamble + table.rows).filter {
      !used.contains($0.line) && $0[column].utf8.contains(where: \.isDigit) && $0.hasFigure
    }
    warnings += leftOut.leftOutRemarks
  }

  private static func column(
    in table: Table, rows: [Record], apartFrom clocks: [TimeColumn]
  ) throws(Refusal) -> Int {
    let options = table.options
    if let name = options.column {
      let column = try table.column(named: name)
      guard rows.contains(where: { Numeral($0[column]) != nil || $0[column].isGapMark }) else {
        throw Refusal("The column \(table.label(column).quoted) holds no counts. Choose another.")
      }
      return column
    }
    let taken =
      clocks.flatMap(\.columns) + options.filters.compactMap { try? table.column(named: $0.column) }
    var numeric = table.names.indices.filter { column in
      !taken.contains(column) && (clocks.isEmpty || !table.names[column].namesSteps)
        && rows.contains { Numeral($0[column]) != nil }
    }
    let numbering = numeric.filter {
      table.numbersRows($0) || [.weeks, .months, .years].contains(where: table.headings[$0].names)
    }
    if numbering.count < numeric.count || !clocks.isEmpty {
      numeric.removeAll(where: numbering.contains)
    }
    let offer = " " + CaseList.offer(options)
    guard let only = numeric.first else {
      throw clocks.isEmpty || rows.isEmpty ? Self.noCounts : Refusal("\(Self.noCounts)" + offer)
    }
    guard numeric.count == 1 else {
      throw Refusal(
        "Several columns hold numbers: \(table.list(numeric)). "
          + "Choose one with \(options.spelling(.column, "NAME"))."
          + (!clocks.isEmpty && table.describesPeople ? offer : ""))
    }
    return only
  }

  /// Where no two cases share a day, their ages would pass for counts.
  private func checkIsNoListOfCases() throws(Refusal) {
    let name = table.label(column)
    guard options.column == nil, table.describesPeople, !holdsCounts else { return }
    throw Refusal(
      "This looks like a list of cases. \(CaseList.offer(options)) If \(name.quoted) does hold "
        + "counts, add \(options.spelling(.column, quoting: name)).")
  }

  /// Totals and notes may lack a time. A count that has lost its own may not.
  private func checkOtherRows(against clock: TimeColumn) throws(Refusal) {
    if let row = table.preamble.first(where: {
      clock.tellsTime(of: $0) && Numeral($0[column]) != nil
    }) {
      throw row.refusal("This looks like data, but it is above the header. Keep one table a file.")
    }
    let span = (rows.first?.line ?? 0)...(rows.last?.line ?? 0)
    for row in table.rows where !row[column].isEmpty && !clock.tellsTime(of: row) {
      let time = row[clock.column]
      let isMistyped = Numeral(row[column]) != nil && time.utf8.first?.isDigit == true
      guard span.contains(row.line) || isMistyped, !row.cells.contains(where: \.namesATotal) else {
        continue
      }
      throw clock.refusal(of: row, in: table, otherwise: offerOfRows(insteadOf: clock))
    }
    guard !rows.isEmpty else { throw Self.noCounts }
  }

  private func doubled(_ row: Record, after earlier: Record, clock: TimeColumn) -> Refusal {
    let differing = table.names.indices.filter {
      $0 != column && !clock.columns.contains($0) && row[$0] != earlier[$0]
        && !table.numbersRows($0)
    }
    let example = (differing.first { !row[$0].isFigure } ?? differing.first).map {
      "\(table.label($0).prefix(40))=\(earlier[$0].prefix(40))"
    }
    let twice = "\(clock.quoted(row)) occurs twice: see line \(earlier.line)."
    let filter =
      "keep one series with \(options.spelling(.filter, quoting: example ?? "COLUMN=VALUE"))."
    if table.describesPeople, !holdsCounts {
      return row.refusal("\(twice) \(CaseList.offer(options)) Otherwise \(filter)")
    }
    let text = "\(twice) Delete one, or \(filter)" + offerOfRows(insteadOf: clock)
    return row.refusal(holdsCounts ? text : "\(text) \(CaseList.offer(options))")
  }

  /// A column named `week` or `month` may only label daily rows.
  private func offerOfRows(insteadOf clock: TimeColumn) -> String {
    guard clock.isCoarse, options.time == nil else { return "" }
    return " \(options.spelling(.time, "row")) takes each row as a step."
  }

  private mutating func numberRows() throws(Refusal) {
    let kept = table.rows.filter { !$0.cells.contains(where: \.namesATotal) }
    func isData(_ row: Record) -> Bool {
      Numeral(row[column]) != nil || row.cells.count > 1 && row.hasFigure
    }
    guard let first = kept.firstIndex(where: isData), let last = kept.lastIndex(where: isData)
    else { throw Self.noCounts }
    rows = Array(kept[first...last])
    for row in rows { try table.checkWidth(of: row) }
    // With one column, an empty row is an empty cell.
    let isSingle = table.names.count == 1
    steps = isSingle ? rows.map { $0.line - kept[first].line } : Array(rows.indices)
    if options.weeks == .iso || options.weeks == .cdc { steps = steps.map { 7 * $0 } }
    if !isSingle, options.time == nil, options.weeks == nil {
      try checkNoColumnLooksLikeTime()
      warnings.append(
        "No column holds dates or is named 'step', 'day', 'week' or 'month', so each row is a step. "
          + "\(options.spelling(.time, "NAME")) chooses one.")
    }
    if let line = table.emptyLines.first(where: (kept[first].line...kept[last].line).contains) {
      warnings.append("Line \(line) is empty, and is \(isSingle ? "a gap" : "not a step").")
    }
    let values = rows.compactMap { Int32($0[column]).map(Int.init) }
    if options.time == nil, values.count > 3, values.last != 0,
      values.last == values.dropLast().reduce(0, +)
    {
      throw kept[last].refusal(
        "This is the sum of the rows above it. Delete it if it is a total, or add "
          + "\(options.spelling(.time, "row")) to take every row as a step.")
    }
  }

  /// Rows may be uneven or newest first, which only such a column would show.
  private func checkNoColumnLooksLikeTime() throws(Refusal) {
    for other in table.names.indices where other != column && rows.count > 1 {
      let cells = rows.map { $0[other] }
      let numbers = cells.compactMap { Double($0) }
      let rises = Set(zip(numbers, numbers.dropFirst()).map { $1 - $0 })
      let isTime =
        numbers.count == cells.count
        ? rises != [1] && (rises.allSatisfy { $0 > 0 } || rises.allSatisfy { $0 < 0 })
        : Set(cells).count == cells.count && cells.allSatisfy { $0.contains(where: \.isNumber) }
      let heading = table.headings[other]
      let isNamedSo =
        [.weeks, .months, .otherPeriods].contains(where: heading.has) && Set(cells).count > 1
      guard isTime || isNamedSo, !heading.namesCounts else { continue }
      let choice =
        numbers.isEmpty
        ? "Write dates as 2020-03-31"
        : "Add \(options.spelling(.time, quoting: table.label(other))) if it counts steps"
      throw Refusal(
        "\(table.label(other).quoted) may be the time, as in \(cells[0].quoted). \(choice), "
          + "or add \(options.spelling(.time, "row")) to take each row as a step.")
    }
  }
}
