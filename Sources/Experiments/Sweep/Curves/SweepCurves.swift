import Commands
import Epidemic
import Exports
import Pictures
import Platform
import Runs

/// `--curves`: the counts of `--of` over time for each combination, as a table or a chart.
///
/// It takes runs straight from the threads that make them, so that none queue up. A combination's
/// bundles are boiled down and freed as soon as its last run is in.
final class SweepCurves: Sendable {
  private struct Line: Sendable {
    let combination: Int
    /// Its place among `followed` and then `summed`. The steps of a sum are spans.
    let place: Int
    let spacing: Int
    /// Whether all of its runs came to their end.
    let isWhole: Bool
    let points: [(step: Int, band: Distribution)]
  }

  private let plan: SweepPlan
  private let span: TimeSpan?
  private let open: Guarded<[Int: (runs: Int, bundles: [CurveBundle])]> = Guarded([:])
  private let done: Guarded<[Line]> = Guarded([])

  private var followed: [Metric] { plan.followed }
  /// What is new, if a figure sums it by `span`.
  private var summed: [Metric] { span == nil ? [] : followed.filter(\.isNew) }

  init(_ plan: SweepPlan, stepsInYear: Int) {
    let options = plan.flags.sweep
    self.plan = plan
    span = options.drawsCurves ? TimeSpan(options.style.per, stepsInYear: stepsInYear) : nil
  }

  /// `nil` is a run that is left out.
  func add(_ run: Run?, ofRow row: Int, monitor: WorkMonitor) throws {
    guard !plan.flags.sweep.curves.isEmpty else { return }
    var curves = try run.map { try RunCurve.all(followed, in: $0, monitor: monitor) } ?? []
    if let run, let span {
      curves += try summed.map { try RunCurve.sums(of: $0, in: run, per: span, monitor: monitor) }
    }
    let metrics = followed + summed
    let combination = plan.combination(ofRow: row)
    let rows = plan.rows(of: combination)
    let full = open.withLock { all in
      var own = all.removeValue(forKey: combination) ?? (0, metrics.map { _ in CurveBundle() })
      own.runs += 1
      for (place, curve) in curves.enumerated() {
        own.bundles[place].add(curve, index: row - rows.lowerBound)
      }
      guard own.runs < rows.count else { return own.bundles }
      all[combination] = own
      return []
    }
    for (place, bundle) in full.enumerated() where bundle.runs > 0 {
      let line = Line(
        combination: combination, place: place, spacing: bundle.spacing,
        isWhole: bundle.lastKnown == nil, points: bundle.points)
      done.withLock { $0.append(line) }
    }
  }

  private var lines: [Line] {
    done.withLock { $0 }.sorted { ($0.combination, $0.place) < ($1.combination, $1.place) }
  }

  /// About what was left out to bound the memory.
  var notes: [String] {
    var notes: [String] = []
    if let spacing = lines.map(\.spacing).max(), spacing > 1 {
      notes.append("Long curves are thinned, to as few as 1 step in \(spacing.grouped).")
    }
    if lines.contains(where: { plan.rows(of: $0.combination).count > CurveBundle.mostKept }) {
      notes.append("Each median and band is of the first \(CurveBundle.mostKept.grouped) runs.")
    }
    if !lines.allSatisfy(\.isWhole) {
      notes.append(
        "A curve ends where the first of its runs was stopped with the outbreak still going.")
    }
    return notes
  }

  /// `sick`, or `sick in north and sick in south`.
  var subject: String { followed.map(\.words).listed(joinedBy: "and") }

  func writeTable(to file: any FileWriter) throws {
    let areSeveral = followed.count > 1
    let columns = (areSeveral ? ["count"] : []) + Distribution.columns
    try file.write(CSV.line(plan.combinations.names(beside: columns) + columns))
    for line in lines where line.place < followed.count {
      let values = plan.combinations.values(of: line.combination)
      let prefix = CSV.prefix(values + (areSeveral ? [followed[line.place].name] : []))
      var text = ""
      for (step, band) in line.points {
        var figures = band.figures.map { "," + Int(($0 * 10_000).rounded()).decimal(places: 4) }
        if plan.isSolved { figures.replaceSubrange(2..., with: [",", ","]) }
        text += prefix + String(step) + figures.joined() + "\n"
      }
      try file.write(text)
    }
  }

  /// `source` says which runs these are. Sums stand in place of what is new in one step.
  func chart(source: String, of summary: Summary) -> Chart {
    func words(_ metric: Metric) -> String {
      metric.words + (metric.isNew ? " a " + (span?.name ?? "step") : "")
    }
    let metrics = followed + summed
    let drawn = lines.filter { $0.place >= followed.count || !summed.contains(metrics[$0.place]) }
    let points = drawn.map { line in
      let unit = line.place < followed.count ? 1 : span?.steps ?? 1
      return line.points.map { $0.band.point(at: $0.step * unit, isBanded: !plan.isSolved) }
    }
    let end = points.compactMap(\.last?.x).max() ?? 0
    let series = zip(drawn, points).map { line, points in
      let metric = metrics[line.place]
      let label = plan.combinations.label(of: line.combination)
      let name = [followed.count > 1 ? words(metric) : "", label]
      let number = line.combination * followed.count + (followed.firstIndex(of: metric) ?? 0)
      // Runs that are over keep their last count.
      let held = points.suffix(line.isWhole ? 1 : 0).filter { $0.x < end }.map {
        Chart.Point(x: end, y: $0.y, band: $0.band)
      }
      return Chart.Series(
        name.filter { !$0.isEmpty }.joined(separator: ", "), hue: .ofSweep(number),
        points: points + held)
    }
    let several = followed.allSatisfy(\.countsPeople) ? "People" : "Value"
    let up = followed.count > 1 ? several : words(followed[0]).asLabel
    return Chart(
      title: subject.asLabel.shortened(to: 80) + " over time",
      notes: [
        "\(source) \(summary.bandNote)", (notes + summary.figureNotes).joined(separator: " "),
      ], across: ChartAxis(.step(), spanning: 0...max(1, end)),
      panels: [
        Chart.Panel(.text(up), holding: series, finest: followed.map(\.finestTick).min() ?? 1)
      ])
  }
}
