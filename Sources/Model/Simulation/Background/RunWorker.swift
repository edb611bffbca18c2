import Commands
import Dispatch
import Epidemic
import Runs
import Scripting

/// Works on the run, one piece of work at a time, away from the main queue.
///
/// New work need not wait for long work. If that gives way, it is stopped at its next slice and
/// resumed afterwards.
@MainActor
final class RunWorker {
  /// `isResuming` is true when the work gave way and is being run again.
  typealias Work = @Sendable (Executor, WorkMonitor, _ isResuming: Bool) throws -> CommandOutcome
  typealias Completion = (Result<CommandOutcome, any Error>, RunReport) -> Void

  private final class Entry {
    let id: Int
    let givesWay: Bool
    let work: Work
    let completion: Completion
    /// That of the latest attempt, if there has been one.
    var monitor: WorkMonitor?
    var isCancelled: Bool = false

    init(id: Int, givesWay: Bool, work: @escaping Work, completion: @escaping Completion) {
      (self.id, self.givesWay, self.work, self.completion) = (id, givesWay, work, completion)
    }
  }

  /// Invariant: the interpreter is used only on `queue`, which is serial.
  private final class Confined: @unchecked Sendable {
    let grid: ThreadSafeGrid
    let interpreter: Executor
    /// Work that is to stop nothing, and so is done between two steps if they keep the queue.
    let chore: Guarded<(@Sendable (Executor) -> Void)?> = Guarded(nil)

    init(_ executor: Executor, in grid: ThreadSafeGrid) {
      (self.grid, interpreter) = (grid, executor)
      executor.run.keepCheckpoints()
      executor.run.onWholeStep = { [unowned self] in doChore() }
    }

    func doChore() { chore.withLock { $0.take() }?(interpreter) }
  }

  /// How the run stood when some work gave way.
  var onInterimReport: (RunReport) -> Void = { _ in }

  let share: MemoryShare = MemoryShare()

  private let queue: DispatchQueue = DispatchQueue(label: "contagion.run", qos: .userInitiated)
  private var confined: Confined?
  private let signal: ChangeSignal
  private let reportsMoments: Bool
  private var readsInFlight: Int = 0
  private var running: Entry?
  private var waiting: [Entry] = []
  private var interrupted: [Entry] = []

  init(
    _ journal: Journal, services: SimulationServices, signal: ChangeSignal, reportsMoments: Bool
  ) {
    let grid = ThreadSafeGrid(Grid(journal), didChange: signal.raise)
    let run: Run = Run(
      journal, in: grid, lanes: Lanes(count: services.threads),
      memoryLimit: services.fileCommands.budget.forGrids, share: share)
    let executor: Executor = Executor(run, for: .user, files: services.fileCommands)
    executor.autosaves = services.autosaves
    confined = Confined(executor, in: grid)
    self.signal = signal
    self.reportsMoments = reportsMoments
  }

  var isIdle: Bool { running == nil && readsInFlight == 0 }

  /// Drops all work and frees the run. A large grid takes a while to free, so the queue does that.
  func close() {
    if let running { cancel(running.id) }
    (waiting, interrupted) = ([], [])
    queue.async { [last = confined.take()] in withExtendedLifetime(last) {} }
  }

  /// For what the program does for itself, which must never make the user's work start again. It is done
  /// between two steps, or else when the queue is free.
  func interject(_ chore: @escaping @Sendable (Executor) -> Void) {
    guard let confined else { return }
    confined.chore.withLock { [reportsMoments] in
      $0 = { (executor: Executor) in
        chore(executor)
        // A script's output must not depend on when this happened.
        guard !reportsMoments else { return }
        let report: RunReport = RunReport(of: executor, withMoment: false)
        DispatchQueue.main.async { self.onInterimReport(report) }
      }
    }
    queue.async { confined.doChore() }
  }

  /// Looks at the run on its own queue, once that is free.
  func afterWork(_ look: @escaping @Sendable (Run) -> Void) {
    guard let confined else { return }
    queue.async { look(confined.interpreter.run) }
  }

  func submit(
    id: Int, givesWay: Bool, _ work: @escaping Work,
    then completion: @escaping Completion
  ) {
    waiting.append(Entry(id: id, givesWay: givesWay, work: work, completion: completion))
    if let running, running.givesWay { running.monitor?.cancel() }
    startNext()
  }

  /// The completion is still called, with whatever came of the work.
  func cancel(_ id: Int) {
    entry(id)?.isCancelled = true
    entry(id)?.monitor?.cancel()
  }

  /// From 0 to 1, once the work has begun.
  func fraction(of id: Int) -> Double? { entry(id)?.monitor?.fraction }

  /// Reads beside whatever work is running.
  func read<Value: Sendable>(
    _ body: @escaping @Sendable (GridReader) -> Value,
    then deliver: @escaping @MainActor (Value) -> Void
  ) {
    guard let confined else { return }
    readsInFlight += 1
    confined.grid.readAsync { grid in
      let value = body(grid)
      DispatchQueue.main.async {
        self.readsInFlight -= 1
        deliver(value)
      }
    }
  }

  private func entry(_ id: Int) -> Entry? {
    running?.id == id ? running : (interrupted + waiting).first { $0.id == id }
  }

  /// Work that was cancelled while it gave way goes first, to report where it had got to.
  private func takeNext() -> Entry? {
    let resumes = waiting.isEmpty || interrupted.last?.isCancelled == true
    return resumes ? interrupted.popLast() : waiting.removeFirst()
  }

  private func startNext() {
    guard running == nil, let confined, let entry = takeNext() else { return }
    let isResuming = entry.monitor != nil
    let monitor = WorkMonitor(didProgress: signal.raise)
    if entry.givesWay && !waiting.isEmpty { monitor.cancel() }
    (running, entry.monitor) = (entry, monitor)

    queue.async { [work = entry.work, isCancelled = entry.isCancelled, reportsMoments] in
      let result = Result {
        if isCancelled { throw EpidemicError.cancelled }
        return try work(confined.interpreter, monitor, isResuming)
      }
      let report = RunReport(of: confined.interpreter, withMoment: reportsMoments)
      DispatchQueue.main.async { self.finish(with: result, report) }
    }
  }

  private func finish(with result: Result<CommandOutcome, any Error>, _ report: RunReport) {
    guard let entry = running else { return }
    if result.wasCancelled, !entry.isCancelled {
      interrupted.append(entry)
      onInterimReport(report)
    } else {
      entry.completion(result, report)
    }
    // Only now, so that work which the completion submits goes before work that gave way.
    running = nil
    startNext()
  }
}

extension Result {
  var wasCancelled: Bool {
    if case .failure(let error) = self { error as? EpidemicError == .cancelled } else { false }
  }
}
