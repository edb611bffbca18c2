import Commands
import Epidemic
import ScreenDoubles
import Terminal
import Testing
import Widgets

@testable import SimulationScreen

@MainActor
struct HonestMapTests {
  private nonisolated static let depths: [TerminalProfile.ColourDepth] = [
    .trueColour, .ansi256, .ansi16,
  ]

  private func fitted(_ people: Int, _ depth: TerminalProfile.ColourDepth, rule: Rule = Rule())
    -> Stage
  {
    let stage = Stage(
      people: people, rule: rule, profile: TerminalProfile(colourDepth: depth), animates: true)
    stage.move(.zoom(.fit))
    return stage
  }

  /// The colour of each half cell of the map, row by row.
  private func colours(on stage: Stage) throws -> [[CellColour]] {
    let grid = try #require(stage.view.page).layout.grid
    let (down, across) = (stage.viewport.vertical, stage.viewport.horizontal)
    return (0..<down.visible.count).map { half in
      across.cells.map { x in
        let cell = stage.canvas[Point(x: grid.x + x, y: grid.y + down.cells.lowerBound + half / 2)]
        let isInked = cell.scalar == (half.isMultiple(of: 2) ? "▀" : "▄")
        return isInked ? cell.style.foreground : cell.style.background
      }
    }
  }

  private func distance(_ one: CellColour, _ two: CellColour) -> Int {
    [\CellColour.red, \.green, \.blue].reduce(0) {
      $0 + abs(Int(one[keyPath: $1]) - Int(two[keyPath: $1]))
    }
  }

  /// Of these looks, the one that each half cell is nearest to in colour.
  private func looks(on stage: Stage, among known: [DisplayState] = DisplayState.allCases) throws
    -> [[DisplayState]]
  {
    let theme = Theme(profile: stage.display.profile)
    func gap(_ look: DisplayState, _ colour: CellColour) -> Int {
      let own = theme.colour(of: look)
      return theme.hasShades ? distance(own, colour) : own.fallback == colour.fallback ? 0 : 1
    }
    return try colours(on: stage).map { row in
      row.map { colour in
        colour == .default ? .healthy : known.min { gap($0, colour) < gap($1, colour) } ?? .dead
      }
    }
  }

  @Test(arguments: [10, 55, 90]) func aDotIsTheBlendOfItsPeople(percent: Int) throws {
    let stage = fitted(28 * 28 * 64 * 64, .trueColour)
    try stage.apply(.vaccinate, .random(.share(Chance(percent: percent))))
    let theme = Theme(profile: stage.display.profile)
    let blend = theme.colour(of: .healthy).mixed(
      with: theme.colour(of: .vaccinated), amount: Double(percent) / 100)
    #expect(try colours(on: stage).joined().allSatisfy { distance($0, blend) <= 12 })
  }

  /// In a lattice, a dot tells what lies some way off.
  @Test func withSixteenColoursAnEvenMixHasNoPattern() throws {
    let stage = Stage(
      people: 1_000_000, width: 160, height: 45, profile: TerminalProfile(colourDepth: .ansi16))
    try stage.apply(.vaccinate, .random(.share(Chance(percent: 50))))
    let dots = try looks(on: stage)
    for (down, across) in [(0, 1), (1, 0), (1, 1), (0, 2), (2, 2), (0, 4), (4, 4)] {
      let alike = (0..<60 * 60).count {
        dots[$0 / 60][$0 % 60] == dots[$0 / 60 + down][$0 % 60 + across]
      }
      #expect(abs(alike - 1_800) < 150, "\(down), \(across)")
    }
  }

  @Test func aBrightFrontLeavesADarkerWakeOnlyWhereTheSickCanDoNoMore() throws {
    var travelling = Rule()
    travelling.travel = Chance(billionths: 1)
    for rule in [Rule(), travelling] {
      let stage = fitted(250_000, .trueColour, rule: rule)
      try stage.apply(.infect, .circle(stage.run.status.layout.center, radius: 200))
      let row = try colours(on: stage)[14].map { Int($0.red) + Int($0.green) }
      #expect((row[14] + 80 < row.max() ?? 0) == (rule == Rule()))
    }
  }

  @Test(arguments: [1, 30, 100, 225, 400, 529, 784], [(80, 24), (160, 45)])
  func inASmallGroupEachPersonHasCellsOfTheirOwn(people: Int, window: (Int, Int)) {
    let viewport = Stage(people: people, width: window.0, height: window.1).viewport
    #expect(viewport.zoom.halfRows >= 2)
    #expect(viewport.showsAll || people > 400 && window.0 == 80)
  }

  @Test(arguments: [10_000, 250_000])
  func withSixteenColoursEachStateHasItsShareOfTheDots(people: Int) throws {
    var rule = Rule()
    (rule.incubation, rule.sickFor) = (1, 8)
    (rule.chance, rule.travel, rule.fatality) = (
      Chance(percent: 30), Chance(percent: 10), Chance(percent: 20)
    )
    let stage = fitted(people, .ansi16, rule: rule)
    try stage.apply(.vaccinate, .random(.people(people / 5)))
    try stage.apply(.infect, .random(.people(people / 1_000)))
    for _ in 0..<12 {
      try stage.step(5)
      let pixels = try looks(on: stage).joined()
      for look in DisplayState.allCases {
        let drawn = 100 * pixels.count { $0 == look } / pixels.count
        let real = 100 * stage.run.status.count(of: look) / people
        #expect(abs(drawn - real) < 10, "\(look) at step \(stage.run.step)")
      }
    }
    #expect(stage.run.status.peak.sick > people / 10)
  }

  @Test(arguments: depths, [2_500, 250_000, 100_000_000])
  func aLoneCaseAndAThinRingStayVisible(depth: TerminalProfile.ColourDepth, people: Int) throws {
    let stage = fitted(people, depth)
    let layout = stage.run.status.layout
    try stage.apply(.vaccinate, .ring(layout.center, radius: layout.rows / 5))
    try stage.apply(.infect, .center)
    let pixels = try looks(on: stage, among: [.healthy, .sick, .vaccinated])
    let places = Block(rows: 0..<pixels.count, columns: 0..<pixels[0].count)
    let all = places.rows.flatMap { row in places.columns.map { Place(row: row, column: $0) } }
    var open = all.filter { pixels[$0.row][$0.column] == .sick }
    try #require(open.count == 1)

    // The ring is whole if there is no way from the case to the edge that is all plainly healthy.
    let (shades, theme) = (try colours(on: stage), Theme(profile: stage.display.profile))
    var reached = Set(open)
    while let place = open.popLast() {
      for (down, across) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        let next = Place(row: place.row + down, column: place.column + across)
        try #require(places.contains(next), "The ring has a gap.")
        let shade = shades[next.row][next.column]
        let isOpen =
          shade == .default || theme.hasShades && distance(shade, theme.colour(of: .healthy)) < 60
        if isOpen, reached.insert(next).inserted { open.append(next) }
      }
    }
  }

  @Test func theVaccinatedKeepTheirPixelsAsAnOutbreakPasses() throws {
    let stage = fitted(250_000, .ansi16)
    try stage.apply(.vaccinate, .random(.people(100_000)))
    let before = try looks(on: stage).joined().map { $0 == .vaccinated }
    try stage.apply(.infect, .random(.people(100_000)))
    #expect(try looks(on: stage).joined().map { $0 == .vaccinated } == before)
  }

  @Test(arguments: [(80, 24), (100, 30), (160, 45), (60, 50)], [Panes.both, .map])
  func aFittedMapFillsItsPane(window: (Int, Int), panes: Panes) throws {
    for people in [10_000, 33_333, 250_000, 4_000_000, 100_000_000, 8_100_000_000] {
      let stage = Stage(people: people, width: window.0, height: window.1)
      stage.controls.viewOptions.panes = panes
      stage.move(.zoom(.fit))
      let viewport = stage.viewport
      let space = try #require(viewport.space)
      let spans = [
        100 * viewport.vertical.cells.count / (space.height - 1),
        100 * viewport.horizontal.cells.count / (space.width - viewport.rulerWidth),
      ]
      #expect(viewport.showsAll && spans.contains { $0 >= 90 }, "\(people) people")
    }
  }
}
