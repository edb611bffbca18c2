/// Some of the 64 × 64 places of one tile: a word a row, with column 0 in the lowest bit.
///
/// It is read through a `BitmapView`, because reading a word of a value this large may copy it all.
struct Bitmap {
  static var side: Int { 64 }

  var rows: InlineArray<64, UInt64> = InlineArray(repeating: 0)

  /// The bits of a row for a range of columns within `0...64`.
  @inline(__always)
  static func word(for columns: Range<Int>) -> UInt64 {
    (UInt64.max >> (side - columns.count)) << columns.lowerBound
  }

  @inline(__always)
  mutating func withView<Result>(_ body: (BitmapView) -> Result) -> Result {
    withUnsafeMutablePointer(to: &self) { body(BitmapView($0)) }
  }

  @inline(__always)
  mutating func insert(row: Int, column: Int) { rows[row] |= 1 &<< UInt64(column) }

  /// Keeps the places for which `isKept(row, column)` holds. Costs one call a place.
  @inline(__always)
  mutating func keep(where isKept: (Int, Int) -> Bool) {
    for row in 0..<Self.side {
      var kept: UInt64 = 0
      rows[row].forEachBit { kept |= (isKept(row, $0) ? 1 : 0) &<< UInt64(truncatingIfNeeded: $0) }
      rows[row] = kept
    }
  }

  @inline(__always)
  mutating func formUnion(_ other: BitmapView) {
    for row in 0..<Self.side { rows[row] |= other[row] }
  }

  @inline(__always)
  mutating func formIntersection(_ other: BitmapView) {
    for row in 0..<Self.side { rows[row] &= other[row] }
  }

  @inline(__always)
  mutating func subtract(_ other: BitmapView) {
    for row in 0..<Self.side { rows[row] &= ~other[row] }
  }
}

extension FixedWidthInteger {
  /// Calls `body` with the position of each set bit, lowest first.
  @inline(__always)
  func forEachBit(_ body: (Int) -> Void) {
    var rest = self
    while rest != 0 {
      body(rest.trailingZeroBitCount)
      rest &= rest &- 1
    }
  }
}
