import Commands
import Epidemic
import SimulationDoubles
import Testing

@testable import SimulationScreen

@MainActor @Suite(.timeLimit(.minutes(3)))
struct CommandTests {
  @Test func anErrorSkipsTheRestOfItsLineOnly() async throws {
    let stage = try await Stage()
    try await stage.enter("infect 1,1; infect 0,0; infect 1,2", "infekt; infect 1,3", "infect 1,4")
    #expect(stage.view.replies.map(\.kind) == [.result, .error, .error, .result])
    #expect(stage.status.census[.sick] == 2)
  }

  @Test func stepPausesAndResetAndRerunKeepThePause() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center; step 20")
    let first = stage.status
    #expect(stage.state == .paused)
    try await stage.enter("reset")
    #expect(stage.state == .waiting)
    #expect(stage.status.seed != first.seed)
    try await stage.enter("rerun")
    #expect(stage.state == .paused)
    try await stage.enter("step 20")
    #expect(stage.status == first)
  }

  @Test(arguments: ["rewind 2", "undo"])
  func goingBackPauses(command: String) async throws {
    let stage = try await Stage()
    try await stage.enter("infect center; finish 3; infect 1,1; finish 2")
    #expect(stage.state == .running)
    try await stage.enter(command)
    #expect(stage.state == .paused)
    #expect(stage.status.step == 3)
  }

  @Test func aRerunPlaysPendingEditsAtT() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center; finish 2; say Now; infect 1,1; finish 1")
    let first = stage.status
    try await stage.enter("rerun")
    #expect(stage.view.controls.pendingEdits == 1)
    for _ in 0..<3 { try await stage.tick() }
    #expect(stage.status == first)
    #expect(stage.view.replies.last == Reply(.narration, "Now"))
  }

  @Test func gesturesUseTheBrushAndADragIsUndoneAsOne() async throws {
    let stage = try await Stage()
    try await stage.enter("brush vaccinate")
    let places = [0, 4, 9].map { Place(row: 0, column: $0) }
    stage.presenter.didTouch(.person(places[0]), continuing: false)
    stage.presenter.didTouch(.line(places[0], places[1]), continuing: true)
    stage.presenter.didTouch(.line(places[1], places[2]), continuing: true)
    try await stage.settle()
    #expect(stage.said.last == "Vaccinated 10 people.")
    try await stage.enter("undo")
    #expect(stage.status.census[.vaccinated] == 0)
  }

  @Test func helpHoldsTheClockAndTheRestOfItsLine() async throws {
    let stage = try await Stage()
    stage.presenter.didEnter(["infect 1,1; help; infect 1,2"])
    try await until { stage.choices == [.help] }
    #expect(stage.time.dueTimes.allSatisfy { $0 < .seconds(1) })
    #expect(stage.status.census[.sick] == 1)
    stage.presenter.appear()
    try await stage.settle()
    #expect(stage.status.census[.sick] == 2)
  }

  @Test func backKeepsTheRunAndPassesOnSettingsAndUnreadLines() async throws {
    let stage = try await Stage(size: 50)
    stage.presenter.didEnter(["infect 1,1; step; set sick-for 4; set period 2; back; 30", "2"])
    try await until { !stage.choices.isEmpty }
    var kept = Parameters(groupSize: 50, period: Period(microseconds: 2_000_000))
    kept.rule.sickFor = 4
    #expect(stage.choices == [.back(kept, unread: ["30", "2"])])
    #expect(
      stage.files["state/last.txt"]?.hasSuffix("infect 1,1\nstep 1\nset sick-for 4\n") == true)
    #expect(stage.time.dueTimes.isEmpty)
  }

  @Test(arguments: ["reset", "play wave"])
  func aRunThatIsReplacedCanBeBroughtBackAndItsMessageGoes(command: String) async throws {
    let stage = try await Stage()
    try await stage.enter("infect 7,7; step 9; say Mine")
    let mine = stage.status
    try await stage.enter(command)
    #expect(stage.view.replies.first == Reply(.narration, lines: []))
    try await stage.enter("load last")
    #expect(stage.status == mine)
  }

  @Test func anEmptyRunDoesNotReplaceTheLastOne() async throws {
    let stage = try await Stage()
    stage.files["state/last.txt"] = "infect all"
    stage.presenter.didEnter(["quit"])
    try await until { stage.choices == [.quit] }
    #expect(stage.files["state/last.txt"] == "infect all")
  }

  @Test(arguments: [("infect 1,1", true), ("infect 1,1; pause", false), ("infect all", false)])
  func theEndOfAScriptSaysIfTheOutbreakWasRunning(line: String, warns: Bool) async throws {
    let stage = try await Stage(isLive: false)
    try await stage.enter(line)
    stage.presenter.didReachEndOfInput()
    try await until { stage.choices == [.quit] }
    #expect(stage.said.last?.contains("'wait' or 'finish'") == warns)
  }

  @Test func loadingRestoresARunOfAnotherSizePaused() async throws {
    let stage = try await Stage()
    stage.files["a"] = "group-size 400\nseed 5\nset period 50ms\ninfect center\nstep 3"
    try await stage.enter("load a")
    #expect((stage.status.step, stage.status.seed, stage.state) == (3, 5, .paused))
    #expect(stage.view.controls.period == "50 ms")
    try await until { stage.view.frames.last?.viewport.layout.size == 400 }
  }

  @Test(arguments: ["save", "export"])
  func onlyAForcedCommandWritesOverAFile(command: String) async throws {
    let stage = try await Stage(size: 4)
    stage.files["a.txt"] = "mine"
    try await stage.enter("\(command) a.txt; infect all")
    #expect(
      stage.said == ["a.txt already exists. Use another name, or \(command)! to write over it."])
    #expect(stage.files["a.txt"] == "mine")
    try await stage.enter("\(command)! a.txt; status")
    #expect(stage.files["a.txt"] != "mine")
  }
}
