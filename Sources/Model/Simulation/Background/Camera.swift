import Epidemic

/// Takes snapshots beside whatever is running: of the live run, and of a kept one if asked.
@MainActor
final class Camera {
  private let worker: Worker
  private let services: SimulationServices
  private let signal: ChangeSignal
  private var shadow: Shadow?
  private var revision: Int = 0
  private var comparisonsInFlight: Int = 0

  init(on worker: Worker, services: SimulationServices, signal: ChangeSignal) {
    (self.worker, self.services, self.signal) = (worker, services, signal)
  }

  var isBusy: Bool { comparisonsInFlight > 0 || shadow?.isBusy == true }

  /// - Parameter notebook: Where to find the run to compare with, if one is wanted.
  func take(
    _ windows: [Window], highlighting areas: [Area], comparingIn notebook: Notebook?,
    then deliver: @escaping @MainActor (Snapshot, Comparison?) -> Void
  ) {
    chooseShadow(in: notebook)
    // First, so that a change made while the snapshot is taken is signalled again.
    signal.lower()
    worker.read {
      $0.snapshot(of: windows, highlighting: areas)
    } then: { [self] snapshot in
      guard let shadow, shadow.kept.status.layout == snapshot.status.layout else {
        return deliver(snapshot, nil)
      }
      comparisonsInFlight += 1
      shadow.picture(windows.filter { $0.role != .overview }, at: snapshot.status.step) { [self] in
        comparisonsInFlight -= 1
        deliver(snapshot, $0)
      }
    }
  }

  func close() { shadow.take()?.close() }

  private func chooseShadow(in notebook: Notebook?) {
    guard let notebook, let kept = notebook.kept.last else { return close() }
    defer { revision = notebook.revision }
    guard shadow == nil || notebook.revision != revision && kept != shadow?.kept else { return }
    close()
    shadow = Shadow(of: kept, services: services, share: worker.share.otherSide, signal: signal)
  }
}
