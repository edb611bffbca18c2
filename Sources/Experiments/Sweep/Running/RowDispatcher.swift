import Dispatch
import Epidemic
import Synchronization

/// Spreads rows over threads. Each takes the next row that no one has, so uneven runs even out.
final class RowDispatcher<Result: Sendable>: Sendable {
  typealias Finished = (row: Int, result: Result)

  private let reportInterval: DispatchTimeInterval = .milliseconds(100)
  private let rows: Range<Int>
  private let nextRow: Atomic<Int>
  private let finished: Guarded<[Finished]> = Guarded([])
  private let failure: Guarded<(any Error)?> = Guarded(nil)
  /// Stops the runs in flight once one has failed, or the caller has given up.
  private let monitor: WorkMonitor = WorkMonitor()

  init(rows: Range<Int>) {
    self.rows = rows
    nextRow = Atomic(rows.lowerBound)
  }

  /// Blocks until all have ended. `report` runs on the calling thread, several times a second, with
  /// the rows finished since its last call. If it throws, the runs stop.
  func run(
    count: Int, makeRunner: @escaping @Sendable (WorkMonitor) -> (Int) throws -> Result,
    report: ([Finished]) throws -> Void
  ) throws {
    let group = DispatchGroup()
    for _ in 0..<count {
      DispatchQueue.global(qos: .userInitiated).async(group: group) {
        self.work(with: makeRunner(self.monitor))
      }
    }
    var hasEnded = false
    while !hasEnded {
      hasEnded = group.wait(timeout: .now() + reportInterval) == .success
      do { try report(takeFinished()) } catch { stop(for: error) }
    }
    if let error = failure.withLock({ $0 }) { throw error }
  }

  private func work(with runner: (Int) throws -> Result) {
    do {
      while case let row = nextRow.add(1, ordering: .relaxed).oldValue, rows.contains(row) {
        try monitor.check()
        let run: Finished = (row, try runner(row))
        finished.withLock { $0.append(run) }
      }
    } catch {
      stop(for: error)
    }
  }

  private func takeFinished() -> [Finished] {
    finished.withLock { runs in
      defer { runs = [] }
      return runs
    }
  }

  /// The first error is the cause. Later ones come from the stopping.
  private func stop(for error: any Error) {
    failure.withLock { $0 = $0 ?? error }
    monitor.cancel()
  }
}
