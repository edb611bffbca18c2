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

/// A bitmap read where it is stored, without a copy.
///
/// Invariant: it is used at once, before the bitmap changes or goes away.
struct BitmapView {
  private let rows: UnsafePointer<UInt64>

  init(_ address: UnsafeRawPointer) { rows = address.assumingMemoryBound(to: UInt64.self) }

  subscript(row: Int) -> UInt64 { rows[row] }

  var copy: Bitmap { @inline(__always) get { UnsafeRawPointer(rows).load(as: Bitmap.self) } }

  /// Calls `body` with those who are in another too, and their number, unless there are none.
  @inline(__always)
  func withThose(in other: BitmapView, _ body: (BitmapView, _ count: Int) -> Void) {
    var both = copy
    both.formIntersection(other)
    both.withView { if case let count = $0.count, count > 0 { body($0, count) } }
  }

  /// Whether it is a view of the very same bitmap.
  func isSame(as other: BitmapView) -> Bool { rows == other.rows }

  /// With no early way out, which would be mispredicted.
  var isEmpty: Bool {
    var any: UInt64 = 0
    for row in 0..<Bitmap.side { any |= rows[row] }
    return any == 0
  }

  /// Counts in columns first, since not every processor we build for can count bits itself:
  /// seven rows add up to three words of binary digits, and only those need counting.
  var count: Int {
    func add(_ one: UInt64, _ two: UInt64, _ three: UInt64) -> (carry: UInt64, sum: UInt64) {
      (one & two | (one ^ two) & three, one ^ two ^ three)
    }
    var total = 0
    for row in 0..<8 {
      let first = add(rows[row], rows[row + 8], rows[row + 16])
      let second = add(rows[row + 24], rows[row + 32], rows[row + 40])
      let ones = add(first.sum, second.sum, rows[row + 48])
      let twos = add(first.carry, second.carry, ones.carry)
      total &+=
        rows[row + 56].nonzeroBitCount &+ ones.sum.nonzeroBitCount
        &+ 2 &* twos.sum.nonzeroBitCount &+ 4 &* twos.carry.nonzeroBitCount
    }
    return total
  }
}
