import Commands
import Epidemic
import Exports
import Pictures
import Simulation
import SimulationDoubles
import Terminal
import Testing
import Widgets

@testable import SimulationScreen

extension RecordingView {
  fileprivate var keptNames: [String] { controls.state.comparisons.kept.map(\.name) }
  fileprivate var lastError: String? { replies.last { $0.kind == .error }?.lines.first }

  fileprivate func use(_ inputs: Menu.Input...) async throws {
    for input in inputs { try await send(.usedMenu(input)) }
  }

  fileprivate func row(_ name: String) throws -> Int {
    try #require(
      controls.menu?.rows.firstIndex { $0.name == name || $0.meaning.hasPrefix(name + ":") })
  }

  fileprivate func tick() async throws {
    time.advance(by: .seconds(1))
    try await send()
  }
}

@MainActor @Suite(.timeLimit(.minutes(3)))
struct KeepingRunsTests {
  @Test func sixRunsAreKeptUntilTheyAreForgotten() async throws {
    let view = try await RecordingView(size: 100, isPaused: true)
    try await view.enter("keep")
    #expect(view.lastError?.contains("no curve to keep") == true)
    try await view.enter("infect center; step; keep No masks; keep; keep; keep; keep; keep; keep")
    #expect(view.keptNames == ["No masks"] + (1...5).map { "run \($0)" })
    #expect(view.lastError?.contains("6 runs are kept already") == true)
    try await view.enter("reset; forget no MASKS; forget run 9")
    #expect(view.keptNames.count == 5 && view.lastError?.contains("'run 9'") == true)
    try await view.enter("forget all")
    #expect(view.keptNames.isEmpty)
  }

  @Test func aKeptRunIsOnTheChartAndInItsTableAndExport() async throws {
    let view = try await RecordingView(size: 100, isPaused: true)
    try await view.enter("infect center; finish; keep first; reset; infect 1,1-3")
    let chart = view.controls.chart(of: try view.frame.snapshot).chart
    #expect(chart.series.map(\.name) == ["first", "sick"])
    #expect(
      chart.table.dropFirst() == [["first", "100", "100", "0"], ["this run", "3", "3", "0"]])
    try await view.enter("export a.svg")
    #expect(view.files["a.svg"]?.contains(">sick, first</text>") == true)
  }

  @Test func aKeptRunTakesNoColourThatMeansSomethingElse() async throws {
    let view = try await RecordingView(size: 100, isPaused: true)
    try await view.enter("set sick-for 2; vaccinate 1,1; infect center; step; keep; step; keep")
    try await view.enter("chart sick,total_cases")
    let hues = view.controls.chart(of: try view.frame.snapshot).chart.series.map(\.hue)
    let colours = (hues + [.look(.recovered), .look(.vaccinated)]).map { Colour($0).rgb }
    #expect(Set(colours).count == 6)
  }

  @Test func runsThatAScenarioKeptGoWithIt() async throws {
    let view = try await RecordingView(size: 100, isPaused: true)
    view.files["a"] = "infect center\nstep\nkeep theirs\nreset"
    try await view.enter("infect center; step; keep mine; play a")
    #expect(view.keptNames == ["mine", "theirs"])
    try await view.enter("play wave")
    #expect(view.keptNames == ["mine"])
  }

  @Test func theComparedRunFollowsForwardsAndBack() async throws {
    let view = try await RecordingView(size: 225, isPaused: true)
    try await view.enter("view compare")
    #expect(view.lastError?.contains("no earlier run") == true)
    try await view.enter("infect center")
    var pictures = [try view.frame.snapshot.pictures]
    for _ in 1...5 {
      try await view.enter("step")
      pictures.append(try view.frame.snapshot.pictures)
    }
    try await view.enter("keep; rerun chance=10%; view compare")
    for (line, step) in [("step 4", 4), ("rewind 3", 1), ("step 4", 5)] {
      try await view.enter(line)
      let comparison = try #require(view.frame.comparison)
      #expect(comparison.snapshot.status.step == step)
      #expect(comparison.snapshot.pictures == pictures[step])
    }
    #expect(try view.frame.snapshot.pictures != pictures[5])
    try await view.enter("forget all")
    #expect(try view.frame.comparison != nil)
  }
}

@MainActor @Suite(.timeLimit(.minutes(3)))
struct SettingsPanelTests {
  private func opened(isPaused: Bool) async throws -> RecordingView {
    let view = try await RecordingView(size: 225, isPaused: true)
    try await view.enter(
      "infect center; step 2; vaccinate 1,1; step" + (isPaused ? "" : "; resume"))
    try await view.send(.pressed(.settingsButton))
    return view
  }

  @Test(arguments: [true, false])
  func itPausesAndClosingChangesNothing(wasPaused: Bool) async throws {
    let view = try await opened(isPaused: wasPaused)
    #expect(view.controls.state.isPaused)
    #expect(
      view.controls.menu?.rows.map(\.name) == ["Time a step (T)"] + Setting.all.map(\.label) + [
        "Subgroups"
      ])
    try await view.use(.more, .down, .more, .escape)
    #expect(view.controls.menu == nil && view.controls.state.isPaused == wasPaused)
    #expect(try view.status.rule == Rule())
  }

  @Test func rerunStartsWithTheChangesAndKeepsTheEdits() async throws {
    let view = try await opened(isPaused: true)
    try await view.use(.down, .more, .row(view.row("chance"), up: false), .enter)
    let status = try view.status
    #expect(status.rule.infectionFactor == 4 && status.rule.chance == Chance(percent: 90))
    #expect(status.step == 0 && status.census[.sick] == 1 && status.pendingEdits == 1)
  }

  @Test func applyNowChangesTheRunWhereItIs() async throws {
    let view = try await opened(isPaused: true)
    try await view.use(.row(view.row("chance"), up: false), .tab, .enter)
    try await view.enter("step")
    #expect(try view.status.step == 4 && view.status.rule.chance == Chance(percent: 90))
    #expect(try view.frame.snapshot.marks.map(\.step) == [2, 3])
  }

  @Test func itFollowsASettingTypedWhileItIsOpen() async throws {
    let view = try await opened(isPaused: true)
    try await view.use(.down, .more)
    try await view.enter("set chance 33%")
    let rows = try #require(view.controls.menu).rows
    #expect(try rows[1].value == "4" && rows[view.row("chance")].value == "33%")
  }

  @Test func itChangesT() async throws {
    let view = try await RecordingView(size: 100)
    try await view.send(.pressed(.settingsButton))
    try await view.use(.less, .button(1))
    #expect(view.controls.state.period.description == "500 ms")
  }

  @Test func itLeavesTheMapInSightAndAnswersKeysAndClicks() throws {
    let stage = Stage()
    stage.controls.viewOptions.panes = .chart
    stage.controls.menu = Dialog(settingsOf: Parameters(rule: Rule()), wasPlaying: false).menu
    stage.refresh()
    #expect(stage.text.count { $0 == "○" } > 100)
    let row = try stage.find("InfectionFactor   ")
    stage.click(Point(x: 76, y: row.y))
    stage.click(try stage.find("Apply now"))
    stage.press(.arrow(.left, []))
    #expect(
      stage.takeEvents() == [Menu.Input.row(1, up: true), .button(1), .less].map { .usedMenu($0) })
  }

  @Test func itMakesSubgroupsAndKeepsTheSeed() async throws {
    let view = try await RecordingView(size: 100)
    let seed = try view.status.seed
    try await view.send(.pressed(.settingsButton))
    try await view.use(.row(view.row("Subgroups"), up: true))
    try await view.use(.button(1))
    #expect(try view.status.layout.subgroups?.names == ["g1", "g2"] && view.status.seed == seed)
  }

  @Test func theTreeIsWorkedOutOnlyWhileItIsInSight() async throws {
    let view = try await RecordingView(size: 100)
    try await view.send(.entered(["pause; infect row 1; step"]))
    #expect(view.controls.state.cases.record == nil)
    try await view.send(.entered(["view tree"]))
    try await view.send(.entered(["rewind 1"]))
    #expect(view.controls.state.cases.record?.count == 10)
  }

  @Test func theLessonsButtonOpensTheOneChosen() async throws {
    let view = try await RecordingView(size: 100)
    try await view.send(.pressed(.lessonsButton))
    try await view.use(.row(view.row("ring"), up: nil))
    #expect(try view.controls.menu == nil && view.status.layout.size == 2_500)
    #expect(view.replies.last?.kind == .question)
  }
}

@MainActor @Suite(.timeLimit(.minutes(3)))
struct QuestionTests {
  private func watching(_ message: String) async throws -> RecordingView {
    let view = try await RecordingView(size: 100)
    view.files["a"] =
      "group-size 10k\nset contacts exactly\ninfect center\nstep 2\n\(message)\nstep 5"
    try await view.enter("play a")
    return view
  }

  @Test(arguments: [("ask Will it?", 2), ("say It will.", 4)])
  func onlyAQuestionPausesAWatchedRun(message: String, step: Int) async throws {
    let view = try await watching(message)
    try await view.send(.pressed(.playButton))
    for _ in 1...4 { try await view.tick() }
    #expect(try view.status.step == step)
    try await view.enter("resume")
    try await view.tick()
    #expect(try view.status.step == step + 1)
  }

  @Test func stepsThatWereAskedForGoPastIt() async throws {
    let view = try await watching("ask Will it?")
    try await view.enter("step 4")
    #expect(try view.status.step == 4 && view.replies.contains(Reply(.question, "Will it?")))
  }

  @Test func itIsSavedInAFormatThatHasIt() async throws {
    let view = try await RecordingView(size: 100)
    try await view.enter("infect center; ask Will it?; save b")
    let lines = try #require(view.files["b"]).split(separator: "\n")
    #expect(lines.contains("format 4") && lines.contains("ask \"Will it?\""))
    #expect(view.controls.state.isPaused)
  }
}
