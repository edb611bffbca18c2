import Commands
import Exports

/// The summary as a chart: the first `--vary` across, and a line for each combination of the rest.
extension Summary {
  /// Refuses more lines than can be told apart.
  func checkChartIsLegible() throws(Refusal) {
    guard lineCount > Colour.series.count else { return }
    throw Refusal(
      "--plot draws the first --vary across and at most \(Colour.series.count) lines for the rest, "
        + "and this needs \(lineCount.grouped). Put the longest --vary first, or leave out --plot.")
  }

  func chart(subtitle: String) -> Chart {
    let (spreads, across) = (spreads, ValueAxis(plan.variations.first))
    let series = (0..<lineCount).map { line in
      let points = spreads.filter { $0.combination % lineCount == line }.map {
        Chart.Point(
          x: across.positions[$0.combination / lineCount], y: $0.spread.mean, band: $0.spread.band)
      }
      let name = plan.assignments(of: line).dropFirst()
      return Chart.Series(
        name.isEmpty ? "mean" : name.joined(separator: " "), colour: Colour.series[line],
        style: .marked, points: points.sorted { $0.x < $1.x })
    }
    let highest = spreads.map { max($0.spread.mean, $0.spread.band.upperBound) }.max() ?? 0
    return Chart(
      title: measure.name + (plan.variations.first.map { " by " + $0.name } ?? ""),
      subtitle: subtitle, across: across.axis,
      up: Axis(measure.name, countingTo: Int(highest.rounded(.up)), intervals: 6), series: series)
  }

  private var lineCount: Int { plan.combinationCount / (plan.variations.first?.values.count ?? 1) }
}

/// Numbers stand to scale. Any other values stand evenly, in the order given.
private struct ValueAxis {
  private static let mostLabels: Double = 12

  let positions: [Double]
  let axis: Axis

  init(_ variation: Variation?) {
    let labels = variation?.values ?? [""]
    let numbers = labels.compactMap { RangeNumber($0) }
      .map { Double($0.units) / ($0.isPercentage ? 100 : 1) }
    positions = Set(numbers).count == labels.count ? numbers : labels.indices.map(Double.init)
    let (low, high) = (positions.min() ?? 0, positions.max() ?? 0)
    var ticks: [Axis.Tick] = []
    for (position, label) in zip(positions, labels).sorted(by: { $0.0 < $1.0 }) {
      let isCrowded = ticks.last.map { position - $0.value < (high - low) / Self.mostLabels }
      if isCrowded != true { ticks.append(Axis.Tick(position, label)) }
    }
    let margin = (high - low) / 30
    axis = Axis(variation?.name ?? "", spanning: low - margin...high + margin, ticks: ticks)
  }
}
