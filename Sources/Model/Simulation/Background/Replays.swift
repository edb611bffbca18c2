import Commands
import Dispatch
import Epidemic
import Runs

/// Who infected whom, as far as that has been worked out.
package struct KnownCases: Equatable, Sendable {
  /// It may be of an earlier step.
  package var record: CaseRecord? = nil
  package var problem: String? = nil

  package static func == (one: KnownCases, two: KnownCases) -> Bool {
    one.record === two.record && one.problem == two.problem
  }
}

/// Replays the live run on a queue of its own while the screen wants its cases. Nothing waits for it.
@MainActor
final class CaseReplay {
  private(set) var known: KnownCases = KnownCases()
  var onChange: () -> Void = {}
  var isWanted: Bool = false {
    didSet {
      guard isWanted != oldValue else { return }
      if !isWanted { monitor?.cancel() }
      begin()
    }
  }

  private let worker: RunWorker
  private let budget: MemoryBudget
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.cases", qos: .utility)
  private var monitor: WorkMonitor?
  private var isStale: Bool = true
  /// What `known` is of.
  private var replayed: ReplayableRun?

  init(on worker: RunWorker, budget: MemoryBudget) { (self.worker, self.budget) = (worker, budget) }

  var isBusy: Bool { monitor != nil }

  /// `isAnother` if what is known may no longer be this run's past.
  func runDidChange(isAnother: Bool = false) {
    isStale = true
    if isAnother || !isWanted { (known, replayed) = (KnownCases(), nil) }
    if isAnother { monitor?.cancel() }
    begin()
  }

  private func begin() {
    guard isWanted, isStale, monitor == nil else { return }
    let monitor = WorkMonitor()
    (self.monitor, isStale) = (monitor, false)
    worker.afterWork { [queue, replayed] (run: Run) in
      let (now, room) = (ReplayableRun(of: run), run.engine.spareMemory)
      queue.async {
        let result: Result<CaseRecord, any Error>? =
          now == replayed ? nil : Result { try now.cases(memoryLimit: room, monitor: monitor) }
        DispatchQueue.main.async { self.end(with: result, of: now) }
      }
    }
  }

  private func end(with result: Result<CaseRecord, any Error>?, of run: ReplayableRun) {
    if (try? monitor.take()?.check()) == nil {
      isStale = true
    } else if let result {
      replayed = run
      switch result {
      case .success(let record): known = KnownCases(record: record)
      case .failure(let error): known = KnownCases(problem: budget.explain(error))
      }
      onChange()
    }
    begin()
  }
}

/// A kept run beside this one, as a frame shows it.
package struct Comparison: Sendable {
  /// At this run's step, unless it is over or has yet to catch up.
  package let snapshot: Snapshot
  /// Why it cannot catch up, if it cannot.
  package let problem: String?
}

/// Replays a kept run on a second grid and a queue of its own, to keep level with the live one.
@MainActor
final class ComparisonReplay {
  /// How long a frame waits for it. After that the frame shows where it has got to.
  private static let patience: Duration = .milliseconds(15)

  let kept: KeptRun

  private let queue: DispatchQueue = DispatchQueue(label: "contagion.compare", qos: .userInitiated)
  private let grid: ThreadSafeGrid
  /// Invariant: it is used only on `queue`, which is serial.
  private nonisolated(unsafe) let run: Run
  private let share: MemoryShare
  private let budget: MemoryBudget
  private let signal: ChangeSignal
  private let alarm: any Alarm
  /// The step last asked for, and the work on it if that is not done.
  private var target: Int?
  private var monitor: WorkMonitor?
  private var problem: String?
  private var waitingFrame: (() -> Void)?
  private var isPicturing: Bool = false

  init(of kept: KeptRun, services: SimulationServices, share: MemoryShare, signal: ChangeSignal) {
    self.kept = kept
    self.share = share
    self.signal = signal
    budget = services.fileCommands.budget
    alarm = services.time.makeAlarm()
    grid = ThreadSafeGrid(Grid(kept.journal), didChange: signal.raise)
    run = Run(kept.journal, in: grid, lanes: .single, memoryLimit: budget.forGrids, share: share)
    run.keepCheckpoints()
  }

  var isBusy: Bool { monitor != nil || isPicturing }

  /// The queue holds it last, since a large grid takes a while to free.
  func close() {
    monitor?.cancel()
    queue.async { [self] in share.claim(0) }
  }

  func picture(
    _ windows: [PictureWindow], at step: Int,
    then deliver: @escaping @MainActor (Comparison) -> Void
  ) {
    isPicturing = true
    let read = { [self] in
      grid.readAsync { [problem] grid in
        let comparison = Comparison(snapshot: grid.snapshot(of: windows), problem: problem)
        DispatchQueue.main.async {
          self.isPicturing = false
          deliver(comparison)
        }
      }
    }
    if step < target ?? 0 { monitor?.cancel() }
    guard monitor == nil, step != target else { return read() }
    waitingFrame = read
    alarm.set(after: Self.patience) { [self] in waitingFrame.take()?() }
    follow(to: step)
  }

  private func follow(to step: Int) {
    let monitor = WorkMonitor()
    target = step
    self.monitor = monitor
    queue.async { [self] in
      let result = Result {
        try Rewinder(run, monitor: monitor).go(to: step)
        try run.advance(to: step, monitor: monitor)
      }
      _ = run.takeNotices()
      DispatchQueue.main.async { self.didFollow(with: result) }
    }
  }

  private func didFollow(with result: Result<Void, any Error>) {
    monitor = nil
    problem = nil
    if result.wasCancelled {
      target = nil
    } else if case .failure(let error) = result {
      problem = budget.explain(error)
    }
    alarm.cancel()
    if let frame = waitingFrame.take() { frame() } else { signal.raise() }
  }
}
