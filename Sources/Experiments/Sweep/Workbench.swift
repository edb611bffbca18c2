import Commands
import Dispatch
import Epidemic
import Platform
import Runs
import Scenarios
import Scripting
import Synchronization

/// What a sweep, a report or a fit works with, and where it speaks. It speaks only on the thread
/// that runs it.
package struct Workbench: Sendable {
  package let flags: Options
  package let store: ScenarioStore
  /// It has the whole machine, and the monitor that stops the work.
  package let runner: ScriptRunner
  /// For a scenario that has no seed.
  package let fallbackSeed: UInt64

  package var width: Int = 80
  package var isASCII: Bool = false
  package var print: @Sendable (String) -> Void = { _ in }
  package var warn: @Sendable (String) -> Void = { _ in }
  /// Replaces the line last given to it. Empty text clears it.
  package var showProgress: @Sendable (String) -> Void = { _ in }
  /// Takes whole lines of a document for standard output: JSON, or a file named `-`. While there is
  /// one, `print` must go elsewhere.
  package var emit: @Sendable (String) -> Void = { _ in }

  package init(_ flags: Options, store: ScenarioStore, runner: ScriptRunner, fallbackSeed: UInt64) {
    self.flags = flags
    self.store = store
    self.runner = runner
    self.fallbackSeed = fallbackSeed
  }

  package func emit(json members: JSON.Members) { emit(JSON.object(members).text + "\n") }

  package func show(done: Int, of total: Int, since start: ContinuousClock.Instant) {
    showProgress(ProgressLine(done: done, total: total, elapsed: .now - start).text(width: width))
  }
}

/// `[#####---------------] 25%  250 of 1,000 runs, 12 s left`, cut to fit a terminal.
struct ProgressLine {
  let done: Int
  let total: Int
  let elapsed: Duration

  func text(width: Int) -> String {
    let words = "\(done.percent(of: total))  \(done.grouped) of \(total.counting("run"))" + timeLeft
    let length = min(30, width - 50)
    guard length >= 5 else { return String(words.prefix(max(0, width - 1))) }
    let filled = length * done / max(1, total)
    let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: length - filled)
    return String("[\(bar)] \(words)".prefix(width - 1))
  }

  private var timeLeft: String {
    guard done > 0, done < total else { return "" }
    let seconds = Int((elapsed / .seconds(1) * Double(total - done) / Double(done)).rounded(.up))
    return switch seconds {
    case ..<100: ", \(seconds) s left"
    case ..<6_000: ", \((seconds + 30) / 60) min left"
    default: ", \(((seconds + 1_800) / 3_600).grouped) h left"
    }
  }
}

/// Plays scripts, one at a time, on a share of the threads and the memory. It can share that out
/// among many runs.
package struct ScriptRunner: Sendable {
  /// About the most that a person can take, with every state and timer in play.
  private static let bytesPerPerson: Int = 4

  package let monitor: WorkMonitor
  let threads: Int
  let lanes: Lanes
  let files: FileCommands
  private let memoryLimit: Int

  /// For one of `count` runners that share the machine.
  package init(threads: Int, budget: MemoryBudget, oneOf count: Int = 1, monitor: WorkMonitor) {
    self.monitor = monitor
    self.threads = threads / count
    lanes = Lanes(count: self.threads)
    files = FileCommands(
      scenarios: ScenarioStore(files: DiskFiles(), stateFolder: nil), budget: budget)
    memoryLimit = budget.forGrids / count
  }

  /// 48 bits, because a spreadsheet rounds a number of more than 15 figures.
  package static func seed(ofRun run: Int, from scenarioSeed: UInt64) -> UInt64 {
    Draws(seed: scenarioSeed, .sweepSeed, at: run)[0] >> 16
  }

  /// Such a refusal says nothing of the values that the run had.
  package func isForMemory(_ refusal: Refusal) -> Bool {
    refusal.description.contains(files.budget.explain(EpidemicError.outOfMemory(needed: 0)))
  }

  /// `world` takes the place of the people that the script would start with, and `prepare` sees the run first.
  package func play(
    _ script: Script, seed: UInt64, world: (any World)? = nil, prepare: (Run) -> Void = { _ in },
    warn: (String) -> Void = { _ in }
  ) throws -> Run {
    let journal = script.journal(seed: seed)
    let grid =
      world.map { Grid(journal.layout, seed: seed, rule: journal.startingRule, world: $0) }
      ?? Grid(journal)
    let run = Run(journal, in: BareGrid(grid), lanes: lanes, memoryLimit: memoryLimit)
    prepare(run)
    try Executor(run, for: .opened, files: files).play(script, monitor: monitor) { _, outcome in
      for reply in outcome.replies where reply.kind == .warning { reply.lines.forEach(warn) }
    }
    return run
  }

  /// How many groups of a size can be held at once.
  package func room(forGroupsOf size: Int) -> Int {
    memoryLimit / (size * Self.bytesPerPerson + 1 << 18)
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
    let count = max(1, min(threads, rows.count, room(forGroupsOf: largestGroup)))
    // Each thread takes the next row that no one has, so uneven runs even out.
    let nextRow = Atomic(rows.lowerBound)
    let finished = Guarded<[(row: Int, result: Result)]>([])
    let failure = Guarded<(any Error)?>(nil)
    let shared = WorkMonitor()
    /// The first error is the cause. Later ones come from stopping the runs in flight.
    @Sendable func stop(for error: any Error) {
      failure.withLock { $0 = $0 ?? error }
      shared.cancel()
    }

    let group = DispatchGroup()
    for _ in 0..<count {
      DispatchQueue.global(qos: .userInitiated).async(group: group) {
        let work = makeWork(
          ScriptRunner(threads: threads, budget: files.budget, oneOf: count, monitor: shared))
        do {
          while case let row = nextRow.add(1, ordering: .relaxed).oldValue, rows.contains(row) {
            try shared.check()
            let result = try work(row)
            finished.withLock { $0.append((row, result)) }
          }
        } catch { stop(for: error) }
      }
    }
    var hasEnded = false
    while !hasEnded {
      hasEnded = group.wait(timeout: .now() + .milliseconds(100)) == .success
      do { try report(finished.withLock { exchange(&$0, with: []) }) } catch { stop(for: error) }
    }
    if let error = failure.withLock({ $0 }) { throw error }
  }
}
