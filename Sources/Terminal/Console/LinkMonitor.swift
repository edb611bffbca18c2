/// Decides when the link to the terminal has room for more, so that frames never queue up in it.
///
/// A pty hides its backlog, and ssh adds more. So each frame ends with a status request, and the
/// bytes still unanswered are the backlog. If the terminal never answers, the link's speed is
/// measured from writes that block instead.
struct LinkMonitor {
  typealias Instant = ContinuousClock.Instant

  /// A tenth of a second's worth at 20 kB/s.
  static let backlogLimit: Int = 2_048

  /// After this long an answer is taken to be lost.
  static let patience: Duration = .seconds(3)

  /// A write that takes this long has met a full buffer.
  private static let stallThreshold: Duration = .milliseconds(50)

  private(set) var terminalAnswers: Bool = false

  /// The size of each write whose status request is still unanswered, oldest first.
  private(set) var unanswered: [Int] = []

  private var lastWrite: (end: Instant, bytes: Int)?
  private var lastStall: Instant?
  private var bytesSinceStall: Int = 0
  private var bytesPerSecond: Double?

  /// The time before which only the echo of a key should be sent, if there is one.
  var busyUntil: Instant? {
    guard let lastWrite else { return nil }
    if terminalAnswers {
      return unanswered.reduce(0, +) < Self.backlogLimit ? nil : lastWrite.end + Self.patience
    }
    guard let bytesPerSecond, let lastStall else { return nil }

    // Half speed drains the backlog. The pace then creeps up, in case the link has recovered.
    let calm: Double = (lastWrite.end - lastStall) / .seconds(20)
    let pace: Double = bytesPerSecond * (1 + calm * calm) / 2
    return lastWrite.end + min(Self.patience, .seconds(Double(lastWrite.bytes) / pace))
  }

  mutating func asked(afterBytes count: Int, at now: Instant) {
    if let lastWrite, now - lastWrite.end >= Self.patience { unanswered = [] }
    unanswered.append(count)
  }

  mutating func answered() {
    terminalAnswers = true
    if !unanswered.isEmpty { unanswered.removeFirst() }
  }

  mutating func wrote(bytes count: Int, from start: Instant, to end: Instant) {
    lastWrite = (end, count)
    bytesSinceStall += count
    guard end - start >= Self.stallThreshold else { return }

    // The buffer was full at both stalls, so what went in between them is what came out.
    if let lastStall, start - lastStall < Self.patience {
      bytesPerSecond = Double(bytesSinceStall) / ((end - lastStall) / .seconds(1))
    }
    lastStall = end
    bytesSinceStall = 0
  }
}
