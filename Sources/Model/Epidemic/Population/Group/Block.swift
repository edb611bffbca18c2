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
