import Commands
import Epidemic
import Platform

/// The kinds of file that a chart can be. PDF and PNG are made from the SVG by rsvg-convert, which
/// never sees the file's name.
package enum ChartFormat: String, CaseIterable, Sendable {
  case svg, pdf, png

  private static let converter: String = "rsvg-convert"

  /// By the extension, in any letter case.
  package init?(of path: String) {
    self.init(rawValue: (try? ExportFormat(of: path))?.rawValue ?? "")
  }

  /// Refuses now what would fail for want of rsvg-convert after long work.
  package func checkIsAvailable(monitor: WorkMonitor) throws {
    guard self != .svg else { return }
    try startConverter(["--version"], monitor: monitor).finish()
  }

  package func write(_ chart: Chart, to file: any FileWriter, monitor: WorkMonitor) throws {
    try write(svg: SVGChart(chart).text, to: file, monitor: monitor)
  }

  func write(svg text: String, to file: any FileWriter, monitor: WorkMonitor) throws {
    let svg = Array(text.utf8)
    guard self != .svg else { return try file.write(svg) }
    // 1920 × 1080, to fill a slide.
    let size = self == .png ? ["--zoom", "1.5"] : []
    let converter = try startConverter(["--format", rawValue] + size, monitor: monitor)
    try converter.send(svg)
    try converter.finish(into: file)
  }

  private func startConverter(_ arguments: [String], monitor: WorkMonitor) throws -> ChildProcess {
    try ChildProcess(
      Self.converter, arguments: arguments,
      ifMissing:
        "\(rawValue.uppercased()) charts need \(Self.converter), which was not found. Install it "
        + "with `sudo apt install librsvg2-bin` or `brew install librsvg`, or use .svg.",
      checkCancellation: monitor.check)
  }
}
