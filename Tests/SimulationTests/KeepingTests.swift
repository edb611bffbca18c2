import Commands
import SimulationDoubles
import TestSupport
import Testing

@testable import Simulation

@MainActor @Suite(.timeLimit(.minutes(3)))
struct KeepingTests {
  private let files = MemoryFiles()

  private func end(_ line: String) async throws {
    let stage = try await Stage(size: 100, isPaused: true, files: files)
    stage.simulation.send([line + "; quit"])
    try await stage.until { stage.hasQuit }
  }

  private func last() async throws -> Int {
    let stage = try await Stage(files: files)
    try await stage.enter("load last")
    return stage.status.totalCases
  }

  @Test(arguments: ["play flatten", "load wave; set period 2", "play ring; reset", "set chance 5%"])
  func aScenarioThatWasOnlyOpenedReplacesNothing(line: String) async throws {
    try await end("infect 1,1-3")
    try await end(line)
    #expect(try await last() == 3)
  }

  @Test func theLastRunSurvivesBeingLoadedOverAnother() async throws {
    try await end("infect 1,1-3")
    try await end("infect 5,5; load last")
    #expect(try await last() == 3)
  }

  @Test func aRunIsCopiedAsItGoesAndIsLastOnlyOnceItsProcessHasGone() async throws {
    try await end("infect 1,1-3")
    let stage = try await Stage(isPaused: true, files: files, keepingDelay: .seconds(1))
    try await stage.enter("infect row 1")
    try await stage.tick()
    #expect(stage.time.dueTimes.isEmpty)
    #expect(try await last() == 3)
    files.dropClaims()
    #expect(try await last() == 100)
    try await end("infect 1,1-7")
    #expect(try await last() == 7 && files.names(in: "state/live").isEmpty)
  }

  @Test func withoutLocksNoOtherCopyIsDeleted() async throws {
    files.refuseLocks()
    let stage = try await Stage(isPaused: true, files: files, keepingDelay: .seconds(1))
    try await stage.enter("infect row 1")
    try await stage.tick()
    files.dropClaims()
    try await end("infect 1,1-7")
    #expect(try await last() == 7 && files.names(in: "state/live").count == 1)
  }

  @Test func aLongCommandIsCopiedPartWayAndGoesOn() async throws {
    let stage = try await Stage(
      size: 400, pacing: .scripted, files: files, keepingDelay: .seconds(1))
    try await stage.enter(Stage.endless)
    try await stage.begin("finish 1B")
    try await stage.awaitStep(after: 0)
    let moments = stage.moments.count
    stage.time.advance(by: .seconds(1))
    try await stage.until { !files.texts.isEmpty }
    #expect(files.texts.values.first?.contains("\nstep ") == true)
    try await stage.awaitStep(after: await stage.look().step)
    #expect(stage.moments.count == moments && stage.simulation.interrupt())
  }
}
