import Commands
import Exports
import Pictures
import Platform

/// `--curves`: the counts of `--of` over time for each combination, as a table or a chart.
struct SweepCurves {
  struct Line: Sendable {
    let combination: Int
    /// Its place among those followed.
    let count: Int
    let runs: Int
    let spacing: Int
    let points: [CurveBundle.Point]
  }

  private static let columns: [String] = ["step", "mean", "median", "low", "high"]

  let combinations: Combinations
  let followed: [Curve]
  let lines: [Line]

  static func check(_ path: String, lines: Int) throws(Refusal) {
    guard !path.lowercased().hasSuffix(".csv"), path != StandardOutputFile.path else { return }
    guard ChartFormat(of: path) != nil else {
      throw Refusal(
        "--curves writes a table or a chart. End the name with .csv, .svg, .pdf or .png.")
    }
    guard lines > Hue.seriesCount else { return }
    throw Refusal(
      "--curves draws at most \(Hue.seriesCount) lines, and this needs "
        + "\(lines.grouped). Take fewer values or counts, or write a .csv file.")
  }

  /// About what was left out to bound the memory.
  var notes: [String] {
    let spacing: Int = lines.map(\.spacing).max() ?? 1
    return
      (spacing > 1 ? ["Long curves are thinned, to as few as 1 step in \(spacing.grouped)."] : [])
      + (lines.contains { $0.runs > CurveBundle.mostKept }
        ? ["Each median and band is of the first \(CurveBundle.mostKept.grouped) runs."] : [])
  }

  /// `sick`, or `sick in north and sick in south`.
  var subject: String { followed.map(\.words).listed(joinedBy: "and") }

  func writeTable(to file: any FileWriter) throws {
    let areSeveral: Bool = followed.count > 1
    let columns: [String] = (areSeveral ? ["count"] : []) + Self.columns
    try file.write(CSV.line(combinations.names(beside: columns) + columns))
    for line in lines {
      let keys: [String] =
        combinations.values(of: line.combination) + (areSeveral ? [followed[line.count].name] : [])
      let prefix: String = keys.map { CSV.field($0) + "," }.joined()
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

  /// `source` says which runs these are.
  func chart(source: String, of summary: Summary) -> Chart {
    let named: Combinations = combinations.forFigures
    let points: [CurveBundle.Point] = lines.flatMap(\.points)
    let end: Int = points.map(\.step).max() ?? 0
    let series: [Chart.Series] = lines.map { (line: Line) -> Chart.Series in
      let name: [String] = [
        followed.count > 1 ? followed[line.count].words : "", named.label(of: line.combination),
      ]
      // Runs keep their last count, so every line goes on to the end.
      let held: [CurveBundle.Point] = line.points.suffix(1).filter { $0.step < end }.map {
        CurveBundle.Point(step: end, mean: $0.mean, median: $0.median, band: $0.band)
      }
      return Chart.Series(
        name.filter { !$0.isEmpty }.joined(separator: ", "),
        hue: .ofSweep(line.combination * followed.count + line.count),
        points: (line.points + held).map {
          Chart.Point(x: Double($0.step), y: $0.mean, band: $0.band)
        })
    }
    let highest: Double = points.map { max($0.mean, $0.band.upperBound) }.max() ?? 0
    let up: String =
      followed.count > 1 ? "People" : followed == [.newCases] ? "New cases a step" : subject.asLabel
    let remarks: [String] =
      notes + summary.figureNotes
      + (summary.cutOff > 0 ? ["They keep their last count."] : [])
    return Chart(
      title: subject.asLabel.shortened(to: 80) + " over time",
      notes: ["\(source) \(Summary.bandNote)", remarks.joined(separator: " ")],
      across: ChartAxis("Step", spanning: 0...Double(max(1, end))),
      panels: [Chart.Panel(up: ChartAxis(up, upTo: highest), series: series)])
  }
}
