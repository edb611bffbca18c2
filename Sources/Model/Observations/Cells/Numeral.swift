import Commands

/// A number as a cell holds it, before it is known which mark is the decimal one.
struct Numeral {
  static let point: UInt8 = WrittenNumber.point
  static let comma: UInt8 = WrittenNumber.comma

  private let isNegative: Bool
  private let number: WrittenNumber

  /// `nil` unless it is a number with one mark or the other.
  init?(_ text: String) {
    var rest: Substring.UnicodeScalarView = text[...].unicodeScalars
    isNegative = rest.first == "-" || rest.first == "−"
    if isNegative || rest.first == "+" { rest = rest.dropFirst() }
    guard text.utf8.count <= 60, let number: WrittenNumber = WrittenNumber(takingFrom: &rest),
      rest.isEmpty
    else { return nil }
    self.number = number
    guard !hasMark || value(decimal: Self.point) != nil || value(decimal: Self.comma) != nil else {
      return nil
    }
  }

  var doubtfulMark: UInt8? { number.exponent == nil ? number.doubtfulMark : nil }
  var hasMark: Bool { !number.marks.isEmpty }

  /// That of the first which can be read in only one way.
  static func decimalMark(shownBy numerals: [Numeral]) -> UInt8? {
    for numeral in numerals where numeral.hasMark {
      let marks: [UInt8] = [point, comma].filter { numeral.value(decimal: $0) != nil }
      if marks.count == 1 { return marks[0] }
    }
    return nil
  }

  func value(decimal: UInt8) -> Double? {
    // No one groups the digits of a number that has an exponent.
    guard number.exponent == nil || !hasMark || number.marks == [decimal] else { return nil }
    return number.reading(decimal: decimal).flatMap { Double("\($0.digits)e\($0.shift)") }
      .map { isNegative && $0 != 0 ? -$0 : $0 }
  }
}
