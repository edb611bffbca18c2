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
      let (now, room): (ReplayableRun, Int) = (ReplayableRun(of: run), run.engine.spareMemory)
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
