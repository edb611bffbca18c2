import Epidemic
import Platform

/// The grid at one moment, as a PNG.
struct StillImage: ExportContent {
  private let painter: FramePainter
  private let picture: Picture
  private let moment: StepCounts

  init(of grid: GridReader) {
    painter = FramePainter(upTo: grid.snapshot(of: []), encoding: .png)
    (picture, moment) = (grid.picture(of: painter.window), grid.sample)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let encoder = try PictureEncoder(.png, for: painter, frameRate: 1, as: job)
    try encoder.add(painter.paint(picture, at: moment))
    try encoder.finish(into: file)
    return painter.summary
  }
}
