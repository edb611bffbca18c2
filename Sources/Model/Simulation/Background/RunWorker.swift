import Commands
import Dispatch
import Epidemic
import Exports
import Runs
import Scenarios
import Scripting
import Synchronization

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
      self.id = id
      self.givesWay = givesWay
      self.work = work
      self.completion = completion
    }
  }

  /// Invariant: the executor is used only on `queue`, which is serial.
  private final class Confined: @unchecked Sendable {
    let grid: ThreadSafeGrid
    let executor: Executor
    /// Work that is to stop nothing, and so is done between two steps if they keep the queue.
    let chore: Guarded<(@Sendable (Executor) -> Void)?> = Guarded(nil)

    init(_ executor: Executor, in grid: ThreadSafeGrid) {
      self.grid = grid
      self.executor = executor
      executor.run.keepCheckpoints()
      executor.run.onWholeStep = { [unowned self] in doChore() }
    }

    func doChore() { chore.withLock { $0.take() }?(executor) }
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
    let run = Run(
      journal, in: grid, lanes: Lanes(count: services.threads),
      memoryLimit: services.fileCommands.budget.forGrids, share: share)
    let executor = Executor(run, for: .user, files: services.fileCommands)
    executor.autosaves = services.autosaves
    confined = Confined(executor, in: grid)
    self.signal = signal
    self.reportsMoments = reportsMoments
  }

  var isIdle: Bool { running == nil && readsInFlight == 0 }

  /// Drops all work and frees the run. A large grid takes a while to free, so the queue does that.
  func close() {
    if let running { cancel(running.id) }
    waiting = []
    interrupted = []
    queue.async { [last = confined.take()] in withExtendedLifetime(last) {} }
  }

  /// For what the program does for itself, which must never make the user's work start again. It is done
  /// between two steps, or else when the queue is free.
  func interject(_ chore: @escaping @Sendable (Executor) -> Void) {
    guard let confined else { return }
    confined.chore.withLock { [reportsMoments] in
      $0 = { executor in
        chore(executor)
        // A script's output must not depend on when this happened.
        guard !reportsMoments else { return }
        let report = RunReport(of: executor, withMoment: false)
        DispatchQueue.main.async { self.onInterimReport(report) }
      }
    }
    queue.async { confined.doChore() }
  }

  /// Looks at the run on its own queue, once that is free.
  func afterWork(_ look: @escaping @Sendable (Run) -> Void) {
    guard let confined else { return }
    queue.async { look(confined.executor.run) }
  }

  func submit(
    id: Int, givesWay: Bool, _ work: @escaping Work, then completion: @escaping Completion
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
    running = entry
    entry.monitor = monitor

    queue.async { [work = entry.work, isCancelled = entry.isCancelled, reportsMoments] in
      let result = Result {
        if isCancelled { throw EpidemicError.cancelled }
        return try work(confined.executor, monitor, isResuming)
      }
      let report = RunReport(of: confined.executor, withMoment: reportsMoments)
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

/// How the run stood when some work ended. It is all that the simulation's decisions rest on.
struct RunReport: Sendable {
  var status: Status
  var hasEdits: Bool = false
  var isWatching: Bool = false
  /// The part that comes from the run.
  var state: SimulationState = SimulationState()
  /// What happened by itself.
  var news: [Reply] = []
  /// The counts and the whole of a small group, if they were asked for.
  var moment: Snapshot? = nil
}

extension RunReport {
  init(of executor: Executor, withMoment: Bool) {
    let run = executor.run
    let comparisons = run.comparisons
    self.init(
      status: run.status, hasEdits: run.journal.hasEdits, isWatching: !run.watched.isEmpty,
      news: executor.takeNews())
    state.comparisons = comparisons
    state.conclusion = LessonConclusion(of: run)
    state.canRerun = hasEdits || comparisons.hasRunToRepeat
    state.names =
      withMoment ? RunNames(asTypedIn: comparisons) : RunNames(of: run.journal, in: comparisons)
    guard withMoment else { return }
    let isSmall = status.layout.columns <= TextGrid.widestWhole
    moment = run.read { $0.snapshot(of: isSmall ? [TextGrid.window(onto: $0.layout.bounds)] : []) }
    moment?.status = status
  }
}

/// Carries "something changed" from any thread to the main queue. However often it is raised, it
/// calls its handler once, and not again until it is lowered.
final class ChangeSignal: Sendable {
  @MainActor var onRaised: () -> Void = {}

  private let isRaised: Atomic<Bool> = Atomic(false)

  @MainActor init() {}

  func raise() {
    guard !isRaised.exchange(true, ordering: .acquiringAndReleasing) else { return }
    DispatchQueue.main.async { self.onRaised() }
  }

  func lower() { isRaised.store(false, ordering: .releasing) }
}
