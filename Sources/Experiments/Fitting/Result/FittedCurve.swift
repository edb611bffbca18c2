import Commands
import Epidemic
import Sweep

/// What the fitted runs would report at each step from the data's first row, with the reports' scatter.
struct FittedCurve {
  let steps: [Band]
  /// The mean for each row of the target.
  let expected: [Double]
  private let paths: [(path: ReportedPath, reports: NegativeBinomial)]
  private let draws: Draws

  var runs: Int { paths.count }

  init(
    of paths: [(path: ReportedPath, reports: NegativeBinomial)], against target: FitTarget,
    forecast: Int, draws: Draws
  ) {
    self.paths = paths
    self.draws = draws
    expected = target.rows.map { row in
      paths.reduce(0) { $0 + target.count(in: $1.path, over: row.offsets) } / Double(paths.count)
    }

    var stream = DrawStream(draws)
    var steps: [Band] = []
    let usualSpan = target.usualSpan
    // A total goes on from its first row, and in a forecast from its last.
    var meanTotal = target.isTotal ? target.values[0] : 0
    var totals = paths.map { _ in meanTotal }
    var counted = target.offsets[0]
    var next = 0
    for offset in 0...target.lastOffset + forecast {
      let span = next < target.offsets.count ? target.data.points[next].span : usualSpan
      let first = target.isTotal ? counted + 1 : offset - span + 1
      let means = paths.map {
        first <= offset ? target.count(in: $0.path, over: first...offset) : 0
      }
      let reports = paths.indices.map {
        totals[$0] + paths[$0].reports.draw(mean: means[$0], &stream)
      }
      let mean = meanTotal + means.reduce(0, +) / Double(means.count)
      steps.append(Band(mean: mean, reports: reports))

      guard
        next < target.offsets.count ? offset == target.offsets[next] : offset == counted + usualSpan
      else { continue }
      counted = offset
      next += 1
      guard target.isTotal else { continue }
      let isLastRow = next == target.values.count
      meanTotal = isLastRow ? target.values[next - 1] : mean
      totals = isLastRow ? paths.map { _ in meanTotal } : reports
    }
    self.steps = steps
  }

  /// What would be reported in all of some offsets, in rows of the usual span that scatter apart.
  func sum(over offsets: ClosedRange<Int>, against target: FitTarget) -> Band {
    var stream = DrawStream(draws.branch(offsets.upperBound))
    let span = target.usualSpan
    let rows = stride(from: offsets.lowerBound, through: offsets.upperBound, by: span).map {
      $0...min($0 + span - 1, offsets.upperBound)
    }
    let reports = paths.map { path, reports in
      rows.reduce(0) { $0 + reports.draw(mean: target.count(in: path, over: $1), &stream) }
    }
    let mean = paths.reduce(0) { $0 + target.count(in: $1.path, over: offsets) } / Double(runs)
    return Band(mean: mean, reports: reports)
  }

  /// What `--curves` writes, under `Band.columns`. `from` is the scenario's step at the first row.
  func rows(from: Int) -> [[String]] {
    steps.enumerated().map { [String(from + $0)] + $1.figures.map(\.rough) }
  }

  func json(from: Int) -> JSON {
    let rows = steps.enumerated().map { offset, band in
      let values = [JSON(from + offset)] + band.figures.map { .number(Double($0.rough) ?? $0) }
      return JSON.object(zip(Band.columns, values).map { ($0, $1) })
    }
    return .array(rows)
  }
}

extension Band {
  fileprivate init(mean: Double, reports: [Double]) {
    let sorted = reports.sorted()
    let tail = sorted.count / 20
    let range = sorted[tail]...sorted[sorted.count - 1 - tail]
    self.init(mean: mean, median: sorted[sorted.count / 2], range: range)
  }
}
