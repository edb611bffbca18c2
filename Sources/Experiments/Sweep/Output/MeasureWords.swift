import Commands
import Epidemic
import Exports

/// How a figure speaks of a measure.
struct MeasureWords {
  let name: String
  let axisTitle: ChartAxis.Title
  let isTime: Bool
  /// Whether its values are mostly fractions.
  let isFine: Bool
  /// For a difference below 0, and above.
  private let ways: (down: String, up: String)

  /// `goal` is the condition whose time is measured.
  init(_ measure: String, until goal: String? = nil) {
    let metric = Metric.named(measure, among: Metric.measures)
    let plain = metric?.title ?? (metric?.words ?? measure).asLabel
    name = goal.map { "Time until " + $0 } ?? plain
    isTime = metric?.kind == .time
    isFine = metric.map { $0.finestTick < 1 } ?? false
    let ending = metric?.title == nil ? " at the end" : ""
    axisTitle = isTime ? .duration(goal == nil ? name : "Time") : .text(name + ending)
    let isHarm = metric?.kind == .total || measure.hasPrefix("dead in ")
    ways =
      isTime
      ? ("sooner", "later") : isFine ? ("lower", "higher") : (isHarm ? "averted" : "fewer", "more")
  }

  /// The decimal places of figures that stand together, and so are written alike.
  func places(largest: Double) -> Int { largest >= 1_000 ? 0 : isFine ? 2 : 1 }

  /// For a label, which has less room than a table.
  func amount(_ value: Double, beside largest: Double) -> String {
    value.text(places: places(largest: 10 * largest)) + (isTime ? " steps" : "")
  }

  /// `1,234 averted`, and under it the interval.
  func lines(for estimate: MeanEstimate) -> [String] {
    let size = abs(estimate.mean)
    let mean = amount(size, beside: size) + " " + (estimate.mean > 0 ? ways.up : ways.down)
    guard let range = estimate.confidence else { return [mean] }
    guard range != 0...0 else { return ["no difference"] }
    let low = abs(range.lowerBound).text(places: places(largest: 10 * size))
    let high = abs(range.upperBound).text(places: places(largest: 10 * size))
    if range.upperBound <= 0 { return [mean, "(\(high) to \(low))"] }
    if range.lowerBound >= 0 { return [mean, "(\(low) to \(high))"] }
    return [mean, "(\(low) \(ways.down) to \(high) \(ways.up))"]
  }
}

extension Double {
  /// With exactly so many decimal places.
  func text(places: Int) -> String {
    guard places > 0 else { return Int(rounded()).grouped }
    let one = Int.powerOfTen(places)
    let units = Int((self * Double(one)).rounded())
    let decimals = String(one + abs(units) % one).dropFirst()
    return "\(units < 0 ? "-" : "")\(abs(units) / one).\(decimals)"
  }
}
