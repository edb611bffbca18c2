/// A length of time in whole microseconds: T, or how long to `wait`.
package struct Period: Hashable, Sendable, CustomStringConvertible {
  static let summary: String = "T, the time between steps, from 1 ms to 1 hour."
  package static let standard: Period = Period(microseconds: second)

  private static let millisecond: Int = 1_000
  private static let second: Int = 1_000_000
  private static let minute: Int = 60 * second
  private static let hour: Int = 60 * minute
  private static let units: [(names: [String], length: Int)] = [
    (["ms", "msec", "millisecond", "milliseconds"], millisecond),
    (["s", "", "sec", "secs", "second", "seconds"], second),
    (["min", "mins", "minute", "minutes"], minute),
    (["h", "hr", "hrs", "hour", "hours"], hour),
  ]

  package let microseconds: Int

  package init(microseconds: Int) {
    self.microseconds = microseconds
  }

  /// Reads T. A bare number is seconds.
  package init(parsing text: String) throws(Refusal) {
    try self.init(
      text, in: Self.millisecond...Self.hour,
      advice: "Use a time from 1 ms to 1 hour, for example 0.5, 250ms or 2 s.")
  }

  package init(parsingWait text: String) throws(Refusal) {
    try self.init(
      text, in: 0...1_000 * Self.hour,
      advice: "Use a time from 0 to 1,000 hours, for example 5 s or 250ms.")
  }

  private init(_ text: String, in range: ClosedRange<Int>, advice: String) throws(Refusal) {
    guard let quantity = Quantity(text) else { throw Refusal(advice) }
    if quantity.unit == "m" {
      let number = text.cleaned.dropLast().cleaned
      throw Refusal(
        "\(text.cleaned.quoted) could mean \(number) ms or \(number) min. Write the one you want.")
    }
    guard let unit = Self.units.first(where: { $0.names.contains(quantity.unit) }),
      let value = quantity.value(times: unit.length, reading: .decimalPoint)
    else { throw Refusal(advice) }
    if quantity.ambiguousMark == ",",
      let large = quantity.value(times: 1, reading: .groupSeparator),
      let long = quantity.value(times: unit.length, reading: .groupSeparator),
      range.contains(long.rounded)
    {
      let readings = [large.rounded.decimal(places: 3), String(large.rounded)]
        .map { "\($0) \(unit.names[0])" }.listed(joinedBy: "or")
      throw Refusal("\(text.cleaned.quoted) could mean \(readings). Write the one you want.")
    }
    guard range.contains(value.rounded) else { throw Refusal(advice) }
    microseconds = value.rounded
  }

  /// Where it stands among the usual values of T, from 0 to 1.
  package var position: Double { ValueFormat.period.position(of: self) }

  package func nudged(up: Bool) -> Period { ValueFormat.period.nudged(self, up: up) }

  package var duration: Duration { .microseconds(microseconds) }

  /// `250 ms`, `1.5 s`, `2 min`. It reads back as the same time.
  package var description: String {
    if microseconds < Self.second { return microseconds.decimal(places: 3) + " ms" }
    if microseconds.isMultiple(of: Self.hour) { return "\(microseconds / Self.hour) h" }
    if microseconds.isMultiple(of: Self.minute) { return "\(microseconds / Self.minute) min" }
    return microseconds.decimal(places: 6) + " s"
  }
}
