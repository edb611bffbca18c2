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
      (coarseness, quickFrames) = (2 * coarseness, -200)
    } else if quickFrames > 10, coarseness > 1 {
      (coarseness, quickFrames) = (coarseness / 2, 0)
    }
  }
}
