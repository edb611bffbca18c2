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

/// One metric in one run, at the evenly spaced steps that its history keeps.
struct RunCurve: Sendable {
  /// Stands for a step with no value, in half the room of an optional.
  private static let gap: Int = -1

  /// Its counts are whole units, of which so many make one.
  let units: Double
  /// A power of two.
  let spacing: Int
  let lastStep: Int
  /// Otherwise nothing is known of it after `lastStep`.
  let isOver: Bool
  private let counts: [Int]
  private let lastCount: Int

  /// A run does not record the counts of areas, so those take one replay between them.
  static func all(_ metrics: [Metric], in run: Run, monitor: WorkMonitor) throws -> [RunCurve] {
    let samples = run.read(\.curve)
    var areas: [Metric: [Double?]] = [:]
    if case let wanted = Set(metrics.filter(\.isArea)), !wanted.isEmpty {
      try ExportJob(beside: run, monitor: monitor).replay(
        ReplayableRun(of: run), every: samples.spacing
      ) { grid in
        for metric in wanted {
          areas[metric, default: []].append(try grid.number(of: metric, monitor: monitor))
        }
      }
    }
    return metrics.map { metric in
      RunCurve(
        areas[metric] ?? samples.map(metric.value),
        units: run.read(\.hasDecimals) ? 1_000 : metric.unitsInOne, spacing: samples.spacing,
        lastStep: run.step, isOver: !run.status.canAdvance, areNew: metric.isNew)
    }
  }

  /// What is new in it by week or year, each of which stands for a step here.
  static func sums(of metric: Metric, in run: Run, per span: TimeSpan, monitor: WorkMonitor) throws
    -> RunCurve
  {
    let job = ExportJob(beside: run, monitor: monitor)
    let samples = try span.samples(
      for: [metric], of: ReplayableRun(of: run), having: run.read(\.curve), as: job)
    let isOver = !run.status.canAdvance
    let spacing = span.thinning(upTo: run.step, toFit: History.mostSamples)
    let sums = span.sums(of: metric, in: samples, isOver: isOver, thinnedBy: spacing)
    return RunCurve(
      sums.map(\.value), units: 1, spacing: spacing, lastStep: (sums.count - 1) * spacing,
      isOver: isOver, areNew: true)
  }

  private init(
    _ numbers: [Double?], units: Double, spacing: Int, lastStep: Int, isOver: Bool, areNew: Bool
  ) {
    self.units = units
    counts = numbers.map { $0.map { Int((min($0, 1e15) * units).rounded()) } ?? Self.gap }
    // New cases do not outlast the step that ends the outbreak.
    let drops = areNew && isOver && counts.last != 0

    self.spacing = spacing
    self.isOver = isOver
    self.lastStep = lastStep + (drops ? 1 : 0)
    lastCount = drops ? 0 : counts.last ?? 0
  }

  /// For a multiple of `spacing`. A run that has ended keeps its last count.
  subscript(step: Int) -> Int? {
    let count = step < lastStep ? counts[step >> spacing.trailingZeroBitCount] : lastCount
    return count == Self.gap ? nil : count
  }
}

/// The curves of one combination's runs, in memory that stops growing at `mostKept` of them.
struct CurveBundle: Sendable {
  private struct Sum {
    var total: Int = 0
    var runs: Int = 0

    mutating func add(_ count: Int?) {
      total += count ?? 0
      if count != nil { runs += 1 }
    }
  }

  /// The mean is of every run. The percentiles are of the first so many, by number and not by when
  /// they finished, so that threads change nothing.
  static let mostKept: Int = 2_000

  private(set) var runs: Int = 0
  private(set) var spacing: Int = 1
  /// The first step at which a run stopped while it could go on. Later counts are not known.
  private(set) var lastKnown: Int? = nil
  private var kept: [RunCurve] = []
  private var lastStep: Int = 0
  private var units: Double = 1
  /// Over the runs at each multiple of `spacing` below `lastStep`, and from there on.
  private var sums: [Sum] = []
  private var lastSum: Sum = Sum()

  /// `index` counts this bundle's runs from 0.
  mutating func add(_ curve: RunCurve, index: Int) {
    if curve.spacing > spacing {
      sums = stride(from: 0, to: sums.count, by: curve.spacing / spacing).map { sums[$0] }
      spacing = curve.spacing
    }
    units = curve.units
    lastStep = max(lastStep, curve.lastStep)
    sums += repeatElement(lastSum, count: (lastStep + spacing - 1) / spacing - sums.count)
    for place in sums.indices { sums[place].add(curve[place * spacing]) }
    lastSum.add(curve[curve.lastStep])
    if !curve.isOver { lastKnown = min(lastKnown ?? .max, curve.lastStep) }
    runs += 1
    if index < Self.mostKept { kept.append(curve) }
  }

  /// From step 0 to the end of the longest run, or as far as all are known.
  var points: [(step: Int, band: Distribution)] {
    let steps = stride(from: 0, to: lastStep, by: spacing) + [lastStep]
    return zip(steps, sums + [lastSum]).compactMap { step, sum in
      guard step <= lastKnown ?? .max,
        var band = Distribution(of: kept.compactMap { $0[step] }, units: units)
      else { return nil }
      band.mean = Double(sum.total) / Double(sum.runs) / units
      return (step, band)
    }
  }
}
