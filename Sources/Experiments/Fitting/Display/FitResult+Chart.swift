import Commands
import Exports

/// The data over the band of the fitted runs.
extension FitResult {
  private var forecastSteps: Int { curve.steps.count - 1 - target.lastOffset }

  /// Time is the scenario's, so that a fitted step can be found on it.
  func chart(source: String, reporting: Reporting) -> Chart {
    let model: [Chart.Point] = curve.steps.enumerated().map {
      Chart.Point(x: Double(estimate.from + $0), y: $1.mean, band: $1.band)
    }
    let data: [Chart.Point] = zip(target.offsets, target.values).map {
      Chart.Point(x: Double(estimate.from + $0), y: $1)
    }
    let highest: Double = (model + data).map { max($0.y, $0.band?.upperBound ?? 0) }.max() ?? 0

    let spans: Set<Int> = target.data.count.isNew ? Set(target.rows.map(\.offsets.count)) : [1]
    let count: String = target.data.count.words + (reporting.name.map { " in " + $0 } ?? "")
    let period: String =
      spans == [1]
      ? "" : spans.count == 1 ? " in \(target.usualSpan) steps" : " since the row before"
    var series: [Chart.Series] = [
      Chart.Series(
        "fitted mean, 90% band", hue: .series(0),
        points: Array(model[(target.isTotal ? target.offsets[0] : 0)...target.lastOffset])
      )
    ]
    if forecastSteps > 0 {
      let start: Chart.Point = target.isTotal ? data[data.count - 1] : model[target.lastOffset]
      series.append(
        Chart.Series(
          "forecast, 90% band", hue: .series(1),
          points: [start] + model.dropFirst(target.lastOffset + 1)))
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
