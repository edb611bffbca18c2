import ScreenDoubles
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

  @Test mutating func workStartsAheadOfItsFrame() {
    schedule.drew(at: start, sentBytes: true)
    (schedule.hasWork, schedule.needsDisplay) = (true, true)
    let plan = schedule.plan(at: start + .milliseconds(14), linkBusyUntil: nil)
    #expect(plan.runsWork && !plan.draws)
  }

  @Test mutating func anEchoDoesNotWaitForTheNextFrameOnAFreeLink() {
    schedule.drew(at: start, sentBytes: true)
    (schedule.needsDisplay, schedule.needsEcho) = (true, true)
    let soon: ContinuousClock.Instant = start + FrameSchedule.echoInterval
    #expect(schedule.plan(at: soon, linkBusyUntil: nil).draws)
    #expect(!schedule.plan(at: soon, linkBusyUntil: start + .seconds(1)).draws)
  }

  @Test mutating func aStreamOfEchoesDoesNotStopThePicture() {
    var pictures = 0
    for tick in 0..<500 {
      let now = start + .milliseconds(2 * tick)
      schedule.hasWork = true
      if schedule.plan(at: now, linkBusyUntil: nil).runsWork {
        schedule.ranWork(at: now)
        pictures += 1
      }
      schedule.drew(at: now, sentBytes: true)
    }
    #expect((25...60).contains(pictures))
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
    link.answered(at: start)
    link.asked(afterBytes: 5_000, at: start)
    link.lastWrite = start
    #expect(link.busyUntil == start + LinkMonitor.patience)
    link.answered(at: start)
    #expect(link.busyUntil == nil)
  }

  /// An answer that is not awaited on leaving is typed into the shell.
  @Test mutating func afterAQuietSpellOnlyTheOldQuestionsAreGivenUp() {
    link.asked(afterBytes: 1, at: start)
    link.lastWrite = start
    let later = start + LinkMonitor.patience
    link.asked(afterBytes: 2, at: later)
    link.asked(afterBytes: 3, at: later)
    #expect(link.unanswered.map(\.bytes) == [2, 3])
  }

  @Test mutating func aSilentTerminalIsNotWaitedFor() {
    link.asked(afterBytes: 5_000, at: start)
    link.lastWrite = start
    #expect(link.busyUntil == nil && link.room(at: start) == nil)
  }

  @Test(arguments: [(5, 5, nil), (300, 305, nil), (5, 1_005, 4_000)] as [(Int, Int, Int?)])
  mutating func framesAreRationedOnASlowLinkButNotOnADistantOne(delay: Int, answer: Int, room: Int?)
  {
    link.asked(afterBytes: 10, at: start)
    link.answered(at: start + .milliseconds(delay))
    let sent = start + .seconds(1)
    link.asked(afterBytes: 40_000, at: sent)
    link.lastWrite = sent
    #expect(link.room(at: sent) == 0)
    link.answered(at: sent + .milliseconds(answer))
    #expect(link.room(at: sent + .seconds(2)) == room)
  }

  @Test func aRationedFrameSendsThePromptFirstAndEveryRowInTurn() {
    var shown = Canvas(size: Size(width: 1, height: 12))
    var frame = shown
    for y in 0..<12 { frame.put("#", at: Point(x: 0, y: y)) }
    frame.cursor = Point(x: 0, y: 11)
    var rationer = FrameRationer()
    let seen = [0, 60, 60].map { bytes in
      shown = rationer.portion(of: frame, over: shown, bytes: bytes)
      return shown.lines.map { $0.isEmpty ? "." : $0 }.joined()
    }
    #expect(seen == ["...........#", "######..####", "############"])
  }
}
