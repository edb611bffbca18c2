/// A person's 3 × 3 surroundings, a bit a place in reading order. Bit 4, the person, stays clear.
typealias NeighbourMask = Int

extension Rule.Neighbours {
  var mask: NeighbourMask { self == .eight ? 0b111_101_111 : 0b010_101_010 }
}

/// The same places as three rows of three bits, ready to be written to a bitmap.
struct NeighbourRows {
  var above: UInt8
  var beside: UInt8
  var below: UInt8
  /// Makes the size a power of two, which is quicker to index.
  private let padding: UInt8 = 0

  @inline(__always)
  init(_ mask: NeighbourMask) {
    above = UInt8(truncatingIfNeeded: mask & 7)
    beside = UInt8(truncatingIfNeeded: mask &>> 3 & 7)
    below = UInt8(truncatingIfNeeded: mask &>> 6)
  }
}
