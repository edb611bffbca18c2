/// The mix of people under one pixel.
package struct Patch: Hashable, Sendable {
  package static let empty: Patch = Patch(counts: .zero)

  private static let looks: Int = Look.allCases.count

  private var shares: SIMD8<UInt8> = .zero

  package init(_ look: Look) { shares[look.rawValue] = 255 }

  /// Takes a count for each look.
  package init(counts: SIMD8<Int32>) {
    let total = Int(counts.wrappedSum())
    for look in 0..<Self.looks where counts[look] > 0 {
      shares[look] = UInt8(truncatingIfNeeded: max(1, Int(counts[look]) * 255 / total))
    }
  }

  /// Takes counts as a census has them, with the isolated among the sick too.
  init(census: SIMD8<Int32>, isDimmed: Bool = false) {
    var counts = census
    counts[Look.sick.rawValue] -= counts[Look.isolated.rawValue]
    self.init(counts: counts)
    shares[Self.looks] = isDimmed ? 1 : 0
  }

  static func people(in census: SIMD8<Int32>) -> Int {
    Int(census.wrappedSum() - census[Look.isolated.rawValue])
  }

  /// Whether they are outside a highlight.
  package var isDimmed: Bool { shares[Self.looks] != 0 }

  /// From 0 for no one to 255 for everyone. One person among billions still gives 1.
  package subscript(look: Look) -> Int { Int(shares[look.rawValue]) }

  package var isEmpty: Bool { self == .empty }

  /// The same people, with one look's share raised and the others' lowered to make room.
  func raising(_ look: Look, to share: Int) -> Patch {
    var raised: Patch = self
    for other in 0..<Self.looks {
      raised.shares[other] = UInt8(Int(shares[other]) * (255 - share) / (255 - self[look]))
    }
    raised.shares[look.rawValue] = UInt8(share)
    return raised
  }

  /// The most common look, or `nil` where there is no one. At one person a pixel, that person's.
  package var majority: Look? {
    var best = 0
    for look in 1..<Self.looks where shares[look] > shares[best] { best = look }
    return shares[best] == 0 ? nil : Look(rawValue: best)
  }
}
