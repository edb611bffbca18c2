import Epidemic

/// What the fitted runs would report at each step from the data's first row, with the reports' scatter.
struct FittedCurve {
  struct Step {
    let mean: Double
    let median: Double
    /// The middle 90%.
    let band: ClosedRange<Double>
  }

  let steps: [Step]
  /// The mean for each row of the target.
  let expected: [Double]
  let runs: Int

  init(
    of paths: [(path: ReportedPath, reports: NegativeBinomial)], against target: FitTarget,
    forecast: Int, draws: Draws
  ) {
    runs = paths.count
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
      let (sorted, mean): ([Double], Double) = (
        reports.sorted(), meanTotal + means.reduce(0, +) / Double(means.count)
      )
      let tail: Int = sorted.count / 20
      steps.append(
        Step(
          mean: mean, median: sorted[sorted.count / 2],
          band: sorted[tail]...sorted[sorted.count - 1 - tail]))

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
}
