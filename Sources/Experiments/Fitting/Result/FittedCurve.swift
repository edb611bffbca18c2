import Commands
import Epidemic
import Exports
import Platform
import Sweep

/// What the fitted runs would report at each step from the data's first row, with the reports' scatter.
struct FittedCurve {
  let steps: [Distribution]
  /// The mean for each row of the target.
  let expected: [Double]
  private let paths: [(path: ReportedPath, reports: NegativeBinomial)]
  private let target: FitTarget
  private let best: Trial

  var runs: Int { paths.count }

  init(
    of paths: [(path: ReportedPath, reports: NegativeBinomial)], against target: FitTarget,
    best: Trial, forecast: Int
  ) {
    self.paths = paths
    self.target = target
    self.best = best
    expected = target.rows.map { row in
      paths.reduce(0) { $0 + target.count(in: $1.path, over: row.offsets) } / Double(paths.count)
    }

    var stream = DrawStream(Draws(key: best.seed))
    var steps: [Distribution] = []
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
      steps.append(Distribution(mean: mean, reports: reports))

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
  func sum(over offsets: ClosedRange<Int>) -> Distribution {
    var stream = DrawStream(Draws(key: best.seed).branch(offsets.upperBound))
    let span = target.usualSpan
    let rows = stride(from: offsets.lowerBound, through: offsets.upperBound, by: span).map {
      $0...min($0 + span - 1, offsets.upperBound)
    }
    let reports = paths.map { path, reports in
      rows.reduce(0) { $0 + reports.draw(mean: target.count(in: path, over: $1), &stream) }
    }
    let mean = paths.reduce(0) { $0 + target.count(in: $1.path, over: offsets) } / Double(runs)
    return Distribution(mean: mean, reports: reports)
  }

  /// What `--curves` writes. The steps are the scenario's.
  func writeTable(to file: any FileWriter) throws {
    let rows = steps.enumerated().map { [String(best.from + $0)] + $1.figures.map(\.rough) }
    try file.write(([Distribution.columns] + rows).map(CSV.line).joined())
  }

  var json: JSON {
    let rows = steps.enumerated().map { offset, band in
      let values = [JSON(best.from + offset)] + band.figures.map { .number(Double($0.rough) ?? $0) }
      return JSON.object(zip(Distribution.columns, values).map { ($0, $1) })
    }
    return .array(rows)
  }
}
