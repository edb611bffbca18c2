import Commands

/// An exact decimal number from a range, such as `0.25`, `55%` or `10k`.
package struct RangeNumber: Sendable {
  package static let places: Int = 8
  private static let multipliers: [String: Int] = [
    "": 1, "%": 1, "k": 1_000, "m": 1_000_000, "b": 1_000_000_000,
  ]

  /// In units of 10^-8, so that steps add up without rounding.
  package var units: Int
  package let isPercentage: Bool

  package init?(_ text: some StringProtocol) {
    guard let quantity: Quantity = Quantity(text), !quantity.hasComma,
      let multiplier: Int = Self.multipliers[quantity.unit],
      let (units, isExact) = quantity.value(
        times: multiplier * 100_000_000, reading: .decimalPoint), isExact, units < Quantity.ceiling
    else { return nil }
    (self.units, isPercentage) = (units, quantity.unit == "%")
  }

  package var value: Double { Double(units) / (isPercentage ? 1e10 : 1e8) }

  package var text: String { units.decimal(places: Self.places) + (isPercentage ? "%" : "") }
}
