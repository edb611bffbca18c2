import Epidemic

extension Chance {
  /// `30%` or `0.3`, to the nearest billionth.
  package init(parsing text: String) throws(Refusal) {
    let units = ["": Self.scale, "%": Self.scale / 100]
    guard let (billionths, isExact) = Quantity(text)?.value(in: units, reading: .decimalPoint),
      billionths <= Self.scale
    else { throw Refusal("Use 0% to 100%, or 0 to 1, for example 30% or 0.3.") }
    guard billionths > 0 || isExact else {
      throw Refusal("That is too small to hold. Use 0%, or at least 0.0000001%.")
    }
    self.init(billionths: billionths)
  }

  /// `2.5%`. It reads back as the same chance.
  package var text: String { billionths.decimal(places: 7) + "%" }

  /// `about 26.67%`, for one that was worked out.
  package var roundedText: String {
    var unit: Int = 1
    while billionths / unit >= 10_000 { unit *= 10 }
    let rounded = Chance(billionths: (billionths + unit / 2) / unit * unit)
    return rounded == self ? text : "about " + rounded.text
  }
}
