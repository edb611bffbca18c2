import Commands

/// What the text of a cell is.
extension String {
  private static let gapMarks: Set<String> = [
    "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "..", "...", ":", "?",
    "<na>", "nat",
  ]
  private static let totalWords: Set<Substring> = [
    "total", "totals", "subtotal", "sum", "mean", "average", "summe", "gesamt", "insgesamt",
    "totale", "totaal", "итого", "всего", "合计", "合計",
  ]
  private static let dateWords: Set<Substring> = ["date", "datum", "fecha", "дата"]

  var isFigure: Bool {
    Numeral(withoutPercentSign) != nil || WrittenDate(self) != nil
      || utf8.contains(where: \.isDigit) && WrittenMonth(self)?.year != nil
  }

  var withoutPercentSign: String { utf8.last == UInt8(ascii: "%") ? dropLast().cleaned : self }

  var couldBeAYear: Bool { (1_800...2_100).contains(Int(self) ?? 0) }

  /// As a unit often is.
  var isBracketed: Bool {
    first == "(" && last == ")" || first == "[" && last == "]" && !contains(",")
  }

  /// Whether it says that there is no value.
  var isGapMark: Bool { utf8.count <= 4 && Self.gapMarks.contains(lowercased()) }

  var saysSomething: Bool { !isEmpty && !isGapMark }

  var namesATotal: Bool { words.prefix(2).contains(where: Self.totalWords.contains) }

  var namesEveryone: Bool {
    words.prefix(1).contains { ["all", "world", "everyone", "whole"].contains($0) }
  }
  var namesDates: Bool { words.contains(where: Self.dateWords.contains) }

  var namesSteps: Bool { ["step", "steps", "days"].contains(key) || Heading(self).names(.days) }

  /// Alike for names that differ only in case, or in what joins their words.
  var key: String { plain.replacingSpaces }

  /// Cleaned, and with the quotes and dashes of a keyboard in place of a typesetter's.
  var plain: String {
    guard !utf8.allSatisfy({ $0 < 0x80 }) else { return cleaned }
    return String(
      cleaned.map {
        "‘’ʼ´′".contains($0) ? "'" : "“”„".contains($0) ? "\"" : "‐‑–—−".contains($0) ? "-" : $0
      })
  }

  /// A step is whole, so the mark in `1,000` groups digits.
  var wholeNumber: Int? {
    guard let numeral = Numeral(self) else { return nil }
    let values = Numeral.Mark.allCases.compactMap(numeral.value)
    guard let value = values.max(), abs(value) < 1e15 else { return nil }
    return Int(exactly: value)
  }

  private var words: [Substring] { prefix(60).lowercased().split { !$0.isLetter } }
}

/// A number as a cell holds it, before it is known which mark is the decimal one.
struct Numeral {
  typealias Mark = DataOptions.DecimalMark

  private let isNegative: Bool
  private let number: WrittenNumber

  /// `nil` unless it is a number with one mark or the other.
  init?(_ text: String) {
    var rest = text[...].unicodeScalars
    isNegative = rest.first == "-" || rest.first == "−"
    if isNegative || rest.first == "+" { rest = rest.dropFirst() }
    guard text.utf8.count <= 60, let number = WrittenNumber(takingFrom: &rest),
      rest.isEmpty
    else { return nil }
    self.number = number
    guard !hasMark || !possibleMarks.isEmpty else { return nil }
  }

  var doubtfulMark: Mark? {
    Mark.allCases.first { number.exponent == nil && $0.byte == number.doubtfulMark }
  }
  var hasMark: Bool { !number.marks.isEmpty }
  private var possibleMarks: [Mark] { Mark.allCases.filter { value(decimal: $0) != nil } }

  /// That of the first which can be read in only one way.
  static func decimalMark(shownBy numerals: [Numeral]) -> Mark? {
    numerals.first { $0.hasMark && $0.possibleMarks.count == 1 }?.possibleMarks[0]
  }

  func value(decimal: Mark) -> Double? {
    // No one groups the digits of a number that has an exponent.
    guard number.exponent == nil || !hasMark || number.marks == [decimal.byte] else { return nil }
    return number.reading(decimal: decimal.byte).flatMap { Double("\($0.digits)e\($0.shift)") }
      .map { isNegative && $0 != 0 ? -$0 : $0 }
  }
}

extension Numeral.Mark {
  fileprivate var byte: UInt8 { self == .point ? WrittenNumber.point : WrittenNumber.comma }
}
