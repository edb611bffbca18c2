import Commands
import Epidemic
import Exports
import Libc
import Pictures

/// The summary as a chart: the first `--vary` across, and a line for each combination of the rest.
/// With no `--vary` it sets the scenarios side by side, or for one scenario is a histogram.
extension Summary {
  var bandNote: String {
    isSolved ? "The equations have no luck, and so no band." : "Mean and 5-95% band."
  }

  /// `source` says which runs these are.
  func chart(source: String) -> Chart {
    var chart =
      !combinations.variedNames.isEmpty
      ? byValue : combinations.isComparison ? sideBySide : histogram
    let cautions = [unfinishedNote] + [.atLimit, .neverHeld, .noValue].map(note)
    let notes = [[source] + chart.notes, figureNotes + cautions.compactMap { $0 }]
    chart.notes = notes.map { $0.joined(separator: " ") }
    return chart
  }

  /// About the runs that are in no figure.
  var figureNotes: [String] {
    [tookOffNote.map { "\($0) \(TakeOff.meaning)" }, note(on: .noCase)].compactMap { $0 }
  }

  var words: MeasureWords {
    MeasureWords(measure, until: measuresWait ? goal ?? "the condition" : nil)
  }

  private func panel(of series: [Chart.Series]) -> Chart.Panel {
    Chart.Panel(words.axisTitle, holding: series, finest: metric?.finestTick ?? 1)
  }

  private var byValue: Chart {
    let place = combinations.firstVaried
    let variation = combinations.variations[place]
    let across = ValueAxis(variation)
    let later = combinations.perScenario / variation.values.count
    var lines: [Int: (name: String, points: [Chart.Point])] = [:]
    for row in rows {
      let (outer, inner) = row.combination.quotientAndRemainder(dividingBy: later)
      let (scenario, value) = outer.quotientAndRemainder(dividingBy: variation.values.count)
      let line = scenario * later + inner
      guard let spread = row.distribution else { continue }
      let x = across.position(of: value, line: line, of: combinations.lineCount)
      var point = Chart.Point(x: x, y: spread.mean, band: isSolved ? nil : spread.band)
      if row[.neverHeld] > 0 {
        point.label =
          "\(row.results.count.grouped) of \((row.results.count + row[.neverHeld]).grouped)"
      }
      lines[line, default: (combinations.label(of: row.combination, without: place), [])].points
        .append(point)
    }
    let series = lines.sorted { $0.key < $1.key }.map {
      Chart.Series(
        $1.name, hue: .ofSweep($0), style: across.isToScale ? .marked : .dots,
        points: $1.points.sorted { $0.x < $1.x })
    }
    return Chart(
      title: "\(words.name) by \(variation.name)", notes: [bandNote], across: across.axis,
      panels: [panel(of: series)])
  }

  private var sideBySide: Chart {
    let rows = rows
    let names = combinations.variations[0].values.asFigureNames
    let largest = rows.compactMap(\.distribution?.mean).max() ?? 0
    var ticks = names.enumerated().map { ChartAxis.Tick(Double($0), $1) }
    var series: [Chart.Series] = []
    for row in rows {
      let place = row.combination
      let takeOff = row.takeOff
      ticks[place].details =
        (isOnlyTookOff ? ["\(takeOff.runs.grouped) of \(takeOff.allRuns.grouped) took off"] : [])
        + [(Omission.noCase, "no case"), (.atLimit, "cut off"), (.neverHeld, "never")]
        .filter { row[$0.0] > 0 }.map { "\($1) in \(row[$0].counting("run"))" }
        + (row.difference.map { words.lines(for: $0.estimate) } ?? [])
      guard let spread = row.distribution else { continue }
      var point = spread.point(at: place, isBanded: !isSolved)
      point.label = words.amount(spread.mean, beside: largest)
      series.append(Chart.Series("", hue: .ofSweep(place), style: .dots, points: [point]))
    }
    let interval = isSolved ? "" : ", with its 95% confidence interval"
    let notes = [bandNote, "Below: \(difference(from: names[0]))\(interval).", pairingNote]
    return Chart(
      title: "\(words.name) by scenario", notes: notes.compactMap { $0 },
      across: ChartAxis("", spanning: -0.5...Double(names.count) - 0.5, ticks: ticks),
      panels: [panel(of: series)])
  }

  private var histogram: Chart {
    let row = rows.first
    let bins = Histogram(of: row?.results ?? [])
    let bars = Chart.Series("", hue: .series(0), style: .bars, points: bins.points(units: units))
    let width = units > 1 ? (Double(bins.width) / units).text : bins.width.grouped
    var chart = Chart(
      title: "\(words.name), run by run",
      notes: bins.width > 1 ? ["A bar is \(width)\(words.isTime ? " steps" : "") wide."] : [],
      across: ChartAxis(
        words.axisTitle, spanning: bins.range(units: units), finest: units > 1 ? 0.01 : 1),
      panels: [Chart.Panel("Runs", holding: [bars])])
    if let mean = row?.distribution?.mean {
      chart.marks = [Chart.Guide(value: mean, label: "mean " + words.amount(mean, beside: mean))]
    }
    return chart
  }
}

extension Combinations {
  fileprivate var lineCount: Int {
    variedNames.isEmpty ? 1 : count / variations[firstVaried].values.count
  }

  /// Refuses a single point, and more lines than can be told apart.
  func checkPlotIsLegible(isSolved: Bool) throws(Refusal) {
    if isSolved, variations.isEmpty {
      throw Refusal(
        "The equations have one solution, which leaves --plot nothing to draw. Add a --vary, or use --curves."
      )
    }
    guard lineCount > Hue.seriesCount else { return }
    throw Refusal(
      "--plot draws the first --vary across and at most \(Hue.seriesCount) lines for the rest, "
        + "and this needs \(lineCount.grouped). Put the longest --vary first, or leave out --plot.")
  }
}

extension Hue {
  /// The palette's lines, with those first that look least alike on a slide.
  static func ofSweep(_ line: Int) -> Hue { .series([0, 1, 3, 5, 4, 2, 7, 6][line % seriesCount]) }
}

/// Whole numbers, counted in bins of one round width.
struct Histogram {
  private static let mostBins: Double = 50

  let width: Int
  /// The lowest number in the first bin.
  let start: Int
  /// At least two, so that the bars' width shows.
  private(set) var counts: [Int]

  init(of results: [Int]) {
    let low = results.min() ?? 0
    let high = results.max() ?? 0
    let bins = min(Self.mostBins, max(10, 3 * Double(results.count).squareRoot()))
    width = Int(ChartAxis.roundNumber(atLeast: max(1, Double(high - low) / bins)))
    start = low / width * width
    counts = Array(repeating: 0, count: max(2, (high - start) / width + 1))
    for result in results { counts[(result - start) / width] += 1 }
  }

  /// Each in the middle of the numbers that its bin holds.
  func points(units: Double) -> [Chart.Point] {
    counts.enumerated().map { bin, count in
      let middle = Double(start + bin * width) + Double(width - 1) / 2
      return Chart.Point(x: middle / units, y: Double(count))
    }
  }

  /// With a bin's room at each end.
  func range(units: Double) -> ClosedRange<Double> {
    (Double(max(0, start - width)) - 0.5) / units...Double(start + (counts.count + 1) * width)
      / units
  }
}

/// Numbers stand to scale, which for such as 0.01, 0.1 and 1 is logarithmic. Any other values stand side by side, in the order given.
struct ValueAxis {
  private static let mostLabels: Double = 12

  let axis: ChartAxis
  /// Whether anything lies between two values, so that a line may join them.
  let isToScale: Bool
  private let positions: [Double]

  init(_ variation: Variation) {
    let labels = variation.values
    let numbers = labels.compactMap { RangeNumber($0)?.value }
    let areNumbers = labels.count > 1 && Set(numbers).count == labels.count
    let isLogarithmic = areNumbers && Self.spanPowersOfTen(numbers.filter { $0 > 0 }.sorted())
    // Zero has no place on a logarithmic scale.
    isToScale = areNumbers && !(isLogarithmic && numbers.contains(0))
    positions =
      !isToScale ? labels.indices.map(Double.init) : isLogarithmic ? numbers.map(log10) : numbers
    let low = positions.min() ?? 0
    let high = positions.max() ?? 0
    var ticks: [ChartAxis.Tick] = []
    for (position, label) in zip(positions, labels).sorted(by: { $0.0 < $1.0 }) {
      let isCrowded = ticks.last.map { position - $0.value < (high - low) / Self.mostLabels }
      if isCrowded != true { ticks.append(ChartAxis.Tick(position, label)) }
    }
    let margin = isToScale ? (high - low) / 30 : 0.5
    axis = ChartAxis(
      .text(variation.name + (isLogarithmic && isToScale ? " (log scale)" : "")),
      spanning: low - margin...high + margin, ticks: ticks)
  }

  /// Whether they lie far apart, and more evenly by their ratios than by their differences.
  private static func spanPowersOfTen(_ sorted: [Double]) -> Bool {
    func widestGap(_ values: [Double]) -> Double {
      (zip(values, values.dropFirst()).map { $1 - $0 }.max() ?? 0)
        / (values[values.count - 1] - values[0])
    }
    return sorted.count > 2 && sorted[sorted.count - 1] >= 50 * sorted[0]
      && widestGap(sorted.map(log10)) < widestGap(sorted)
  }

  /// Points that no line joins stand a little apart, so that their bars do not hide each other.
  func position(of value: Int, line: Int, of lines: Int) -> Double {
    positions[value] + (isToScale ? 0 : 0.6 * ((Double(line) + 0.5) / Double(lines) - 0.5))
  }
}
