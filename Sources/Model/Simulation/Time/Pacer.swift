import Commands
import Epidemic

/// Decides when the clock may run, and sees a `wait` through.
@MainActor
final class Pacer {
  private struct Wait {
    let start: Duration
    let length: Period?
    /// Where a bare `wait` gives up if the outbreak can go on for ever.
    let lastStep: Int?
    let done: (Reply?) -> Void
  }

  let clock: StepClock
  var period: Period { didSet { clock.setPeriod(period.duration) } }
  /// Whether a script has no line ready.
  var isInputIdle: Bool = false

  private let pacing: Pacing
  private let time: any Timekeeper
  private var wait: Wait?

  init(period: Period, pacing: Pacing, time: any Timekeeper) {
    self.period = period
    self.pacing = pacing
    self.time = time
    clock = StepClock(period: period.duration, isRepeatable: pacing == .scripted, time: time)
  }

  /// How much of a `wait` has passed, if there is one.
  var waitFraction: Double? {
    wait.map { wait in
      min(1, wait.length.map { (time.now - wait.start) / max($0.duration, .milliseconds(1)) } ?? 0)
    }
  }

  func wait(for length: Period?, from step: Int, then done: @escaping (Reply?) -> Void) {
    let lastStep = length == nil ? step + RunCommand.endlessWaitLimit : nil
    wait = Wait(start: time.now, length: length, lastStep: lastStep, done: done)
    if let length { clock.run(for: length.duration) { [weak self] in self?.endWait() } }
  }

  func endWait(saying reply: Reply? = nil) {
    clock.forgetLimit()
    wait.take()?.done(reply)
  }

  /// Ends a `wait` that has nothing more to wait for.
  func reviewWait(isPlaying: Bool, status: Status) {
    guard let wait else { return }
    guard isPlaying else { return endWait() }
    if let last = wait.lastStep, status.step >= last, status.canGoOnForever {
      let limit = RunCommand.endlessWaitLimit
      endWait(saying: .stoppedAtLimit(of: limit, advice: "Use 'wait TIME' for more."))
    }
  }

  /// Returns whether the clock now runs.
  func setClock(isPlaying: Bool, schedule: Schedule) -> Bool {
    let isFree =
      wait == nil
      ? schedule.isEmpty && (pacing == .realTime || isInputIdle) : schedule.begun.count == 1
    let mode: StepClock.Mode = !isPlaying ? .stopped : isFree && schedule.isOpen ? .running : .held
    clock.setMode(mode)
    return mode == .running
  }
}

/// What a simulation keeps time by. The Coordinator chooses.
package enum Pacing: Sendable {
  /// By the wall clock, for someone who watches. Exports run beside it.
  case realTime
  /// So that a script always gives one result. The clock counts only the time in which it keeps
  /// up, and stands still while input is ready. Each command is complete, exports included, and
  /// its moment reported, before the next begins.
  case scripted
}

/// Whether time is moving, and how.
enum Playback: Equatable {
  enum Cue {
    case pause, resume
    /// `step` or `finish` has begun.
    case step, finish
    /// It has ended, or another command has taken over.
    case arrive
    /// Ctrl-C or a lack of memory has stopped it. The clock would only carry on with the same work.
    case cutShort
    /// An `ask` was reached. Only someone who is watching need stop for it.
    case question
    case end
  }

  case paused
  /// A step every T, while anything can change.
  case playing
  /// At full speed.
  case hurrying(thenPlays: Bool)
  case ended

  var isHurrying: Bool { if case .hurrying = self { true } else { false } }
  var isMoving: Bool { self != .paused && self != .ended }

  mutating func follow(_ cue: Cue?) {
    switch (self, cue) {
    case (.ended, _), (_, nil): break
    case (_, .end): self = .ended
    case (_, .pause), (.hurrying, .cutShort), (.playing, .question): self = .paused
    case (.hurrying, .resume): self = .hurrying(thenPlays: true)
    case (_, .resume): self = .playing
    case (_, .step): self = .hurrying(thenPlays: false)
    case (_, .finish): self = .hurrying(thenPlays: self == .playing)
    case (.hurrying(let thenPlays), .arrive): self = thenPlays ? .playing : .paused
    case (_, .arrive), (_, .cutShort), (_, .question): break
    }
  }
}
