import Commands

/// What the text of a cell is.
extension String {
  private static let gapMarks: Set<String> = [
    "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "-", "–", "—", ".", "..", "...", ":", "?",
  ]
  private static let totalWords: Set<Substring> = [
    "total", "totals", "subtotal", "sum", "mean", "average", "summe", "gesamt", "insgesamt",
    "totale", "totaal", "итого", "всего", "合计", "合計",
  ]
  private static let dateWords: Set<Substring> = ["date", "datum", "fecha", "дата"]

  var isFigure: Bool { Numeral(self) != nil || WrittenDate(self) != nil }

  /// Whether it says that there is no value.
  var isGapMark: Bool { utf8.count <= 4 && Self.gapMarks.contains(lowercased()) }

  var namesATotal: Bool { words.prefix(2).contains(where: Self.totalWords.contains) }

  var namesEveryone: Bool {
    words.prefix(1).contains { ["all", "world", "everyone", "whole"].contains($0) }
  }
  var namesDates: Bool { words.contains(where: Self.dateWords.contains) }

  var namesSteps: Bool { ["step", "day", "steps", "days"].contains(key) }

  /// Alike for names that differ only in case, or in what joins their words.
  var key: String { cleaned.replacingSpaces }

  private var words: [Substring] { prefix(60).lowercased().split { !$0.isLetter } }
}
