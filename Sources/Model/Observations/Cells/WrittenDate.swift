import Commands
import Platform

/// A date as a cell holds it, before the order of its parts is known. A weekday before it and a time
/// after it are ignored.
struct WrittenDate {
  private static let weekdays: [String] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]

  /// The orders that its shape allows.
  private(set) var orders: [DataOptions.DateOrder] = [.ymd]
  private let parts: [Int]
  private var hasShortYear: Bool = false
  /// For `2020-W10` and `2020-W10-1`.
  private(set) var week: WrittenWeek? = nil

  init?(_ cell: String) {
    guard (6...48).contains(cell.utf8.count), cell.utf8.contains(where: \.isDigit) else {
      return nil
    }
    var rest = Array(cell.cleaned.utf8)[...]
    if Self.weekdays.contains(where: { rest.starts(with: $0.utf8) }) {
      rest = rest.drop(while: \.isLetter).drop(while: " ,.".utf8.contains)
    }
    var words: [String] = []
    var gaps: [String] = []
    while words.count < 3, let first = rest.first {
      let word = rest.prefix { first.isDigit ? $0.isDigit : $0.isLetter }
      let gap = rest[word.endIndex...].prefix(while: " ,./-".utf8.contains)
      words.append(String(decoding: word, as: UTF8.self))
      gaps.append(String(decoding: gap.filter { $0 != UInt8(ascii: " ") }, as: UTF8.self))
      rest = rest[gap.endIndex...]
    }
    guard words.count == 3 else { return nil }
    if words[1] == "w", words[0].count == 4, let year = Int(words[0]),
      let number = Int(words[2]), WrittenWeek.numbers.contains(number)
    {
      let day: Int? = Self.isNothingOrATime(rest) ? 1 : Int(String(decoding: rest, as: UTF8.self))
      guard let day, (1...7).contains(day) else { return nil }
      parts = [year, 1, 4]
      week = WrittenWeek(year: year, number: number, day: day - 1)
      return
    }
    guard Self.isNothingOrATime(rest) else { return nil }
    let named: Int? = words.firstIndex { Int($0) == nil }
    let numbers = words.compactMap { Int($0) ?? WrittenMonth.number(named: $0) }
    guard numbers.count == 3,
      named != nil || gaps[0] == gaps[1] && ["-", "/", "."].contains(gaps[0])
    else { return nil }
    parts = numbers
    hasShortYear = words[0].count != 4 && words[2].count == 2
    orders = DataOptions.DateOrder.allCases.filter { order in
      let (year, month, day) = order.places
      return [2, 4].contains(words[year].count) && words[day].count <= 2
        && (named == nil ? words[month].count <= 2 : named == month && Int(words[year]) != nil)
    }
    guard !orders.isEmpty else { return nil }
  }

  /// `20200302`.
  private init?(compact cell: String) {
    guard cell.utf8.count == 8, let number = Int(cell), number >= 10_000_000 else { return nil }
    parts = [number / 10_000, number / 100 % 100, number % 100]
  }

  /// For a column that is known to hold dates.
  static func read(_ cell: String) -> WrittenDate? { Self(cell) ?? Self(compact: cell) }

  /// Its number among all days, or `nil` if no such day exists. A year of two digits is taken to be
  /// within 50 of `other`'s.
  func day(preferring wanted: DataOptions.DateOrder, near other: WrittenDate) -> Int? {
    guard let (written, month, day) = reading(wanted) else { return nil }
    let base = other.reading(wanted).map { $0.year + (other.hasShortYear ? 2_000 : 0) } ?? 0
    let year = hasShortYear ? base - 50 + (written + 10_050 - base) % 100 : written
    guard year > 0, let number = CalendarDay.number(year: year, month: month, day: day) else {
      return nil
    }
    return week.map { WeekCalendar.iso.firstDay(of: year) + 7 * ($0.number - 1) + $0.day } ?? number
  }

  /// A date that has only one order keeps it.
  private func reading(_ wanted: DataOptions.DateOrder) -> (year: Int, month: Int, day: Int)? {
    guard orders.count == 1 || orders.contains(wanted) else { return nil }
    let (year, month, day) = (orders.count == 1 ? orders[0] : wanted).places
    return (parts[year], parts[month], parts[day])
  }

  private static func isNothingOrATime(_ rest: ArraySlice<UInt8>) -> Bool {
    let time = rest.dropFirst(rest.first == UInt8(ascii: "t") ? 1 : 0)
    return rest.isEmpty
      || time.first?.isDigit == true && time.drop(while: \.isDigit).first == UInt8(ascii: ":")
  }
}

extension DataOptions.DateOrder {
  fileprivate var places: (year: Int, month: Int, day: Int) {
    switch self {
    case .dmy: (2, 1, 0)
    case .mdy: (2, 0, 1)
    case .ymd: (0, 1, 2)
    }
  }
}

extension UInt8 {
  var isDigit: Bool { (0x30...0x39).contains(self) }

  fileprivate var isLetter: Bool { (0x61...0x7A).contains(self) }
}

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

/// A week as a cell holds it, before its calendar is known.
struct WrittenWeek {
  static let numbers: ClosedRange<Int> = 1...53
  private static let years: ClosedRange<Int> = WrittenMonth.years

  /// Without one, the number may be any whole number.
  var year: Int? = nil
  var number: Int
  /// The days since the week began.
  var day: Int = 0

  /// For a column that is known to hold weeks: `3`, `W3`, `202103`, `2021-03` or `3/2021`.
  static func read(_ cell: String) -> WrittenWeek? {
    if let whole = cell.wholeNumber {
      return whole < 100 * years.lowerBound
        ? WrittenWeek(number: whole) : week(whole % 100, of: whole / 100)
    }
    guard cell.utf8.count <= 20, !cell.contains(where: ".,".contains) else { return nil }
    let text = cell.cleaned
    let word = text.filter(\.isLetter)
    guard ["", "w", "s"].contains(word) || Heading(word).names(.weeks) else { return nil }
    let parts = text.split { !$0.isNumber }.map { Int($0) ?? 0 }
    if parts.count == 1, !word.isEmpty, parts[0] < years.lowerBound {
      return WrittenWeek(number: parts[0])
    }
    return parts.count == 2 ? week(min(parts[0], parts[1]), of: max(parts[0], parts[1])) : nil
  }

  static func week(_ number: Int, of year: Int) -> WrittenWeek? {
    years.contains(year) && numbers.contains(number) ? WrittenWeek(year: year, number: number) : nil
  }
}
