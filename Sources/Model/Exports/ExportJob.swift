import Epidemic
import Runs

/// What an export may use, and who is waiting for it.
struct ExportJob {
  let threads: Int
  let memoryLimit: Int
  let monitor: WorkMonitor
  var warn: (String) -> Void = { _ in }

  func replay(
    _ recording: ReplayableRun, every spacing: Int = 1, watching counts: [Count] = [],
    visit: (GridReader) throws -> Void
  ) throws {
    try recording.replay(
      every: spacing, watching: counts, threads: threads, memoryLimit: memoryLimit,
      monitor: monitor, visit: visit)
  }
}
