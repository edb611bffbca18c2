/// Where a person stands. Code counts from 0; `description` counts from 1, as users do.
package struct Place: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package var row: Int
  package var column: Int

  package init(row: Int, column: Int) {
    self.row = row
    self.column = column
  }

  package var description: String { "\(row + 1),\(column + 1)" }
}

/// A rectangle of places, which may be empty or reach outside the group.
package struct Block: Hashable, Sendable {
  package var rows: Range<Int>
  package var columns: Range<Int>

  package init(rows: Range<Int>, columns: Range<Int>) {
    self.rows = rows
    self.columns = columns
  }

  package init(_ place: Place) {
    self.init(rows: place.row..<place.row + 1, columns: place.column..<place.column + 1)
  }

  package var isEmpty: Bool { rows.isEmpty || columns.isEmpty }

  package var area: Int { rows.count * columns.count }

  package var middle: Place {
    Place(row: rows.lowerBound + rows.count / 2, column: columns.lowerBound + columns.count / 2)
  }

  package func contains(_ place: Place) -> Bool {
    rows.contains(place.row) && columns.contains(place.column)
  }

  package func clipped(to other: Block) -> Block {
    Block(rows: rows.clamped(to: other.rows), columns: columns.clamped(to: other.columns))
  }

  /// The smallest block that holds both.
  package func union(_ other: Block) -> Block {
    func span(_ one: Range<Int>, _ two: Range<Int>) -> Range<Int> {
      min(one.lowerBound, two.lowerBound)..<max(one.upperBound, two.upperBound)
    }
    return Block(rows: span(rows, other.rows), columns: span(columns, other.columns))
  }
}

/// Finds people's places from their numbers with no division, for hot loops.
struct PlaceFinder: BitwiseCopyable {
  let columns: Int
  /// Multiplying by this divides by the columns, exactly for any person's number.
  private let inverse: UInt64

  /// With one column the inverse does not fit, and a box that narrow has only one person.
  init(columns: Int) {
    (self.columns, inverse) = (columns, UInt64.max / UInt64(columns) &+ 1)
  }

  @inline(__always)
  subscript(number: UInt64) -> Place {
    let row = Int(truncatingIfNeeded: number.multipliedFullWidth(by: inverse).high)
    return Place(row: row, column: Int(truncatingIfNeeded: number) &- row &* columns)
  }
}
