import Commands
import Exports
import Pictures

/// The summary as a chart: the first `--vary` across, and a line for each combination of the rest.
extension Summary {
  /// Refuses more lines than can be told apart.
  func checkChartIsLegible() throws(Refusal) {
    guard lineCount > Hue.seriesCount else { return }
    throw Refusal(
      "--plot draws the first --vary across and at most \(Hue.seriesCount) lines for the rest, "
        + "and this needs \(lineCount.grouped). Put the longest --vary first, or leave out --plot.")
  }

  /// `source` says which runs these are.
  func chart(source: String) -> Chart {
    let distributions: [(combination: Int, distribution: Distribution)] = distributions
    let across: ValueAxis = ValueAxis(combinations.variations.first)
    let series: [Chart.Series] = (0..<lineCount).map { line in
      let points: [Chart.Point] = distributions.filter { $0.combination % lineCount == line }.map {
        Chart.Point(
          x: across.position(of: $0.combination / lineCount, line: line, of: lineCount),
          y: $0.distribution.mean, band: $0.distribution.band)
      }
      let name: ArraySlice<String> = combinations.assignments(of: line).dropFirst()
      return Chart.Series(
        name.isEmpty ? "mean" : name.joined(separator: " "), hue: .series(line),
        style: across.isToScale ? .marked : .dots, points: points.sorted { $0.x < $1.x })
    }
    let highest: Double = distributions.map(\.distribution.highest).max() ?? 0
    return Chart(
      title: measure + (combinations.names.first.map { " by " + $0 } ?? ""),
      notes: ["Mean and 5-95% band of each value's runs. \(source)"]
        + (cutOffNote.map { [$0] } ?? []),
      across: across.axis,
      panels: [Chart.Panel(up: ChartAxis(measure, upTo: highest), series: series)])
  }

  private var lineCount: Int {
    combinations.count / (combinations.variations.first?.values.count ?? 1)
  }
}
