import Commands
import Epidemic
import Terminal
import Testing

@testable import Simulation
@testable import SimulationScreen

@MainActor
struct LayoutTests {
  @Test(arguments: [(40, 12), (64, 18), (80, 24), (160, 45)])
  func nothingThatHappensMovesThePeopleOrTheButtons(width: Int, height: Int) throws {
    var rule = Rule()
    (rule.incubation, rule.sickFor, rule.fatality) = (1, 2, Chance(percent: 50))
    let stage = Stage(people: 1_000_000, width: width, height: height, rule: rule)
    func places() throws -> [Point] {
      let page = try #require(stage.view.page)
      let (down, across) = (stage.viewport.vertical.cells, stage.viewport.horizontal.cells)
      return try ["Reset", "Help"].map(stage.find) + [
        page.layout.grid.origin, Point(x: across.lowerBound, y: down.lowerBound),
        Point(x: across.upperBound, y: down.upperBound),
      ]
    }
    let before = try places()
    try stage.apply(.vaccinate, .random(.people(300_000)))
    try stage.apply(.infect, .random(.people(1_000)))
    try stage.step(8)
    #expect(try places() == before)

    stage.changedSettings = Array(repeating: "immune-for 10000", count: 9)
    (stage.pendingEdits, stage.summary) = (1_000, Array(repeating: "Over at last", count: 20))
    stage.controls.state.progress = [.init(label: "Exporting", fraction: 0.4)]
    (stage.controls.state.isPaused, stage.controls.viewOptions.brush) = (true, .vaccinate)
    let curves = Metric.all.filter { $0.countsPeople || $0 == .reproduction }
    stage.controls.state.chart.follow(.chart(curves: curves, isLogarithmic: nil))
    stage.say(.narration, String(repeating: "Watch closely. ", count: 40))
    stage.say(.error, String(repeating: "No. ", count: 100))
    #expect(try places() == before)
  }

  @Test func theUsualWindowGivesThePeopleFourteenRows() {
    #expect(Stage(people: 784).viewport.blockInSight.rows.count == 14)
  }

  @Test func aSheetBesideATallMapLeavesTheCountsInSightWhereThereIsRoom() throws {
    let stage = Stage(people: 500, width: 160, height: 30)
    let layout = try #require(stage.view.page).layout
    #expect(layout.isTall)
    #expect(layout.sheet.y >= layout.header.maxY)

    let small = try #require(Stage(people: 400).view.page).layout
    #expect(small.isTall && small.sheet.height >= 17)
  }

  @Test func theMapOrTheChartCanHaveTheWindow() {
    let stage = Stage()
    for (panes, titles) in [(Panes.map, [true, false]), (.chart, [false, true])] {
      stage.controls.viewOptions.panes = panes
      stage.refresh()
      #expect(["100 people", "Over time"].map(stage.text.contains) == titles)
      #expect(stage.lines[3].count == 80 && stage.lines[3].count { $0 == "╭" } == 1)
    }
  }

  @Test func theSeedGivesWayToTheSettings() {
    let stage = Stage()
    stage.changedSettings = ["targets anyone", "chance 20%", "travel 50%"]
    stage.refresh()
    #expect(stage.lines[2].hasSuffix("seed 4217"))
    stage.changedSettings.append("sick-for 6")
    stage.refresh()
    #expect(stage.lines[2].hasSuffix("travel 50% · sick-for 6"))
    stage.changedSettings += ["fatality 5%", "immune-for 10"]
    stage.refresh()
    #expect(stage.lines[2].hasSuffix("+2 more"))
  }

  @Test func aWideTableTakesBothPanesAndIsNotWrapped() {
    let stage = Stage()
    let row = "a name        and a meaning that is wider than the chart's pane"
    stage.say(.answer, row, row, row)
    #expect(stage.lines.count { $0.contains(row) } == 3)
  }

  @Test func aLongBatchShowsItsLatestResultsAndAnyError() throws {
    let stage = Stage()
    stage.say(.warning, "Mind this.")
    for number in 1...40 { stage.view.show(Reply(.result, "Did thing \(number).")) }
    stage.refresh()
    #expect(stage.text.contains("Mind this.") && stage.text.contains("Did thing 40."))
    #expect(stage.text.contains(" earlier)"))
    #expect(try #require(stage.view.page).messageLines.pageCount == 1)
  }
}
