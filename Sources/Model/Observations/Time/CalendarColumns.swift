import Commands
import Platform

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
