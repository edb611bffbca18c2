/// Decides when the link to the terminal has room for more, so that frames never queue up in it.
///
/// A pty hides its backlog, and ssh adds more. So each frame ends with a status request, and the
/// bytes still unanswered are the backlog. A terminal that never answers is held back only by
/// writes that block.
struct LinkMonitor {
  typealias Instant = ContinuousClock.Instant

  /// A tenth of a second's worth at 20 kB/s.
  static let backlogLimit: Int = 2_048

  /// In bytes a second: enough for the largest frames to go whole.
  private static let ampleSpeed: Double = 500_000

  /// After this long an answer is taken to be lost.
  static let patience: Duration = .seconds(3)

  /// A transfer that takes this long shows that the link is slow.
  private static let slowTransfer: Duration = .milliseconds(200)

  private(set) var terminalAnswers: Bool = false

  /// Each write whose status request is still unanswered, oldest first.
  private(set) var unanswered: [(bytes: Int, sent: Instant)] = []

  /// The quickest answer so far, which is the link's delay with nothing in the way.
  private var roundTrip: Duration = .seconds(3)
  private var lastAnswer: Instant?
  /// In bytes a second, while the link is known to be slow.
  private var pace: Double?

  /// When the last write ended.
  var lastWrite: Instant?
  /// The most that the link has shown it can take in a tenth of a second.
  private var burst: Int = backlogLimit

  /// The time before which only the echo of a key should be sent, if there is one.
  var busyUntil: Instant? {
    guard terminalAnswers else { return nil }
    guard unanswered.reduce(0, { $0 + $1.bytes }) >= Self.backlogLimit else { return nil }
    return lastWrite.map { $0 + Self.patience }
  }

  /// How many bytes the next frame should keep to, besides an echo; `nil` if it can be whole.
  func room(at now: Instant) -> Int? {
    if let busyUntil, busyUntil > now { return 0 }
    return pace.map { max(Self.backlogLimit, Int($0 / 10)) }
  }

  /// The same for images, which can be so large that the link must first prove itself.
  func roomForImages(at now: Instant) -> Int {
    min(room(at: now) ?? .max / 2, terminalAnswers ? burst : .max / 2)
  }

  mutating func asked(afterBytes count: Int, at now: Instant) {
    // The newest question counts too, since its write may not have ended yet.
    if let lastWrite, let newest = unanswered.last?.sent,
      now - max(lastWrite, newest) >= Self.patience
    {
      unanswered = []
    }
    unanswered.append((count, now))
  }

  mutating func answered(at now: Instant) {
    terminalAnswers = true
    guard !unanswered.isEmpty else { return }
    let (bytes, sent) = unanswered.removeFirst()
    roundTrip = min(roundTrip, now - sent)
    let transfer = now - max(sent + roundTrip, lastAnswer ?? sent)
    lastAnswer = now
    // A small write says little about speed.
    guard bytes >= Self.backlogLimit / 2 else { return }
    let speed = Double(bytes) / max(transfer / .seconds(1), 1e-6)
    let proven = min(Int(speed / 10), 16 * bytes)
    burst = max(transfer >= Self.slowTransfer * 1.5 ? Self.backlogLimit : burst, proven)
    let wasHeldUp = pace != nil || transfer >= Self.slowTransfer
    pace = wasHeldUp && speed < Self.ampleSpeed ? speed : nil
  }
}
