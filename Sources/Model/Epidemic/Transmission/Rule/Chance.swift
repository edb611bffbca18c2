/// A probability or share in whole billionths, so that it is saved and drawn without rounding.
package struct Chance: Hashable, Sendable {
  package static let scale: Int = 1_000_000_000
  package static let never: Chance = Chance(billionths: 0)
  package static let always: Chance = Chance(billionths: scale)

  package let billionths: Int

  package init(billionths: Int) {
    precondition((0...Self.scale).contains(billionths), "A chance is checked where it is read.")
    self.billionths = billionths
  }

  package init(percent: Int) {
    self.init(billionths: percent * (Self.scale / 100))
  }

  package var value: Double { Double(billionths) / Double(Self.scale) }

  /// This share of a group, rounded to nearest.
  package func share(of size: Int) -> Int {
    let scale = UInt64(Self.scale)
    return Int((UInt64(size) * UInt64(billionths) + scale / 2) / scale)
  }
}
