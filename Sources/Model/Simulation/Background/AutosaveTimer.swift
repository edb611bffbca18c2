import Commands
import Dispatch
import Epidemic
import Scenarios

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
