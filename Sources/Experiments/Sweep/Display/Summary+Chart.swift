import Commands
import Exports
import Pictures

/// The summary as a chart: the first `--vary` across, and a line for each combination of the rest.
/// With no `--vary` it sets the scenarios side by side, or for one scenario is a histogram.
extension Summary {
  static let bandNote: String = "Mean and 5-95% band."

  /// Refuses more lines than can be told apart.
  func checkChartIsLegible() throws(Refusal) {
    guard lineCount > Hue.seriesCount else { return }
    throw Refusal(
      "--plot draws the first --vary across and at most \(Hue.seriesCount) lines for the rest, "
        + "and this needs \(lineCount.grouped). Put the longest --vary first, or leave out --plot.")
  }

  /// `source` says which runs these are.
  func chart(source: String) -> Chart {
    var chart: Chart =
      !combinations.variedNames.isEmpty
      ? byValue : combinations.isComparison ? sideBySide : histogram
    chart.notes = [
      [source] + chart.notes,
      figureNotes + [unfinishedNote, note(on: .atLimit), note(on: .neverHeld)].compactMap { $0 },
    ]
    .map { $0.joined(separator: " ") }
    if !combinations.names.isEmpty { chart.timeAxis = words.isTime ? .up : nil }
    return chart
  }

  /// About the runs that are in no figure.
  var figureNotes: [String] {
    [tookOffNote.map { "\($0) \(TakeOff.meaning)" }, note(on: .noCase)].compactMap { $0 }
  }

  private var words: MeasureWords {
    MeasureWords(measure, until: measuresWait ? goal ?? "the condition" : nil)
  }

  /// The variation that runs across.
  private var acrossIndex: Int { combinations.names.count - combinations.variedNames.count }

  private var lineCount: Int {
    combinations.variedNames.isEmpty
      ? 1 : combinations.count / combinations.variations[acrossIndex].values.count
  }

  private func panel(of series: [Chart.Series]) -> Chart.Panel {
    let highest: Double? = series.flatMap(\.points).map { max($0.y, $0.band?.upperBound ?? 0) }
      .max()
    return Chart.Panel(up: ChartAxis(words.axisTitle, upTo: highest ?? 0), series: series)
  }

  private var byValue: Chart {
    let (named, variation): (Combinations, Variation) = (
      combinations.forFigures, combinations.variations[acrossIndex]
    )
    let across: ValueAxis = ValueAxis(variation)
    let later: Int = named.variations.dropFirst(acrossIndex + 1).reduce(1) { $0 * $1.values.count }
    var lines: [Int: (name: String, points: [Chart.Point])] = [:]
    for row in rows {
      let (outer, inner): (Int, Int) = row.combination.quotientAndRemainder(dividingBy: later)
      let (scenario, value): (Int, Int) = outer.quotientAndRemainder(
        dividingBy: variation.values.count)
      let line: Int = scenario * later + inner
      guard let spread: Distribution = row.distribution else { continue }
      let x: Double = across.position(of: value, line: line, of: lineCount)
      var point: Chart.Point = Chart.Point(x: x, y: spread.mean, band: spread.band)
      if row[.neverHeld] > 0 {
        point.label = "\(spread.runs.grouped) of \((spread.runs + row[.neverHeld]).grouped)"
      }
      lines[line, default: (named.label(of: row.combination, without: acrossIndex), [])].points
        .append(point)
    }
    let series: [Chart.Series] = lines.sorted { $0.key < $1.key }.map {
      Chart.Series(
        $1.name, hue: .ofSweep($0), style: across.isToScale ? .marked : .dots,
        points: $1.points.sorted { $0.x < $1.x })
    }
    return Chart(
      title: "\(words.name) by \(variation.name)",
      notes: [Self.bandNote], across: across.axis,
      panels: [panel(of: series)])
  }

  private var sideBySide: Chart {
    let (rows, names): ([Row], [String]) = (rows, combinations.forFigures.variations[0].values)
    let format: FigureFormat = FigureFormat(
      largest: 10 * (rows.compactMap(\.distribution?.mean).max() ?? 0))
    var ticks: [ChartAxis.Tick] = names.enumerated().map { ChartAxis.Tick(Double($0), $1) }
    var series: [Chart.Series] = []
    for row in rows {
      let (place, takeOff): (Int, TakeOff) = (row.combination, row.takeOff)
      ticks[place].details =
        (isOnlyTookOff ? ["\(takeOff.runs.grouped) of \(takeOff.allRuns.grouped) took off"] : [])
        + [(Omission.noCase, "no case"), (.atLimit, "cut off"), (.neverHeld, "never")]
        .filter { row[$0.0] > 0 }.map { "\($1) in \(row[$0].counting("run"))" }
        + (row.difference.map { words.lines(for: $0.estimate) } ?? [])
      guard let spread: Distribution = row.distribution else { continue }
      var point: Chart.Point = Chart.Point(x: Double(place), y: spread.mean, band: spread.band)
      point.label = words.amount(spread.mean, format)
      series.append(Chart.Series("", hue: .ofSweep(place), style: .dots, points: [point]))
    }
    let notes: [String?] = [
      Self.bandNote,
      "Below: the mean difference from \(names[0]), paired by seed, with its 95% confidence interval.",
      pairingNote,
    ]
    return Chart(
      title: "\(words.name) by scenario", notes: notes.compactMap { $0 },
      across: ChartAxis("", spanning: -0.5...Double(names.count) - 0.5, ticks: ticks),
      panels: [panel(of: series)])
  }

  private var histogram: Chart {
    let bins: Histogram = Histogram(of: results(of: 0))
    let bars: Chart.Series = Chart.Series("", hue: .series(0), style: .bars, points: bins.points)
    var chart: Chart = Chart(
      title: "\(words.name), run by run",
      notes: bins.width > 1
        ? ["A bar is \(bins.width.grouped)\(words.isTime ? " steps" : "") wide."] : [],
      across: ChartAxis(words.axisTitle, spanning: bins.range),
      panels: [
        Chart.Panel(up: ChartAxis("Runs", upTo: Double(bins.counts.max() ?? 0)), series: [bars])
      ])
    chart.timeAxis = words.isTime ? .across : nil
    if let mean: Double = Distribution(of: results(of: 0))?.mean {
      let label: String = "mean " + words.amount(mean, FigureFormat(largest: 10 * mean))
      chart.marks = [Chart.Guide(value: mean, label: label)]
    }
    return chart
  }
}
