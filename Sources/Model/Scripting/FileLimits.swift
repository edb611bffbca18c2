import Commands
import Platform

/// What one scenario file may cost, so that it fails alone. `nil` is no limit.
package struct FileLimits: Sendable {
  private static let timeAmongSeveral: Period = Period(microseconds: 10_000_000)
  private static let mostOutput: Int = 1 << 20
  /// Room for the program itself, however small a budget is.
  private static let leastMemory: Int = 64 << 20

  private let time: Period?
  private let memory: Int?
  private let output: Int?

  /// A lone file harms no other, so it has only the time that was asked for, and a limit on the output
  /// that is held for `--json`.
  package init(_ flags: Options, budget: MemoryBudget, isOneOfSeveral: Bool) {
    time = flags.maxTime ?? (isOneOfSeveral ? Self.timeAmongSeveral : nil)
    memory = isOneOfSeveral ? max(budget.total, Self.leastMemory) : nil
    output = isOneOfSeveral || flags.isJSON ? Self.mostOutput : nil
  }

  /// Whether there is any need to watch the process.
  package var limitsCost: Bool { time != nil || memory != nil }

  package func check(output bytes: Int) throws(Refusal) {
    guard let output, bytes > output else { return }
    throw Refusal(
      "It prints more than the limit of \(output.asBytes). Run it alone, and without --json.")
  }

  /// For the process that runs the file, and has done so for `elapsed`.
  package func check(_ cost: ProcessCost, after elapsed: Duration) throws(Refusal) {
    // Neither a busy machine nor one with many cores counts against a file.
    if let time, min(elapsed, cost.processorTime) > time.duration {
      throw Refusal("It takes longer than the limit of \(time). Shorten it, or raise --max-time.")
    }
    if let memory, cost.peakMemory > memory {
      throw Refusal(
        "It takes more memory than the limit of \(memory.asBytes). Make it smaller, or raise --max-memory."
      )
    }
  }
}
