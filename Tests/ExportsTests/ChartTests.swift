import Epidemic
import Pictures
import RunShorthand
import Runs
import Testing

@testable import Exports

struct ChartTests {
  func chart(of run: Run) -> Chart {
    RunChart(
      run.read { $0.snapshot(of: []) }, comparisons: run.comparisons,
      names: RunNames(asTypedIn: run.comparisons), curves: nil, isLogarithmic: false
    ).chart
  }

  @Test(arguments: [
    (0, "0 1"), (73, "0 20 40 60 80"), (10_000, "0 2,000 4,000 6,000 8,000 10,000"),
    (8_100_000_000, "0 2B 4B 6B 8B 10B"),
  ])
  func axesUseRoundNumbers(highest: Int, labels: String) {
    let axis = ChartAxis("", upTo: Double(highest)).ruler(intervals: 6)
    #expect(axis.ticks.map(\.label).joined(separator: " ") == labels)
  }

  @Test func showsTheStatesInPlayAndThePreviousRun() throws {
    let run = try Run.outbreak(of: 400, steps: 100)
    let lastStep = Double(run.status.step)
    #expect(chart(of: run).series.map(\.name) == ["healthy", "sick"])
    run.reset()
    try run.apply(Edit(.vaccinate, [.random(.people(50))]))
    let chart = chart(of: run)
    #expect(chart.series.map(\.name) == ["sick, previous run", "healthy", "sick", "vaccinated"])
    #expect(chart.series[0].points.last == Chart.Point(x: lastStep, y: 400))
    #expect(chart.across.ruler(intervals: 10).range.contains(lastStep))
    #expect(SVGChart(chart).text.contains("stroke=\"\(Colour(.look(.vaccinated)).hex)\""))
  }

  @Test func aSmallOutbreakInAHugeGroupFillsTheChart() throws {
    let run = try Run.outbreak(of: 1_000_000_000, steps: 30)
    let chart = chart(of: run)
    #expect(chart.series.map(\.name) == ["sick", "healthy: off scale"])
    let up = chart.panels[0].up.ruler(intervals: 6)
    #expect(up.share(of: Double(run.status.census[.sick])) > 0.5)
  }

  @Test func textCannotBecomeMarkup() {
    let axis = ChartAxis("", upTo: 1)
    let panel = Chart.Panel("", holding: [])
    let svg = SVGChart(Chart(title: "<b>&\"\u{1B}", across: axis, panels: [panel])).text
    #expect(svg.contains("<title>&lt;b&gt;&amp;&quot;\u{FFFD}</title>"))
    #expect(!svg.contains("<b>"))
  }
}
