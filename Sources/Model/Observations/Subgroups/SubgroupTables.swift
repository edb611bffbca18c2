import Commands
import Epidemic
import Platform

/// Reads the files of `subgroups` and `meets`. They are found and split as files of counts are.
package enum SubgroupTables {
  /// The names that each of the columns of `subgroups` may have.
  private static let people: [String] = ["population", "pop"]
  private static let latitude: [String] = ["latitude", "lat"]
  private static let longitude: [String] = ["longitude", "lon", "long", "lng"]

  package static func subgroups(named name: String, in files: any Files) throws -> (
    subgroups: Subgroups, warnings: [String]
  ) {
    let bytes: [UInt8] = try files.read(name, atMost: DataSet.largestFile)
    do throws(Refusal) {
      let (subgroups, warnings) = try subgroups(in: Table(bytes, options: DataOptions()))
      return (subgroups, warnings.map { "\(name): \($0)" })
    } catch {
      throw Refusal("\(name): \(error)")
    }
  }

  package static func meets(named name: String, in files: any Files) throws -> LabelledMeets {
    let bytes: [UInt8] = try files.read(name, atMost: DataSet.largestFile)
    do throws(Refusal) {
      return try meets(in: Table(bytes, options: DataOptions()), named: name)
    } catch { throw Refusal("\(name): \(error)") }
  }

  private static func subgroups(in table: Table) throws(Refusal) -> (Subgroups, [String]) {
    guard let size: Int = table.column(headed: people) else {
      throw Refusal(
        "It has no column 'population'. It has \(table.list(table.names.indices)). Head the columns name and population."
      )
    }
    let (label, code): (Int, Int?) = (
      table.column(headed: ["name"]) ?? table.firstNamedColumn, table.column(headed: ["code"])
    )
    let (north, east): (Int?, Int?) = (
      table.column(headed: latitude), table.column(headed: longitude)
    )
    guard label != size else {
      throw Refusal("It has no column of names. Put them first, or head their column 'name'.")
    }
    var rows: [Record] = try table.rowsWithFigures()
    let sizes: DecimalCells = DecimalCells(of: rows, in: [size], areWhole: true)
    let degrees: DecimalCells = DecimalCells(
      of: rows, in: [north, east].compactMap { $0 }, areWhole: false)
    var (list, warnings): (SubgroupList, [String]) = (SubgroupList(), sizes.warnings)
    let all: [Double] = try rows.map { (row: Record) throws(Refusal) in
      try sizes.value(in: row, column: size, of: table)
    }
    for (index, heading) in table.names.enumerated()
    where ["lat", "lon"].contains(where: heading.key.hasPrefix) && north == nil && east == nil
      && index != label
      && !rows.contains(where: { SubgroupName.madeFit($0[label]) == SubgroupName.madeFit(heading) })
    {
      warnings.append(
        "The column \(heading.quoted) is left out. For places, head two columns latitude and longitude."
      )
    }
    // Agencies put a total first or last, under any name.
    if let total: Int = [rows.count - 1, 0].first(where: {
      rows[$0][label].namesATotal && rows.count > 1
        || rows.count > 3 && abs(all.reduce(0, +) - 2 * all[$0]) <= all[$0] * 1e-6 && all[$0] > 0
          && rows[$0][label].namesEveryone
    }) {
      let row: Record = rows.remove(at: total)
      warnings.append("Line \(row.line), \(row[label].quoted), is left out as a total.")
    }
    for row in rows {
      func degree(_ column: Int?) throws(Refusal) -> Double? {
        guard let column, !row[column].isEmpty, !row[column].isGapMark else { return nil }
        return try degrees.value(in: row, column: column, of: table)
      }
      let (weight, place) = (
        try sizes.value(in: row, column: size, of: table), (try degree(north), try degree(east))
      )
      do throws(Refusal) {
        try list.add(
          row[label],
          weight: Int((min(max(weight, -1), 2e12) * Double(Subgroups.Member.unit)).rounded()),
          latitude: place.0, longitude: place.1, code: code.map { row[$0] })
      } catch {
        throw row.refusal(error.description)
      }
    }
    return (try list.subgroups(.people), warnings)
  }

  private static func meets(in table: Table, named name: String) throws(Refusal) -> LabelledMeets {
    let rows: [Record] = try table.rowsWithFigures()
    let label: Int = table.column(headed: ["name"]) ?? table.firstNamedColumn
    let ignored: [Int?] =
      [label] + [people, latitude, longitude, ["code"]].map(table.column(headed:))
    let columns: [Int] = table.names.indices.filter {
      $0 > label && !ignored.contains($0) && !table.names[$0].isEmpty
    }
    let labels: Set<String> = Set(rows.map { SubgroupName.madeFit($0[label]) })
    var meets: LabelledMeets = LabelledMeets(name: name)
    func add(_ row: Record, to other: String, column: Int, _ cells: DecimalCells) throws(Refusal) {
      let value: Double = try cells.value(in: row, column: column, of: table)
      do throws(Refusal) {
        try meets.add(from: row[label], to: other, value: value, line: row.line)
      } catch { throw row.refusal(error.description) }
    }
    if columns.count == 2, !labels.contains(SubgroupName.madeFit(table.names[columns[0]])),
      table.names[columns[0]].key == "to" || rows.count != 2
        || rows.contains(where: { Numeral($0[columns[0]]) == nil })
    {
      let cells: DecimalCells = DecimalCells(of: rows, in: [columns[1]], areWhole: false)
      for row in rows { try add(row, to: row[columns[0]], column: columns[1], cells) }
      return meets
    }
    guard rows.count == columns.count else {
      throw (rows.dropFirst(columns.count).first ?? rows[rows.count - 1]).refusal(
        "The table has \(rows.count.counting("row")) and \(columns.count.counting("column")) of values. Make it square, with labels along the top and down the side, or list from,to,value."
      )
    }
    let cells: DecimalCells = DecimalCells(of: rows, in: columns, areWhole: false)
    for row in rows {
      for column in columns { try add(row, to: table.names[column], column: column, cells) }
    }
    return meets
  }
}

extension Table {
  /// The first whose name is one of these, or begins with one, as `Population (2020)` does.
  fileprivate func column(headed words: [String]) -> Int? {
    names.firstIndex { words.contains($0.key) }
      ?? names.firstIndex {
        SubgroupName.madeFit($0).hasPrefix(words[0] + "-") && words[0].count > 4
      }
  }

  /// After the row numbers that pandas and R write.
  fileprivate var firstNamedColumn: Int { hasRowNumbers ? 1 : 0 }

  /// Without the notes under them. A row between them that has no number is a slip.
  fileprivate func rowsWithFigures() throws(Refusal) -> [Record] {
    guard
      let last: Int = rows.lastIndex(where: {
        $0.cells.count > 1 && ($0.hasFigure || $0.cells.contains(where: \.isGapMark))
      })
    else {
      throw Refusal("It has no rows of numbers under a header. Check that it is the right file.")
    }
    // A name alone, straight after them, has lost its number.
    let end: Int =
      rows.dropFirst(last + 1).first.map {
        $0.line == rows[last].line + 1 && $0.width > 1 && $0[0].count < 30 && !$0[0].contains(":")
          ? last + 1 : last
      } ?? last
    for row in rows[...end] { try checkWidth(of: row) }
    return Array(rows[...end])
  }
}
