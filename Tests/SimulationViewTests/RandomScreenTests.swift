import Commands
import Epidemic
import ScreenDoubles
import Terminal
import TestSupport
import Testing

@testable import SimulationScreen

/// What must hold for any group, window, terminal, zoom and scroll position.
@MainActor
struct RandomScreenTests {
  private func stage(using random: inout SeededRandom) -> Stage {
    let largest = [12, 150, 20_000, 5_000_000, 10_000_000_000].randomElement(using: &random) ?? 1
    let profile = TerminalProfile(
      colourDepth: TerminalProfile.ColourDepth.allCases.randomElement(using: &random) ?? .none,
      isUnicode: .random(using: &random))
    let stage = Stage(
      people: .random(in: 1...largest, using: &random),
      width: .random(in: 40...110, using: &random),
      height: .random(in: 12...36, using: &random), profile: profile)
    let levels = stage.viewport.levels.all
    for _ in levels { stage.viewport.apply(.zoom(.closer)) }
    for _ in 0..<Int.random(in: levels.indices, using: &random) {
      stage.viewport.apply(.zoom(.further))
    }
    let layout = stage.run.status.layout
    stage.move(
      .jump(
        row: .random(in: 0...layout.rows * 3 / 2, using: &random),
        column: .random(in: 0...layout.columns * 3 / 2, using: &random)))
    return stage
  }

  private func points(in area: Rect) -> [Point] {
    (area.y..<area.maxY).flatMap { y in (area.x..<area.maxX).map { Point(x: $0, y: y) } }
  }

  /// Infects whoever a click hits, and looks at which cells change.
  @Test(arguments: 1...150 as ClosedRange<UInt64>)
  func aClickHitsThePersonWhoIsDrawnThere(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let stage = stage(using: &random)
    let layout = try #require(stage.view.page?.layout)
    let viewport = stage.viewport
    let grid = points(in: layout.grid).filter { stage.view.page?.minimap?.contains($0) != true }
    let point = try #require(
      grid.filter { viewport.person(at: layout.spot(at: $0)) != nil }.randomElement(using: &random))

    stage.click(point)
    guard case .touched(.person(let hit), continuing: false) = stage.takeEvents().first else {
      Issue.record("The click hit no one.")
      return
    }
    let before = stage.canvas
    try stage.apply(.infect, .person(hit))
    try #require(stage.viewport.windows == viewport.windows)

    let changed = grid.filter {
      before[$0] != stage.canvas[$0] && stage.view.page?.minimap?.contains($0) != true
    }
    #expect(!changed.isEmpty, "A lone case must be visible.")
    for cell in changed {
      #expect(viewport.person(at: layout.spot(at: cell)) == hit)
      #expect(abs(cell.x - point.x) < viewport.zoom.columns)
      #expect(2 * abs(cell.y - point.y) < viewport.zoom.halfRows)
    }
  }

  @Test(arguments: 201...240 as ClosedRange<UInt64>)
  func aDragAnywhereTouchesOnlyPeopleInSight(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let viewport = stage(using: &random).viewport
    for _ in 0..<200 {
      let spot = Viewport.Spot(
        x: .random(in: -20...130, using: &random), y: .random(in: -20...60, using: &random))
      let nearest = viewport.person(nearest: spot)
      #expect(viewport.layout.contains(nearest))
      #expect(viewport.blockInSight.contains(nearest))
    }
  }

  /// The frame on screen lags behind a resize, and the mouse may be anywhere meanwhile.
  @Test(arguments: 301...320 as ClosedRange<UInt64>)
  func theScreenRecoversFromAnySizeWithTheMouseInUse(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let stage = stage(using: &random)
    try stage.apply(.infect, .center)
    let actions: [MouseEvent.Action] = [.press, .drag, .drag, .release, .wheel(.up), .wheel(.down)]
    for _ in 0..<8 {
      let size = Size(
        width: .random(in: 1...100, using: &random), height: .random(in: 1...30, using: &random))
      stage.display.size = size
      for action in actions {
        let point = Point(
          x: .random(in: 0...size.width, using: &random),
          y: .random(in: 0...size.height, using: &random))
        let modifiers = Modifiers(rawValue: .random(in: 0...7, using: &random))
        stage.view.handle(.mouse(MouseEvent(action: action, modifiers: modifiers, point: point)))
      }
      _ = stage.display.draw()
      stage.refresh()
    }
    stage.resize(width: 80, height: 24)
    #expect(stage.text.contains("Sick 1"))
  }
}
