import Commands
import Epidemic
import Exports
import Runs

/// One count in one run, at the evenly spaced steps that its history keeps.
struct RunCurve: Sendable {
  /// A power of two.
  let spacing: Int
  let lastStep: Int
  let lastCount: Int
  /// Otherwise nothing is known of it after `lastStep`.
  let isOver: Bool
  private let counts: [Int]

  /// A run does not record the counts of areas, so those take one replay between them.
  static func all(_ curves: [Curve], in run: Run, monitor: WorkMonitor) throws -> [RunCurve] {
    let samples = run.read(\.curve)
    let isOver = !run.status.canAdvance
    let spacing: Int = samples.count > 2 ? samples[1].step : 1
    var areas: [Count: [Int]] = [:]
    if case let counts:Set<Count> = Set(curves.compactMap(\.count)), !counts.isEmpty {
      try ReplayableRun(of: run).replay(
        every: spacing, threads: run.engine.lanes.count, memoryLimit: run.engine.spareMemory,
        monitor: monitor
      ) { (grid: GridReader) in
        for count in counts {
          areas[count, default: []].append(try grid.value(of: count, monitor: monitor))
        }
      }
    }
    return curves.map { (curve: Curve) -> RunCurve in
      RunCurve(
        curve.count.flatMap { areas[$0] } ?? samples.map { Int(curve.value(in: $0) ?? 0) },
        spacing: spacing, lastStep: run.step, isOver: isOver, areNew: curve.isNew)
    }
  }

  /// Its new cases by week or year, each of which stands for a step here.
  static func newCases(in run: Run, per span: TimeSpan, monitor: WorkMonitor) throws -> RunCurve {
    let samples = try span.samples(
      of: ReplayableRun(of: run), having: run.read(\.curve), threads: run.engine.lanes.count,
      memoryLimit: run.engine.spareMemory, monitor: monitor)
    let isOver = !run.status.canAdvance
    let spacing = span.thinning(upTo: run.step, toFit: History.mostSamples)
    let sums = span.sums(of: .newCases, in: samples, isOver: isOver, thinnedBy: spacing)
    return RunCurve(
      sums.map { Int($0.value.rounded()) }, spacing: spacing, lastStep: (sums.count - 1) * spacing,
      isOver: isOver, areNew: true)
  }

  private init(_ counts: [Int], spacing: Int, lastStep: Int, isOver: Bool, areNew: Bool) {
    // New cases do not outlast the step that ends the outbreak.
    let drops = areNew && isOver && counts.last != 0
    self.counts = counts
    self.spacing = spacing
    self.isOver = isOver
    self.lastStep = lastStep + (drops ? 1 : 0)
    lastCount = drops ? 0 : counts.last ?? 0
  }

  /// For a multiple of `spacing`. A run that has ended keeps its last count.
  subscript(step: Int) -> Int {
    step < lastStep ? counts[step >> spacing.trailingZeroBitCount] : lastCount
  }
}
