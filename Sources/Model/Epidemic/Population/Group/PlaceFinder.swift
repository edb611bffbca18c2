/// Finds people's places from their numbers with no division, for hot loops.
struct PlaceFinder {
  private let columns: Int
  /// Multiplying by this divides by the columns, exactly for any person's number.
  private let inverse: UInt64

  init(_ layout: GroupLayout) { self.init(columns: layout.columns) }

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
