import Commands
import Platform

/// The days on which some rows' weeks begin, from any origin.
struct WeekTimes {
  /// Without years, a fall of this many weeks from one row to the next is a new year.
  private static let newYearsFall: Int = 44

  private(set) var days: [Int] = []
  private(set) var warnings: [String] = []

  /// - Parameter areISO: Whether they are written as that standard has them, as in `2020-W10`.
  init(_ weeks: [WrittenWeek], of rows: [Record], areISO: Bool, options: DataOptions)
    throws(Refusal)
  {
    if weeks.allSatisfy({ $0.year == nil }) {
      count(weeks.map(\.number), of: rows, turning: options.weeks != .steps)
    } else if let bare = weeks.firstIndex(where: { $0.year == nil }) {
      throw rows[bare].refusal("Its week has no year, and the others have. Write them all one way.")
    } else if options.weeks == .iso || options.weeks == .cdc {
      let found = (options.weeks == .iso ? WeekCalendar.iso : .cdc).days(of: weeks)
      if let lacking = found.firstIndex(of: nil) {
        throw rows[lacking].refusal(
          "\(weeks[lacking].year ?? 0) has no week 53 in that calendar. "
            + "Leave out \(options.spelling(.weeks, options.weeks?.rawValue ?? "")).")
      }
      days = found.compactMap { $0 }
    } else {
      chooseCalendar(for: weeks, areISO: areISO, options: options)
    }
    if options.weeks == .steps { days = days.map { $0 / 7 } }
  }

  /// `51, 52, 1, 2` runs on into the next year, and so does the same from the bottom up.
  private mutating func count(_ numbers: [Int], of rows: [Record], turning: Bool) {
    days = numbers.map { 7 * $0 }
    guard turning, numbers.allSatisfy(WrittenWeek.numbers.contains) else { return }
    var counted = [0]
    var turn: Record? = nil
    for (row, (before, number)) in zip(rows.dropFirst(), zip(numbers, numbers.dropFirst())) {
      var change = number - before
      if abs(change) >= Self.newYearsFall {
        change -= change.signum() * max(52, before, number)
        turn = turn ?? row
      }
      counted.append(counted[counted.count - 1] + change)
    }
    let pairs = Array(zip(counted, counted.dropFirst()))
    guard let turn, pairs.allSatisfy(<) || pairs.allSatisfy(>) else { return }
    days = counted.map { 7 * $0 }
    warnings.append("Line \(turn.line): The weeks are taken to pass into another year.")
  }

  /// The calendar that has all the weeks, and spaces them most evenly.
  private mutating func chooseCalendar(for weeks: [WrittenWeek], areISO: Bool, options: DataOptions)
  {
    let own: WeekCalendar = .listed(Set(weeks.filter { $0.number == 53 }.compactMap(\.year)))
    let readings: [(calendar: WeekCalendar, days: [Int], spacings: Int)] = [.iso, .cdc, own]
      .compactMap { calendar in
        let days = calendar.days(of: weeks).compactMap { $0 }
        return days.count == weeks.count
          ? (calendar, days, Set(days.sorted().differences).count) : nil
      }
    guard let evenest = readings.min(by: { $0.spacings < $1.spacings }) else { return }
    days = areISO ? readings[0].days : evenest.days
    guard readings[0].calendar == .iso else { return }
    if areISO, evenest.calendar == .cdc {
      warnings.append(
        "It lacks a week 53 that the ISO calendar has, which is taken as a gap. "
          + "If the weeks are the CDC's, add \(options.spelling(.weeks, "cdc")).")
    } else if !areISO, evenest.calendar != .iso {
      warnings.append(
        "It lacks a week 53 that the ISO calendar has, so that year is taken to have 52. "
          + "Add \(options.spelling(.weeks, "iso")) if the week is missing.")
    }
  }
}

extension [Int] {
  /// From each to the next.
  var differences: [Int] { zip(self, dropFirst()).map { $1 - $0 } }
}

/// Which years have a week 53.
enum WeekCalendar: Equatable {
  /// Weeks begin on a Monday.
  case iso
  /// Weeks begin on a Sunday.
  case cdc
  /// Only these years do.
  case listed(Set<Int>)

  /// Week 1 holds the 4th of January.
  func firstDay(of year: Int) -> Int {
    let fourth = CalendarDay.number(year: year, month: 1, day: 4) ?? 0
    return fourth - (fourth % 7 + (self == .cdc ? 11 : 10)) % 7
  }

  func weeks(in year: Int) -> Int {
    if case .listed(let long) = self { return long.contains(year) ? 53 : 52 }
    return (firstDay(of: year + 1) - firstDay(of: year)) / 7
  }

  /// For weeks that have years, from any origin. `nil` for one that this calendar lacks.
  func days(of written: [WrittenWeek]) -> [Int?] {
    let years = written.map { $0.year ?? 0 }
    guard let first = years.min(), let last = years.max() else { return [] }
    var starts = [0]
    for year in first...last { starts.append(starts[year - first] + weeks(in: year)) }
    return zip(written, years).map { week, year in
      let number = starts[year - first] + week.number - 1
      return number < starts[year - first + 1] ? 7 * number + week.day : nil
    }
  }
}

/// A time that is told by a year, a month or a day in columns of their own, or by several of them.
struct CalendarColumns {
  /// For months with no year. Neither it nor the next two has a leap day.
  private static let commonYear: Int = 2_021

  var year: Int? = nil
  var month: Int? = nil
  /// Of the month, or else of the year.
  var day: Int? = nil

  var columns: [Int] { [year, month, day].compactMap { $0 } }

  /// How many months a row covers, if it is no single day.
  var months: Int? { day != nil ? nil : month == nil ? 12 : 1 }

  func tellsTime(of row: Record) -> Bool { parts(of: row) != nil }

  /// The day on which each row begins, as `CalendarDay` numbers them.
  func days(of rows: [Record]) throws(Refusal) -> [Int] {
    let all = rows.compactMap(parts)
    guard Set(all.map { $0.year == nil }).count < 2 else {
      throw Refusal("Some months have a year and some have none. Write them all one way.")
    }
    var assumed = all.contains { $0.month == 2 && $0.day == 29 } ? 2_020 : Self.commonYear
    var days: [Int] = []
    for (index, (row, own)) in zip(rows, all).enumerated() {
      // January after December is the next year's, and the same from the bottom up.
      let fall = index > 0 ? all[index - 1].month - own.month : 0
      if (9...11).contains(abs(fall)) { assumed += fall.signum() }
      let months = 12 * (own.year ?? assumed) + own.month - 1
      let date = month == nil ? 1 : own.day
      guard let first = CalendarDay.number(year: months / 12, month: months % 12 + 1, day: date)
      else {
        let written = columns.map { row[$0] }.joined(separator: " ")
        throw row.refusal("\(written.quoted) is no day of the calendar. Correct it.")
      }
      days.append(first + own.day - date)
    }
    return days
  }

  private func parts(of row: Record) -> (year: Int?, month: Int, day: Int)? {
    guard let written = WrittenMonth(month.map { row[$0] } ?? "1", isNamedSo: true),
      let number = day.map({ row[$0].wholeNumber }) ?? 1, (1...366).contains(number)
    else { return nil }
    guard written.year == nil, let year else { return (written.year, written.number, number) }
    guard let own = row[year].wholeNumber, (1...12).contains(written.number),
      WrittenMonth.years.contains(own) || (0..<100).contains(own)
    else { return nil }
    return (own < 100 ? 2_000 + own : own, written.number, number)
  }
}
