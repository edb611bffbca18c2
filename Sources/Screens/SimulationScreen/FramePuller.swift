import Epidemic
import Simulation

/// Keeps the picture up to date. The model only signals that it changed; this then pulls a snapshot
/// of what is in view, at most once a frame and never two at a time.
@MainActor
final class FramePuller {
  var onSnapshot: (Snapshot, Comparison?, Viewport) -> Void = { _, _, _ in }
  var viewport: Viewport { didSet { if viewport != oldValue { refresh() } } }
  var isComparing: Bool = false { didSet { if isComparing != oldValue { refresh() } } }
  var highlight: [Area] = [] { didSet { if highlight != oldValue { refresh() } } }

  private let simulation: Simulation
  private let view: any SimulationView
  private let time: any Timekeeper
  private let restAlarm: any Alarm
  private var isStale: Bool = false
  private var isPulling: Bool = false
  private var detail: ImageDetail = ImageDetail()
  /// When the frame in hand was asked for, and how coarse its image is.
  private var pulled: (start: Duration, coarseness: Int)?

  init(from simulation: Simulation, for view: any SimulationView, time: any Timekeeper) {
    self.simulation = simulation
    self.view = view
    self.time = time
    restAlarm = time.makeAlarm()
    viewport = Viewport(layout: simulation.status.layout)
  }

  func refresh() {
    isStale = true
    request()
  }

  /// The view has made the last frame's image.
  func didPaint() {
    guard let (start, coarseness) = pulled else { return }
    if coarseness == detail.coarseness { detail.learn(from: time.now - start) }
    guard coarseness > 1 else { return }
    restAlarm.set(after: ImageDetail.rest) { [weak self] in self?.request() }
  }

  private func request() {
    guard !isPulling else { return }
    isPulling = true
    view.requestFrame { [weak self] in self?.pull() }
  }

  private func pull() {
    var pictured = viewport
    pictured.coarseness = isStale ? detail.coarseness : 1
    isStale = false
    pulled = (time.now, pictured.coarseness)
    restAlarm.cancel()
    simulation.takeSnapshot(of: pictured.windows, highlighting: highlight, comparing: isComparing) {
      [weak self, pictured] snapshot, comparison in
      guard let self else { return }
      isPulling = false
      if snapshot.status.layout == pictured.layout { onSnapshot(snapshot, comparison, pictured) }
      if isStale { refresh() }
    }
  }
}

/// How coarse an image must be to be made within a frame. A sharp one follows once the run rests.
struct ImageDetail {
  static let rest: Duration = .milliseconds(150)
  private static let coarsest: Int = 8

  private(set) var coarseness: Int = 1
  private var quickFrames: Int = 0

  /// Takes the time that an image of the present coarseness took.
  mutating func learn(from cost: Duration) {
    // A finer one takes four times as long, or far more where it can use no stored counts.
    quickFrames = cost < .milliseconds(3) ? quickFrames + 1 : min(0, quickFrames)
    if cost > .milliseconds(14), coarseness < Self.coarsest {
      coarseness = 2 * coarseness
      quickFrames = -200
    } else if quickFrames > 10, coarseness > 1 {
      coarseness = coarseness / 2
      quickFrames = 0
    }
  }
}
