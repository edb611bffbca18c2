/// Reads counts, seeds and sizes as people write them.
package enum WholeNumber {
  static let multipliers: [String: Int] = [
    "": 1, "k": 1_000, "thousand": 1_000, "m": 1_000_000, "million": 1_000_000,
    "b": 1_000_000_000, "bn": 1_000_000_000, "billion": 1_000_000_000,
  ]

  private static let byteUnits: [String: Int] = [
    "": 1, "b": 1, "k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10, "m": 1 << 20, "mb": 1 << 20,
    "mib": 1 << 20, "g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30, "t": 1 << 40, "tb": 1 << 40,
    "tib": 1 << 40,
  ]

  /// `10000`, `10,000`, `10 000`, `10_000`, `1e4` or `10k`. `advice` is its refusal.
  package static func parse(
    _ text: String, in range: ClosedRange<Int>, advice: @autoclosure () -> String
  ) throws(Refusal) -> Int {
    guard let quantity = Quantity(text), let multiplier = multipliers[quantity.unit],
      multiplier > 1 || !quantity.hasStrayComma
    else { throw Refusal(advice()) }
    try refuseIfCommaIsUnclear(in: text)
    if quantity.ambiguousMark == ".", multiplier == 1,
      let thousandths = quantity.value(times: 1, reading: .groupSeparator)?.rounded,
      range.contains(thousandths)
    {
      guard thousandths.isMultiple(of: 1_000), range.contains(thousandths / 1_000) else {
        return thousandths
      }
      let readings = "\(thousandths.decimal(places: 3)) or \(thousandths)"
      throw Refusal("\(text.cleaned.quoted) could mean \(readings). Write it without the dot.")
    }
    guard let (value, isExact) = quantity.value(times: multiplier, reading: .asInEnglish), isExact,
      range.contains(value)
    else { throw Refusal(advice()) }
    return value
  }

  static func parse(_ text: String, in range: ClosedRange<Int>, example: String) throws(Refusal)
    -> Int
  {
    var limits: String { "from \(range.lowerBound.grouped) to \(range.upperBound.grouped)" }
    return try parse(
      text, in: range, advice: "Use a whole number \(limits), for example \(example).")
  }

  /// Whether it is like `2,125M`, which is two million to some and two billion to others.
  package static func hasUnclearComma(_ text: String) -> Bool {
    guard text.utf8.contains(UInt8(ascii: ",")), let quantity = Quantity(text),
      quantity.ambiguousMark == ","
    else { return false }
    return multipliers[quantity.unit, default: 1] > 1 || byteUnits[quantity.unit, default: 1] > 1
  }

  private static func refuseIfCommaIsUnclear(in text: String) throws(Refusal) {
    guard hasUnclearComma(text) else { return }
    let readings = [".", ""].map { text.replacing(",", with: $0).quoted }
    throw Refusal(
      "\(text.quoted) could mean \(readings.listed(joinedBy: "or")). Write the one you want.")
  }

  package static func parseSeed(_ text: String) throws(Refusal) -> UInt64 {
    let digits = text.cleaned
    guard digits.allSatisfy(\.isDigit), let seed = UInt64(digits) else {
      throw Refusal("A seed is a whole number from 0 to \(UInt64.max), for example 42.")
    }
    return seed
  }

  /// `512M`, `2 GiB`, `1.5gb` or a number of bytes. Every unit is a power of 1,024.
  static func parseBytes(_ text: String, in range: ClosedRange<Int>) throws(Refusal) -> Int {
    try refuseIfCommaIsUnclear(in: text)
    guard let value = Quantity(text)?.value(in: byteUnits, reading: .asInEnglish),
      range.contains(value.rounded)
    else {
      let limits = "from \(range.lowerBound.asBytes) to \(range.upperBound.asBytes)"
      throw Refusal("Use a size \(limits), for example 512M or 2G.")
    }
    return value.rounded
  }
}
