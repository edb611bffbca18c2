import Commands
import Epidemic
import Platform

/// Reads the files of `subgroups` and `meets`.
package enum SubgroupTables {
  package static func subgroups(named name: String, in files: any Files, options: DataOptions)
    throws -> (subgroups: Subgroups, warnings: [String])
  {
    try read(name, in: files, options) { try PopulationTable($0).subgroups(named: name) }
  }

  package static func meets(named name: String, in files: any Files, options: DataOptions) throws
    -> LabelledMeets
  {
    try read(name, in: files, options) { try ContactTable($0).meets(named: name) }
  }

  private static func read<Value>(
    _ name: String, in files: any Files, _ options: DataOptions, interpret: (Table) throws -> Value
  ) throws -> Value {
    let bytes = try files.read(name, atMost: Table.largestFile)
    return try Refusal.naming(name) {
      try interpret(Table(bytes, codePage: files.codePage, options: options))
    }
  }
}

/// The rows of a table that each stand for something with a name, and what its columns hold.
struct LabelledRows {
  /// Without units, notes and the rows that are named as totals.
  let rows: [Record]
  let warnings: [String]
  /// The columns of numbers, and those of words. Neither has row numbers.
  let numeric: [Int]
  let textual: [Int]
  /// The column of the row numbers that pandas and R write.
  let numbering: Int?

  init(_ table: Table) throws(Refusal) {
    let all = table.rows.filter { !$0.isNote }
    guard let first = all.firstIndex(where: \.hasFigure),
      var last = all.lastIndex(where: \.hasFigure)
    else {
      throw Refusal("It has no rows of numbers. Check that it is the right file.")
    }
    try Self.checkHeader(of: table, width: all[first].cells.count)
    // A name that has lost its number is a slip, and no note.
    while last + 1 < all.count, all[last + 1].line == all[last].lines.upperBound + 1,
      all[last + 1].couldBeAName
    {
      last += 1
    }
    let above =
      table.header == nil ? [] : all[..<first].filter { !$0.namesUnits && $0.couldBeAName }
    let kept = above + all[first...last]
    // Under `sex`, every row may say `Total`.
    let telling = table.names.indices.filter { column in
      kept.contains { !$0[column].isEmpty && !$0[column].isFigure }
        && !kept.allSatisfy { $0[column].namesATotal }
    }
    let totals = kept.filter { $0.isTotal(by: telling, isLast: $0.line == all[last].line) }
    let lines = Set(totals.map(\.line))
    let rows = kept.filter { !lines.contains($0.line) }
    guard !rows.isEmpty else { throw Refusal("It has only totals. Give the rows that they sum.") }
    for row in rows { try table.checkWidth(of: row) }
    self.rows = rows

    let numbering = table.names.indices.filter { column in
      table.numbersRows(column) && rows.allSatisfy { Int($0[column]) != nil }
    }
    let columns = table.names.indices.filter { column in
      !numbering.contains(column) && rows.contains { !$0[column].isEmpty }
    }
    let numeric = columns.filter { column in
      let written = rows.map { $0[column] }.filter(\.saysSomething)
      return 2 * written.count { Numeral($0.withoutPercentSign) != nil } >= written.count
    }
    self.numbering = numbering.first
    self.numeric = numeric
    textual = columns.filter { !numeric.contains($0) }
    let leftOut = totals + table.rows.filter { $0.isNote && $0.hasFigure }
    warnings = table.warnings + leftOut.sorted { $0.line < $1.line }.leftOutRemarks
  }

  /// A row that has lost its number may pass for a header whose words are not known.
  private static func checkHeader(of table: Table, width: Int) throws(Refusal) {
    guard let header = table.header, header.knownNames == 0,
      let above = table.preamble.last(where: { !$0.isNote }), above.cells.count == width,
      !above.cells.contains(""), !header.cells.contains("")
    else { return }
    guard above.hasFigure || above.line + 1 == header.line && !header.namesUnits else { return }
    throw header.refusal(
      "This has no number, and may be a header or a row. Give it its number, or delete what is above it."
    )
  }
}

extension Record {
  /// Such as `Source: a census, 2020`.
  fileprivate var isNote: Bool {
    let text = cells.first { !$0.isEmpty } ?? ""
    return ["# ", "* ", "©", "```"].contains(where: text.hasPrefix)
      || "#*".contains(text.first ?? " ") && !hasFigure
      || (text.contains(":") || !hasFigure) && Heading(text).begins(with: .notes)
  }

  /// Such as `(name),(people)`, or the rule under the heading of a Markdown table.
  fileprivate var namesUnits: Bool {
    let words = cells.filter(\.saysSomething)
    return words.allSatisfy { !$0.contains { $0.isLetter || $0.isNumber } }
      || !hasFigure
        && (cells[0].isEmpty || words.contains { $0.isBracketed || Heading($0).has(.units) })
  }

  fileprivate var couldBeAName: Bool {
    guard let text = cells.first(where: { !$0.isEmpty }) else { return false }
    return cells.count > 1 || (1...2).contains(Heading(text).words.count) && !text.contains(":")
  }

  /// By its label, or by a list's second one. An average stands last: elsewhere it may be a band of incomes.
  fileprivate func isTotal(by columns: [Int], isLast: Bool) -> Bool {
    let labels = columns.map { self[$0] }.filter { !$0.isEmpty && !$0.isFigure }.prefix(2)
    return labels.enumerated().contains { place, label in
      guard isLast || label.namesATotal else { return false }
      let heading = Heading(label)
      guard !heading.has("all sum mean average") || label.key.contains("total") else {
        return heading.words.count == 1 && (isLast || heading.has("sum"))
      }
      return label.namesATotal && (place == 0 || heading.words.count == 1)
    }
  }
}
