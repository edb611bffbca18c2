import Dispatch
import Terminal

/// Holds the frame to draw, with its maps. An image is painted and packed on a queue of its own, and
/// its frame waits for it, so that the counters never run ahead of the people.
@MainActor
final class FramePreparer {
  struct Prepared: Sendable {
    let frame: SimulationFrame
    let map: MapArtwork?
    let compared: MapArtwork?

    init(_ frame: SimulationFrame, profile: TerminalProfile, after earlier: Prepared?) {
      self.frame = frame
      map = MapArtwork(
        of: frame.snapshot, in: frame.viewport, profile: profile, after: earlier?.map)
      compared = MapArtwork(
        of: frame.comparison?.snapshot, in: frame.viewport, profile: profile,
        after: earlier?.compared)
    }
  }

  private(set) var latest: Prepared?
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.images", qos: .userInitiated)
  private var isBusy: Bool = false
  private var whenFree: [@MainActor () -> Void] = []

  func prepare(
    _ frame: SimulationFrame, profile: TerminalProfile, then done: @escaping @MainActor () -> Void
  ) {
    guard !isBusy else {
      return afterwards { [self] in prepare(frame, profile: profile, then: done) }
    }
    guard frame.snapshot.picture(.image) != nil else {
      latest = Prepared(frame, profile: profile, after: latest)
      return done()
    }
    isBusy = true
    queue.async { [latest] in
      let prepared: Prepared = Prepared(frame, profile: profile, after: latest)
      DispatchQueue.main.async { [self] in
        (self.latest, isBusy) = (prepared, false)
        done()
        while !isBusy, !whenFree.isEmpty { whenFree.removeFirst()() }
      }
    }
  }

  /// At once if nothing is being prepared.
  func afterwards(_ work: @escaping @MainActor () -> Void) {
    if isBusy { whenFree.append(work) } else { work() }
  }
}
