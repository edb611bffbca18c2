import Commands

/// A week as a cell holds it, before its calendar is known.
struct WrittenWeek {
  static let numbers: ClosedRange<Int> = 1...53
  private static let years: ClosedRange<Int> = WrittenMonth.years

  /// Without one, the number may be any whole number.
  var year: Int? = nil
  var number: Int
  /// The days since the week began.
  var day: Int = 0
}

extension WrittenWeek {
  /// For a column that is known to hold weeks: `3`, `W3`, `202103`, `2021-03` or `3/2021`.
  init?(_ cell: String) {
    if let whole: Int = cell.wholeNumber {
      guard whole >= 100 * Self.years.lowerBound else {
        self.init(number: whole)
        return
      }
      self.init(whole % 100, of: whole / 100)
      return
    }
    guard cell.utf8.count <= 20, !cell.contains(where: ".,".contains) else { return nil }
    let text: String = cell.cleaned
    let word: String = text.filter(\.isLetter)
    guard ["", "w", "s"].contains(word) || Heading(word).names(.weeks) else { return nil }
    let parts: [Int] = text.split { !$0.isNumber }.map { Int($0) ?? 0 }
    if parts.count == 1, !word.isEmpty, parts[0] < Self.years.lowerBound {
      self.init(number: parts[0])
    } else if parts.count == 2 {
      self.init(min(parts[0], parts[1]), of: max(parts[0], parts[1]))
    } else {
      return nil
    }
  }

  init?(_ number: Int, of year: Int) {
    guard Self.years.contains(year), Self.numbers.contains(number) else { return nil }
    self.init(year: year, number: number)
  }
}
