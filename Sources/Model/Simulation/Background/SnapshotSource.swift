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
    (self.worker, self.services, self.signal) = (worker, services, signal)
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
