import Epidemic
import Pictures
import Testing

@testable import Exports

struct TextChartTests {
  private func line(_ look: DisplayState, _ values: [Double]) -> Chart.Series {
    let points = values.enumerated().map { Chart.Point(x: Double($0), y: $1) }
    return Chart.Series(look.name, hue: .look(look), points: points)
  }

  private func chart(_ series: Chart.Series...) -> Chart {
    let panel = Chart.Panel("", holding: series, atLeast: 100)
    return Chart(title: "", across: ChartAxis(.step(), upTo: 4), panels: [panel])
  }

  @Test(arguments: [TextChart.Pen.braille, .ascii])
  func theSickLieOverOtherCurvesAndHaveNoGaps(pen: TextChart.Pen) throws {
    let values: [Double] = [0, 100, 0, 0, 50]
    let chart = chart(line(.sick, values), line(.recovered, values))
    let rows = TextChart(chart, pen: pen).plot(width: 40, height: 13).dropLast(2)
    let sick = TextChart.Cell.Ink.line(.look(.sick))
    #expect(!rows.joined().contains { $0.ink == .line(.look(.recovered)) })
    #expect(rows.allSatisfy { row in row.contains { $0.ink == sick } })
    #expect((4..<40).allSatisfy { column in rows.contains { $0[column].ink == sick } })
  }

  @Test func aNearbyCurveLendsTheSickNoDots() {
    let sick = line(.sick, [0, 5, 9, 5, 0])
    let plots = [chart(sick), chart(line(.dead, [0, 0, 0, 0, 0]), sick)].map {
      TextChart($0, pen: .braille).plot(width: 40, height: 8).joined()
        .filter { $0.ink == .line(.look(.sick)) }
    }
    #expect(!plots[0].isEmpty && plots[0] == plots[1])
  }

  @Test func theSickLieOverOtherCurvesInAnExport() throws {
    let svg = SVGChart(chart(line(.sick, [1, 2]), line(.recovered, [1, 2]))).text
    let starts = try [DisplayState.recovered, .sick].map {
      try #require(svg.firstRange(of: Colour(.look($0)).hex)).lowerBound
    }
    #expect(starts[0] < starts[1])
  }

  @Test func aLowerPanelHasRoomForItsTicksInTheUsualWindow() {
    var chart = chart(line(.sick, [1, 2]))
    chart.panels.append(Chart.Panel("R", holding: [], atLeast: 2, finest: 0.5))
    let lines = TextChart(chart, pen: .ascii).lines(width: 40, height: 13)
    #expect(lines.suffix(8).prefix(6) == ["  R", "  2+", "   |", "  1+", "   |", "  0+"])
  }
}
