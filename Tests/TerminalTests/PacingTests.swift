import Testing

@testable import Terminal

struct PacingTests {
  private let start: ContinuousClock.Instant = .now
  private var schedule: FrameSchedule = FrameSchedule()
  private var link: LinkMonitor = LinkMonitor()

  @Test func idleSetsNoTimer() {
    #expect(schedule.plan(at: start, linkBusyUntil: nil) == FrameSchedule.Plan())
  }

  @Test mutating func theFirstFrameIsImmediateAndTheNextWaits() {
    schedule.needsDisplay = true
    #expect(schedule.plan(at: start, linkBusyUntil: nil).draws)
    schedule.drew(at: start, sentBytes: true)
    #expect(
      schedule.plan(at: start, linkBusyUntil: nil)
        == FrameSchedule.Plan(wakeUp: start + FrameSchedule.interval))
  }

  @Test mutating func onlyAnEchoGoesAheadOnABusyLink() {
    let later: ContinuousClock.Instant = start + .seconds(1)
    schedule.hasWork = true
    schedule.needsDisplay = true
    #expect(schedule.plan(at: start, linkBusyUntil: later) == FrameSchedule.Plan(wakeUp: later))
    schedule.needsEcho = true
    #expect(
      schedule.plan(at: start, linkBusyUntil: later)
        == FrameSchedule.Plan(draws: true, wakeUp: start))
  }

  @Test mutating func anUnansweredFrameHoldsUpTheNext() {
    link.answered()
    link.asked(afterBytes: 5_000, at: start)
    link.wrote(bytes: 5_000, from: start, to: start)
    #expect(link.busyUntil == start + LinkMonitor.patience)
    link.answered()
    #expect(link.busyUntil == nil)
  }

  @Test mutating func aSilentTerminalIsPacedAtHalfItsMeasuredSpeed() {
    link.wrote(bytes: 4_000, from: start, to: start + .milliseconds(250))
    #expect(link.busyUntil == nil)
    link.wrote(bytes: 4_000, from: start + .milliseconds(250), to: start + .milliseconds(500))
    #expect(link.busyUntil == start + .seconds(1))
  }
}
