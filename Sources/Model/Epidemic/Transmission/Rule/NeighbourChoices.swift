/// Every way to choose some of a set of neighbours, so that choosing takes one draw and no loop.
///
/// Invariant: the tables are filled once, never written again and never freed.
struct NeighbourChoices: @unchecked Sendable {
  static let shared: NeighbourChoices = NeighbourChoices()

  private struct Options {
    var start: UInt16
    var count: UInt16
  }

  private static var sizesPerMask: Int { 9 }

  private let options: UnsafeMutablePointer<Options> = .allocate(capacity: 512 * sizesPerMask)
  /// Each neighbour is ineligible, passed over or chosen: 3^8 subsets in all.
  private let subsets: UnsafeMutablePointer<NeighbourRows> = .allocate(capacity: 6_561)
  private let subsetMasks: UnsafeMutablePointer<UInt16> = .allocate(capacity: 6_561)

  private init() {
    let masks = (0..<512).filter { $0 & ~Rule.Neighbours.eight.mask == 0 }
    var used = 0
    for eligible in masks {
      let candidates = masks.filter { $0 & ~eligible == 0 }
      var ofThisSize = Options(start: 0, count: 0)
      for size in 0..<Self.sizesPerMask {
        if size <= eligible.nonzeroBitCount {
          let start = used
          for subset in candidates where subset.nonzeroBitCount == size {
            (subsets[used], subsetMasks[used]) = (NeighbourRows(subset), UInt16(subset))
            used += 1
          }
          ofThisSize = Options(start: UInt16(start), count: UInt16(used - start))
        }
        options[eligible * Self.sizesPerMask + size] = ofThisSize
      }
    }
  }

  /// `count` of the eligible neighbours, or all if there are fewer, each choice equally likely.
  @inline(__always)
  func choose(_ count: Int, of eligible: NeighbourMask, by draw: UInt64) -> NeighbourRows {
    subsets[index(count, eligible, draw)]
  }

  /// The same choice as a `NeighbourMask`.
  @inline(__always)
  func mask(of count: Int, among eligible: NeighbourMask, by draw: UInt64) -> UInt16 {
    subsetMasks[index(count, eligible, draw)]
  }

  @inline(__always)
  private func index(_ count: Int, _ eligible: NeighbourMask, _ draw: UInt64) -> Int {
    let entry = options[eligible &* Self.sizesPerMask &+ min(count, 8)]
    return Int(entry.start) &+ Draws.scale(draw, to: Int(entry.count))
  }
}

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
