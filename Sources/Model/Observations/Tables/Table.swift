import Commands

/// The names of a file's columns and the rows under them, found among its titles and notes.
struct Table {
  static let largestFile: Int = 10_000_000
  static let mostLines: Int = 200_000

  /// Empty for a column that has none.
  let names: [String]
  let headings: [Heading]
  /// All that is above the header, and all that is below it but for empty rows.
  let preamble: [Record]
  private(set) var rows: [Record]
  let emptyLines: [Int]
  let separator: UInt8
  let header: Record?
  let options: DataOptions
  let warnings: [String]
  private let usualWidth: Int
  /// Up to the last column that holds figures. Notes after that are often left off.
  private let neededWidth: Int

  /// `codePage` is for text that is not Unicode, unless the options name an encoding.
  init(_ bytes: [UInt8], codePage: String, options: DataOptions) throws(Refusal) {
    self.options = options
    var records = try Records(bytes, codePage: options.encoding ?? codePage)
    warnings = records.text.remark(offering: options.spelling(.encoding, "NAME")).map { [$0] } ?? []
    var filled: [Record] = []
    var empty: [Int] = []
    while let record = try records.next() {
      guard record.line <= Self.mostLines else {
        throw Refusal("It has over \(Self.mostLines.grouped) lines. Keep the rows that you need.")
      }
      if record.cells.isEmpty { empty.append(record.line) } else { filled.append(record) }
    }
    guard !filled.isEmpty else { throw Refusal("It is empty. Check that it is the right file.") }
    let hasFigure = filled.map(\.hasFigure)
    let blocks = hasFigure.split(separator: false)
    guard let body = blocks.max(by: { $0.count < $1.count })?.indices else {
      throw Refusal(
        "No cell holds a number. It needs rows of figures, with commas, semicolons or tabs between columns."
      )
    }
    var header = Self.header(of: filled, above: body, options: options)
    // R's `write.table` gives its row names no cell in the header. With commas it may be a slip.
    if let short = header, filled[body].allSatisfy({ $0.width == short.width + 1 }),
      filled[body].map({ $0[0] }) == short.cells
        || records.separator != UInt8(ascii: ",")
          && filled[body].enumerated().allSatisfy({ Int($1[0]) == $0 + 1 })
    {
      header = short.holding([""] + short.cells)
    }
    let headerLine = header?.line ?? 0
    let width = header.map { min($0.width, Records.mostColumns) } ?? filled[body].widest
    names = (0..<width).map { header?[$0] ?? "" }
    headings = names.map(Heading.init)
    preamble = filled.filter { $0.line < headerLine }
    rows = filled.filter { $0.line > headerLine && $0.cells != header?.cells }
    usualWidth = filled[body.lowerBound + body.count / 2].width
    neededWidth =
      (1..<max(1, width)).last { column in filled[body].contains { $0[column].isFigure } }
      .map { $0 + 1 } ?? 0
    self.header = header
    emptyLines = empty
    separator = records.separator
    for filter in options.filters { try keepRows(passing: filter) }
  }

  /// A column's name, or its number if it has none.
  func label(_ column: Int) -> String { names[column].isEmpty ? String(column + 1) : names[column] }

  /// That which its first rows show, in any column.
  var decimalMark: Numeral.Mark? {
    Numeral.decimalMark(shownBy: rows.prefix(200).flatMap(\.cells).compactMap(Numeral.init))
  }

  /// Whether a column only counts the rows, as pandas and R write by default. Each saving adds another.
  func numbersRows(_ column: Int) -> Bool {
    let name = names[column].key
    let isUnnamed =
      name.isEmpty && column == 0 || name.hasPrefix("unnamed:-0") || name == "...1"
      || names[column] == "X" && column == 1 && names.count > 2 && names[0].isEmpty
    return isUnnamed && header != nil
      && rows.allSatisfy { Int($0[column]) != nil || $0[column].isEmpty || !$0[column].isFigure }
  }

  var describesPeople: Bool { headings.contains(where: \.describesAPerson) }

  func list(_ columns: some Collection<Int>) -> String { columns.map(label).sampled }

  func column(keyed key: String) -> Int? { names.firstIndex { $0.key == key } }

  /// The one that the options name, or else the first of some choices that is not empty, which must
  /// leave no doubt. `heading` is the name that would settle it.
  func onlyColumn(of content: String, among choices: [[Int]], heading: String) throws(Refusal)
    -> Int
  {
    if let name = options.column { return try column(named: name) }
    let found = choices.first { !$0.isEmpty } ?? []
    if found.count == 1 { return found[0] }
    let cause =
      found.isEmpty
      ? "No column holds the \(content). It has \(list(names.indices))."
      : "Several columns could be the \(content): \(list(found))."
    let offer = options.offer(.column, "NAME", to: "chooses it too")
    throw Refusal("\(cause) Head the right one '\(heading)'.\(offer)")
  }

  /// By its name, or else by its number.
  func column(named name: String) throws(Refusal) -> Int {
    let exact = names.indices.filter { names[$0] == name }
    let key = name.key
    let found = exact.isEmpty ? names.indices.filter { names[$0].key == key } : exact
    guard found.count < 2 else {
      throw Refusal(
        "Columns \(found[0] + 1) and \(found[1] + 1) are both named \(name.quoted). "
          + "Give the number of the one that you mean.")
    }
    if let column = found.first { return column }
    if let number = Int(name), number > 0, number <= names.count { return number - 1 }
    throw Refusal("It has no column \(name.quoted). It has \(list(names.indices)).")
  }

  /// An unquoted `1,234` makes an extra cell, and would shift every later one. So would a missing cell.
  func checkWidth(of row: Record) throws(Refusal) {
    if (2..<max(2, neededWidth)).contains(row.width) {
      throw row.refusal(
        "There are \(row.width) cells under \(names.count) columns, and no telling which is missing. "
          + "Add it, empty if it is not known.")
    }
    if row.lines.count > 1, row.cells.contains(where: holdsARow) {
      throw row.refusal(
        "A quote takes in the rows down to line \(row.lines.upperBound). Close it, or remove it.")
    }
    guard row.cells.count > names.count || row.width > max(header?.width ?? 0, usualWidth) else {
      return
    }
    throw row.refusal(
      "There are \(row.width.counting("cell")) under \(names.count.counting("column")). Name every "
        + "column, and put quotes round a cell that holds the separator, such as \"1,234\".")
  }

  private func holdsARow(_ cell: String) -> Bool {
    let parts = cell.utf8.split(separator: separator, omittingEmptySubsequences: false)
    return parts.count >= names.count && separator != UInt8(ascii: " ")
      && parts.dropFirst().contains { $0.first?.isDigit == true }
  }

  private mutating func keepRows(passing filter: DataOptions.Filter) throws(Refusal) {
    let column = try column(named: filter.column)
    let wanted = filter.value.plain
    let kept = rows.filter { $0[column].plain == wanted }
    guard !kept.isEmpty else {
      let values = Set(rows.map { $0[column] }).sorted()
      let near = values.filter { !wanted.isEmpty && $0.plain.contains(wanted) }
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
    let width = rows[body].widest
    let wanted = options.column?.key
    let labels = rows[body].prefix(20).filter { $0[1].isFigure }.map { $0[0] }
    func merit(_ row: Record) -> (Int, Int, Int, Int, Int) {
      let words = Set(row.cells.filter { $0.saysSomething && !$0.isFigure && !$0.isBracketed })
      // A square table's corner may be empty, or have no cell at all.
      let isLabelled = labels.count > 1 && words.isSuperset(of: labels)
      return (
        row.width >= width || isLabelled ? 1 : 0, words.contains { $0.key == wanted } ? 1 : 0,
        isLabelled ? width : row.knownNames, min(words.count, width), row.line
      )
    }
    // Dates across the page, even with a row of units between them and the figures.
    if rows[body.upperBound - 1].dateColumns.isEmpty,
      let dated = rows[..<body.lowerBound].last(where: { $0.dateColumns.count > max(2, width / 2) })
    {
      return dated
    }
    // Years across the page, as in `Country Name,2019,2020`.
    if let yearly = rows[body].prefix(10).first(where: {
      $0.cells.filter(\.isFigure).allSatisfy(\.couldBeAYear) && Heading($0[0]).consists(of: .labels)
    }),
      yearly.line == rows[body.lowerBound].line || yearly.knownNames > 1
        || yearly.cells.count(where: \.isFigure) > 1,
      !rows[..<body.lowerBound].contains(where: { $0.knownNames > 0 && $0.width >= width })
    {
      return yearly
    }
    // Names may be figures, as in `week,2019,2020`, if a word stands where the figures have one.
    var candidates = rows[...body.lowerBound].filter { row in
      guard row.hasFigure else {
        let isTitle =
          row.cells.count == 1 && width > 1 && row.knownNames == 0 && row[0].key != wanted
          && (width > 2 || !row[0].allSatisfy(\.isLetter))
        return !isTitle && row.cells.contains(where: \.saysSomething)
      }
      guard row.line == rows[body.lowerBound].line, body.count > 1 else { return false }
      let next = rows[body.lowerBound + 1]
      if row.dateColumns.count > 1, next.dateColumns.isEmpty { return true }
      guard !row[0].isEmpty else {
        // pandas numbers the columns that have no names, and a square table's labels may be numbers.
        let numbers = (0..<row.cells.count - 1).map(String.init)
        return !next[0].isEmpty && (next[0] == row[1] || row.cells.dropFirst() == numbers[...])
      }
      return next[0].isFigure && !row[0].isFigure && !row[0].isGapMark
    }
    // A case that has no date may have no figure at all, and is no header.
    if CaseList.isAsked(by: options),
      let dated = rows.first(where: {
        $0.width >= width && $0.cells.contains { WrittenDate($0) != nil }
      }), candidates.contains(where: { $0.line < dated.line && $0.width >= width })
    {
      candidates.removeAll { $0.line > dated.line }
    }
    let best = candidates.map { ($0, merit($0)) }.max { $0.1 < $1.1 }?.0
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
