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
