import Epidemic
import Synchronization

extension WorkMonitor {
  /// Stands for a user who presses Ctrl-C at that report of progress, or for 0 before the first.
  static func cancelling(atReport report: Int) -> WorkMonitor {
    let slot = Slot()
    let monitor = WorkMonitor {
      slot.state.withLock {
        $0.reports += 1
        if $0.reports == report { $0.monitor.take()?.cancel() }
      }
    }
    slot.state.withLock { $0.monitor = monitor }
    if report == 0 { monitor.cancel() }
    return monitor
  }

  private final class Slot: Sendable {
    let state = Mutex<(reports: Int, monitor: WorkMonitor?)>((0, nil))
  }
}
