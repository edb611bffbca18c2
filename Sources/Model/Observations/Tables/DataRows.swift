import Commands

/// The rows of a table that are data, with the time of each and the column that holds the counts.
struct DataRows {
  let column: Int
  private(set) var rows: [Record] = []
  /// One for each row, counted from the earliest.
  private(set) var steps: [Int] = []
  private(set) var warnings: [String] = []
  private let table: Table
  private let options: DataOptions

  init(_ table: Table, options: DataOptions) throws(Refusal) {
    (self.table, self.options) = (table, options)
    let clocks: [TimeColumn] = try TimeColumn.candidates(in: table, options: options)
    let timed: [Record] = table.rows.filter { clocks.first?.tellsTime(of: $0) ?? $0.hasFigure }
    for row in timed where !clocks.isEmpty || row.cells.count(where: \.isFigure) > 1 {
      try table.checkWidth(of: row)
    }
    column = try Self.column(in: table, rows: timed, apartFrom: clocks, options: options)
    if let clock: TimeColumn = clocks.first {
      rows = timed
      try checkOtherRows(against: clock)
      steps = try readSteps(by: clocks)
    } else {
      try numberRows()
    }
    noteOddRows()
  }

  private static func column(
    in table: Table, rows: [Record], apartFrom clocks: [TimeColumn], options: DataOptions
  ) throws(Refusal) -> Int {
    if let name: String = options.column {
      let column: Int = try table.column(named: name)
      guard rows.contains(where: { Numeral($0[column]) != nil || $0[column].isGapMark }) else {
        throw Refusal("The column \(table.label(column).quoted) holds no counts. Choose another.")
      }
      return column
    }
    let taken: [Int] =
      clocks.map(\.column) + options.filters.compactMap { try? table.column(named: $0.column) }
    let numeric: [Int] = table.names.indices.filter { column in
      !taken.contains(column) && (clocks.isEmpty || !table.names[column].namesSteps)
        && rows.contains { Numeral($0[column]) != nil }
    }
    guard let only: Int = numeric.first else { throw Self.noCounts }
    guard numeric.count == 1 else {
      throw Refusal(
        "Several columns hold numbers: \(table.list(numeric)). "
          + "Choose one with \(options.spelling(.column, "NAME")).")
    }
    return only
  }

  static var noCounts: Refusal {
    Refusal("It has no counts. Check that it is the right file, and the right column.")
  }

  /// Totals and notes may lack a time. A count that has lost its own may not.
  private func checkOtherRows(against clock: TimeColumn) throws(Refusal) {
    if let row: Record = table.preamble.first(where: {
      clock.tellsTime(of: $0) && Numeral($0[column]) != nil
    }) {
      throw row.refusal("This looks like data, but it is above the header. Keep one table a file.")
    }
    let span: ClosedRange<Int> = (rows.first?.line ?? 0)...(rows.last?.line ?? 0)
    for row in table.rows where !row[column].isEmpty && !clock.tellsTime(of: row) {
      let time: String = row[clock.column]
      let isMistyped: Bool = Numeral(row[column]) != nil && time.utf8.first?.isDigit == true
      guard span.contains(row.line) || isMistyped, !row.cells.contains(where: \.namesATotal) else {
        continue
      }
      let kind: String = clock.kind == .dates ? "a date, such as 2020-03-31" : "a whole number"
      throw row.refusal(
        "\(time.quoted) under \(table.label(clock.column).quoted) is not \(kind). "
          + "Correct it, or delete the row.")
    }
    guard !rows.isEmpty else { throw Self.noCounts }
  }

  private mutating func readSteps(by clocks: [TimeColumn]) throws(Refusal) -> [Int] {
    func fromEarliest(_ times: [Int]) -> [Int] {
      let earliest: Int = times.min() ?? 0
      return times.map { $0 - earliest }
    }
    let clock: TimeColumn = clocks[0]
    let times: [Int] = try clock.times(of: rows, options: options)
    let steps: [Int] = fromEarliest(times)
    for other in clocks.dropFirst() {
      guard
        !rows.allSatisfy(other.tellsTime)
          || (try? other.times(of: rows, options: options)).map(fromEarliest) != steps
      else { continue }
      throw Refusal(
        "Several columns could be the time: \(table.list(clocks.map(\.column))). "
          + "Choose one with \(options.spelling(.time, "NAME")).")
    }
    var seen: [Int: Record] = [:]
    for (row, step) in zip(rows, steps) {
      guard step <= DataOptions.mostSteps else {
        throw row.refusal(
          "\(row[clock.column].quoted) is over \(DataOptions.mostSteps.grouped) steps after the "
            + "earliest row. Correct one of them.")
      }
      guard let earlier: Record = seen.updateValue(row, forKey: step) else { continue }
      throw doubled(row, after: earlier, clock: clock)
    }
    noteJumps(in: steps, clock: clock)
    if table.names[clock.column].key == "step", options.from == nil, let first: Int = times.min(),
      first != 0
    {
      warnings.append(
        "Its first step, \(first), is moved to step 0. "
          + "Add \(options.spelling(.from, String(first))) to leave it.")
    }
    return steps
  }

  private func doubled(_ row: Record, after earlier: Record, clock: TimeColumn) -> Refusal {
    let differing: [Int] = table.names.indices.filter {
      $0 != column && $0 != clock.column && row[$0] != earlier[$0]
    }
    let example: String? = (differing.first { !row[$0].isFigure } ?? differing.first).map {
      "\(table.label($0).prefix(40))=\(earlier[$0].prefix(40))"
    }
    return row.refusal(
      "\(row[clock.column].quoted) occurs twice: see line \(earlier.line). Delete one, or keep "
        + "one series with \(options.spelling(.filter, example ?? "COLUMN=VALUE")).")
  }

  /// A mistyped year, or a spreadsheet that swapped some days and months, leaves a long jump.
  private mutating func noteJumps(in steps: [Int], clock: TimeColumn) {
    let order: [Int] = steps.indices.sorted { steps[$0] < steps[$1] }
    let jumps: [(size: Int, row: Int)] = zip(order, order.dropFirst())
      .map { (steps[$1] - steps[$0], $1) }.sorted { $0 < $1 }
    guard let longest = jumps.last, longest.size > 20 * jumps[(jumps.count - 1) / 2].size else {
      return
    }
    let row: Record = rows[longest.row]
    warnings.append(
      "Line \(row.line): \(row[clock.column].quoted) follows \(longest.size.counting("step")) "
        + "with no row. Check that it is right.")
  }

  private mutating func numberRows() throws(Refusal) {
    let kept: [Record] = table.rows.filter { !$0.cells.contains(where: \.namesATotal) }
    func isData(_ row: Record) -> Bool {
      Numeral(row[column]) != nil || row.cells.count > 1 && row.hasFigure
    }
    guard let first: Int = kept.firstIndex(where: isData),
      let last: Int = kept.lastIndex(where: isData)
    else { throw Self.noCounts }
    rows = Array(kept[first...last])
    for row in rows { try table.checkWidth(of: row) }
    // With one column, an empty row is an empty cell.
    let isSingle: Bool = table.names.count == 1
    steps = isSingle ? rows.map { $0.line - kept[first].line } : Array(rows.indices)
    if !isSingle, options.time == nil {
      warnings.append(
        "No column holds dates or is named 'step' or 'day', so each row is a step. "
          + "\(options.spelling(.time, "NAME")) chooses one.")
    }
    if let line: Int = table.emptyLines.first(where: (kept[first].line...kept[last].line).contains)
    {
      warnings.append("Line \(line) is empty, and is \(isSingle ? "a gap" : "not a step").")
    }
    let values: [Int] = rows.compactMap { Int32($0[column]).map(Int.init) }
    if values.count > 3, values.last != 0, values.last == values.dropLast().reduce(0, +) {
      warnings.append(
        "Line \(kept[last].line) is the sum of those above it. If it is a total, delete it.")
    }
  }

  private mutating func noteOddRows() {
    let used: Set<Int> = Set(rows.map(\.line))
    let left: [Record] = (table.preamble + table.rows).filter {
      !used.contains($0.line) && $0[column].utf8.contains(where: \.isDigit) && $0.hasFigure
    }
    if let row: Record = left.first {
      warnings.append(
        "Line \(row.line), \(row.cells.joined(separator: " ").quoted), is left out as a total or a "
          + "note" + (left.count > 1 ? ", with \((left.count - 1).counting("more line"))." : "."))
    }
    if let row: Record = rows.first(where: { $0.lines.count > 1 }) {
      warnings.append(
        "Lines \(row.line) to \(row.lines.upperBound) are one row, since a quote spans them.")
    }
    if let row: Record = rows.first(where: { $0.width < table.names.count(where: { !$0.isEmpty }) })
    {
      warnings.append(
        "Line \(row.line) is short of cells. The last are taken to be the empty ones.")
    }
  }
}
