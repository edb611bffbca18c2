import Commands
import Epidemic
import ScreenDoubles
import Terminal
import Testing
import Widgets

@testable import Pictures
@testable import SimulationScreen

/// How the screen shows a model and its own states.
@MainActor @Suite(.timeLimit(.minutes(3)))
struct ModelViewTests {
  private func stage(states: Int = 1, profile: TerminalProfile = TerminalProfile()) throws -> Stage
  {
    let names = (["carrier"] + (1..<16).map { "stage\($0)" }).prefix(states)
    let rule = Rule().with(names.map { .model(.state(StateLine($0, is: .sick))) })
    let stage = Stage(rule: rule, profile: profile)
    try stage.apply(.infect, .person(person(1, 1)), .person(person(1, 2)), .person(person(1, 3)))
    try stage.apply(.move("carrier"), .person(person(1, 2)))
    return stage
  }

  @Test func anOwnStateHasItsShadeItsCountAndItsName() throws {
    let stage = try stage()
    #expect(stage.lines[0].contains("(● carrier 1)"))
    let point = try stage.find("●  ●  ●")
    let theme = Theme(profile: stage.display.profile)
    let shade = theme.colour(Colour(Colour(.shade(.sick, 0), onLight: false).rgb))
    let colours = [0, 3, 6].map {
      stage.canvas[Point(x: point.x + $0, y: point.y)].style.foreground
    }
    #expect(colours == [theme.colour(of: .sick), shade, theme.colour(of: .sick)])
    stage.hover(Point(x: point.x + 3, y: point.y))
    #expect(stage.lines[23].contains("carrier"))
    stage.hover(point)
    #expect(stage.lines[23].contains("sick") && !stage.lines[23].contains("carrier"))
  }

  @Test func withNoColourItIsALetter() throws {
    var profile = TerminalProfile()
    profile.colourDepth = .none
    let stage = try stage(profile: profile)
    #expect(stage.lines[0].contains("(C carrier 1)") && stage.text.contains("●  C  ●"))
  }

  @Test func countsThatHaveNoRoomAreOwnedUpTo() throws {
    #expect(try stage(states: 16).lines[0].contains("+16 more"))
  }

  @Test func theDiagramsCountsAreLive() throws {
    let stage = Stage()
    stage.controls.viewOptions.panes = .model
    try stage.apply(.infect, .center)
    #expect(
      stage.prose.contains("│ healthy ├──────────▶│ sick │") && stage.prose.contains("│ 99 │ │ 1 │")
    )
    try stage.apply(.infect, .person(person(1, 1)))
    #expect(stage.prose.contains("│ 98 │ │ 2 │") && !stage.text.contains("Over time"))
    stage.resize(width: 160, height: 48)
    #expect(stage.text.contains("The model") && stage.text.contains("Over time"))
  }

  @Test(arguments: [(40, 12), (41, 20), (79, 19), (300, 100)])
  func theDiagramKeepsToItsPane(width: Int, height: Int) throws {
    let stage = try stage(states: 16)
    stage.resize(width: width, height: height)
    let before = stage.lines
    stage.controls.viewOptions.panes = .model
    stage.refresh()
    #expect(stage.text.contains("carrier") && stage.lines.suffix(3) == before.suffix(3))
  }

  @Test func theViewButtonAndAScenarioBothOpenIt() async throws {
    let view = try await RecordingView(isPaused: true)
    for _ in 1...4 { try await view.send(.pressed(.viewButton)) }
    #expect(view.controls.panes == .model)
    try await view.enter("view both")
    try view.files.write("m.txt", replacing: true) { try $0.write("view model\ninfect center\n") }
    try await view.enter("play m.txt")
    #expect(view.controls.panes == .model)
  }

  @Test func theChartHasTheOwnCountsUnasked() async throws {
    let view = try await RecordingView(isPaused: true)
    try await view.enter("pool water: spreads x0.1, lasts 3; state sick: sheds water")
    try await view.enter("infect center; step 5; chart log")
    let chart = try view.controls.chart(of: view.frame.snapshot).chart
    #expect(chart.series.map(\.name) == ["sick", "water"] && chart.series[1].points.count == 6)
    #expect(
      view.replies.contains { $0.lines == ["The chart shows sick and water, on a log scale."] })
  }
}
