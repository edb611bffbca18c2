import Platform

/// The time that a row stands for, where its date is the first day of that and not the last.
enum RowPeriod {
  case days(Int)
  /// `origin` is the day of step 0. If they are not stated, every date is merely the first of a month.
  case months(Int, origin: Int, areStated: Bool)

  /// Whether even a total is that at the period's end.
  var isStated: Bool { if case .months(_, _, let areStated) = self { areStated } else { true } }

  func length(from step: Int) -> Int {
    switch self {
    case .days(let count): count
    case .months(let count, let origin, _):
      CalendarDay.days(inMonths: count, from: origin + step) ?? 1
    }
  }
}
