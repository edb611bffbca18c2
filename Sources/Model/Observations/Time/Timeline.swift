import Commands
import Platform

/// The steps of the rows whose time a column tells.
struct Timeline {
  let clock: TimeColumn
  /// One for each row, counted from the earliest.
  let steps: [Int]
  /// The step of the earliest row, if the file gives it.
  private(set) var firstStep: Int? = nil
  private(set) var period: RowPeriod? = nil
  private(set) var warnings: [String]

  /// The first of the `clocks` is used, and the others must agree with it.
  init(of rows: [Record], in table: Table, by clocks: [TimeColumn]) throws(Refusal) {
    let options = table.options
    func fromEarliest(_ times: [Int]) -> [Int] {
      let earliest = times.min() ?? 0
      return times.map { $0 - earliest }
    }
    clock = clocks[0]
    let (times, remarks) = try clock.times(of: rows, options: options)
    warnings = remarks
    steps = fromEarliest(times)
    for other in clocks.dropFirst() {
      guard
        !rows.allSatisfy(other.tellsTime)
          || (try? other.times(of: rows, options: options).times).map(fromEarliest) != steps
      else { continue }
      throw Refusal(
        "Several columns could be the time: \(table.list(clocks.map(\.column))). "
          + "Choose one with \(options.spelling(.time, "NAME")).")
    }
    if let late = steps.firstIndex(where: { $0 > DataOptions.mostSteps }) {
      throw rows[late].refusal(
        "\(clock.quoted(rows[late])) is over \(DataOptions.mostSteps.grouped) steps after the "
          + "earliest row. Correct one of them.")
    }
    noteWeeks(in: table)
    noteJumps(among: rows)
    if table.names[clock.column].key == "step", case .numbers = clock {
      firstStep = times.min().flatMap { abs($0) <= DataOptions.mostSteps ? $0 : nil }
    }
    period = period(of: times, under: table.headings[clock.column])
  }

  private func period(of times: [Int], under heading: Heading) -> RowPeriod? {
    let origin = times.min() ?? 0
    let closest = Set(times).sorted().differences.min()
    func ofMonths(_ count: Int, isStated: Bool) -> RowPeriod {
      RowPeriod(isStated: isStated) { CalendarDay.days(inMonths: count, from: origin + $0) ?? 1 }
    }
    switch clock {
    case .weeks, .numbers: return nil
    case .calendar(let parts):
      if let months = parts.months { return ofMonths(months, isStated: true) }
    case .dates: break
    }
    if closest != nil || heading.has(.months), !heading.has("end ending"),
      times.allSatisfy({ CalendarDay.days(inMonths: 1, from: $0) != nil })
    {
      let count = Int((Double(closest ?? 30) * 12 / 365.2425).rounded())
      return ofMonths(count, isStated: heading.has(.months) || heading.namesAStart)
    }
    guard heading.namesAStart, let days = heading.has(.weeks) ? min(7, closest ?? 7) : closest
    else { return nil }
    return days > 1 ? RowPeriod(isStated: true) { _ in days } : nil
  }

  /// The first row that has the step of an earlier one, by their places.
  var firstRepeat: (row: Int, earlier: Int)? {
    var seen: [Int: Int] = [:]
    for (row, step) in steps.enumerated() {
      if let earlier = seen.updateValue(row, forKey: step) { return (row, earlier) }
    }
    return nil
  }

  /// Unless the options asked for weeks.
  private mutating func noteWeeks(in table: Table) {
    let options = table.options
    guard case .weeks = clock, options.weeks == nil, options.time?.contains(",") != true else {
      return
    }
    let other =
      options.time == nil
      ? "\(options.spelling(.time, "row")) to take each row"
      : "\(options.spelling(.weeks, "steps")) to take each week"
    warnings.insert(
      "The time is read from \(table.list(clock.columns)), and a week is 7 steps. Add \(other) as one step.",
      at: 0)
  }

  /// A mistyped year, or a spreadsheet that swapped some days and months, leaves a long jump.
  private mutating func noteJumps(among rows: [Record]) {
    let order = steps.indices.sorted { steps[$0] < steps[$1] }
    let jumps: [(size: Int, row: Int)] = zip(order, order.dropFirst())
      .map { (steps[$1] - steps[$0], $1) }.filter { $0.size > 0 }.sorted { $0 < $1 }
    guard let longest = jumps.last, longest.size > 20 * jumps[(jumps.count - 1) / 2].size else {
      return
    }
    let row = rows[longest.row]
    warnings.append(
      "Line \(row.line): \(clock.quoted(row)) follows \(longest.size.counting("step")) "
        + "with no row. Check that it is right.")
  }
}

/// The time that a row stands for, where its date is the first day of that and not the last.
struct RowPeriod {
  /// Whether even a total is that at the period's end. If not, every date is merely the first of a month.
  let isStated: Bool
  /// In steps, of the one that begins at a step.
  let length: (_ from: Int) -> Int
}
