import Commands
import Dispatch
import Epidemic
import Runs

/// Takes snapshots beside whatever is running: of the live run, and of a kept one if asked.
@MainActor
final class SnapshotSource {
  private let worker: RunWorker
  private let services: SimulationServices
  private let signal: ChangeSignal
  private var replay: ComparisonReplay?
  private var revision: Int = 0
  private var comparisonsInFlight: Int = 0

  init(on worker: RunWorker, services: SimulationServices, signal: ChangeSignal) {
    self.worker = worker
    self.services = services
    self.signal = signal
  }

  var isBusy: Bool { comparisonsInFlight > 0 || replay?.isBusy == true }

  /// - Parameter comparisons: Where to find the run to compare with, if one is wanted.
  func take(
    _ windows: [PictureWindow], highlighting areas: [Area], comparingIn comparisons: Comparisons?,
    then deliver: @escaping @MainActor (Snapshot, Comparison?) -> Void
  ) {
    chooseReplay(in: comparisons)
    // First, so that a change made while the snapshot is taken is signalled again.
    signal.lower()
    worker.read {
      $0.snapshot(of: windows, highlighting: areas)
    } then: { [self] snapshot in
      guard let replay, replay.kept.status.layout == snapshot.status.layout else {
        return deliver(snapshot, nil)
      }
      comparisonsInFlight += 1
      replay.picture(windows.filter { $0.role != .overview }, at: snapshot.status.step) { [self] in
        comparisonsInFlight -= 1
        deliver(snapshot, $0)
      }
    }
  }

  func close() { replay.take()?.close() }

  private func chooseReplay(in comparisons: Comparisons?) {
    guard let comparisons, let kept = comparisons.toCompare else { return close() }
    defer { revision = comparisons.revision }
    guard replay == nil || comparisons.revision != revision && kept != replay?.kept else { return }
    close()
    replay = ComparisonReplay(
      of: kept, services: services, share: worker.share.otherSide, signal: signal)
  }
}

/// A kept run beside this one, as a frame shows it.
package struct Comparison: Sendable {
  package let name: String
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

  var isBusy: Bool { monitor != nil || waitingFrame != nil }

  /// The queue holds it last, since a large grid takes a while to free.
  func close() {
    monitor?.cancel()
    queue.async { [self] in share.claim(0) }
  }

  func picture(
    _ windows: [PictureWindow], at step: Int,
    then deliver: @escaping @MainActor (Comparison) -> Void
  ) {
    let read = { [self] in
      grid.readAsync { [name = kept.name, problem] grid in
        let comparison = Comparison(
          name: name, snapshot: grid.snapshot(of: windows), problem: problem)
        DispatchQueue.main.async { deliver(comparison) }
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
