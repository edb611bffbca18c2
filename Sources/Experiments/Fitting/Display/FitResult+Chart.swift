import Commands
import Exports

/// The data over the band of the fitted runs.
extension FitResult {
  private var forecastSteps: Int { curve.steps.count - 1 - target.lastOffset }

  private var lastRow: Int { estimate.from + target.lastOffset }

  private var stepByStep: (model: [Chart.Point], data: [Chart.Point]) {
    let model = curve.steps.enumerated().dropFirst(target.isTotal ? target.offsets[0] : 0).map {
      Chart.Point(x: Double(estimate.from + $0), y: $1.mean, band: $1.band)
    }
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
      let sum = curve.sum(over: end - from - span.steps + 1...end - from, against: target)
      return Chart.Point(x: Double(end), y: sum.mean, band: sum.band)
    }
    return (model, sums.map(Chart.Point.init))
  }

  /// Time is the scenario's, so that a fitted step can be found on it. What is new is summed by `span`.
  func chart(source: String, reporting: Reporting, per span: TimeSpan?) -> Chart {
    let sums = span.flatMap(summed)
    let (model, data) = sums ?? stepByStep
    let highest: Double = (model + data).map { max($0.y, $0.band?.upperBound ?? 0) }.max() ?? 0

    let count: String = target.data.count.words + (reporting.name.map { " in " + $0 } ?? "")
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
    return Chart(
      title: (forecastSteps > 0 ? "A fit and a forecast: " : "A fit: ") + count,
      notes: [valuesSentence] + caveats + [source],
      across: ChartAxis(
        "Step of the scenario", spanning: model[0].x...max(model[0].x + 1, model[model.count - 1].x)
      ),
      panels: [
        Chart.Panel(
          up: ChartAxis(count.prefix(1).uppercased() + count.dropFirst() + period, upTo: highest),
          series: series)
      ])
  }

  /// The result in words.
  var sentences: [String] {
    let scatter: String = Int(best.reports.scatter * 1_000).percent(of: 1_000)
    return [
      valuesSentence + " RMSE \(estimate.error.rough).",
      "The band is of \(curve.runs.counting("run")) that follow the data, with reports that scatter by \(scatter) beyond chance.",
    ] + caveats
  }

  private var valuesSentence: String {
    let values: [String] = zip(zip(unknowns, estimate.values), estimate.bounds).map {
      pair, bounds in
      "\(pair.0.name) \(pair.1)" + (bounds.map { " (\($0.low) to \($0.high))" } ?? "")
    }
    return "Best, with 90% intervals: \(values.joined(separator: ", "))."
  }

  private var caveats: [String] {
    (ending == .approximate
      ? [
        "The intervals are those of the runs that came closest, and may be wider than the data need."
      ] : [])
      + (forecastSteps > 0
        ? [
          "The forecast \(target.isTotal ? "adds to the last reported total, and " : "")assumes that nothing changes. It is for teaching."
        ] : [])
  }
}
