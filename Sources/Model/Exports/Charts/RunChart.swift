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
  let curves: [Metric]
  var comparisons: Comparisons
  /// What is new is summed by this, and is otherwise that of one step.
  var span: TimeSpan? = nil
  /// In place of a curve that is too thin to sum exactly.
  var samplesForSums: [StepCounts]? = nil
  private var solved: TextbookEquations? = nil
  private let names: RunNames
  private let offScale: [Metric]
  private let isLogarithmic: Bool

  /// With no `curves`, there is one for each of `looks`, or each state in play, and for the model's own counts.
  package init(
    _ snapshot: Snapshot, comparisons: Comparisons, names: RunNames, curves: [Metric]?,
    isLogarithmic: Bool, looks: [DisplayState]? = nil
  ) {
    self.snapshot = snapshot
    self.comparisons = comparisons
    self.names = names
    self.isLogarithmic = isLogarithmic

    if let curves {
      self.curves = curves
      offScale = []
      return
    }
    let sick = (comparisons.previousUnlessKept + comparisons.kept).map(\.status.peak.sick)
    let ill = [Health.exposed, .sick, .recovered, .dead].flatMap { state in
      snapshot.curve.map { $0.census[state] }
    }
    let most = Double((sick + ill).max() ?? 0) * Self.mostSqueeze
    let own = snapshot.status.rule.model.counts
    let all = (looks ?? snapshot.status.looksInOrder).map(Metric.state) + own
    let shown = all.filter { curve in
      most == 0 || isLogarithmic || snapshot.curve.contains { curve.value(in: $0) ?? 0 <= most }
    }
    self.curves = shown
    offScale = all.filter { !shown.contains($0) }
  }

  private var status: Status { snapshot.status }

  package var chart: Chart { chart(solvedBy: TextbookEquations.init) }

  /// The overlay runs from the first cases on, under the settings that the run started with.
  package func chart(solvedBy solve: (TextbookEquations.Request) -> TextbookEquations?) -> Chart {
    guard let solution = comparisons.overlays.solution,
      let start = snapshot.curve.first(where: { $0.totalCases > 0 })
    else { return drawn }
    var copy = self
    copy.solved = solve(
      TextbookEquations.Request(
        solution, for: snapshot, from: start, counting: curves.filter(\.isArea),
        horizon: max(status.step, comparisons.ahead.last?.step ?? 0) - start.step))
    return copy.drawn
  }

  private var drawn: Chart {
    let stocks = curves.filter { $0.isStock(in: status) }
    let counts = curves.filter { $0.countsPeople && !stocks.contains($0) } + observedCurves
    var panels = counts.isEmpty ? [] : [panel(of: counts)]
    panels += ([stocks] + curves.filter { !$0.countsPeople }.map { [$0] }).filter { !$0.isEmpty }
      .map(ownPanel)
    // A young run does not fill the width, so that its first steps are seen to advance.
    let lastStep = panels.flatMap(\.series).compactMap(\.points.last?.x).max() ?? 0
    var chart = Chart(
      title: "An infection among \(status.layout.size.people)",
      across: ChartAxis(.step(), upTo: max(10, lastStep, Double(status.step))), panels: panels,
      avoiding: status.looksInOrder.map(Hue.look))
    chart.marks = snapshot.marks.map { Chart.Guide(value: Double($0.step), label: $0.text) }
    chart.shaded = snapshot.changedStretches.filter { $0.count > 1 }.map {
      Double($0.lowerBound)...Double($0.upperBound)
    }
    if status.step > 0, status.canAdvance { chart.playhead = Double(status.step) }
    chart.table = comparisons.kept.isEmpty ? [] : comparisons.table(beside: status, names: names)
    return chart
  }

  private var others: [(run: KeptRun, name: String)] {
    comparisons.previousUnlessKept.map { ($0, names.previous) }
      + zip(comparisons.kept, names.kept).map { ($0, $1) }
  }

  /// Those that have a line.
  var otherRuns: [String] {
    let compared = curves.contains(.state(.sick)) ? nil : curves.first(where: \.countsPeople)
    let area = compared?.isArea == true ? compared : nil
    return others.filter { area.map($0.run.areaCurves.counts.contains) != false }
      .map { $0.run.name.isEmpty ? "the previous run" : $0.name }
  }

  var showsWhatIsNew: Bool { (curves + observedCurves).contains(where: \.isNew) }

  /// Real counts are shown with the curve that they are to be compared with.
  private var observedCurves: [Metric] {
    Metric.all.filter { curve in
      !curves.contains(curve) && comparisons.overlays.observed.contains { $0.curve == curve.name }
    }
  }

  private func panel(of counts: [Metric]) -> Chart.Panel {
    let series = lines(of: counts, comparing: true) + comparisons.overlays.observed.map(dots)
    let capacity: Int? = counts.contains(status.rule.patients) ? status.capacity : nil
    // A first case or two should look like few.
    let least = Double(min(max(10, capacity ?? 0), status.layout.size))
    let absent = offScale.map {
      Chart.Series($0.name + ": off scale", hue: $0.hue(in: status), points: [])
    }
    let title =
      span.flatMap { counts.allSatisfy(\.isNew) ? "People a " + $0.name : nil } ?? "People"
    var panel = Chart.Panel(
      .text(title), holding: series + absent, atLeast: least, isLogarithmic: isLogarithmic)
    if let capacity, capacity <= status.layout.size {
      let label = "capacity" + (status.rule.capacityFor.map { " for " + $0 } ?? "")
      panel.levels = [Chart.Guide(value: Double(capacity), label: label)]
    }
    return panel
  }

  private func dots(for data: Overlays.Observed) -> Chart.Series {
    guard let span, let reported = data.reported else {
      let points = zip(data.steps, data.values).map { Chart.Point(x: Double($0), y: $1) }
      return Chart.Series(data.name, hue: .series(5), style: .dots, points: points)
    }
    let rows = zip(zip(data.steps, reported.spans), data.values).map {
      ($0.0 - $0.1 + 1...$0.0, $1 * Double($0.1))
    }
    return Chart.Series(
      "\(reported.name), a \(span.name)", hue: .series(5), style: .dots,
      points: span.sums(of: rows).map(Chart.Point.init))
  }

  /// For what is no number of people.
  private func ownPanel(of metrics: [Metric]) -> Chart.Panel {
    let metric = metrics[0]
    var panel = Chart.Panel(
      .text(metrics.count > 1 ? "Units" : metric.words.asLabel),
      holding: lines(of: metrics, comparing: curves == metrics),
      atLeast: metric.kind == .ratio ? 2 : 1, finest: metric.finestTick,
      isLogarithmic: isLogarithmic)
    if metric.kind == .ratio { panel.levels = [(1, "\(metric.words) = 1")] }
    return panel
  }

  /// A line for each curve that the equations have.
  private func textbook(for chosen: [Metric]) -> [(curve: Metric, points: [Chart.Point])] {
    guard let model = solved, chosen[0].countsPeople else { return [] }
    let isOver = !status.startingRule.canGoOnForever
    return chosen.map { curve in
      let points = model.areas[curve] ?? sums(of: curve, in: model.samples, isOver: isOver)
      return (curve, points ?? curve.points(in: model.samples))
    }
  }

  /// `nil` for a curve that is drawn step by step.
  private func sums(of curve: Metric, in samples: [StepCounts], isOver: Bool) -> [Chart.Point]? {
    guard let span, curve.isNew else { return nil }
    let thinning = span.thinning(upTo: samples.last?.step ?? 0, toFit: Self.mostSums)
    let rows = span.sums(of: curve, in: samples, isOver: isOver, thinnedBy: thinning)
    return rows.map(Chart.Point.init)
  }

  /// Other runs show one curve: the sick, or else the first that was chosen.
  private func lines(of chosen: [Metric], comparing: Bool) -> [Chart.Series] {
    let compared = chosen.contains(.state(.sick)) ? .state(.sick) : chosen[0]
    func word(_ curve: Metric) -> String {
      (names.areWords ? curve.words : curve.name)
        + (span.flatMap { curve.isNew ? " a " + $0.name : nil } ?? "")
    }
    func name(_ run: String, _ curve: Metric) -> String {
      max(curves.count, chosen.count) > 1 ? "\(word(curve)), \(run)" : run
    }

    let models = textbook(for: chosen).filter { !$0.points.isEmpty }
    var lines = models.map {
      Chart.Series(
        name(comparisons.overlays.solution?.rawValue ?? "", $0), hue: .series(0), style: .dashed,
        points: $1)
    }
    for (run, runName) in others where comparing {
      lines.append(
        compared.series(
          name(runName, compared), hue: run.name.isEmpty ? .neutral : .series(0), style: .dashed,
          of: run.curve, run.areaCurves, run.status,
          sums: sums(of: compared, in: run.curve, isOver: !run.status.canAdvance)))
    }
    lines.removeAll { $0.points.isEmpty }
    let isAmongOthers = names.areWords && names.own != RunNames().own && !others.isEmpty
    let ahead = comparisons.ahead.filter { $0.step > status.step }
    for curve in chosen {
      let isNamed = comparing && isAmongOthers && curve == compared && !lines.isEmpty
      var own = curve.series(
        isNamed ? name(names.own, curve) : word(curve), hue: curve.hue(in: status), style: .solid,
        of: snapshot.curve, snapshot.areaCurves, status,
        sums: sums(of: curve, in: samplesForSums ?? snapshot.curve, isOver: !status.canAdvance))
      own.ahead = ahead.isEmpty ? [] : curve.points(in: snapshot.curve.suffix(1) + ahead)
      if models.count > 1, let model = models.firstIndex(where: { $0.curve == curve }) {
        lines[model].modelOf = lines.count
      }
      lines.append(own)
    }
    return lines
  }

  /// What the chart is of, where its legend names runs and not curves.
  package var subject: String? { curves.count == 1 && !others.isEmpty ? curves[0].words : nil }
}

extension Metric {
  /// Whether it counts a pool or a vector, everywhere or in one subgroup.
  fileprivate func isStock(in status: Status) -> Bool {
    status.rule.model.stocks.contains { areas.first?.forms.first == .tag($0.name) }
  }

  /// Own states and a variant's sick have the colours that the map gives them.
  fileprivate func hue(in status: Status) -> Hue {
    let forms = areas.flatMap(\.forms)
    if let own = status.legend.first(where: { $0.isOwn && forms == [.tag($0.name)] }) {
      return own.hue
    }
    if forms == [.state(.sick), .tag("original")], !status.variants.isEmpty { return .look(.sick) }
    if let index = status.variants.firstIndex(where: { forms == [.state(.sick), .tag($0.name)] }) {
      return .variant(index + 1)
    }
    let look = self == .totalDead ? .dead : DisplayState.allCases.first { self == .state($0) }
    return look.map(Hue.look) ?? .series(3)
  }

  fileprivate func points(in areas: AreaCurves) -> [Chart.Point] {
    guard let column = areas.counts.firstIndex(of: self) else { return [] }
    return areas.rows.map { Chart.Point(x: Double($0.step), y: Double($0.values[column])) }
  }

  fileprivate func points(in samples: [StepCounts]) -> [Chart.Point] {
    if isNew, !isArea, self != .newCases {
      // A thinned curve gives the mean of the steps between its samples.
      return zip(samples, samples.dropFirst()).map { before, after in
        let rise = Double(max(0, total(in: after) - total(in: before)))
        let steps = Double(max(1, after.step - before.step))
        return Chart.Point(x: Double(after.step), y: rise / steps)
      }
    }
    return samples.compactMap { sample in
      value(in: sample).map { Chart.Point(x: Double(sample.step), y: $0) }
    }
  }

  fileprivate func series(
    _ name: String, hue: Hue, style: Chart.Series.Style, of samples: [StepCounts],
    _ areas: AreaCurves, _ status: Status, sums: [Chart.Point]?
  ) -> Chart.Series {
    var points = sums ?? points(in: samples) + points(in: areas)
    // The true peak may have been thinned out, or cured before its step ended.
    let peak = Chart.Point(x: Double(status.peak.step), y: Double(status.peak.sick))
    if self == .state(.sick), !points.contains(peak) {
      points.insert(peak, at: points.firstIndex { $0.x >= peak.x } ?? points.endIndex)
    }
    var series = Chart.Series(name, hue: hue, style: style, points: points)
    // Only what has come down again has a peak, and only the sick's is exact once thinned.
    let isExact = self == .state(.sick) || samples.count > status.step
    if [.state(.sick), .state(.exposed), .newCases].contains(self), isExact,
      let top = points.max(by: { $0.y < $1.y }), let last = points.last, last.y < top.y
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

extension ChangeMark {
  fileprivate var text: String {
    let ending = hasOtherCauses ? ", and more" : ""
    return switch cause {
    case .treatment(let treatment): treatment.rawValue + ending
    case .setting(let change): change.text + ending
    }
  }
}
