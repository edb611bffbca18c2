/// The mix of people under one pixel.
///
/// It is one word, and inlined across modules, since an image has a million of them.
@usableFromInline
package struct PixelShares: Hashable, Sendable {
  package static let empty: PixelShares = PixelShares(counts: .zero)
  private static let looks: Int = DisplayState.allCases.count

  /// A byte for each look, from the lowest. Then a bit for being dimmed, two for the variant and five for `emptiness`.
  @usableFromInline package var bits: UInt64 = 0

  package init(_ look: DisplayState) { bits = 255 << (8 * UInt64(look.rawValue)) }

  /// Takes a count for each look.
  package init(counts: SIMD8<Int32>) {
    let scale: Double = 255 / Double(max(1, counts.wrappedSum()))
    for look in 0..<7 where counts[look] > 0 {
      bits |= UInt64(max(1, Int(Double(counts[look]) * scale + 1e-9))) &<< UInt64(8 * look)
    }
  }

  /// Takes counts as a census has them, with the isolated among the sick too.
  init(census: SIMD8<Int32>, isDimmed: Bool = false) {
    var counts = census
    counts[DisplayState.sick.rawValue] -= counts[DisplayState.isolated.rawValue]
    self.init(counts: counts)
    if isDimmed { bits |= 1 << 56 }
  }

  static func people(in census: SIMD8<Int32>) -> Int {
    Int(census.wrappedSum() - census[DisplayState.isolated.rawValue])
  }

  @inlinable package static func == (one: PixelShares, two: PixelShares) -> Bool {
    one.bits == two.bits
  }

  /// Whether they are outside a highlight.
  @inlinable package var isDimmed: Bool { bits >> 56 & 1 != 0 }
  /// The number of the variant that its sick are shown with.
  @inlinable package var variant: Int { Int(truncatingIfNeeded: bits >> 57 & 3) }
  /// How much of it lies between subgroups' boxes, from 0 to 31.
  @inlinable package var emptiness: Int { Int(truncatingIfNeeded: bits >> 59) }

  mutating func note(variant: Int, emptiness: Int) {
    if !isEmpty { bits |= UInt64(variant) << 57 | UInt64(emptiness) << 59 }
  }
  @inlinable package var isEmpty: Bool { bits == 0 }

  /// From 0 for no one to 255 for everyone. One person among billions still gives 1.
  package subscript(look: DisplayState) -> Int { self[lane: look.rawValue] }

  @inlinable package subscript(lane lane: Int) -> Int {
    Int(truncatingIfNeeded: bits &>> UInt64(truncatingIfNeeded: 8 &* lane) & 0xFF)
  }

  /// The same people, with one look's share raised and the others' lowered to make room.
  package func raising(_ look: DisplayState, to share: Int) -> PixelShares {
    var raised: PixelShares = self
    raised.bits &= 0xFF << 56
    for lane in 0..<Self.looks {
      let new: Int =
        lane == look.rawValue ? share : self[lane: lane] * (255 - share) / (255 - self[look])
      raised.bits |= UInt64(new) << UInt64(8 * lane)
    }
    return raised
  }

  /// The most common look, or `nil` where there is no one. At one person a pixel, that person's.
  package var majority: DisplayState? {
    var best = 0
    for lane in 1..<Self.looks where self[lane: lane] > self[lane: best] { best = lane }
    return self[lane: best] == 0 ? nil : DisplayState(rawValue: best)
  }
}
