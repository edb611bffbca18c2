import Commands
import Runs

/// A table of who meets whom: a square one, or a list with a row for each pair.
struct ContactTable {
  private let table: Table
  private let found: LabelledRows
  /// The columns of numbers, but for totals and those that `subgroups` reads.
  private let values: [Int]
  private let label: Int?

  init(_ table: Table) throws(Refusal) {
    let found = try LabelledRows(table)
    let label =
      table.column(keyed: "name") ?? found.textual.first
      ?? table.headings.firstIndex { $0.names(.labels) } ?? found.numbering
    let labels = Set(found.rows.map { row in label.map { row[$0] } ?? "" }).map(Names.ofLabel)
    let isList = found.textual.count > 1 && found.numeric.count == 1
    values = found.numeric.filter { column in
      let name = table.names[column]
      let isOther =
        name.namesATotal || ["code", "all"].contains(name.key)
        || [.people, .latitude, .longitude].contains(where: table.headings[column].begins)
      return column != label && (!isOther || isList || labels.contains(Names.ofLabel(name)))
    }
    self.table = table
    self.found = found
    self.label = label
  }

  func meets(named name: String) throws(Refusal) -> LabelledMeets {
    var meets = LabelledMeets(name: name, options: table.options)
    meets.warnings = found.warnings.map { "\(name): \($0)" }
    if let (from, to) = listColumns {
      try read(from: from, to: to, into: &meets)
    } else {
      try readSquare(into: &meets)
    }
    return meets
  }

  /// `nil` for a square table.
  private var listColumns: (from: Int, to: Int)? {
    let labels = Set(found.rows.compactMap { row in label.map { row[$0].cleaned } })
    let top = values.map { table.names[$0] }.filter { !$0.isEmpty }
    guard labels.isDisjoint(with: top.map(\.cleaned)) else { return nil }
    // `0 to 19` is a label, and `from/to` the corner of a square table.
    func column(_ side: Heading.Words, not other: Heading.Words) -> Int? {
      let named = (found.textual + found.numeric).filter {
        table.headings[$0].has(side) && !table.headings[$0].has(other)
          && !table.names[$0].contains(where: \.isNumber)
      }
      // Beside `from`, a `source` says where the figures were found.
      return named.first { table.headings[$0].has("from to origin destination") } ?? named.first
    }
    let from = column(.from, not: .to)
    let to = column(.to, not: .from)
    let isList =
      from != nil && to != nil || found.textual.count > 1 && values.count == 1
      || to != nil && (found.textual + values).count == 3 && found.rows.count != values.count
      || (found.textual + found.numeric).count == 3 && found.rows.count > 3
    var others =
      (found.textual.count > 1 ? found.textual : (found.textual + found.numeric).sorted())
      .filter { $0 != from && $0 != to }[...]
    guard isList, let one = from ?? others.popFirst(), let two = to ?? others.popFirst() else {
      return nil
    }
    return (one, two)
  }

  private func read(from: Int, to: Int, into meets: inout LabelledMeets) throws(Refusal) {
    let numeric = found.numeric.filter { $0 != from && $0 != to }
    let named = numeric.filter { table.names[$0].key == "value" }
    let counted = numeric.filter { !table.headings[$0].has(.measures) }
    let column = try table.onlyColumn(
      of: "values", among: [named, counted, numeric], heading: "value")
    meets.namesFlows = table.headings[column].has(.flows)
    let cells = try numbers(in: [column])
    for row in found.rows {
      try add(row, column, of: cells, between: (row[from], row[to]), into: &meets)
    }
  }

  private func readSquare(into meets: inout LabelledMeets) throws(Refusal) {
    var rows = found.rows
    var top = values.map { table.names[$0] }
    // pandas numbers the columns that have no names.
    if rows.count == values.count + 1, rows[0].cells == values.indices.map(String.init) {
      top = rows.removeFirst().cells
    }
    guard rows.count == values.count else {
      throw (rows.dropFirst(values.count).first ?? rows[rows.count - 1]).refusal(
        "The table has \(rows.count.counting("row")) and \(values.count.counting("column")) of values. Make it square, or list from,to,value."
      )
    }
    var side = rows.map { row in label.map { row[$0] } ?? "" }
    if top.merelyCount, side.merelyCount {
      side = side[0].isEmpty ? rows.indices.map { "V\($0 + 1)" } : side
      meets.numbering = side
    }
    // Labels along one edge serve for both, unless numbers on both edges are in different orders.
    if top.merelyCount, Set(top) != Set(side) {
      top = side
    } else if side.merelyCount, Set(top) != Set(side) {
      side = top
    }
    let corner = label.map { table.headings[$0] }
    let isTurned = corner?.begins(with: .to) == true && corner?.has(.from) == true
    meets.isDirectionAssumed = corner?.has(.from) != true
    let cells = try numbers(in: values)
    for (row, one) in zip(rows, side) {
      for (column, two) in zip(values, top) {
        try add(row, column, of: cells, between: isTurned ? (two, one) : (one, two), into: &meets)
      }
    }
  }

  private func numbers(in columns: [Int]) throws(Refusal) -> NumberCells {
    try NumberCells(
      columns, of: found.rows, in: table,
      meaning: table.options.meetsAs == .flows ? .counts : .contacts)
  }

  private func add(
    _ row: Record, _ column: Int, of cells: NumberCells, between pair: (from: String, to: String),
    into meets: inout LabelledMeets
  ) throws(Refusal) {
    let value = try cells.value(in: row, column: column)
    do throws(Refusal) {
      try meets.add(from: pair.from, to: pair.to, value: value, line: row.line)
    } catch { throw row.refusal(error.description) }
  }
}

extension [String] {
  /// Whether they are no labels but such as `1, 2`, `V1, V2` or `Column1, Column2`, or are all empty.
  fileprivate var merelyCount: Bool {
    let numbers = map {
      Heading($0).words.filter { !["v", "x", "col", "column"].contains($0) }.joined()
    }
    return allSatisfy(\.isEmpty)
      || [0, 1].contains { first in numbers == indices.map { String($0 + first) } }
  }
}
