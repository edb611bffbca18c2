import Commands

/// A month as a cell holds it.
struct WrittenMonth {
  static let years: ClosedRange<Int> = 1_000...2_999
  private static let names: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
  ]

  let year: Int?
  /// Without a year it may run on past 12.
  let number: Int

  /// `2021-03`, `3/2021`, `2021M03`, `Mar 2021` or `March`. In a column that is known to hold months,
  /// also `3`, `202103`, `03.2021` and `Mar-21`.
  init?(_ cell: String, isNamedSo: Bool = false) {
    guard (1...20).contains(cell.utf8.count) else { return nil }
    let text = cell.cleaned
    let word = text.filter(\.isLetter)
    let parts = text.split { !$0.isNumber }.map { Int($0) ?? .max }
    if let named = Self.number(named: word) {
      guard parts.count < 2, parts.allSatisfy({ Self.years.contains($0) || isNamedSo && $0 < 100 })
      else { return nil }
      year = parts.first.map { $0 < 100 ? 2_000 + $0 : $0 }
      number = named
    } else if parts.count == 2, word.isEmpty || word == "m", isNamedSo || Numeral(cell) == nil,
      Self.years.contains(max(parts[0], parts[1]))
    {
      year = max(parts[0], parts[1])
      number = min(parts[0], parts[1])
    } else if isNamedSo, let whole = cell.wholeNumber,
      (0..<1_000).contains(whole) || Self.years.contains(whole / 100)
    {
      year = whole < 1_000 ? nil : whole / 100
      number = whole < 1_000 ? whole : whole % 100
    } else {
      return nil
    }
    guard year == nil || (1...12).contains(number) else { return nil }
  }

  static func number(named word: String) -> Int? {
    word.count < 3 ? nil : names.firstIndex { $0.hasPrefix(word) }.map { $0 + 1 }
  }
}
