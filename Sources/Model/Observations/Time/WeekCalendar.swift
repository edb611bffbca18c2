import Platform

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
    let fourth: Int = CalendarDay.number(year: year, month: 1, day: 4) ?? 0
    return fourth - (fourth % 7 + (self == .cdc ? 11 : 10)) % 7
  }

  func weeks(in year: Int) -> Int {
    if case .listed(let long) = self { return long.contains(year) ? 53 : 52 }
    return (firstDay(of: year + 1) - firstDay(of: year)) / 7
  }

  /// For weeks that have years, from any origin. `nil` for one that this calendar lacks.
  func days(of written: [WrittenWeek]) -> [Int?] {
    let years: [Int] = written.map { $0.year ?? 0 }
    guard let first: Int = years.min(), let last: Int = years.max() else { return [] }
    var starts: [Int] = [0]
    for year in first...last { starts.append(starts[year - first] + weeks(in: year)) }
    return zip(written, years).map { week, year in
      let number: Int = starts[year - first] + week.number - 1
      return number < starts[year - first + 1] ? 7 * number + week.day : nil
    }
  }
}
