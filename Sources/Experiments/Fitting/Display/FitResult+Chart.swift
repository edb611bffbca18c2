import Commands
import Exports
import Sweep

/// The data over the band of the runs that have the best values.
extension FitResult {
  func chart(source: String) -> Chart {
    let from: Int = estimate.match.from
    // An axis starts at 0, so data that begin before the outbreak move it along.
    let start: Int = min(0, from)
    let end: Int = from + (target.offsets.last ?? 0)
    let model: [Chart.Point] = (start...max(start, end)).compactMap { step in
      Distribution(of: runs.map { $0.counts[step: step] }).map {
        Chart.Point(x: Double(step - start), y: $0.mean, band: $0.band)
      }
    }
    let data: [Chart.Point] = zip(target.offsets, target.values).map {
      Chart.Point(x: Double($0 + from - start), y: $1)
    }
    let highest: Double = (model + data).map { max($0.y, $0.band?.upperBound ?? 0) }.max() ?? 0
    let isSummed: Bool = target.data.count == .newCases && target.data.interval > 1
    let count: String =
      target.data.count.name + (isSummed ? " in \(target.data.interval) steps" : "")
    return Chart(
      title: "A fit to \(target.data.name)", notes: [source] + sentences,
      across: ChartAxis(
        start == 0 ? "Step" : "Steps from the first row", upTo: Double(end - start)),
      panels: [
        Chart.Panel(
          up: ChartAxis(count, upTo: highest),
          series: [
            Chart.Series("fitted mean, 5-95% band", hue: .series(0), points: model),
            Chart.Series(
              String(target.data.column.prefix(60)), hue: .look(.sick), style: .dots, points: data),
          ])
      ])
  }

  /// The result in words.
  var sentences: [String] {
    let values: [String] = zip(zip(unknowns, estimate.values), bounds).map { pair, bounds in
      "\(pair.0.name) \(pair.1)" + (bounds.map { " (\($0.low) to \($0.high))" } ?? "")
    }
    let rest: String =
      runsLeftOut == 0 ? "." : ", and leaves out \(runsLeftOut.grouped) that died out."
    return [
      "Best, with 90% intervals: \(values.joined(separator: ", ")). RMSE \(estimate.match.error.rough).",
      "The curve is of \(runs.count.counting("run")) with the best values" + rest,
    ]
  }
}
