/// A probability or share in whole billionths, so that it is saved and drawn without rounding.
package struct Chance: Hashable, Sendable, BitwiseCopyable {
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

/// A number of people, as such or as a share of some whole.
package enum Amount: Hashable, Sendable {
  case people(Int)
  case share(Chance)

  package func count(inGroupOf size: Int) -> Int {
    switch self {
    case .people(let count): count
    case .share(let share): share.share(of: size)
    }
  }
}

/// A number in whole thousandths, so that it is saved and used without rounding.
package struct Thousandths: Hashable, Comparable, Sendable, ExpressibleByIntegerLiteral {
  package static let scale: Int = 1_000

  package let count: Int

  package init(count: Int) {
    self.count = count
  }

  package init(integerLiteral whole: Int) { count = whole * Self.scale }

  package var value: Double { Double(count) / Double(Self.scale) }

  package static func < (one: Thousandths, two: Thousandths) -> Bool { one.count < two.count }
}
