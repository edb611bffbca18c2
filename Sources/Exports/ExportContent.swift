import Epidemic
import Platform

/// What one format has captured from a run.
protocol ExportContent: Sendable {
  /// Returns a few words on what was written, such as `74 rows`.
  func write(to file: any FileWriter, as job: ExportJob) throws -> String
}

/// What an export may use, and who is waiting for it.
struct ExportJob {
  let threads: Int
  let memoryLimit: Int
  let monitor: WorkMonitor

  func replay(_ recording: Recording, visit: (Grid) throws -> Void) throws {
    try recording.replay(threads: threads, memoryLimit: memoryLimit, monitor: monitor, visit: visit)
  }
}
