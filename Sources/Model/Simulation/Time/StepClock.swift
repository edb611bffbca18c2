/// Asks for a step every T, without drift. It asks for the next only once the last is done, so a
/// slow step delays the next one and ticks never pile up.
@MainActor
final class StepClock {
  enum Mode {
    /// The next step is a whole period after it starts again.
    case stopped
    /// A step that falls due must wait, because commands are running.
    case held
    case running
  }

  private enum NextStep {
    case at(Duration)
    /// Time stands still for the clock.
    case after(Duration)
  }

  var onTick: () -> Void = {}

  private let time: any Timekeeper
  private let alarm: any Alarm
  /// Counts only the time in which it runs and keeps up, so that a script takes the same steps on
  /// a fast machine and a slow one.
  private let isRepeatable: Bool
  private var period: Duration
  private var mode: Mode = .stopped
  private var next: NextStep
  private var isTicking: Bool = false
  /// The steps taken since some moment, while it has run without a break.
  private var lap: (start: Duration, steps: Int)?
  /// The time that steps are really taking, while that is a quarter more than the period.
  private(set) var achievedPeriod: Duration?
  private var limit: (end: Duration, onReached: () -> Void)?

  init(period: Duration, isRepeatable: Bool, time: any Timekeeper) {
    self.period = period
    self.isRepeatable = isRepeatable
    self.time = time
    alarm = time.makeAlarm()
    next = .after(period)
  }

  func setMode(_ new: Mode) {
    guard new != mode else { return }
    mode = new
    switch new {
    case .stopped: (next, lap, achievedPeriod) = (.after(period), nil, nil)
    case .held: if isRepeatable { freeze(at: time.now) }
    case .running: thaw(at: time.now)
    }
    setAlarm()
  }

  /// The next step comes the new period after the last one.
  func setPeriod(_ new: Duration) {
    switch next {
    case .at(let due): next = .at(due + new - period)
    case .after(let left): next = .after(max(.zero, left + new - period))
    }
    period = new
    lap = nil
    achievedPeriod = nil
    setAlarm()
  }

  /// Runs for so long, taking the steps that fall due up to the very end, and is then held.
  func run(for length: Duration, then onReached: @escaping () -> Void) {
    let now = time.now
    thaw(at: now)
    mode = .running
    limit = (now + length, onReached)
    setAlarm()
  }

  func forgetLimit() {
    limit = nil
    setAlarm()
  }

  /// A step that was not taken, because it gave way to a command, is still due.
  func tickEnded(tookStep: Bool) {
    isTicking = false
    if tookStep, mode != .stopped { measurePace() }
    switch next {
    case .at(let due) where tookStep:
      delay(from: due + period)
    case .after where tookStep: next = .after(period)
    default: break
    }
    setAlarm()
  }

  private func measurePace() {
    guard let (start, steps) = lap else {
      lap = (time.now, 0)
      return
    }
    let elapsed = time.now - start
    guard elapsed >= .milliseconds(500) else {
      lap = (start, steps + 1)
      return
    }
    let each = elapsed / (steps + 1)
    lap = (time.now, 0)
    achievedPeriod = each * 4 > period * 5 ? each : nil
  }

  /// Makes the next step due then, or now if that has passed.
  private func delay(from due: Duration) {
    let lag = max(.zero, time.now - due)
    next = .at(due + lag)
    if isRepeatable { limit?.end += lag }
  }

  private func freeze(at moment: Duration) {
    if case .at(let due) = next { next = .after(max(.zero, due - moment)) }
  }

  private func thaw(at moment: Duration) {
    if case .after(let left) = next { next = .at(moment + left) }
  }

  private func setAlarm() {
    guard mode == .running, !isTicking, case .at(let due) = next else { return alarm.cancel() }
    if let end = limit?.end, end < due {
      alarm.set(after: end - time.now) { [weak self] in self?.reachLimit() }
    } else {
      alarm.set(after: due - time.now) { [weak self] in self?.tick() }
    }
  }

  private func tick() {
    // After a long hold this step stands for all that were missed.
    if case .at(let due) = next, time.now - due >= period { delay(from: due) }
    isTicking = true
    onTick()
  }

  private func reachLimit() {
    guard let (end, onReached) = limit.take() else { return }
    mode = .held
    if isRepeatable { freeze(at: end) }
    onReached()
  }
}

/// Where the screen gets the time, so that tests can supply their own.
@MainActor
package protocol Timekeeper: AnyObject {
  /// The time since some fixed moment.
  var now: Duration { get }

  func makeAlarm() -> any Alarm
}

/// A one-shot timer on the main queue. It costs nothing while it is not set.
@MainActor
package protocol Alarm: AnyObject {
  /// Replaces whatever was set before.
  func set(after delay: Duration, _ action: @escaping @MainActor () -> Void)

  func cancel()
}
