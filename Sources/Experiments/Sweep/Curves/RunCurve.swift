import Commands
import Epidemic
import Runs

/// One count in one run, at the evenly spaced steps that its history keeps.
struct RunCurve: Sendable {
  /// A power of two.
  let spacing: Int
  let lastStep: Int
  let lastCount: Int
  private let counts: [Int]

  /// A run does not record the counts of areas, so those take one replay between them.
  static func all(_ curves: [Curve], in run: Run, monitor: WorkMonitor) throws -> [RunCurve] {
    let (samples, isOver): ([StepCounts], Bool) = (run.read(\.curve), !run.status.canAdvance)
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
      let counts: [Int] =
        curve.count.flatMap { areas[$0] } ?? samples.map { Int(curve.value(in: $0) ?? 0) }
      // New cases do not outlast the step that ends the outbreak.
      let drops: Bool = curve == .newCases && isOver && counts.last != 0
      return RunCurve(
        spacing: spacing, lastStep: run.step + (drops ? 1 : 0),
        lastCount: drops ? 0 : counts.last ?? 0, counts: counts)
    }
  }

  /// For a multiple of `spacing`. A run that has ended keeps its last count.
  subscript(step: Int) -> Int {
    step < lastStep ? counts[step >> spacing.trailingZeroBitCount] : lastCount
  }
}
