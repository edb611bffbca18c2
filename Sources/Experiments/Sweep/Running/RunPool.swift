import Commands
import Epidemic

/// The threads and the memory that many runs share.
package struct RunPool: Sendable {
  /// About the most that a person can take, with every state and timer in play.
  private static let bytesPerPerson: Int = 4

  private let budget: MemoryBudget
  private let threads: Int

  package init(threads: Int, budget: MemoryBudget) {
    (self.threads, self.budget) = (threads, budget)
  }

  /// For one run that has the machine to itself.
  package func runner(monitor: WorkMonitor) -> ScriptRunner {
    ScriptRunner(one: 1, of: threads, budget: budget, monitor: monitor)
  }

  /// How many groups of a size can be held at once.
  package func room(forGroupsOf size: Int) -> Int {
    budget.forGrids / (size * Self.bytesPerPerson + 1 << 18)
  }

  /// Works out a result for each row, side by side, and blocks until all are done. `makeWork` is
  /// called once on each thread. `report` runs on the calling thread, several times a second, with
  /// the results since its last call. If it throws, the work stops.
  package func work<Result: Sendable>(
    on rows: Range<Int>, largestGroup: Int,
    makeWork: @escaping @Sendable (ScriptRunner) -> (Int) throws -> Result,
    report: ([(row: Int, result: Result)]) throws -> Void
  ) throws {
    // Groups too large to sit side by side take turns, and share out each step instead.
    let count: Int = max(1, min(threads, rows.count, room(forGroupsOf: largestGroup)))
    try RowDispatcher<Result>(rows: rows).run(
      count: count,
      makeRunner: { makeWork(ScriptRunner(one: count, of: threads, budget: budget, monitor: $0)) },
      report: report)
  }
}
