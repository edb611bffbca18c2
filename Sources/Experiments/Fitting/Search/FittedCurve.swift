import Epidemic

/// What the fitted runs would report at each step from the data's first row, with the reports' scatter.
struct FittedCurve {
  struct Step {
    let mean: Double
    let median: Double
    /// The middle 90%.
    let band: ClosedRange<Double>

    init(mean: Double, reports: [Double]) {
      let sorted = reports.sorted()
      let tail = sorted.count / 20
      self.mean = mean
      median = sorted[sorted.count / 2]
      band = sorted[tail]...sorted[sorted.count - 1 - tail]
    }
  }

  let steps: [Step]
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

    var (stream, steps): (DrawStream, [Step]) = (DrawStream(draws), [])
    let usualSpan: Int = target.usualSpan
    // A total goes on from its first row, and in a forecast from its last.
    var (totals, meanTotal): ([Double], Double) = (
      paths.map { _ in target.isTotal ? target.values[0] : 0 },
      target.isTotal ? target.values[0] : 0
    )
    var (counted, next): (Int, Int) = (target.offsets[0], 0)
    for offset in 0...target.lastOffset + forecast {
      let span: Int = next < target.offsets.count ? target.data.points[next].span : usualSpan
      let first: Int = target.isTotal ? counted + 1 : offset - span + 1
      let means: [Double] = paths.map {
        first <= offset ? target.count(in: $0.path, over: first...offset) : 0
      }
      let reports: [Double] = paths.indices.map {
        totals[$0] + paths[$0].reports.draw(mean: means[$0], &stream)
      }
      let mean = meanTotal + means.reduce(0, +) / Double(means.count)
      steps.append(Step(mean: mean, reports: reports))

      guard
        next < target.offsets.count ? offset == target.offsets[next] : offset == counted + usualSpan
      else { continue }
      (counted, next) = (offset, next + 1)
      guard target.isTotal else { continue }
      (totals, meanTotal) = (reports, mean)
      if next == target.values.count {
        (totals, meanTotal) = (paths.map { _ in target.values[next - 1] }, target.values[next - 1])
      }
    }
    self.steps = steps
  }

  /// What would be reported in all of some offsets, in rows of the usual span that scatter apart.
  func sum(over offsets: ClosedRange<Int>, against target: FitTarget) -> Step {
    var stream = DrawStream(draws.branch(offsets.upperBound))
    let span = target.usualSpan
    let rows = stride(from: offsets.lowerBound, through: offsets.upperBound, by: span).map {
      $0...min($0 + span - 1, offsets.upperBound)
    }
    let reports = paths.map { path, reports in
      rows.reduce(0) { $0 + reports.draw(mean: target.count(in: path, over: $1), &stream) }
    }
    let mean = paths.reduce(0) { $0 + target.count(in: $1.path, over: offsets) } / Double(runs)
    return Step(mean: mean, reports: reports)
  }
}
