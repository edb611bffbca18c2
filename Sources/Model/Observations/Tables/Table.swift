import Commands

/// The names of a file's columns and the rows under them, found among its titles and notes.
struct Table {
  static let mostLines: Int = 200_000

  /// Empty for a column that has none.
  let names: [String]
  /// All that is above the header, and all that is below it but for empty rows.
  let preamble: [Record]
  private(set) var rows: [Record]
  let emptyLines: [Int]
  let separator: UInt8
  let header: Record?
  private let usualWidth: Int

  init(_ bytes: [UInt8], options: DataOptions) throws(Refusal) {
    var records: Records = try Records(bytes)
    var (filled, empty): ([Record], [Int]) = ([], [])
    while let record: Record = try records.next() {
      guard record.line <= Self.mostLines else {
        throw Refusal("It has over \(Self.mostLines.grouped) lines. Keep the rows that you need.")
      }
      if record.cells.isEmpty { empty.append(record.line) } else { filled.append(record) }
    }
    guard !filled.isEmpty else { throw Refusal("It is empty. Check that it is the right file.") }
    let hasFigure: [Bool] = filled.map(\.hasFigure)
    let blocks: [ArraySlice<Bool>] = hasFigure.split(separator: false)
    guard let body: Range<Int> = blocks.max(by: { $0.count < $1.count })?.indices else {
      throw Refusal(
        "No cell holds a number. It needs rows of counts, with commas, semicolons or tabs between columns."
      )
    }
    var header: Record? = Self.header(of: filled, above: body, options: options)
    // R's `write.table` gives its row numbers no cell in the header. With commas it is a slip.
    if let short: Record = header, records.separator != UInt8(ascii: ","),
      filled[body].enumerated().allSatisfy({ $1.width == short.width + 1 && Int($1[0]) == $0 + 1 })
    {
      header = short.holding([""] + short.cells)
    }
    let headerLine: Int = header?.line ?? 0
    let width: Int = header.map { min($0.width, Records.mostColumns) } ?? filled[body].widest
    names = (0..<width).map { header?[$0] ?? "" }
    preamble = filled.filter { $0.line < headerLine }
    rows = filled.filter { $0.line > headerLine && $0.cells != header?.cells }
    usualWidth = filled[body.lowerBound + body.count / 2].width
    (self.header, emptyLines, separator) = (header, empty, records.separator)
    for filter in options.filters { try keepRows(passing: filter) }
  }

  /// A column's name, or its number if it has none.
  func label(_ column: Int) -> String { names[column].isEmpty ? String(column + 1) : names[column] }

  /// Whether its first column has no name and only counts the rows, as pandas and R write by default.
  var hasRowNumbers: Bool {
    let numbers: [Int] = rows.compactMap { Int($0[0]) }
    return names.count > 2 && ["", "unnamed:-0", "...1"].contains(names[0].key)
      && 10 * numbers.count > 9 * rows.count
      && zip(numbers, numbers.dropFirst()).allSatisfy(<)
  }

  /// Whether a column holds only such numbers, in any order. Each saving adds another.
  func numbersRows(_ column: Int) -> Bool {
    let name: String = names[column].key
    let isUnnamed: Bool =
      name.isEmpty && column == 0 || name.hasPrefix("unnamed:-0") || name == "...1"
      || names[column] == "X" && column == 1 && names.count > 2 && names[0].isEmpty
    return isUnnamed && header != nil
      && rows.allSatisfy { Int($0[column]) != nil || $0[column].isEmpty || !$0[column].isFigure }
  }

  var describesPeople: Bool { names.contains { Heading($0).describesAPerson } }

  func list(_ columns: some Collection<Int>) -> String { columns.map(label).sampled }

  /// By its name, or else by its number.
  func column(named name: String) throws(Refusal) -> Int {
    let exact: [Int] = names.indices.filter { names[$0] == name }
    let key: String = name.key
    let found: [Int] = exact.isEmpty ? names.indices.filter { names[$0].key == key } : exact
    guard found.count < 2 else {
      throw Refusal(
        "Columns \(found[0] + 1) and \(found[1] + 1) are both named \(name.quoted). "
          + "Give the number of the one that you mean.")
    }
    if let column: Int = found.first { return column }
    if let number: Int = Int(name), number > 0, number <= names.count { return number - 1 }
    throw Refusal("It has no column \(name.quoted). It has \(list(names.indices)).")
  }

  /// An unquoted `1,234` makes an extra cell, and would shift every later one.
  func checkWidth(of row: Record) throws(Refusal) {
    guard row.cells.count > names.count || row.width > max(header?.width ?? 0, usualWidth) else {
      return
    }
    throw row.refusal(
      "There are \(row.width.counting("cell")) under \(names.count.counting("column")). Name every "
        + "column, and put quotes round a cell that holds the separator, such as \"1,234\".")
  }

  private mutating func keepRows(passing filter: DataOptions.Filter) throws(Refusal) {
    let column: Int = try column(named: filter.column)
    let wanted: String = filter.value.plain
    let kept: [Record] = rows.filter { $0[column].plain == wanted }
    guard !kept.isEmpty else {
      let values: [String] = Set(rows.map { $0[column] }).sorted()
      let near: [String] = values.filter { !wanted.isEmpty && $0.plain.contains(wanted) }
      throw Refusal(
        "No row has \(filter.value.quoted) under \(label(column).quoted). It has \((near.isEmpty ? values : near).sampled)."
      )
    }
    rows = kept
  }

  /// The row that best names the columns of the longest stretch of figures.
  private static func header(of rows: [Record], above body: Range<Int>, options: DataOptions)
    -> Record?
  {
    let width: Int = rows[body].widest
    let wanted: String? = options.column?.key
    func merit(_ row: Record) -> (Int, Int, Int, Int, Int) {
      let words: Set<String> = Set(row.cells.filter { !$0.isEmpty && !$0.isFigure })
      let fits: Bool = row.width >= width
      return (
        fits ? 1 : 0, words.contains { $0.key == wanted } ? 1 : 0,
        words.contains { $0.namesSteps || $0.key == "date" } ? 1 : 0, min(words.count, width),
        row.line
      )
    }
    // Dates across the page, even with a row of units between them and the figures.
    if rows[body.upperBound - 1].dateColumns.isEmpty,
      let dated: Record = rows[..<body.lowerBound].last(where: {
        $0.dateColumns.count > max(2, width / 2)
      })
    {
      return dated
    }
    // Names may be figures, as in `week,2019,2020`, if a word stands where the figures have one.
    var candidates: [Record] = rows[...body.lowerBound].filter { row in
      guard row.hasFigure else { return !row.cells.allSatisfy { $0.isEmpty || $0.isGapMark } }
      guard row.line == rows[body.lowerBound].line, body.count > 1 else { return false }
      let next: Record = rows[body.lowerBound + 1]
      if row.dateColumns.count > 1, next.dateColumns.isEmpty { return true }
      // pandas heads a series that has no name with 0.
      return next[0].isFigure
        && (row.cells == ["", "0"] || !row[0].isEmpty && !row[0].isFigure && !row[0].isGapMark)
    }
    // A case that has no date may have no figure at all, and is no header.
    if CaseList.isAsked(by: options),
      let dated: Record = rows.first(where: {
        $0.width >= width && $0.cells.contains { WrittenDate($0) != nil }
      }),
      candidates.contains(where: { $0.line < dated.line && $0.width >= width })
    {
      candidates.removeAll { $0.line > dated.line }
    }
    let best: Record? = candidates.map { ($0, merit($0)) }.max { $0.1 < $1.1 }?.0
    // Files that were joined repeat it.
    return candidates.first { $0.cells == best?.cells }
  }
}

extension ArraySlice<Record> {
  /// The most cells that its middle rows have, so that a long note does not count.
  fileprivate var widest: Int { map(\.cells.count).sorted()[(count - 1) * 3 / 4] }
}

extension [String] {
  /// The first few in quotes, for a message.
  var sampled: String {
    (prefix(12).map(\.quoted) + (count > 12 ? ["\((count - 12).grouped) more"] : []))
      .listed(joinedBy: "and")
  }
}
