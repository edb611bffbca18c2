import Epidemic
import SimulationDoubles
import Testing

@testable import SimulationScreen

@MainActor @Suite(.timeLimit(.minutes(3)))
struct FrameConcurrencyTests {
  @Test func manyChangesBehindASlowViewCostOneFrame() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    try await until { stage.view.frames.last?.snapshot.status.totalCases == 1 }
    stage.view.holdsFrames = true
    try await stage.enter("step 10", "step 10", "infect 1,1")
    try await until { !stage.view.heldFrames.isEmpty }
    #expect(stage.view.heldFrames.count == 1)
    stage.view.heldFrames.removeFirst()()
    try await until { stage.view.frames.last?.snapshot.status == stage.status }
  }

  @Test func everyFrameIsOfOneMoment() async throws {
    let stage = try await Stage(size: 225)
    try await stage.enter(Stage.endless)
    try await stage.begin("finish 1B")
    try await until { stage.view.frames.count > 50 }
    #expect(stage.presenter.didInterrupt())
    for frame in stage.view.frames {
      guard let picture = frame.snapshot.pictures.first else { continue }
      let sick = (0..<225).count { picture[$0 / 15, $0 % 15].majority == .sick }
      #expect(sick == frame.snapshot.status.census[.sick])
    }
  }

  @Test func theViewFollowsATypedInfection() async throws {
    let stage = try await Stage()
    let corner = Place(row: 99, column: 99)
    try await until { stage.view.frames.last?.viewport.blockInSight.contains(corner) == false }
    try await stage.enter("infect 100,100")
    try await until { stage.view.frames.last?.viewport.blockInSight.contains(corner) == true }
  }

  @Test func aScenarioToBeWatchedShowsItsWholeGroup() async throws {
    let stage = try await Stage()
    try await until { stage.view.frames.last?.viewport.showsAll == false }
    stage.files["a"] = "group-size 10k\ninfect center"
    try await stage.enter("play a")
    try await until { stage.view.frames.last?.viewport.showsAll == true }
  }

  @Test func theSummaryGivesBothPeaks() async throws {
    let stage = try await Stage(size: 9)
    try await stage.enter("infect center; finish; reset; infect all")
    try await until { stage.view.frames.last?.summary.last?.hasPrefix("previous peak 9") == true }
    #expect(stage.view.frames.last?.summary.first == "Everyone is sick after 0 steps")
  }
}
