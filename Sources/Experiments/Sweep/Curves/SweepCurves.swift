import Commands
import Exports
import Pictures
import Platform

/// `--curves`: the sick over time for each combination, as a table or a chart.
struct SweepCurves {
  struct Line: Sendable {
    let combination: Int
    let runs: Int
    let spacing: Int
    let points: [CurveBundle.Point]
  }

  private static let columns: [String] = ["step", "mean", "median", "low", "high"]

  let combinations: Combinations
  let lines: [Line]

  static func check(_ path: String, for combinations: Combinations) throws(Refusal) {
    guard !path.lowercased().hasSuffix(".csv") else { return }
    guard ChartFormat(of: path) != nil else {
      throw Refusal(
        "--curves writes a table or a chart. End the name with .csv, .svg, .pdf or .png.")
    }
    guard combinations.count > Hue.seriesCount else { return }
    throw Refusal(
      "--curves draws at most \(Hue.seriesCount) lines, and this needs "
        + "\(combinations.count.grouped). Vary fewer values, or write a .csv file.")
  }

  /// About what was left out to bound the memory.
  var notes: [String] {
    let spacing: Int = lines.map(\.spacing).max() ?? 1
    return
      (spacing > 1 ? ["Long curves are thinned, to as few as 1 step in \(spacing.grouped)."] : [])
      + (lines.contains { $0.runs > CurveBundle.mostKept }
        ? ["Each median and band is of the first \(CurveBundle.mostKept.grouped) runs."] : [])
  }

  func writeTable(to file: any FileWriter) throws {
    try file.write(CSV.line(combinations.names(beside: Self.columns) + Self.columns))
    for line in lines {
      let prefix: String = combinations.values(of: line.combination).map { CSV.field($0) + "," }
        .joined()
      var text: String = ""
      for point in line.points {
        text += prefix + String(point.step)
        for figure in [point.mean, point.median, point.band.lowerBound, point.band.upperBound] {
          text += "," + Int((figure * 10_000).rounded()).decimal(places: 4)
        }
        text += "\n"
      }
      try file.write(text)
    }
  }

  func chart(source: String, cutOffNote: String?) -> Chart {
    let series: [Chart.Series] = lines.map { line in
      let name: [String] = combinations.assignments(of: line.combination)
      return Chart.Series(
        name.isEmpty ? "mean" : name.joined(separator: " "), hue: .series(line.combination),
        points: line.points.map { Chart.Point(x: Double($0.step), y: $0.mean, band: $0.band) })
    }
    let points: [CurveBundle.Point] = lines.flatMap(\.points)
    let highest: Double = points.map { max($0.mean, $0.band.upperBound) }.max() ?? 0
    return Chart(
      title: "The sick over time",
      notes: ["Mean and 5-95% band. \(source)"] + notes
        + (cutOffNote.map { [$0 + " They keep their last count."] } ?? []),
      across: ChartAxis("Step", upTo: Double(points.map(\.step).max() ?? 0)),
      panels: [Chart.Panel(up: ChartAxis("Sick", upTo: highest), series: series)])
  }
}
