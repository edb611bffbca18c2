import Commands
import Epidemic
import Pictures
import Platform
import Runs

/// The run from step 0, replayed into a GIF or an MP4.
struct Film: ExportContent {
  private let recording: ReplayableRun
  private let encoding: PictureEncoding
  private let painter: FramePainter

  init(of run: Run, encoding: PictureEncoding) {
    (recording, self.encoding) = (ReplayableRun(of: run), encoding)
    painter = FramePainter(upTo: run.read { $0.snapshot(of: []) }, encoding: encoding)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let pace = FilmPace(lastStep: recording.status.step)
    let encoder = try PictureEncoder(encoding, for: painter, frameRate: pace.frameRate, as: job)
    try job.replay(recording, every: pace.stepsPerFrame) { grid in
      let frames = pace.frames(showing: grid.step)
      let frame: Raster = painter.paint(grid.picture(of: painter.window), at: grid.sample)
      for _ in 0..<frames { try encoder.add(frame) }
    }
    try encoder.finish(into: file)
    return "\(pace.lastStep.counting("step")) in \(pace.seconds) s, \(painter.summary)"
  }
}
