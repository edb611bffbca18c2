import Epidemic
import Exports
import Platform
import TestSupport
import Testing

struct ChartFormatTests {
  @Test(
    .enabled(if: shouldTest(with: "rsvg-convert")),
    arguments: [("-a.svg", "<svg"), ("b.PDF", "%PDF"), ("c.png", "PNG\r")])
  func aChartIsWrittenInTheFormatOfItsName(name: String, start: String) throws {
    let line = Chart.Series("<b>&", hue: .series(0), points: [Chart.Point(x: 1, y: 2)])
    let chart = Chart(
      title: "\u{1B}]", across: ChartAxis("x", upTo: 2),
      panels: [Chart.Panel("y", holding: [line])])
    let (files, format) = (MemoryFiles(), try #require(ChartFormat(of: name)))
    try format.checkIsAvailable(monitor: WorkMonitor())
    try files.write(name, replacing: false) {
      try format.write(chart, to: $0, monitor: WorkMonitor())
    }
    let bytes = try files.read(name, atMost: .max)
    #expect(bytes.dropFirst(format == .png ? 1 : 0).starts(with: start.utf8) && bytes.count > 1_000)
  }
}
