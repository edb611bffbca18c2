import Commands
import Epidemic
import Exports

/// The summary as a table, each line ending in a plot of its mean and band on a shared scale, and for
/// `--json`. A comparison has a second table, of differences.
extension Summary {
  func lines(width: Int, isASCII: Bool) -> [String] {
    let rows = rows
    guard !rows.isEmpty else { return [] }
    // A few large results can pull the mean above the band.
    let highest =
      rows.compactMap(\.distribution).map { max($0.mean, $0.band.upperBound) }.max() ?? 0
    let showsTakeOff = isOnlyTookOff || rows.contains(where: \.takeOff.isSplit)
    let omissions = Omission.allCases.filter { self[$0] > 0 }
    let heading =
      (isSolved ? ["value"] : ["runs", "mean", "5%", "95%", "ci_low", "ci_high"])
      + (showsTakeOff ? ["took_off"] : [])
    let places = isSolved ? 3 : words.places(largest: highest)
    let table = table(of: rows, under: heading + omissions.map(\.rawValue)) { row in
      let figures = row.figures.filter { $0.key != "median" }.map(\.value)
      var cells = self.cells(of: figures, runs: row.results.count, places: places)
      if showsTakeOff {
        cells.append(
          row.takeOff.allRuns == 0 ? "-" : row.takeOff.runs.percent(of: row.takeOff.allRuns))
      }
      return cells + omissions.map { row[$0].grouped }
    }
    let plot = BandPlot(
      highest: highest, width: min(max(width - table[0].count - 3, 12), 70), isASCII: isASCII,
      isFine: words.isFine)
    let strips = [plot.scale] + rows.map { $0.distribution.map(plot.strip) }
    let notes = [
      isSolved ? nil : "ci_low to ci_high is the 95% confidence interval of the mean.", tookOffNote,
      showsTakeOff ? TakeOff.meaning : nil,
      unfinishedNote.map { $0 + " For the whole outbreak, end with 'finish'." },
    ]
    let body = zip(table, strips).map { $0 + ($1.map { "  " + $0 } ?? "") }
    let title =
      isSolved
      ? "the solution of the equations" : "the mean, and the band from 5% to 95% of the runs"
    return ["\(measure): \(title)"] + body
      + (notes + omissions.map(note)).compactMap { $0 } + differenceLines(of: rows)
  }

  /// Each row begins with its values.
  private func table(of rows: [Row], under heading: [String], cells: (Row) -> [String]) -> [String]
  {
    let body = rows.map { combinations.values(of: $0.combination) + cells($0) }
    return ([combinations.names + heading] + body).aligned()
  }

  /// The equations have only the first figure, and no runs to count.
  private func cells(of figures: [Double?], runs: Int, places: Int) -> [String] {
    let texts = figures.map { $0?.text(places: places) ?? "-" }
    return isSolved ? [texts[0]] : [runs.grouped] + texts
  }

  func difference(from baseline: String) -> String {
    isSolved
      ? "the difference from \(baseline)" : "the mean difference from \(baseline), paired by seed"
  }

  /// Leaving runs out also leaves out the outbreaks that a scenario prevented.
  var pairingNote: String? {
    if isSolved { return nil }
    if isOnlyTookOff {
      return "A pair counts if both runs took off, so prevented outbreaks are left out."
    }
    return self[.noCase] > 0 ? "A pair counts if both runs had a case." : nil
  }

  private func differenceLines(of rows: [Row]) -> [String] {
    guard combinations.isComparison else { return [] }
    let baseline = combinations.variations[0].values[0]
    let others = rows.filter { combinations.scenario(of: $0.combination) > 0 }
    guard others.contains(where: { $0.difference != nil }) else {
      return others.isEmpty ? [] : ["No run here has one of \(baseline) to be paired with."]
    }
    let largest = others.compactMap(\.difference?.estimate.mean).map(abs).max() ?? 0
    let places = isSolved ? 3 : words.places(largest: largest)
    let heading = isSolved ? ["difference"] : ["pairs", "difference", "ci_low", "ci_high"]
    let table = table(of: others, under: heading + ["change"]) { row in
      let change = row.difference?.change.map {
        ($0 > 0 ? "+" : "") + (100 * $0).text(places: abs(100 * $0) < 1_000 ? 1 : 0) + "%"
      }
      let figures = row.differenceFigures.map(\.value)
      return cells(of: figures, runs: row.difference?.pairs ?? 0, places: places) + [change ?? "-"]
    }
    let notes = ["A difference below 0 is so many fewer, such as deaths averted.", pairingNote]
    return ["", "\(measure): \(difference(from: baseline))"] + table + notes.compactMap { $0 }
  }

  /// Its rows are flat, so that they make a data frame as they are.
  var json: JSON.Members {
    let rows = rows.map { row in
      let figures = json(of: row)
      let values = combinations.values(of: row.combination).map(JSON.string)
      let names = combinations.names(beside: figures.map(\.key))
      return JSON.object(zip(names, values).map { (key: $0, value: $1) } + figures)
    }
    return [
      ("measure", .string(measure)), ("varied", JSON(combinations.names)), ("runs", JSON(runCount)),
      ("took_off_only", .bool(isOnlyTookOff)), ("cut_off", JSON(unfinished)),
      (Omission.noCase.rawValue, JSON(self[.noCase])),
      (Omission.atLimit.rawValue, JSON(self[.atLimit])), ("summary", .array(rows)),
    ]
  }

  private func json(of row: Row) -> JSON.Members {
    var all: JSON.Members = [("runs", JSON(row.results.count))]
    func add(_ figures: Row.Figures) { all += figures.map { ($0, $1.map(JSON.number) ?? .null) } }
    add(row.figures)
    if isSolved { all = all.map { ($0, ["low", "high"].contains($0) ? .null : $1) } }
    // With no runs it is not a number, which is written as null.
    add(["took_off": Double(row.takeOff.runs) / Double(row.takeOff.allRuns)])
    var omissions: [Omission] = [.noCase, .atLimit]
    if measuresWait { omissions.append(.neverHeld) }
    if metric?.kind == .ratio { omissions.append(.noValue) }
    all += omissions.map { ($0.rawValue, JSON(row[$0])) }
    guard combinations.isComparison else { return all }
    all.append(("pairs", row.difference.map { JSON($0.pairs) } ?? .null))
    add(row.differenceFigures)
    add(["change": row.difference?.change])
    return all
  }
}

extension Summary.Row {
  fileprivate typealias Figures = KeyValuePairs<String, Double?>

  fileprivate var figures: Figures {
    [
      "mean": distribution?.mean, "median": distribution?.median,
      "low": distribution?.band.lowerBound, "high": distribution?.band.upperBound,
      // No count is negative.
      "ci_low": distribution?.confidence.map { max(0, $0.lowerBound) },
      "ci_high": distribution?.confidence?.upperBound,
    ]
  }

  fileprivate var differenceFigures: Figures {
    let range = difference?.estimate.confidence
    return [
      "difference": difference?.estimate.mean, "difference_ci_low": range?.lowerBound,
      "difference_ci_high": range?.upperBound,
    ]
  }
}

/// Strips such as `·····├──●─┤`, from 0 at the left to the highest value at the right.
struct BandPlot {
  let highest: Double
  let width: Int
  let isASCII: Bool
  let isFine: Bool

  var scale: String { "0 " + Int(top).grouped.padded(to: width - 2) }

  func strip(for distribution: Distribution) -> String {
    let low = column(distribution.band.lowerBound)
    let high = column(distribution.band.upperBound)
    let mean = column(distribution.mean)
    return String(
      (0...max(high, mean)).map { column -> Character in
        switch column {
        case mean: isASCII ? "O" : "●"
        case low: isASCII ? "[" : "├"
        case high: isASCII ? "]" : "┤"
        case low...high: isASCII ? "-" : "─"
        default: isASCII ? "." : "·"
        }
      })
  }

  private var top: Double { max(1, highest.rounded(isFine ? .up : .toNearestOrAwayFromZero)) }

  private func column(_ value: Double) -> Int {
    Int((min(value / top, 1) * Double(width - 1)).rounded())
  }
}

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
  func lines(for estimate: Distribution) -> [String] {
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
