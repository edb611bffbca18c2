import Commands
import Testing

@testable import Exports

struct ChartStyleTests {
  private func chart(_ values: [Double], to step: Double = 100) -> Chart {
    let points = values.enumerated().map { Chart.Point(x: Double($0), y: $1) }
    let series = Chart.Series("sick", hue: .series(0), points: points)
    return Chart(
      title: "", across: ChartAxis(.step(), upTo: step),
      panels: [Chart.Panel("", holding: [series])])
  }

  @Test(arguments: [
    (FigureStyle.TimeUnit.week, 70.0, "1", 7.0), (.year, 7_300, "2", 730), (.year, 73, "0.02", 7.3),
  ])
  func ticksFallOnRoundWeeksAndYears(
    unit: FigureStyle.TimeUnit, end: Double, label: String, step: Double
  ) {
    var style = FigureStyle()
    style.per = unit
    let ruler = chart([1], to: end).styled(style).across.ruler(intervals: 10)
    #expect(ruler.ticks[1].label == label && abs(ruler.ticks[1].value - step) < 1e-9)
    #expect(abs(ruler.share(of: step) - 0.1) < 1e-9)
  }

  @Test(arguments: [
    ([2_000.0, 70_000], "1k 10k 100k", 0), ([1_000, 1_000], "1k 10k", 0),
    ([0, 0.2, 300], "1 10 100 1k", 1), ([0.2, 3], "0.1 1 10", 0), ([0], "1 10", 1),
  ])
  func aLogScaleFitsTheValuesAndSaysWhatItLeavesOut(values: [Double], ticks: String, notes: Int) {
    var style = FigureStyle()
    style.isLogarithmic = true
    let styled = chart(values).styled(style)
    #expect(
      styled.panels[0].up.ruler(intervals: 6).ticks.map(\.label).joined(separator: " ") == ticks)
    #expect(styled.notes.count == notes)
  }

  @Test func aMarksLabelStandsAboveThoseThatItReaches() throws {
    let marks = [200.0, 205, 290, 600, 1_200].map { (x: $0, text: "chance 20%") }
    let labels = try #require(MarkLabels(marks)).labels.reversed()
    #expect(labels.map(\.row) == [2, 1, 0, 0, 0] && labels.last?.text == "chan...")
  }

  @Test(arguments: [
    (3, ">vaccinate<"), (9, ">changes: vaccinate<"), (200, "too many to mark: vaccinate."),
  ])
  func noMarkGoesUnexplained(count: Int, words: String) {
    var chart = chart([1], to: 1_000)
    chart.marks = (1...count).map { Chart.Guide(value: Double($0), label: "vaccinate") }
    #expect(SVGChart(chart).text.ranges(of: words).count == (count == 3 ? 3 : 1))
  }

  @Test func filesAreNamedWithoutFoldersUnlessOnlyThoseDiffer() {
    #expect(["a/none.txt", "B.CSV", "sir"].asFigureNames == ["none", "B", "sir"])
    #expect(["a/x.txt", "b/x.txt"].asFigureNames == ["a/x.txt", "b/x.txt"])
  }
}
