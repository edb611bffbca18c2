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
