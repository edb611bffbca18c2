import Commands
import Epidemic
import Exports
import Runs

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
    let samples = try span.samples(of: ReplayableRun(of: run), having: run.read(\.curve), as: job)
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
