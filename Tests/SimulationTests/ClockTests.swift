import Commands
import SimulationDoubles
import Testing

@testable import Simulation

@MainActor @Suite(.timeLimit(.minutes(3)))
struct ClockTests {
  @Test func startsWithTheFirstInfectionAndSleepsWhenOver() async throws {
    let stage = try await Stage(size: 4)
    #expect(stage.state == .waiting)
    #expect(stage.time.dueTimes.isEmpty)
    stage.time.advance(by: .seconds(5))
    try await stage.enter("infect 1,1")
    #expect(stage.time.dueTimes == [.seconds(6)])
    while stage.state == .running { try await stage.tick() }
    #expect(stage.status.census[.sick] == 4)
    #expect(stage.time.dueTimes.isEmpty)
  }

  @Test func aLateStepAndCommandsBetweenStepsCauseNoDrift() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    stage.time.advance(by: .milliseconds(1_300))
    try await stage.enter("infect 1,1")
    try await stage.tick()
    try await stage.enter("status")
    #expect(stage.time.dueTimes == [.seconds(stage.status.step + 1)])
  }

  @Test func ticksNeverPileUp() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    stage.time.advance(by: .seconds(10))
    try await stage.settle()
    #expect(stage.status.step == 1)
    #expect(stage.time.dueTimes == [.seconds(11)])
  }

  @Test func aStepThatOutlastsTIsFollowedAtOnceByOneMore() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    stage.time.advance(by: .seconds(1))
    stage.time.advance(by: .seconds(5))
    try await stage.settle()
    try await stage.tick()
    #expect(stage.status.step == 2)
    #expect(stage.time.dueTimes == [.seconds(7)])
  }

  @Test func pausingStopsItAndResumingWaitsAWholePeriod() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center", "pause")
    #expect(stage.time.dueTimes.isEmpty)
    stage.time.advance(by: .seconds(3))
    try await stage.enter("start")
    #expect(stage.time.dueTimes == [.seconds(4)])
  }

  @Test func aNewPeriodCountsFromTheLastStep() async throws {
    let stage = try await Stage()
    try await stage.enter("infect center")
    try await stage.tick()
    try await stage.enter("set period 250ms")
    #expect(stage.time.dueTimes == [.milliseconds(1_250)])
    #expect(stage.simulation.state.period.description == "250 ms")
  }

  @Test(arguments: [
    ("wait 3s", 3), ("wait 2999ms", 2), ("wait 0", 0), ("wait 0.5; wait 0.5", 1),
    ("wait 1.5; status; wait 1.5", 3), ("set period 200ms; wait 1", 5), ("pause; wait 5", 0),
  ])
  func aScriptTakesTheSameStepsHoweverLongItsCommandsTake(line: String, steps: Int) async throws {
    let stage = try await Stage(pacing: .scripted)
    try await stage.enter("infect center")
    stage.time.advance(by: .seconds(60))
    stage.simulation.send([line])
    try await stage.runClock()
    #expect(stage.status.step == steps)
  }

  @Test func aScriptTakesTheSameStepsWhenStepsAreSlow() async throws {
    let stage = try await Stage(pacing: .scripted)
    try await stage.enter("infect center")
    stage.simulation.send(["wait 4s"])
    for _ in 0..<5 {
      stage.time.advance(by: .seconds(7))
      stage.time.advance(by: .seconds(7))
      try await stage.rest()
    }
    #expect(stage.isReady)
    #expect(stage.status.step == 4)
  }

  @Test func linesHoldTheClockUntilNoneIsReady() async throws {
    let stage = try await Stage(pacing: .scripted)
    try await stage.enter("infect center")
    #expect(stage.time.dueTimes.isEmpty)
    stage.simulation.inputRanOut()
    try await stage.tick()
    #expect(stage.moments.last?.status.step == 1)
  }

  @Test func aBareWaitEndsWithTheOutbreak() async throws {
    let stage = try await Stage(size: 100)
    stage.simulation.send(["infect 5,5; wait; status"])
    try await stage.runClock()
    #expect(stage.said.last?.contains(/state=over .* healthy=0 exposed=0 sick=100\b/) == true)
  }

  @Test(arguments: [("wait", 1_000), ("finish", 10_000)])
  func anEndlessOutbreakDoesNotTrapAScript(command: String, limit: Int) async throws {
    let stage = try await Stage(size: 100, pacing: .scripted)
    stage.simulation.send([Stage.endless, command])
    try await stage.runClock()
    #expect(stage.status.step == limit)
    #expect(stage.said.last?.hasPrefix("Stopped at the default limit of \(limit.grouped)") == true)
  }

  @Test func aStepThatWouldPassTheMemoryLimitPausesTheRun() async throws {
    let stage = try await Stage(size: 100_000_000, memory: 26 << 20)
    try await stage.enter("set travel 100%; set infection-factor 8; infect random 100")
    while stage.state == .running { try await stage.tick() }
    #expect(stage.state == .paused)
    #expect(stage.said.last?.contains("--max-memory") == true)
    #expect(stage.status.census.total == 100_000_000)
  }
}
