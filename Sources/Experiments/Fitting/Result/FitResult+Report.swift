import Commands
import Epidemic
import Exports
import Sweep

/// The data over the band of the fitted runs.
extension FitResult {
  private var forecastSteps: Int { curve.steps.count - 1 - target.lastOffset }

  private var lastRow: Int { estimate.from + target.lastOffset }

  private var stepByStep: (model: [Chart.Point], data: [Chart.Point]) {
    let model = curve.steps.enumerated().dropFirst(target.isTotal ? target.offsets[0] : 0)
      .map { $1.point(at: estimate.from + $0) }
    let data = zip(target.offsets, target.values).map {
      Chart.Point(x: Double(estimate.from + $0), y: $1)
    }
    return (model, data)
  }

  /// `nil` unless the data count what is new, and cover a whole span.
  private func summed(by span: TimeSpan) -> (model: [Chart.Point], data: [Chart.Point])? {
    let from = estimate.from
    let sums = span.sums(
      of: target.rows.map {
        ($0.offsets.lowerBound + from...$0.offsets.upperBound + from, $0.value)
      })
    guard target.data.count.isNew, let first = sums.first?.steps.upperBound else { return nil }
    let model = stride(from: first, through: lastRow + forecastSteps, by: span.steps).map { end in
      curve.sum(over: end - from - span.steps + 1...end - from).point(at: end)
    }
    return (model, sums.map(Chart.Point.init))
  }

  /// Time is the scenario's, so that a fitted step can be found on it. What is new is summed by `span`.
  func chart(source: String, per span: TimeSpan?) -> Chart {
    let sums = span.flatMap(summed)
    let (model, data) = sums ?? stepByStep
    let count =
      target.data.count.words + (trials.bench.flags.fit.reporting.name.map { " in " + $0 } ?? "")
    let spans = Set(target.rows.map(\.offsets.count))
    let period =
      if !target.data.count.isNew {
        ""
      } else if let span, sums != nil {
        " a " + span.name
      } else if spans == [1] {
        " a step"
      } else {
        spans.count == 1 ? " in \(target.usualSpan) steps" : " since the row before"
      }
    let fitted = model.filter { $0.x <= Double(lastRow) }
    var series = [Chart.Series("fitted mean, 90% band", hue: .series(0), points: fitted)]
    if fitted.count < model.count {
      series.append(
        Chart.Series(
          "forecast, 90% band", hue: .series(1),
          points: (target.isTotal ? data : fitted).suffix(1) + model.dropFirst(fitted.count)))
    }
    series.append(
      Chart.Series(
        String(target.data.column.prefix(60)), hue: .look(.sick), style: .dots, points: data))
    let start = model[0].x
    return Chart(
      title: (forecastSteps > 0 ? "A fit and a forecast: " : "A fit: ") + count,
      notes: [valuesSentence] + caveats + [source],
      across: ChartAxis(
        .step(of: "the scenario"), spanning: start...max(start + 1, model[model.count - 1].x)),
      panels: [Chart.Panel(.text(count.asLabel + period), holding: series)])
  }

  /// The result in words.
  var sentences: [String] {
    let followers =
      trials.probe.engine == .equations
      ? "the solutions for likely values" : "\(curve.runs.counting("run")) that follow the data"
    let scatter = Int(best.reports.scatter * 1_000).percent(of: 1_000)
    return [
      valuesSentence + " RMSE \(estimate.error.rough).",
      "The band is of \(followers), with reports that scatter by \(scatter) beyond chance.",
    ] + caveats
  }

  private var valuesSentence: String {
    let values = estimate.values.map { name, text, bounds in
      "\(name) \(text)" + (bounds.map { " (\($0.low) to \($0.high))" } ?? "")
    }
    return "Best, with 90% intervals: \(values.joined(separator: ", "))."
  }

  private var caveats: [String] {
    var caveats: [String] = []
    if posterior.ending == .approximate {
      caveats.append(
        "The intervals are those of the runs that came closest, and may be wider than the data need."
      )
    }
    guard forecastSteps > 0 else { return caveats }
    let start = target.isTotal ? "adds to the last reported total, and " : ""
    return caveats + ["The forecast \(start)assumes that nothing changes. It is for teaching."]
  }
}

/// The reasons not to trust a fit.
extension FitResult {
  /// A figure has room only for the finding.
  typealias Warning = (finding: String, advice: String)

  var warnings: [Warning] {
    let axes = unknowns.indices.filter { unknowns[$0].hasChoice }
    let ordered = axes.filter { unknowns[$0].isOrdered } + [space.fromAxis].compactMap { $0 }
    let ridges = ordered.flatMap { one in ordered.filter { $0 > one }.compactMap { ridge(one, $0) }
    }
    return [unsettled, misfit ?? drift].compactMap { $0 }
      + axes.compactMap { vagueness(of: $0) ?? edge(of: $0) } + ridges
      + [shiftAtLimit, earlyStart ?? strays].compactMap { $0 }
  }

  private var unsettled: Warning? {
    guard posterior.ending == .unconverged else { return nil }
    return (
      "The search has not converged, so its values and intervals may be wrong.",
      "Narrow the ranges, vary fewer names, give --from or raise --effort."
    )
  }

  private func ends(of axis: Int) -> (low: String, high: String) {
    let unknown = unknowns[axis]
    return (
      unknown.text(at: intervals[axis].lowerBound), unknown.text(at: intervals[axis].upperBound)
    )
  }

  private func vagueness(of axis: Int) -> Warning? {
    let unknown = unknowns[axis]
    let (low, high) = ends(of: axis)
    // Knowing nothing, the interval would be 0.9 wide.
    guard low != high,
      !unknown.isOrdered || intervals[axis].upperBound - intervals[axis].lowerBound > 0.7
    else { return nil }
    return (
      "The data cannot tell the values of \(unknown.name) apart: \(low) and \(high) both fit.",
      "Fix it from what else is known, or add data."
    )
  }

  /// Values that are both known closely may go together, and no harm is done.
  private func ridge(_ one: Int, _ other: Int) -> Warning? {
    func isLoose(_ axis: Int) -> Bool {
      guard axis < unknowns.count, case (let low, let high) = ends(of: axis), low != high else {
        return false
      }
      return intervals[axis].upperBound - intervals[axis].lowerBound > 0.4
        || RangeNumber(high)?.value ?? 0 > 2 * (RangeNumber(low)?.value ?? 0)
    }
    guard isLoose(one) || isLoose(other), abs(posterior.correlation(one, other)) > 0.75 else {
      return nil
    }
    let isFrom = other == space.fromAxis
    let names = "\(unknowns[one].name) and \(isFrom ? "from" : unknowns[other].name)"
    return (
      "The data cannot tell \(names) apart: a change in one makes up for a change in the other.",
      isFrom ? "Give --from, or fix \(unknowns[one].name)." : "Fix one from what else is known."
    )
  }

  private func edge(of axis: Int) -> Warning? {
    let unknown = unknowns[axis]
    let interval = intervals[axis]
    let width = interval.upperBound - interval.lowerBound
    let end: Double? = [(0, interval.lowerBound), (1, interval.upperBound)].first { end, bound in
      unknown.text(at: end) == estimate.values[axis].text
        || unknown.isContinuous && abs(end - bound) < width / 12
          && abs(end - point[axis]) < 0.6 * width
    }?.0
    guard unknown.isOrdered, let end else { return nil }
    return (
      "The best \(unknown.name) is at or near the edge of its range, \(unknown.text(at: end)).",
      "Widen the range if you can: a better value may lie beyond."
    )
  }

  private var shiftAtLimit: Warning? {
    guard let axis = space.fromAxis, case let froms = target.froms,
      space.from(at: intervals[axis].lowerBound) == froms.lowerBound && estimate.from < 0
        || space.from(at: intervals[axis].upperBound) == froms.upperBound
    else { return nil }
    return (
      "The best from is at or near the edge of those tried, \(froms.lowerBound) to \(froms.upperBound).",
      "Give --from, or start the scenario with another number of cases."
    )
  }

  /// A slow start, with a case now and then, is only luck.
  private var earlyStart: Warning? {
    let early = target.rows.filter { estimate.from + $0.offsets.upperBound < 0 }
    guard early.reduce(0, { $0 + $1.value }) > Double(early.count + 5) else { return nil }
    return (
      "The data begin \((-estimate.from).counting("step")) before the model's first case.",
      "Those rows are fitted by 0, so the scenario may need more first cases."
    )
  }

  /// The share of a miss, in standard deviations, that the next row repeats. Scatter alone gives about 0.
  private var persistence: Double {
    let misses = zip(target.rows, curve.expected).map {
      ($0.value - $1) / (0.5 + best.reports.variance(forMean: $1)).squareRoot()
    }
    let limited = misses.map { min(3, max(-3, $0)) }
    return zip(limited, limited.dropFirst()).reduce(0) { $0 + $1.0 * $1.1 }
      / limited.reduce(1) { $0 + $1 * $1 }
  }

  /// By square roots, so that the peak alone does not decide it.
  private var misfit: Warning? {
    let roots = target.rows.map { $0.value.squareRoot() }
    let mean = roots.reduce(0, +) / Double(roots.count)
    let own = zip(roots, curve.expected.map { $0.squareRoot() }).reduce(0) {
      $0 + ($1.0 - $1.1) * ($1.0 - $1.1)
    }
    let flat = roots.reduce(0) { $0 + ($1 - mean) * ($1 - mean) }
    guard own > flat || own > flat / 4 && persistence > 0.4 else { return nil }
    return (
      "The fit is poor: its runs follow the data \(own > flat ? "no" : "little") better than a flat line.",
      "Check --as, the group's size and the other settings."
    )
  }

  private var drift: Warning? {
    guard persistence > max(0.4, 2.5 / Double(target.rows.count).squareRoot()) else { return nil }
    return (
      "The data stay on one side of the curve for rows on end, so the intervals are too narrow.",
      "The scenario lacks something that happened: check --as and its settings, or add a change."
    )
  }

  private var strays: Warning? {
    let reports = best.reports
    let far = zip(target.rows, curve.expected).compactMap { row, mean in
      reports[row.value].chance(forMean: mean) < 2 * reports[row.value].strayChance
        ? row.offsets.upperBound : nil
    }
    guard let first = far.first else { return nil }
    let place = "\(far.count > 1 ? "the first " : "")at step \(estimate.from + first)"
    return (
      "The fit passes over \(far.count.counting("row")) far from every run, \(place).",
      "Check the data there, and --from."
    )
  }
}
