import Epidemic
import Synchronization

extension WorkMonitor {
  /// Stands for a user who presses Ctrl-C once the work is under way.
  static func cancellingAtFirstProgress() -> WorkMonitor {
    let slot = Slot()
    let monitor = WorkMonitor { slot.monitor.withLock { $0.take()?.cancel() } }
    slot.monitor.withLock { $0 = monitor }
    return monitor
  }

  private final class Slot: Sendable {
    let monitor = Mutex<WorkMonitor?>(nil)
  }
}
