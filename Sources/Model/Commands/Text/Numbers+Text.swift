extension Int {
  /// `1,234,567`.
  package var grouped: String {
    guard magnitude >= 1_000 else { return String(self) }
    return (self / 1_000).grouped + "," + String(1_000 + magnitude % 1_000).dropFirst()
  }

  /// At most three figures, rounded down: `999`, `12.3k`, `8.1B`.
  package var abbreviated: String {
    let units = [(1_000_000_000, "B"), (1_000_000, "M"), (1_000, "k")]
    guard let (unit, letter) = units.first(where: { self >= $0.0 }) else { return String(self) }
    let places = Swift.max(0, 3 - String(self / unit).count)
    return (self / (unit / Int.powerOfTen(places))).decimal(places: places) + letter
  }

  /// `1 step`, `1,000 steps`.
  package func counting(_ singular: String, _ plural: String? = nil) -> String {
    "\(grouped) \(self == 1 ? singular : plural ?? singular + "s")"
  }

  package var people: String { counting("person", "people") }

  /// This many out of `whole`, as a percentage that reads `0%` or `100%` only when it is exact.
  package func percent(of whole: Int, places: Int = 0) -> String {
    let scale = 100 * Int.powerOfTen(places)
    guard self > 0 else { return "0%" }
    let parts = Int((Double(self) / Double(whole) * Double(scale)).rounded())
    if parts == 0 { return "<" + 1.decimal(places: places) + "%" }
    return (parts == scale && self < whole ? scale - 1 : parts).decimal(places: places) + "%"
  }

  /// This number of bytes, in the largest unit that keeps it at 1 or more.
  package var asBytes: String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")]
    guard let (shift, name) = units.first(where: { self >> $0.0 > 0 }) else {
      return counting("byte")
    }
    return Int((Double(self) / Double(1 << shift) * 10).rounded()).decimal(places: 1) + " " + name
  }

  /// This number divided by 10^places, with no trailing zeros.
  package func decimal(places: Int) -> String {
    let (whole, part) = quotientAndRemainder(dividingBy: Int.powerOfTen(places))
    guard part > 0 else { return String(whole) }
    var digits = String(repeating: "0", count: places - String(part).count) + String(part)
    while digits.last == "0" { digits.removeLast() }
    return "\(whole).\(digits)"
  }

  package static func powerOfTen(_ exponent: Int) -> Int {
    (0..<exponent).reduce(1) { power, _ in power * 10 }
  }
}

extension Double {
  /// A count for a table or a script: to thousandths, and with no point if it is whole.
  package var text: String { Int((min(self, 1e15) * 1_000).rounded()).decimal(places: 3) }

  /// With exactly so many decimal places.
  package func text(places: Int) -> String {
    guard places > 0 else { return Int(rounded()).grouped }
    let one = Int.powerOfTen(places)
    let units = Int((min(self, 1e15) * Double(one)).rounded())
    let decimals = String(one + abs(units) % one).dropFirst()
    return "\(units < 0 ? "-" : "")\(abs(units) / one).\(decimals)"
  }
}
