import Epidemic
import Pictures

/// Which people have just been infected. They flash and settle, so the front reads as a wave.
struct InfectionFlashes {
  static let duration: Duration = .milliseconds(450)
  /// A few steps of brightness look as smooth as many, and send less to the terminal.
  private static let shades: Double = 6

  private let epoch: ContinuousClock.Instant
  private var picture: ShadedPicture?
  /// When each pixel will have settled, and the time of this frame, in `duration`s from `epoch`.
  private var ends: [Double] = []
  private var time: Double = 0
  private var lastEnd: Double = 0

  init(at now: ContinuousClock.Instant) {
    epoch = now
  }

  var isActive: Bool { lastEnd > time }

  /// A picture of another window has nothing to be compared with, and so starts no flash.
  mutating func advance(to new: ShadedPicture, at now: ContinuousClock.Instant) {
    time = (now - epoch) / Self.duration
    defer { picture = new }
    let window = new.window
    guard let old = picture, old.window == window else {
      ends = Array(repeating: 0, count: window.height * window.width)
      lastEnd = 0
      return
    }
    guard old != new else { return }
    for row in 0..<window.height {
      for column in 0..<window.width {
        let (before, after) = (old[row, column] == .sick, new[row, column] == .sick)
        if after, !before {
          lastEnd = time + 1
          ends[row * window.width + column] = lastEnd
        } else if !after {
          ends[row * window.width + column] = 0
        }
      }
    }
  }

  /// From 1 for a new case down to 0.
  func glow(row: Int, column: Int) -> Double {
    guard isActive, let window = picture?.window, row < window.height else { return 0 }
    let left = ends[row * window.width + column] - time
    return left > 0 ? (left * Self.shades).rounded(.up) / Self.shades : 0
  }
}
