import Commands
import Epidemic
import SimulationDoubles
import Testing

@testable import SimulationScreen

@MainActor @Suite(.timeLimit(.minutes(3)), .serialized)
struct LongCommandConcurrencyTests {
  private func stageInLongFinish(_ queued: String = "") async throws -> Stage {
    let stage = try await Stage(size: 2_500)
    try await stage.enter("vaccinate row 2; " + Stage.endless)
    try await stage.begin("finish 1B; " + queued)
    try await until { stage.view.frames.last?.snapshot.status.step ?? 0 > 0 }
    return stage
  }

  @Test func editsAndViewCommandsActAtOnceAndTheCommandGoesOn() async throws {
    let stage = try await stageInLongFinish()
    stage.presenter.didEnter(["vaccinate row 1; zoom in; status"])
    try await until { stage.said.count == 2 }
    #expect(stage.said[1].contains("vaccinated=100"))
    let step = stage.status.step
    try await until { stage.view.frames.last?.snapshot.status.step ?? 0 > step }
    #expect(stage.view.controls.tasks.map(\.label) == ["Stepping. Ctrl-C stops."])
    #expect(stage.presenter.didInterrupt())
  }

  @Test func commandsThatArriveTogetherKeepTheirOrder() async throws {
    let stage = try await Stage(size: 2_500)
    try await stage.enter(Stage.endless)
    stage.presenter.didEnter(["step 3000"])
    stage.presenter.didEnter(["status"])
    stage.time.advance(by: .seconds(1))
    try await stage.settle()
    #expect(stage.said.last?.hasPrefix("step=3000 ") == true)
  }

  @Test func aStepThatGaveWayStillTakesItsExactCount() async throws {
    let stage = try await Stage(size: 2_500)
    try await stage.enter(Stage.endless)
    try await stage.begin("step 20000")
    try await until {
      if stage.said.count < 20 { stage.presenter.didEnter(["infect 1,1"]) }
      return stage.said.count >= 20
    }
    try await stage.settle()
    #expect(stage.status.step == 20_000)
  }

  @Test(arguments: ["pause", "reset"])
  func someCommandsCancelItAndWhatIsQueued(command: String) async throws {
    let stage = try await stageInLongFinish("brush cure")
    stage.presenter.didEnter(["step 5"])
    try await until { true }
    #expect(stage.view.controls.tasks.map(\.label) == ["Stepping. Ctrl-C stops. 2 more queued."])
    stage.presenter.didEnter([command, "status"])
    try await stage.settle()
    #expect(stage.view.controls.brush == .infect)
    #expect(stage.said.first == "Dropped 2 queued commands.")
    #expect(stage.said.last?.contains(command == "pause" ? "=paused" : "=waiting") == true)
  }

  @Test func anEditWaitsBehindAnUndoThatWasTypedFirst() async throws {
    let stage = try await stageInLongFinish()
    for line in ["undo", "vaccinate 9,9", "zoom in; brush cure"] {
      stage.presenter.didEnter([line])
      try await until { true }
    }
    #expect(stage.view.controls.brush == .cure)
    #expect(stage.presenter.queue.unread == ["undo", "vaccinate 9,9"])
    #expect(stage.presenter.didInterrupt())
  }

  @Test(arguments: [
    ("cure all", "infect random 50%", true), ("infect 1,1", "infect random 50%", false),
    ("set chance 5%", "infect all", true), ("infect 1,1", "load a", true),
    ("cure all", "finish", false), ("cure all", "wait", false), ("status", "rewind", false),
  ])
  func onlyChangesWhoseOrderMattersWait(later: String, earlier: String, waits: Bool) {
    let requests = Statement.split("\(later); \(earlier)").map(Request.init)
    #expect(requests[0].mustFollow(requests[1]) == waits)
  }

  @Test func aCommandCancelledWhileGivingWayDoesNotRunOnTheNextRun() async throws {
    let stage = try await stageInLongFinish()
    stage.presenter.didEnter(["infect 1,1; reset 5"])
    try await stage.settle()
    #expect(stage.said.last == "Everyone is healthy again. The seed is 5.")
    #expect(stage.said.contains { $0.hasPrefix("Stopped at step") && $0 != "Stopped at step 0." })
  }

  @Test func whatIsTypedJustAfterBackReachesTheNextScreen() async throws {
    let stage = try await Stage()
    stage.presenter.didEnter(["back"])
    stage.presenter.didEnter(["30"])
    try await until { !stage.choices.isEmpty }
    #expect(stage.choices == [.back(Parameters(groupSize: 10_000), unread: ["30"])])
  }

  @Test func quitDoesNotWaitForIt() async throws {
    let stage = try await stageInLongFinish()
    stage.presenter.didEnter(["quit"])
    try await until { stage.choices == [.quit] }
    #expect(stage.files["state/last.txt"]?.contains("\nstep ") == true)
  }

  @Test func controlCStopsItOnceAndPauses() async throws {
    let stage = try await stageInLongFinish()
    #expect(stage.presenter.didInterrupt())
    try await until { !stage.said.isEmpty }
    #expect(stage.said == ["Stopped at step \(stage.status.step.grouped)."])
    #expect(stage.state == .paused)
    #expect(!stage.presenter.didInterrupt())
  }

  @Test func theClockRunsOnAfterAnEditDuringAWait() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    try await stage.begin("wait 3s")
    stage.presenter.didEnter(["infect 1,1"])
    try await until { !stage.said.isEmpty }
    #expect(stage.status.step == 0)
    try await stage.runClock()
    #expect(stage.status.step == 3)
  }

  @Test func aCancelledLoadLeavesTheRunUntouched() async throws {
    let stage = try await Stage(isPaused: true)
    try await stage.enter("infect center; step 2")
    let before = stage.status
    stage.files["slow"] = "infect all"
    try await stage.begin("load slow")
    stage.presenter.didEnter(["set chance 5%"])
    #expect(stage.presenter.didInterrupt())
    stage.files.letThrough()
    try await stage.enter("status")
    #expect(stage.status == before)
  }
}
