import Commands
import Epidemic
import Pictures
import Platform
import Runs

/// The run from step 0, replayed into a GIF or an MP4.
struct Film: ExportContent {
  private let recording: ReplayableRun
  private let encoding: FilmEncoding
  private let painter: FramePainter

  init(of run: Run, encoding: FilmEncoding) {
    recording = ReplayableRun(of: run)
    self.encoding = encoding
    painter = FramePainter(
      upTo: run.read { $0.snapshot(of: []) }, mostPixels: encoding.mostPixels,
      mostCells: encoding.mostCells)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let pace = FilmPace(lastStep: recording.status.step)
    let encoder = try FilmEncoder(encoding, for: painter, frameRate: pace.frameRate, as: job)
    try job.replay(recording, every: pace.stepsPerFrame) { grid in
      let frames = pace.frames(showing: grid.step)
      let frame: Raster = painter.paint(grid.picture(of: painter.window), at: grid.sample)
      for _ in 0..<frames { try encoder.add(frame) }
    }
    try encoder.finish(into: file)
    return "\(pace.lastStep.counting("step")) in \(pace.seconds) s, \(painter.summary)"
  }
}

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
