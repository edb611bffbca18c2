import Commands
import Epidemic
import Runs

/// The subgroups of a table: a name and a size in each row, and perhaps a place and a code.
struct PopulationTable {
  private let table: Table
  private let found: LabelledRows
  private let north: Int?
  private let east: Int?
  private let code: Int?

  init(_ table: Table) throws(Refusal) {
    self.table = table
    found = try LabelledRows(table)
    north = table.headings.firstIndex { $0.has(.latitude) && $0.words.count < 4 }
    east = table.headings.firstIndex { [north] in
      $0.has(.longitude) && (north != nil || !$0.has("long")) && $0.words.count < 4
    }
    code = table.column(keyed: "code")
  }

  func subgroups(named name: String) throws(Refusal) -> (subgroups: Subgroups, warnings: [String]) {
    let (label, size) = try columns()
    var rows = found.rows
    var warnings = found.warnings
    if table.header == nil, rows[0][size].couldBeAYear,
      !rows.dropFirst().contains(where: { (Int($0[size]) ?? .max) < 10_000 })
    {
      throw rows[0].refusal(
        "\(rows[0][size].quoted) may be a year or a size. Head the columns name and population.")
    }
    let areShares = rows.allSatisfy { $0[size].hasSuffix("%") }
    if !areShares, let share = rows.first(where: { $0[size].hasSuffix("%") }) {
      throw share.refusal("Give every size as a share, or every one as a number of people.")
    }
    let cells = try NumberCells(
      [size], of: rows, in: table, meaning: areShares ? .smallNumbers : .counts)
    var sizes = try rows.map { row throws(Refusal) in try cells.value(in: row, column: size) }
    if let total = try Self.total(among: sizes, of: rows, named: label) {
      let row = rows.remove(at: total)
      sizes.remove(at: total)
      warnings.append(
        "Line \(row.line), \(row[label].quoted), is left out as the total of the others.")
    }

    let degrees = try NumberCells(
      [north, east].compactMap { $0 }, of: rows, in: table, meaning: .smallNumbers)
    let names = try names(of: rows, label: label)
    let unit = Double(Subgroups.Member.unit) * (areShares ? 1 : multiplier(of: size))
    var list = SubgroupList()
    for (index, row) in rows.enumerated() {
      func degree(_ column: Int?) throws(Refusal) -> Double? {
        guard let column, row[column].saysSomething else { return nil }
        return try degrees.value(in: row, column: column)
      }
      let latitude = try degree(north)
      let longitude = try degree(east)
      do throws(Refusal) {
        try list.add(
          names[index], weight: Int(min(max(sizes[index] * unit, -1), 2e18).rounded()),
          latitude: latitude, longitude: longitude, code: code.map { row[$0] })
      } catch { throw row.refusal(error.description) }
    }
    let renamed = zip(rows, names).filter { Names.ofLabel($0[label]) != $1 }
    if !renamed.isEmpty {
      let changes = renamed.prefix(5).map { "\($0[label].quoted) is named \($1)" }
      warnings.append("Since its name is taken, \(changes.listed(joinedBy: "and")).")
    }
    return (try list.subgroups(areShares ? .shares : .people), warnings.map { "\(name): \($0)" })
  }

  private func columns() throws(Refusal) -> (label: Int, size: Int) {
    let headings = table.headings
    let named = table.column(keyed: "name")
    let free = table.names.indices.filter { ![north, east, code, named].contains($0) }
    let counted = free.filter { found.numeric.contains($0) && !headings[$0].has(.measures) }
    let hasLabels = named != nil || code != nil || !found.textual.isEmpty
    let choices = [
      free.filter { ["population", "pop"].contains(table.names[$0].key) },
      counted.filter { headings[$0].has(.people) },
      Array(counted.dropFirst(!hasLabels && counted.first == found.numeric.first ? 1 : 0)),
    ]
    let size = try table.onlyColumn(of: "sizes", among: choices, heading: "population")
    // Best is the first that tells the rows apart, and does not merely number them. With places, some
    // towns may share a name.
    let others = free.filter {
      $0 != size && (found.textual.contains($0) || found.numeric.contains($0) && $0 < size)
    }
    let distinct = others.filter { column in
      let count = Set(found.rows.map { $0[column] }).count
      return north == nil ? count == found.rows.count : 2 * count > found.rows.count
    }
    let best = distinct.first { found.textual.contains($0) || !headings[$0].has(.measures) }
    let fallback = others.first(where: found.textual.contains) ?? code ?? others.first
    guard let label = named ?? best ?? fallback ?? found.numbering, label != size else {
      throw Refusal("It has no column of names. Put them first, or head their column 'name'.")
    }
    return (label, size)
  }

  /// The row that is the sum of the others, give or take their rounding.
  private static func total(among sizes: [Double], of rows: [Record], named label: Int)
    throws(Refusal) -> Int?
  {
    guard sizes.count > 2, let most = sizes.max(), let place = sizes.firstIndex(of: most),
      sizes.count(where: { $0 == most }) == 1
    else { return nil }
    let sum = sizes.reduce(0, +)
    let row = rows[place]
    let tolerance = most * (sizes.count > 3 ? 1e-3 : 1e-9)
    if sizes.count > 6, sum == 3 * most, Set(sizes).count == sizes.count {
      throw row.refusal(
        "The other rows add up to twice \(row[label].quoted), so some are sums of others. Keep the rows of one level."
      )
    }
    // Shares such as 50, 30 and 20 hold no total.
    guard abs(sum - 2 * most) <= tolerance, abs(sum - 1) > 1e-6, abs(sum - 100) > 1e-6 else {
      return row[label].namesEveryone && 2 * most > sum ? place : nil
    }
    guard sizes.count > 3 || place != 1 || row[label].namesEveryone else {
      throw row.refusal(
        "\(row[label].quoted) is the sum of the rows above and below. If it is a total, delete it. "
          + "If not, give the sizes in the command, as in a=25%,b=50%,c=25%.")
    }
    return place
  }

  /// Rows of one label are different subgroups only if a place or a code tells them apart.
  private func names(of rows: [Record], label: Int) throws(Refusal) -> [String] {
    var lines: [[String]: Int] = [:]
    for row in rows {
      let key = [label, north, east, code].map { $0.map { row[$0].cleaned } ?? "" }
      guard let earlier = lines.updateValue(row.line, forKey: key), !key[0].isEmpty else {
        continue
      }
      throw row.refusal(
        "\(row[label].quoted) occurs twice: see line \(earlier). Rename one, or add them up."
          + table.options.offer(.filter, "COLUMN=VALUE", to: "keeps only some rows"))
    }
    return Names.distinct(rows.prefix(Subgroups.most + 1).map { $0[label] })
  }

  /// For a column whose heading or unit is such as `population (thousands)`.
  private func multiplier(of column: Int) -> Double {
    let units = table.rows.prefix { !$0.hasFigure }.map { $0[column] }
    let heading = Heading(([table.names[column]] + units).joined(separator: " "))
    return heading.has("million millions")
      ? 1e6 : heading.has("thousand thousands 000 1000") ? 1e3 : 1
  }
}
