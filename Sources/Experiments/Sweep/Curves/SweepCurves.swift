import Commands
import Exports
import Pictures
import Platform

/// `--curves`: the counts of `--of` over time for each combination, as a table or a chart.
struct SweepCurves {
  struct Line: Sendable {
    let combination: Int
    /// Its place among those followed. One more is the sums of new cases, whose steps are spans.
    let count: Int
    let runs: Int
    let spacing: Int
    /// Whether all of its runs came to their end.
    let isWhole: Bool
    let points: [CurveBundle.Point]
  }

  private static let columns: [String] = ["step", "mean", "median", "low", "high"]

  let combinations: Combinations
  let followed: [Curve]
  let span: TimeSpan?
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
      + (lines.allSatisfy(\.isWhole)
        ? []
        : ["A curve ends where the first of its runs was stopped with the outbreak still going."])
  }

  /// `sick`, or `sick in north and sick in south`.
  var subject: String { followed.map(\.words).listed(joinedBy: "and") }

  func writeTable(to file: any FileWriter) throws {
    let areSeveral: Bool = followed.count > 1
    let columns: [String] = (areSeveral ? ["count"] : []) + Self.columns
    try file.write(CSV.line(combinations.names(beside: columns) + columns))
    for line in lines where line.count < followed.count {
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

  /// Each line of a figure, with the sums of new cases in place of those of one step.
  private var drawn: [(line: Line, count: Int, points: [Chart.Point])] {
    let summed = span == nil ? nil : followed.firstIndex(of: .newCases)
    return lines.filter { $0.count != summed }.map { line in
      let isSums = line.count == followed.count
      let unit = isSums ? span?.steps ?? 1 : 1
      let points = line.points.map {
        Chart.Point(x: Double($0.step * unit), y: $0.mean, band: $0.band)
      }
      return (line, isSums ? summed ?? 0 : line.count, points)
    }
  }

  /// `source` says which runs these are.
  func chart(source: String, of summary: Summary) -> Chart {
    let named: Combinations = combinations.forFigures
    let drawn = drawn
    let end = drawn.compactMap(\.points.last?.x).max() ?? 0
    let newCases = "new cases a " + (span?.name ?? "step")
    let series: [Chart.Series] = drawn.map { line, count, points in
      let word = followed[count] == .newCases ? newCases : followed[count].words
      let name = [followed.count > 1 ? word : "", named.label(of: line.combination)]
      // Runs that are over keep their last count.
      let held = points.suffix(line.isWhole ? 1 : 0).filter { $0.x < end }.map {
        Chart.Point(x: end, y: $0.y, band: $0.band)
      }
      return Chart.Series(
        name.filter { !$0.isEmpty }.joined(separator: ", "),
        hue: .ofSweep(line.combination * followed.count + count), points: points + held)
    }
    let highest = series.flatMap(\.points).map { max($0.y, $0.band?.upperBound ?? 0) }.max() ?? 0
    let up = followed.count > 1 ? "People" : (followed == [.newCases] ? newCases : subject).asLabel
    let remarks = notes + summary.figureNotes
    return Chart(
      title: subject.asLabel.shortened(to: 80) + " over time",
      notes: ["\(source) \(Summary.bandNote)", remarks.joined(separator: " ")],
      across: ChartAxis("Step", spanning: 0...max(1, end)),
      panels: [Chart.Panel(up: ChartAxis(up, upTo: highest), series: series)])
  }
}
