import Commands
import Epidemic
import SimulationDoubles
import Testing

@testable import Simulation

@MainActor @Suite(.timeLimit(.minutes(3)), .serialized)
struct LongCommandTests {
  private func stageInLongFinish(_ queued: String = "") async throws -> Stage {
    let stage = try await Stage(size: 2_500)
    try await stage.enter("vaccinate row 2; " + Stage.endless)
    try await stage.begin("finish 1B; " + queued)
    try await stage.awaitStep(after: 0)
    return stage
  }

  @Test func editsAndViewCommandsActAtOnceAndTheCommandGoesOn() async throws {
    let stage = try await stageInLongFinish()
    stage.simulation.send(["vaccinate row 1; zoom in; status"])
    try await stage.until { stage.said.count == 2 }
    #expect(stage.said[1].contains("vaccinated=100"))
    #expect(stage.said[1].contains("state=running"))
    try await stage.awaitStep(after: await stage.look().step)
    #expect(stage.simulation.state.progress.map(\.label) == ["Stepping. Ctrl-C stops."])
    #expect(stage.simulation.interrupt())
  }

  @Test func commandsThatArriveTogetherKeepTheirOrder() async throws {
    let stage = try await Stage(size: 2_500)
    try await stage.enter(Stage.endless)
    stage.simulation.send(["step 3000"])
    stage.simulation.send(["status"])
    stage.time.advance(by: .seconds(1))
    try await stage.settle()
    #expect(stage.said.last?.hasPrefix("step=3000 ") == true)
  }

  @Test func aStepThatGaveWayStillTakesItsExactCount() async throws {
    let stage = try await Stage(size: 2_500)
    try await stage.enter(Stage.endless)
    try await stage.begin("step 20000")
    try await stage.until {
      if stage.said.count < 20 { stage.simulation.send(["infect 1,1"]) }
      return stage.said.count >= 20
    }
    try await stage.settle()
    #expect(stage.status.step == 20_000)
  }

  @Test(arguments: ["pause", "reset"])
  func someCommandsCancelItAndWhatIsQueued(command: String) async throws {
    let stage = try await stageInLongFinish("brush cure")
    stage.simulation.send(["step 5"])
    await nextTurn()
    #expect(
      stage.simulation.state.progress.map(\.label) == ["Stepping. Ctrl-C stops. 2 more queued."])
    stage.simulation.send([command, "status"])
    try await stage.settle()
    #expect(stage.viewCommands.isEmpty)
    #expect(stage.said.first == "Dropped 2 queued commands.")
    #expect(stage.said.last?.contains(command == "pause" ? "=paused" : "=waiting") == true)
  }

  @Test func anEditWaitsBehindAnUndoOnAnEarlierLine() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center; infect 1,1")
    try await stage.begin("wait 3s; undo")
    stage.simulation.send(["vaccinate 9,9"])
    try await stage.runClock()
    #expect(stage.said == ["Undid 'infect 1,1' at step 0.", "Vaccinated 1 person at 9,9."])
  }

  @Test func aPeriodSetDuringASlowLoadHolds() async throws {
    let stage = try await Stage()
    stage.files["slow"] = "set period 2; infect 1,1"
    try await stage.begin("load slow")
    stage.simulation.send(["set period 50ms"])
    stage.files.letThrough()
    try await stage.settle()
    #expect(stage.simulation.state.period.description == "50 ms")
  }

  @Test func aLongStepIsNotCalledPausedUntilItEnds() async throws {
    let stage = try await Stage(size: 2_500, isPaused: true)
    try await stage.enter(Stage.endless)
    try await stage.begin("step 1B")
    #expect(!stage.simulation.state.isPaused)
    try await stage.enter("pause")
    #expect(stage.state == .paused)
  }

  @Test func aCommandCancelledWhileGivingWayDoesNotRunOnTheNextRun() async throws {
    let stage = try await stageInLongFinish()
    stage.simulation.send(["infect 1,1; reset 5"])
    try await stage.settle()
    #expect(stage.said.last == "Everyone is healthy again. The seed is 5.")
    #expect(stage.said.contains { $0.hasPrefix("Stopped at step") && $0 != "Stopped at step 0." })
  }

  @Test func whatIsTypedJustAfterBackReachesTheNextScreen() async throws {
    let stage = try await Stage()
    stage.simulation.send(["back"])
    stage.simulation.send(["30"])
    try await stage.until { stage.farewell != nil }
    #expect(stage.farewell?.unread == ["30"])
  }

  @Test func quitDoesNotWaitForIt() async throws {
    let stage = try await stageInLongFinish()
    stage.simulation.send(["quit"])
    try await stage.until { stage.hasQuit }
    #expect(stage.files["state/last.txt"]?.contains("\nstep ") == true)
  }

  @Test func controlCStopsItOnceAndPauses() async throws {
    let stage = try await stageInLongFinish()
    #expect(stage.simulation.interrupt())
    try await stage.rest()
    #expect(stage.said == ["Stopped at step \(stage.status.step.grouped)."])
    #expect(stage.state == .paused)
    #expect(!stage.simulation.interrupt())
  }

  @Test func theClockRunsOnAfterAnEditDuringAWait() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    try await stage.begin("wait 3s")
    stage.simulation.send(["infect 1,1"])
    try await stage.rest()
    #expect(stage.status.step == 0 && stage.said == ["Infected 1 person at 1,1."])
    try await stage.runClock()
    #expect(stage.status.step == 3)
  }

  @Test func aCancelledLoadLeavesTheRunUntouched() async throws {
    let stage = try await Stage(isPaused: true)
    try await stage.enter("infect center; step 2")
    let before = stage.status
    stage.files["slow"] = "infect all"
    try await stage.begin("load slow")
    stage.simulation.send(["set chance 5%"])
    #expect(stage.simulation.interrupt())
    stage.files.letThrough()
    try await stage.enter("status")
    #expect(stage.status == before)
  }
}
