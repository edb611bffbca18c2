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
    guard let numeral: Numeral = Numeral(self) else { return nil }
    let values: [Double] = [Numeral.point, Numeral.comma].compactMap(numeral.value)
    guard let value: Double = values.max(), abs(value) < 1e15 else { return nil }
    return Int(exactly: value)
  }

  private var words: [Substring] { prefix(60).lowercased().split { !$0.isLetter } }
}
