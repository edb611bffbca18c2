import Commands
import Epidemic
import Terminal
import Testing

@testable import SimulationScreen

@MainActor
struct MouseTests {
  private let stage = Stage(people: 95)

  /// Where someone is drawn, found by counting glyphs on the screen.
  private func point(_ row: Int, _ column: Int) -> Point {
    let rows = stage.lines.enumerated().filter { $0.element.contains("○  ○") }
    let glyphs = rows[row - 1].element.enumerated().filter { $0.element == "○" }
    return Point(x: glyphs[column - 1].offset, y: rows[row - 1].offset)
  }

  @Test func aClickTouchesOnePerson() {
    stage.click(point(3, 7))
    #expect(stage.takeEvents() == [.touched(.person(person(3, 7)), continuing: false)])
  }

  @Test func aClickOutsideTheGroupDoesNothing() {
    let emptyPlace = Point(x: point(1, 8).x, y: point(10, 1).y)
    let ruler = Point(x: point(1, 1).x, y: point(1, 1).y - 1)
    for outside in [
      emptyPlace, ruler, Point(x: 0, y: 0), Point(x: 500, y: 500),
    ] {
      stage.click(outside)
      stage.mouse(.press, outside, button: .right)
      stage.mouse(.release, outside, button: .right)
    }
    #expect(stage.takeEvents().isEmpty)
  }

  @Test func aDragIsStretchesThatJoinUpAndStopAtTheEdge() {
    stage.mouse(.press, point(2, 2))
    stage.mouse(.drag, Point(x: point(2, 2).x + 1, y: point(2, 2).y))
    stage.mouse(.drag, point(6, 9))
    stage.mouse(.drag, Point(x: 79, y: 23))
    stage.mouse(.release, Point(x: 79, y: 23))
    stage.mouse(.drag, point(1, 1))
    #expect(
      stage.takeEvents() == [
        .touched(.person(person(2, 2)), continuing: false),
        .touched(.line(person(2, 2), person(6, 9)), continuing: true),
        .touched(.line(person(6, 9), person(9, 10)), continuing: true),
      ])
  }

  @Test(arguments: [(MouseEvent.Button.right, Modifiers()), (.left, .shift), (.left, .control)])
  func aRectangleIsShownWhileDraggedAndSentOnRelease(button: MouseEvent.Button, keys: Modifiers) {
    let before = stage.canvas
    stage.mouse(.press, point(5, 8), button: button, holding: keys)
    stage.mouse(.drag, point(2, 3), button: button, holding: keys)
    #expect(stage.takeEvents().isEmpty)
    #expect(stage.text.contains("2-5,3-8"))
    #expect(stage.canvas[point(3, 4)] != before[point(3, 4)])
    #expect(stage.canvas[point(6, 4)] == before[point(6, 4)])

    stage.mouse(.release, point(2, 3), button: .none)
    #expect(
      stage.takeEvents() == [.touched(.block(rows: 1..<5, columns: 2..<8), continuing: false)])
    #expect(stage.canvas == before)
  }

  @Test func escapeDropsARectangle() {
    stage.mouse(.press, point(5, 8), button: .right)
    stage.press(.escape)
    stage.mouse(.release, point(2, 3), button: .right)
    #expect(stage.takeEvents().isEmpty)
  }

  @Test func aClickHitsTheFrameOnScreenAndNotOneYetToBeDrawn() {
    let target = point(3, 7)
    stage.viewport.apply(.zoom(.closer))
    let snapshot = stage.run.read { $0.snapshot(of: stage.viewport.windows) }
    stage.view.show(
      SimulationFrame(
        snapshot: snapshot, viewport: stage.viewport, summary: [], changedSettings: []))
    stage.click(target)
    #expect(stage.takeEvents() == [.touched(.person(person(3, 7)), continuing: false)])
  }

  @Test(arguments: [(80, 24), (44, 16), (200, 50)])
  func eachButtonReportsItself(width: Int, height: Int) throws {
    stage.resize(width: width, height: height)
    let controls: [String: SimulationControl] = [
      "Pause": .playButton, "Step": .stepButton, "Reset": .resetButton, "Rerun": .rerunButton,
      "Infect": .brushButton, "View": .viewButton, "Settings": .settingsButton,
      "Lessons": .lessonsButton, "Back": .backButton, "Help": .helpButton,
    ]
    for (label, control) in controls {
      stage.click(try stage.find(label))
      #expect(stage.takeEvents() == [.pressed(control)])
    }

    let places = try ["Reset", "Help"].map(stage.find)
    (stage.controls.state.isPaused, stage.controls.viewOptions.brush) = (true, .vaccinate)
    stage.refresh()
    stage.click(try stage.find("Resume"))
    #expect(stage.takeEvents() == [.pressed(.playButton)])
    #expect(try ["Reset", "Help"].map(stage.find) == places)
  }

  @Test func theFitButtonIsOnTheMapsBorder() throws {
    stage.click(try stage.find("Fit"))
    #expect(stage.takeEvents() == [.pressed(.fitButton)])
  }

  @Test func theWheelScrollsBothWaysAndZoomsWithAKey() {
    let stage = Stage(people: 10_000)
    stage.move(.show(Block(person(1, 1))))
    let point = Point(x: 20, y: 10)
    stage.mouse(.wheel(.down), point)
    stage.mouse(.wheel(.right), point)
    stage.mouse(.wheel(.down), point, holding: .shift)
    #expect(stage.viewport.blockInSight == Block(rows: 2..<16, columns: 4..<19))
    stage.mouse(.wheel(.up), point, holding: .control)
    #expect(stage.viewport.zoom == .cells(rows: 2, columns: 4))
    stage.mouse(.wheel(.down), point, holding: .alt)
    #expect(stage.viewport.blockInSight == Block(rows: 2..<16, columns: 4..<19))
  }

  @Test func zoomingInClosesOnThePersonLastClicked() {
    let stage = Stage(people: 100_000_000)
    stage.click(Point(x: 20, y: 7))
    guard case .touched(.person(let hit), _) = stage.takeEvents().first else {
      Issue.record("The click hit no one.")
      return
    }
    stage.type(String(repeating: "+", count: 20))
    #expect(stage.viewport.zoom == .cells(rows: 6, columns: 12))
    #expect(stage.viewport.blockInSight.contains(hit))
  }

  @Test func theMinimapAndTheScrollBarsJump() throws {
    let stage = Stage(people: 10_000)
    #expect(stage.viewport.showsAll && !stage.text.contains(" all "))
    stage.type("+++")
    let (layout, label) = (try #require(stage.view.page?.layout), try stage.find(" all "))
    #expect(layout.mapPane.contains(label))
    stage.click(Point(x: label.x + 2 * layout.minimapRows - 1, y: label.y + layout.minimapRows))
    #expect(stage.viewport.blockInSight.contains(person(100, 100)))
    stage.click(layout.verticalTrack.origin)
    #expect(stage.viewport.blockInSight.contains(person(1, 100)))
    stage.click(layout.horizontalTrack.origin)
    #expect(stage.viewport.blockInSight.contains(person(1, 1)))
    #expect(stage.takeEvents().isEmpty)
  }

  @Test func aDragOnTheChartScrubsThroughTheSteps() throws {
    try stage.apply(.infect, .center)
    stage.mouse(.press, Point(x: 70, y: 8))
    stage.mouse(.drag, Point(x: 2, y: 8))
    stage.mouse(.release, Point(x: 2, y: 8))
    let steps = stage.takeEvents().map { if case .scrubbed(let step) = $0 { step } else { -1 } }
    #expect(steps == [8, 0])
  }
}
