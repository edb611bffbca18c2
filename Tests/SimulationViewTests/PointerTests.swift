import Commands
import Epidemic
import Exports
import Runs
import Terminal
import Testing

@testable import SimulationScreen

@MainActor
struct PointerTests {
  private func words(on stage: Stage) -> String {
    String(stage.lines[stage.lines.count - 1].drop { $0 == " " || $0 == ">" })
  }

  @Test(arguments: [100, 400]) func itMarksAndNamesAPerson(people: Int) throws {
    let stage = Stage(people: people)
    try stage.apply(.infect, .person(person(5, 5)))
    let grid = try #require(stage.view.page).layout.grid
    let cells = (grid.y..<grid.maxY).flatMap { y in (grid.x..<grid.maxX).map { Point(x: $0, y: y) }
    }
    let point = try #require(cells.first { stage.canvas[$0].scalar == "●" })
    let before = stage.canvas[point]
    stage.hover(point)
    #expect(words(on: stage) == "5,5 · sick" && stage.canvas[point] != before)
    #expect(stage.takeEvents() == [.pointedAtCase(true)])
    stage.type("x")
    #expect(words(on: stage) == "x" && stage.canvas[point] == before)
  }

  @Test func itNamesTheSubgroupAndTheSourceOnceThatIsKnown() throws {
    let stage = Stage(rule: Rule().with([.contacts(.exactly)]), subgroups: Subgroups(equal: 2))
    try stage.apply(.infect, .person(person(1, 1)))
    try stage.step(1)
    stage.controls.state.cases.record = try ReplayableRun(of: stage.run).cases(
      memoryLimit: .max, monitor: WorkMonitor())
    stage.controls.viewOptions.panes = .tree
    stage.refresh()
    let first = try stage.find("● ●")
    stage.hover(Point(x: first.x + 2, y: first.y))
    #expect(words(on: stage) == "2,2 · g1 · sick · from 1,1 at step 1")
    #expect(stage.text.contains("Who infected whom: 4 cases") && stage.text.contains("g2"))
  }

  @Test func onTheWorldEveryClickHitsSomeoneOrNoOneAndCountriesAreNamed() throws {
    let stage = Stage(people: 1_000_000, subgroups: .world)
    stage.controls.viewOptions.panes = .map
    stage.refresh()
    let spots = (0..<78).flatMap { x in (0..<16).map { Viewport.Spot(x: x, y: $0) } }
    #expect(spots.map(stage.viewport.person(nearest:)).allSatisfy(stage.viewport.layout.contains))
    stage.hover(try stage.find("india"))
    #expect(words(on: stage).hasPrefix("india · ") && stage.text.contains("USA"))
  }

  @Test func onAMapItCountsTheDot() throws {
    let stage = Stage(people: 78_400)
    try stage.apply(.infect, .block(rows: 0..<3, columns: 0..<4))
    let grid = try #require(stage.view.page).layout.grid
    stage.hover(Point(x: grid.x + stage.viewport.horizontal.cells.lowerBound, y: grid.y + 1))
    #expect(words(on: stage) == "1-10,1-10 · 88 healthy · 12 sick")
  }

  @Test func onTheChartItReadsAStep() throws {
    let stage = Stage(people: 2_500)
    try stage.apply(.infect, .center)
    try stage.step(10)
    let line = try #require(stage.view.page?.chart?.timeline)
    let point = Point(x: line.area.x + line.area.width / 2, y: line.area.y + 2)
    let sick = stage.run.read(\.curve)[line.step(at: point)].census[.sick]
    stage.hover(point)
    #expect(words(on: stage) == "step \(line.step(at: point)) · sick: \(sick)")
  }

  @Test func withRealPixelsAClickHitsOneOfSeveralInACell() {
    var viewport = Viewport(layout: GroupLayout(size: 10_000))
    viewport.apply(.resize(Viewport.Space(width: 29, height: 13, dotPixels: 10)))
    let (x, y) = (viewport.horizontal.cells.lowerBound, viewport.vertical.cells.lowerBound)
    let hits = [SIMD2(0.05, 0.05), SIMD2(0.9, 0.05), SIMD2(0.05, 0.9)].map {
      viewport.person(at: Viewport.Spot(x: x, y: y, within: $0))
    }
    #expect(hits == [person(1, 1), person(1, 4), person(8, 1)])
  }

  @Test func hintsAndButtonsFollowTheRun() throws {
    let stage = Stage(people: 9)
    #expect(!stage.text.contains("Over time") && stage.text.contains("click someone"))
    try stage.apply(.infect, .center)
    #expect(stage.text.contains("Space pauses"))
    stage.controls.state.isPaused = true
    stage.say(.question, "Guess, then press Space.")
    #expect(stage.text.contains("Space resumes") && stage.text.contains("Guess"))
    stage.controls.state.isPaused = false
    try stage.step(50)
    #expect(
      !stage.text.contains("Space") && !stage.text.contains("Pause")
        && stage.text.contains("Replay"))
  }

  @Test func theHeaderGivesTheRateThatIsAchieved() throws {
    let stage = Stage()
    stage.controls.state.achievedPeriod = .milliseconds(4)
    try stage.apply(.infect, .center)
    #expect(stage.text.contains("running, only 250 a second"))
  }
}
