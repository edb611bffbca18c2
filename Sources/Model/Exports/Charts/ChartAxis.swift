import Commands
import Libc

/// One side of a chart: the values that it must hold. Its ticks depend on the room that it gets.
package struct ChartAxis: Sendable {
  package struct Tick: Equatable, Sendable {
    package let value: Double
    package let label: String
    /// Smaller lines under the label, in a figure.
    package var details: [String] = []

    package init(_ value: Double, _ label: String) {
      self.value = value
      self.label = label
    }
  }

  /// An axis that has been given its room.
  package struct Ruler: Sendable {
    package let range: ClosedRange<Double>
    package let ticks: [Tick]
    fileprivate let isLogarithmic: Bool

    /// How far along a value lies, from 0 to 1.
    package func share(of value: Double) -> Double {
      func position(_ value: Double) -> Double { isLogarithmic ? log(max(value, 1e-9)) : value }
      let start = position(range.lowerBound)
      let end = position(range.upperBound)
      return end > start ? min(max((position(value) - start) / (end - start), 0), 1) : 0.5
    }

    /// A logarithmic axis has no place for zero.
    package func holds(_ value: Double) -> Bool { !isLogarithmic || value >= range.lowerBound }
  }

  /// An axis of time can be marked in weeks or years.
  package enum Title: Sendable, ExpressibleByStringLiteral {
    case text(String)
    case step(of: String? = nil)
    case duration(String)

    package init(stringLiteral text: String) { self = .text(text) }
  }

  private enum Scale {
    /// From 0, or from `lowest` by powers of ten, up to a round number.
    case linear, logarithmic
    /// From one end to the other and no further.
    case exact
  }

  private let subject: Title
  private var scale: Scale
  private var lowest: Double
  private var highest: Double
  /// No two ticks are closer than this.
  private var finest: Double
  /// In place of those at round numbers.
  private var ticks: [Tick]? = nil
  /// What its ticks count, if that is no single step.
  private var span: TimeSpan? = nil

  /// From one end to the other and no further.
  package init(
    _ title: Title, spanning range: ClosedRange<Double>, finest: Double = 1, ticks: [Tick]? = nil
  ) {
    subject = title
    scale = .exact
    lowest = range.lowerBound
    highest = range.upperBound
    self.finest = finest
    self.ticks = ticks
  }

  /// From 0, or from `finest` if it is logarithmic.
  package init(
    _ title: Title, upTo highest: Double, finest: Double = 1, isLogarithmic: Bool = false
  ) {
    self.init(title, spanning: (isLogarithmic ? finest : 0)...max(highest, finest), finest: finest)
    scale = isLogarithmic ? .logarithmic : .linear
  }

  /// `step`, `week` or `year`, if it tells when.
  var timeUnit: String? { if case .step = subject { span?.name ?? "step" } else { nil } }

  package var title: String {
    let steps = span?.steps.counting("step") ?? ""
    switch subject {
    case .text(let text): return text
    case .duration(let name):
      return "\(name), in " + (span.map { "\($0.name)s of \(steps)" } ?? "steps")
    case .step(let whose):
      let unit = (span?.name ?? "step").asLabel
      return unit + (whose.map { " of " + $0 } ?? "") + (span == nil ? "" : " (\(steps))")
    }
  }

  package var isLogarithmic: Bool { scale == .logarithmic }

  /// From the power of ten below `least`. With `nil` it is for bars, where one of 1 must show.
  func logarithmic(holding least: Double?) -> ChartAxis {
    guard scale == .linear else { return self }
    var axis = self
    axis.scale = .logarithmic
    axis.lowest = least.map { pow(10, log10($0).rounded(.down)) } ?? 0.5
    return axis
  }

  /// With its ticks at round numbers of a longer time, if it is of time.
  func marked(in span: TimeSpan) -> ChartAxis {
    if case .text = subject { return self }
    var axis = self
    let unit = Double(span.steps)
    axis.span = span
    axis.lowest =
      isLogarithmic ? max(0.01, pow(10, log10(lowest / unit).rounded(.down))) : lowest / unit
    axis.highest = highest / unit
    axis.finest = highest - lowest < 2 * unit ? 0.01 : 1
    axis.ticks = nil
    return axis
  }

  /// Ends on a round number, in at most so many equal parts.
  package func ruler(intervals: Int, isTerse: Bool = false) -> Ruler {
    let intervals = Double(max(1, intervals))
    switch scale {
    case .exact:
      let low = max(0, lowest)
      let spacing = Self.roundNumber(atLeast: max(finest, (highest - low) / intervals))
      let round = stride(from: (low / spacing).rounded(.up), through: highest / spacing, by: 1)
      return ruler(to: highest, marking: round.map { $0 * spacing }, isTerse: false)
    case .logarithmic:
      let first = (log10(lowest) - 1e-9).rounded(.up)
      let last = max(1, first + 1, log10(max(highest, 1)).rounded(.up))
      let powers = stride(from: first, through: last, by: ((last - first) / intervals).rounded(.up))
      return ruler(to: pow(10, last), marking: powers.map { pow(10, $0) }, isTerse: true)
    case .linear:
      let spacing = Self.roundNumber(atLeast: max(finest, highest / intervals))
      return ruler(to: (highest / spacing).rounded(.up) * spacing, by: spacing, isTerse: isTerse)
    }
  }

  /// For text, where a tick must fall on a row: as close a fit as that allows.
  package func ruler(rows: Int) -> Ruler {
    let gaps = max(1, rows - 1)
    guard scale == .linear else { return ruler(intervals: gaps / 2, isTerse: true) }
    let choices = (min(2, gaps)...max(min(2, gaps), min(6, gaps / 2))).map { rowsApart in
      let intervals = Double(gaps) / Double(rowsApart)
      let spacing = Self.roundNumber(atLeast: max(finest, highest / intervals))
      return (top: spacing * intervals, spacing: spacing)
    }
    let best = choices.min { $0.top < $1.top } ?? (highest, highest)
    return ruler(to: best.top, by: best.spacing, isTerse: true)
  }

  private func ruler(to top: Double, by spacing: Double, isTerse: Bool) -> Ruler {
    let values = (0...Int(top / spacing + 1e-9)).map { Double($0) * spacing }
    return ruler(to: top, marking: values, isTerse: isTerse || top >= 100_000)
  }

  /// `top` and the `values` are in weeks or years if the axis is, and the ruler is in steps.
  private func ruler(to top: Double, marking values: [Double], isTerse: Bool) -> Ruler {
    let unit = Double(span?.steps ?? 1)
    let ticks = ticks ?? values.map { Tick($0 * unit, Self.label($0, isTerse: isTerse)) }
    return Ruler(range: lowest * unit...top * unit, ticks: ticks, isLogarithmic: isLogarithmic)
  }

  private static func label(_ value: Double, isTerse: Bool) -> String {
    let hundredths = Int((value * 100).rounded())
    guard hundredths.isMultiple(of: 100) else { return hundredths.decimal(places: 2) }
    return isTerse ? (hundredths / 100).abbreviated : (hundredths / 100).grouped
  }

  /// 1, 2 or 5 times a power of ten.
  package static func roundNumber(atLeast least: Double) -> Double {
    let power = pow(10, log10(least).rounded(.down))
    return [1, 2, 5].map { $0 * power }.first { $0 >= least * (1 - 1e-9) } ?? 10 * power
  }
}
