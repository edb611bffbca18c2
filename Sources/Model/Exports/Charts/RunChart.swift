import Commands
import Epidemic
import Pictures
import Runs

/// A run's curves, with the previous run and the kept ones behind them for comparison.
package struct RunChart: Sendable {
  /// A state is left off the scale if it would squeeze the outbreak into less than 1/20 of it.
  private static let mostSqueeze: Double = 20
  private static let mostSums: Int = 4_096

  var snapshot: Snapshot
  let curves: [Curve]
  var comparisons: Comparisons
  /// What is new is summed by this, and is otherwise that of one step.
  var span: TimeSpan? = nil
  /// In place of a curve that is too thin to sum exactly.
  var samplesForSums: [StepCounts]? = nil
  private let names: RunNames

  private let offScale: [Curve]
  private let isLogarithmic: Bool

  /// With no `curves`, there is one for each state in play.
  package init(
    _ snapshot: Snapshot, comparisons: Comparisons, names: RunNames, curves: [Curve]?,
    isLogarithmic: Bool
  ) {
    (self.snapshot, self.comparisons, self.names) = (snapshot, comparisons, names)
    self.isLogarithmic = isLogarithmic

    if let curves {
      (self.curves, offScale) = (curves, [])
      return
    }
    let sick: [Int] = ([comparisons.previousUnlessKept].compactMap { $0 } + comparisons.kept).map(
      \.status.peak.sick)
    let ill: [Int] = [Health.exposed, .sick, .recovered, .dead].flatMap { (state: Health) in
      snapshot.curve.map { $0.census[state] }
    }
    let most: Double = Double((sick + ill).max() ?? 0) * Self.mostSqueeze
    let all: [Curve] = snapshot.status.looksInOrder.map(Curve.state)
    let shown: [Curve] = all.filter { (curve: Curve) -> Bool in
      most == 0 || isLogarithmic || snapshot.curve.contains { curve.value(in: $0) ?? 0 <= most }
    }
    (self.curves, offScale) = (shown, all.filter { !shown.contains($0) })
  }

  package var chart: Chart {
    let status: Status = snapshot.status
    let counts: [Curve] = curves.filter { $0 != .reproduction } + observedCurves
    var panels: [Chart.Panel] = counts.isEmpty ? [] : [panel(of: counts)]
    if curves.contains(.reproduction) { panels.append(reproductionPanel) }
    // A young run does not fill the width, so that its first steps are seen to advance.
    let lastStep: Double = panels.flatMap(\.series).compactMap(\.points.last?.x).max() ?? 0
    var chart: Chart = Chart(
      title: "An infection among \(status.layout.size.people)",
      across: ChartAxis("Step", upTo: max(10, lastStep, Double(status.step))), panels: panels,
      avoiding: status.looksInOrder.map(Hue.look))
    chart.marks = snapshot.marks.map {
      Chart.Guide(
        value: Double($0.step), label: $0.cause.text + ($0.hasOtherCauses ? ", and more" : ""))
    }
    chart.shaded = snapshot.changedStretches.filter { $0.count > 1 }.map {
      Double($0.lowerBound)...Double($0.upperBound)
    }
    if status.step > 0, status.canAdvance { chart.playhead = Double(status.step) }
    chart.table = comparisons.kept.isEmpty ? [] : comparisons.table(beside: status, names: names)
    return chart
  }

  private var others: [(run: KeptRun, name: String)] {
    (comparisons.previousUnlessKept.map { [($0, names.previous)] } ?? [])
      + zip(comparisons.kept, names.kept).map { ($0, $1) }
  }

  /// Those that have a line.
  var otherRuns: [String] {
    let count: Count? =
      curves.contains(.state(.sick)) ? nil : curves.first { $0 != .reproduction }?.count
    return others.filter { count.map($0.run.areaCurves.counts.contains) != false }
      .map { $0.run.name.isEmpty ? "the previous run" : $0.name }
  }

  var showsWhatIsNew: Bool { (curves + observedCurves).contains(where: \.isNew) }

  /// Real counts are shown with the curve that they are to be compared with.
  private var observedCurves: [Curve] {
    (Curve.all + [.onsets, .newDead]).filter { (curve: Curve) -> Bool in
      !curves.contains(curve) && comparisons.overlays.observed.contains { $0.curve == curve.name }
    }
  }

  private func panel(of counts: [Curve]) -> Chart.Panel {
    let series = lines(of: counts, comparing: true) + comparisons.overlays.observed.map(dots)
    let capacity: Int? =
      counts.contains(
        snapshot.status.rule.capacityFor == nil
          ? .state(.sick) : .area(snapshot.status.rule.patients)) ? snapshot.status.capacity : nil
    // A first case or two should look like few.
    let least: Double = Double(min(max(10, capacity ?? 0), snapshot.status.layout.size))
    let highest: Double = series.flatMap(\.points).map(\.y).max() ?? 0
    let absent: [Chart.Series] = offScale.map {
      Chart.Series($0.name + ": off scale", hue: $0.hue(in: snapshot.status), points: [])
    }
    let title =
      span.flatMap { counts.allSatisfy(\.isNew) ? "People a " + $0.name : nil } ?? "People"
    var panel: Chart.Panel = Chart.Panel(
      up: ChartAxis(title, upTo: max(least, highest), isLogarithmic: isLogarithmic),
      series: series + absent)
    if let capacity, capacity <= snapshot.status.layout.size {
      panel.levels = [
        Chart.Guide(
          value: Double(capacity),
          label: "capacity" + (snapshot.status.rule.capacityFor.map { " for " + $0 } ?? ""))
      ]
    }
    return panel
  }

  private func dots(for data: Overlays.Observed) -> Chart.Series {
    guard let span, let reported = data.reported else {
      let points = zip(data.steps, data.values).map { Chart.Point(x: Double($0), y: $1) }
      return Chart.Series(data.name, hue: .series(5), style: .dots, points: points)
    }
    let rows: [TimeSpan.Row] = zip(zip(data.steps, reported.spans), data.values).map {
      ($0.0 - $0.1 + 1...$0.0, $1 * Double($0.1))
    }
    return Chart.Series(
      "\(reported.name), a \(span.name)", hue: .series(5), style: .dots,
      points: span.sums(of: rows).map(Chart.Point.init))
  }

  private var reproductionPanel: Chart.Panel {
    let series: [Chart.Series] = lines(of: [.reproduction], comparing: curves.count == 1)
    let highest: Double = series.flatMap(\.points).map(\.y).max() ?? 0
    var panel: Chart.Panel = Chart.Panel(
      up: ChartAxis("R", upTo: max(2, highest), finest: 0.1, isLogarithmic: isLogarithmic),
      series: series)
    panel.levels = [Chart.Guide(value: 1, label: "R = 1")]
    return panel
  }

  /// A line for each curve that the equations have: from the first cases on, under the settings that
  /// the run started with.
  private func textbook(for chosen: [Curve]) -> [(curve: Curve, points: [Chart.Point])] {
    guard comparisons.overlays.hasTextbook, chosen != [.reproduction],
      let start = snapshot.curve.first(where: { $0.totalCases > 0 })
    else { return [] }
    let model = TextbookEquations(
      snapshot.status.startingRule, in: snapshot.status.layout, from: start,
      subgroups: snapshot.subgroupsAtFirstCases, counting: chosen.compactMap(\.count),
      horizon: max(snapshot.status.step, comparisons.ahead.last?.step ?? 0) - start.step)
    return chosen.map { curve in
      if let values = curve.count.flatMap({ model.areas[$0] }) {
        return (
          curve, zip(model.samples, values).map { Chart.Point(x: Double($0.step), y: Double($1)) }
        )
      }
      let isOver = !snapshot.status.startingRule.canGoOnForever
      return (
        curve, sums(of: curve, in: model.samples, isOver: isOver) ?? curve.points(in: model.samples)
      )
    }
  }

  /// `nil` for a curve that is drawn step by step.
  private func sums(of curve: Curve, in samples: [StepCounts], isOver: Bool) -> [Chart.Point]? {
    guard let span, curve.isNew else { return nil }
    let thinning = span.thinning(upTo: samples.last?.step ?? 0, toFit: Self.mostSums)
    return span.sums(of: curve, in: samples, isOver: isOver, thinnedBy: thinning).map(
      Chart.Point.init)
  }

  /// Other runs show one curve: the sick, or else the first that was chosen.
  private func lines(of chosen: [Curve], comparing: Bool) -> [Chart.Series] {
    let compared: Curve = chosen.contains(.state(.sick)) ? .state(.sick) : chosen[0]
    func word(_ curve: Curve) -> String {
      (names.areWords ? curve.words : curve.name)
        + (span.flatMap { curve.isNew ? " a " + $0.name : nil } ?? "")
    }
    func name(_ run: String, _ curve: Curve) -> String {
      max(curves.count, chosen.count) > 1 ? "\(word(curve)), \(run)" : run
    }

    let models = textbook(for: chosen).filter { !$0.points.isEmpty }
    var lines = models.map {
      Chart.Series(name("textbook", $0), hue: .series(0), style: .dashed, points: $1)
    }
    for (run, runName) in others where comparing {
      lines.append(
        compared.series(
          name(runName, compared), hue: run.name.isEmpty ? .neutral : .series(0), style: .dashed,
          of: run.curve, run.areaCurves, run.status,
          sums: sums(of: compared, in: run.curve, isOver: !run.status.canAdvance)))
    }
    lines.removeAll { $0.points.isEmpty }
    let isAmongOthers: Bool = names.areWords && names.own != RunNames().own && !others.isEmpty
    let ahead: [StepCounts] = comparisons.ahead.filter { $0.step > snapshot.status.step }
    for curve in chosen {
      let isNamed: Bool = comparing && isAmongOthers && curve == compared && !lines.isEmpty
      var own: Chart.Series = curve.series(
        isNamed ? name(names.own, curve) : word(curve), hue: curve.hue(in: snapshot.status),
        style: .solid,
        of: snapshot.curve, snapshot.areaCurves, snapshot.status,
        sums: sums(
          of: curve, in: samplesForSums ?? snapshot.curve, isOver: !snapshot.status.canAdvance))
      own.ahead = ahead.isEmpty ? [] : curve.points(in: snapshot.curve.suffix(1) + ahead)
      if models.count > 1, let model = models.firstIndex(where: { $0.curve == curve }) {
        lines[model].modelOf = lines.count
      }
      lines.append(own)
    }
    return lines
  }

  /// What the chart is of, where its legend names runs and not curves.
  package var subject: String? {
    curves.count == 1 && !others.isEmpty ? curves[0].words : nil
  }
}

extension Curve {
  /// A variant's sick have the colour that the map gives them.
  fileprivate func hue(in status: Status) -> Hue {
    let forms: [Area] = count?.areas.flatMap(\.forms) ?? []
    if forms == [.state(.sick), .tag("original")], !status.variants.isEmpty { return .look(.sick) }
    if let index: Int = status.variants.firstIndex(where: {
      forms == [.state(.sick), .tag($0.name)]
    }) {
      return .variant(index + 1)
    }
    return switch self {
    case .state(let look): .look(look)
    case .totalDead: .look(.dead)
    case .newCases, .totalCases, .onsets, .newDead, .reproduction, .area: .series(3)
    }
  }

  fileprivate func points(in samples: [StepCounts]) -> [Chart.Point] {
    guard self != .onsets, self != .newDead else {
      // A thinned curve gives the mean of the steps between its samples.
      let total: (StepCounts) -> Int = self == .onsets ? \.totalOnsets : \.totalDead
      return zip(samples, samples.dropFirst()).map {
        Chart.Point(
          x: Double($1.step),
          y: Double(max(0, total($1) - total($0))) / Double(max(1, $1.step - $0.step)))
      }
    }
    return samples.compactMap { sample in
      value(in: sample).map { Chart.Point(x: Double(sample.step), y: $0) }
    }
  }

  fileprivate func series(
    _ name: String, hue: Hue, style: Chart.Series.Style, of samples: [StepCounts],
    _ areas: AreaCurves,
    _ status: Status, sums: [Chart.Point]?
  ) -> Chart.Series {
    var points: [Chart.Point] = sums ?? points(in: samples)
    if let column: Int = count.flatMap(areas.counts.firstIndex) {
      points = areas.rows.map { Chart.Point(x: Double($0.step), y: Double($0.values[column])) }
    }
    // The true peak may have been thinned out, or cured before its step ended.
    let peak: Chart.Point = Chart.Point(x: Double(status.peak.step), y: Double(status.peak.sick))
    if self == .state(.sick), !points.contains(peak) {
      points.insert(peak, at: points.firstIndex { $0.x >= peak.x } ?? points.endIndex)
    }
    var series: Chart.Series = Chart.Series(name, hue: hue, style: style, points: points)
    // Only what has come down again has a peak, and only the sick's is exact once thinned.
    let isExact: Bool = self == .state(.sick) || samples.count > status.step
    if [.state(.sick), .state(.exposed), .newCases].contains(self), isExact,
      let top: Chart.Point = points.max(by: { $0.y < $1.y }), let last = points.last, last.y < top.y
    {
      series.peak = (top, "peak " + Int(top.y).grouped)
    } else if self == .totalDead || self == .state(.dead) && !status.usesBirths, !status.canChange,
      let last = points.last, last.y > 0
    {
      series.peak = (last, Int(last.y).grouped + " in all")
    }
    return series
  }
}

extension ChangeMark.Cause {
  fileprivate var text: String {
    switch self {
    case .treatment(let treatment): treatment.rawValue
    case .setting(let change): change.text
    }
  }
}
