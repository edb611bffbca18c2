/// A typed number and its unit, read exactly: `2.5M`, `10 000`, `0,5 s`, `1e6`.
package struct Quantity {
  /// What a single `.` or `,` before exactly three digits stands for. In English only a comma groups.
  package enum LoneMark { case decimalPoint, groupSeparator, asInEnglish }

  package typealias Value = (rounded: Int, isExact: Bool)

  /// Larger than any value that is allowed. Larger numbers still are read as this.
  package static let ceiling: Int = 1 << 62

  package let unit: String
  private let number: WrittenNumber

  package init?(_ text: some StringProtocol) {
    var rest: Substring.UnicodeScalarView = text.cleaned[...].unicodeScalars
    guard rest.count <= 200 else { return nil }
    if rest.first == "+" { rest = rest.dropFirst() }
    guard let number: WrittenNumber = WrittenNumber(takingFrom: &rest),
      number.lastDigits > 0 || number.marks == [WrittenNumber.point]
    else { return nil }
    (self.number, unit) = (number, KeyboardLayouts.unit(Substring(rest).cleaned))
  }

  /// The mark in text such as `1,000` or `1.500`, which can be read in two ways.
  var ambiguousMark: Character? {
    let mark: UInt8? = number.doubtfulMark
    return mark == WrittenNumber.comma ? "," : mark != nil && number.exponent ?? 0 == 0 ? "." : nil
  }

  package var hasComma: Bool { number.marks.contains(WrittenNumber.comma) }

  /// Whether it is like `10,00` or `1,0000`, which for a count is far likelier a slip than a decimal.
  var hasStrayComma: Bool {
    number.marks == [WrittenNumber.comma] && ambiguousMark == nil && number.lastDigits > 1
  }

  /// The number times what its unit stands for; `nil` if that is none of these.
  func value(in units: [String: Int], reading lone: LoneMark) -> Value? {
    units[unit].flatMap { value(times: $0, reading: lone) }
  }

  /// The number times `multiplier`, rounded to nearest; `nil` if its marks make no sense.
  package func value(times multiplier: Int, reading lone: LoneMark) -> Value? {
    // A mark that comes last, and only once, is the decimal one.
    let decimal: UInt8? = [WrittenNumber.point, WrittenNumber.comma].first { mark in
      number.marks.last == mark && number.marks.count { $0 == mark } == 1
    }
    let groups = ambiguousMark.map { lone == .groupSeparator || lone == .asInEnglish && $0 == "," }
    guard let (written, power) = number.reading(decimal: groups == true ? nil : decimal) else {
      return nil
    }
    let digits: Substring = written.drop { $0 == "0" }
    let kept: Substring = digits.prefix(20)
    var scaled: Int128 = (Int128(kept) ?? 0) * Int128(multiplier)
    var shift: Int = power + digits.count - kept.count
    while shift > 0, scaled < Self.ceiling { (scaled, shift) = (scaled * 10, shift - 1) }
    let divisor: Int128 = (0..<min(max(-shift, 0), 37)).reduce(1) { power, _ in power * 10 }
    let isExact: Bool =
      scaled.isMultiple(of: divisor) && digits.dropFirst(20).allSatisfy { $0 == "0" }
    return (Int(min((scaled + divisor / 2) / divisor, Int128(Self.ceiling))), isExact)
  }
}

extension Character {
  var isDigit: Bool { isASCII && isWholeNumber }
}
