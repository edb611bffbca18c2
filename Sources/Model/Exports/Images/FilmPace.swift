/// Fits a run of any length into 12 seconds or so, and rests on its end for one more.
struct FilmPace {
  /// GIF counts in hundredths of a second, so each of these divides 100.
  private static let frameRates: [Int] = [2, 4, 5, 10, 20, 25]
  private static let mostSeconds: Int = 12

  let lastStep: Int
  let frameRate: Int
  let stepsPerFrame: Int

  init(lastStep: Int) {
    self.lastStep = lastStep
    let stepsPerFrame = max(1, lastStep - 1) / (25 * Self.mostSeconds) + 1
    self.stepsPerFrame = stepsPerFrame
    frameRate = Self.frameRates.first { lastStep <= $0 * Self.mostSeconds * stepsPerFrame } ?? 25
  }

  /// Rounded to nearest.
  var seconds: Int {
    ((lastStep + stepsPerFrame - 1) / stepsPerFrame + frameRate / 2) / frameRate + 1
  }

  func frames(showing step: Int) -> Int {
    step == lastStep ? frameRate : step.isMultiple(of: stepsPerFrame) ? 1 : 0
  }
}
