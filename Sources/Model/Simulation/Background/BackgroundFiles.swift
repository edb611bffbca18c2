import Commands
import Dispatch
import Epidemic
import Exports
import Scenarios
import Scripting

/// Writes exports one after another on a queue of their own, while the run goes on.
@MainActor
final class BackgroundExports {
  var onEnded: (Reply) -> Void = { _ in }

  private(set) var lastHasFailed: Bool = false

  private let queue: DispatchQueue = DispatchQueue(label: "contagion.exports", qos: .utility)
  private let services: SimulationServices
  private let signal: ChangeSignal
  private var unfinished: [(path: String, monitor: WorkMonitor)] = []
  private var whenIdle: [(item: Int?, action: () -> Void)] = []

  init(_ services: SimulationServices, signal: ChangeSignal) {
    self.services = services
    self.signal = signal
  }

  var isBusy: Bool { !unfinished.isEmpty }

  var progress: Progress? {
    unfinished.first.map { path, monitor in
      let others = unfinished.count > 1 ? ", then \(unfinished.count - 1) more" : ""
      return Progress(label: "Writing \(path)\(others)", fraction: monitor.fraction)
    }
  }

  func start(_ export: Export) {
    let monitor = WorkMonitor(didProgress: signal.raise)
    unfinished.append((export.path, monitor))
    queue.async { [files = services.fileCommands.scenarios.files, threads = services.threads] in
      var warning: String?
      let result = Result {
        try export.write(using: files, threads: threads, monitor: monitor) { warning = $0 }
      }
      DispatchQueue.main.async { [warning] in self.end(with: result, warning: warning) }
    }
  }

  func cancelAll() {
    for (_, monitor) in unfinished { monitor.cancel() }
  }

  /// At once if nothing is being written.
  func afterAll(for item: QueuedCommand? = nil, _ action: @escaping () -> Void) {
    if isBusy { whenIdle.append((item?.id, action)) } else { action() }
  }

  func isAwaited(by item: QueuedCommand) -> Bool { whenIdle.contains { $0.item == item.id } }

  private func end(with result: Result<String, any Error>, warning: String?) {
    unfinished.removeFirst()
    lastHasFailed = (try? result.get()) == nil
    switch result {
    case .success(let text):
      onEnded(.result(text))
      if let warning { onEnded(Reply(.warning, warning)) }
    case .failure where result.wasCancelled:
      onEnded(.result("Stopped the export. Nothing was written."))
    case .failure(let error):
      onEnded(Reply(.error, services.fileCommands.explain(error, forcedBy: "export!")))
    }
    while !isBusy, !whenIdle.isEmpty { whenIdle.removeFirst().action() }
  }
}

/// Hands the run to the `AutosaveStore` soon after it changes. While nothing does, it sets no alarm.
@MainActor
final class AutosaveTimer {
  var onCopied: () -> Void = {}
  var hasRunChanged: Bool = false

  private(set) var isBusy: Bool = false

  private let autosaves: AutosaveStore
  private let delay: Duration?
  private let alarm: any Alarm
  private let worker: RunWorker
  private var playback: Playback = .paused
  private var period: Period = .standard
  private var isAlarmSet: Bool = false

  init(_ services: SimulationServices, worker: RunWorker) {
    (autosaves, delay) = (services.autosaves, services.keepingDelay)
    alarm = services.time.makeAlarm()
    self.worker = worker
  }

  func follow(_ playback: Playback, period: Period) {
    (self.playback, self.period) = (playback, period)
    guard playback != .ended else { return alarm.cancel() }
    guard let delay, hasRunChanged || playback.isHurrying, !isAlarmSet, !isBusy else { return }
    isAlarmSet = true
    alarm.set(after: delay) { [weak self] in self?.copy() }
  }

  private func copy() {
    (isAlarmSet, hasRunChanged, isBusy) = (false, false, true)
    worker.interject { [autosaves, period] executor in
      autosaves.copy(SavedRun(executor.run, period: period)) {
        DispatchQueue.main.async { self.didCopy() }
      }
    }
  }

  private func didCopy() {
    isBusy = false
    onCopied()
    follow(playback, period: period)
  }
}
