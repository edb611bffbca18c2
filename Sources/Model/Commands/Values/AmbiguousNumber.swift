/// Numbers that are accepted, yet may have been meant another way.
package enum AmbiguousNumber {
  /// A warning for each number like `2,125M`, whose comma is read as a separator of thousands.
  package static func warnings(in text: String) -> [String] {
    guard text.utf8.contains(UInt8(ascii: ",")) else { return [] }
    let words = text.cleaned.split { $0 == " " || $0 == "=" }.map(String.init)
    return words.indices.compactMap { index in
      // The unit may be a word of its own.
      let isBare = words[index].last?.isDigit == true
      let written = words[index...].prefix(isBare ? 2 : 1).joined(separator: " ")
      guard words[index].contains(","), let quantity = Quantity(written),
        quantity.ambiguousMark == ",", WholeNumber.isMultiplier(quantity.unit),
        let whole = quantity.value(times: 1, reading: .groupSeparator)?.rounded
      else { return nil }
      let unit =
        quantity.unit == "k" || quantity.unit.count > 3 ? quantity.unit : quantity.unit.uppercased()
      return "\(written.quoted) is read as \(whole) \(unit). "
        + "If its comma is a decimal one, write \(whole.decimal(places: 3)) \(unit)."
    }
  }
}
