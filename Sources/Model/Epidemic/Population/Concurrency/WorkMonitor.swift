import Synchronization

/// The line between a piece of background work and whoever waits for it: progress goes one way
/// and cancellation the other.
package final class WorkMonitor: Sendable {
  private let cancelled: Atomic<Bool> = Atomic(false)
  private let progress: Atomic<Double> = Atomic(0)
  private let didProgress: @Sendable () -> Void

  package init(didProgress: @escaping @Sendable () -> Void = {}) {
    self.didProgress = didProgress
  }

  /// From 0 to 1.
  package var fraction: Double { progress.load(ordering: .relaxed) }

  package var isCancelled: Bool { cancelled.load(ordering: .relaxed) }

  package func cancel() { cancelled.store(true, ordering: .relaxed) }

  /// Marks a point at which the work can stop.
  package func check() throws(EpidemicError) {
    if isCancelled { throw .cancelled }
  }

  /// Records progress, and is a point at which the work can stop.
  package func report(_ fraction: Double) throws(EpidemicError) {
    progress.store(min(max(fraction, 0), 1), ordering: .relaxed)
    didProgress()
    try check()
  }
}
