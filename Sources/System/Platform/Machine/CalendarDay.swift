import Libc

package enum CalendarDay {
  /// Counted from 1 January 1970, a Thursday. `nil` if there is no such day.
  package static func number(year: Int, month: Int, day: Int) -> Int? {
    var parts = tm()
    parts.tm_year = Int32(clamping: year - 1_900)
    parts.tm_mon = Int32(clamping: month - 1)
    parts.tm_mday = Int32(clamping: day)
    let seconds = timegm(&parts)
    // It takes 30 February for a day in March, and writes that back.
    return parts.tm_mon + 1 == month && parts.tm_mday == day ? seconds / 86_400 : nil
  }

  /// The length of some months. `nil` unless the day is the first of one.
  package static func days(inMonths count: Int, from day: Int) -> Int? {
    var seconds = day * 86_400
    var parts = tm()
    guard gmtime_r(&seconds, &parts) != nil, parts.tm_mday == 1 else { return nil }
    parts.tm_mon += Int32(clamping: count)
    return timegm(&parts) / 86_400 - day
  }
}
