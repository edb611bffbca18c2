import CTerminal
import Dispatch

/// Draws frames when they are due and the link has room. A frame that is not drawn is dropped.
@MainActor
final class Renderer {
  /// Supplies the next frame, and the profile to encode it for.
  var makeFrame: @MainActor () -> (Canvas, TerminalProfile)? = { nil }

  /// Writes go in order, off the main queue, where blocking does no harm.
  private let output: DispatchQueue = DispatchQueue(label: "terminal.output", qos: .userInteractive)
  private let timer: MainTimer = MainTimer()
  private(set) var link: LinkMonitor = LinkMonitor()
  private var schedule: FrameSchedule = FrameSchedule()
  private var rationer: FrameRationer = FrameRationer()
  private var images: ImageSender = ImageSender()
  private var work: [@MainActor () -> Void] = []
  private var shown: Canvas?
  private var writesInFlight: Int = 0
  private var isActive: Bool = false

  /// Sends `preamble`, finds out whether the terminal answers, and repaints.
  func activate(sending preamble: String) {
    isActive = true
    ask(preamble)
    repaint()
  }

  /// A request for status follows, so that leaving waits for the answers.
  func ask(_ questions: String) { send(Array(questions.utf8), askingStatus: true) }

  /// Stops drawing, and waits until `farewell` has been written, but not so long that a dead link
  /// keeps the process alive.
  func deactivate(sending farewell: String) {
    isActive = false
    timer.cancel()
    // Once the line settings are back, a second Ctrl-C discards what the terminal has yet to read.
    send(images.removeAll() + farewell.utf8, askingStatus: link.terminalAnswers)
    let done = DispatchSemaphore(value: 0)
    output.async { done.signal() }
    _ = done.wait(timeout: .now() + .seconds(5))
  }

  func setNeedsDisplay(echoingInput: Bool = false) {
    guard !schedule.needsDisplay || echoingInput else { return }
    schedule.needsDisplay = true
    if echoingInput { schedule.needsEcho = true }
    scheduleTurn()
  }

  /// Draws the next frame in full, trusting nothing that is on the screen.
  func repaint() {
    shown = nil
    schedule.needsDisplay = true
    scheduleTurn()
  }

  func requestFrame(_ newWork: @escaping @MainActor () -> Void) {
    work.append(newWork)
    schedule.hasWork = true
    scheduleTurn()
  }

  func terminalAnswered() {
    link.answered(at: .now)
    scheduleTurn()
  }

  private func plan(at now: ContinuousClock.Instant) -> FrameSchedule.Plan {
    guard isActive, writesInFlight == 0 else { return FrameSchedule.Plan() }
    return schedule.plan(at: now, linkBusyUntil: link.busyUntil)
  }

  private func scheduleTurn() {
    let now: ContinuousClock.Instant = .now
    guard let wakeUp = plan(at: now).wakeUp else { return timer.cancel() }
    timer.set(after: wakeUp - now) { [weak self] in self?.takeTurn() }
  }

  private func takeTurn() {
    let now: ContinuousClock.Instant = .now
    if plan(at: now).runsWork {
      let due: [@MainActor () -> Void] = work
      work = []
      schedule.ranWork(at: now)
      for item in due { item() }
    }
    if plan(at: now).draws { draw(at: now) }
    scheduleTurn()
  }

  private func draw(at now: ContinuousClock.Instant) {
    // Cleared first, so that an animation may ask for its next frame while it draws.
    schedule.needsDisplay = false
    schedule.needsEcho = false
    guard case (var frame, let profile)? = makeFrame() else { return }
    // Clearing the screen may or may not take the images with it.
    let removal: [UInt8] = shown?.size == frame.size ? [] : images.removeAll()
    let pixels = images.update(to: frame.takeImages(), room: link.roomForImages(at: now))
    images.blankCovered(on: &frame)
    if images.hasMore { schedule.needsDisplay = true }

    var canvas = frame
    if let shown, shown.size == frame.size, let room = link.room(at: now) {
      canvas = rationer.portion(of: frame, over: shown, bytes: room)
      // In xterm.js a blank that came after its image would cut a hole in it.
      images.blankCovered(on: &canvas)
      if canvas != frame { schedule.needsDisplay = true }
    }
    let bytes = removal + FrameEncoder.encode(from: shown, to: canvas, images: pixels, for: profile)
    shown = canvas
    schedule.drew(at: now, sentBytes: !bytes.isEmpty || schedule.needsDisplay)
    if !bytes.isEmpty { send(bytes, askingStatus: link.terminalAnswers) }
  }

  private func send(_ content: [UInt8], askingStatus: Bool) {
    let bytes: [UInt8] = askingStatus ? content + Escape.askStatus.utf8 : content
    if askingStatus { link.asked(afterBytes: bytes.count, at: .now) }
    writesInFlight += 1
    output.async {
      if !terminal_was_rescued() { Descriptor.standardOutput.writeAll(bytes) }
      let end = ContinuousClock.now
      DispatchQueue.main.async { [self] in
        writesInFlight -= 1
        link.lastWrite = end
        scheduleTurn()
      }
    }
  }
}

/// Decides when the next frame is due, from what has been asked for and the state of the link.
struct FrameSchedule {
  typealias Instant = ContinuousClock.Instant

  static let interval: Duration = .seconds(1) / 60

  /// How long before a frame its work starts, so that what the work fetches is in that frame.
  static let lead: Duration = .milliseconds(4)

  /// The least time between a frame and the echo of a key, on a link that is free.
  static let echoInterval: Duration = .milliseconds(2)

  /// What to do now, and when to look again. With nothing wanted, all three are empty.
  struct Plan: Equatable {
    var runsWork: Bool = false
    var draws: Bool = false
    var wakeUp: Instant?
  }

  var hasWork: Bool = false
  var needsDisplay: Bool = false

  /// Whether the user is waiting to see a key, which may go ahead on a busy link.
  var needsEcho: Bool = false

  private var lastWork: Instant?
  private var lastFrame: Instant?

  func plan(at now: Instant, linkBusyUntil: Instant?) -> Plan {
    let nextFrame = lastFrame.map { $0 + Self.interval } ?? now
    let linkFree = max(nextFrame, linkBusyUntil ?? now)
    let nextWork = lastWork.map { $0 + Self.interval } ?? now

    // Each echo puts the next frame off, and a stream of keys must not stop the picture.
    let ahead = min(nextFrame - Self.lead, lastWork.map { $0 + Self.interval * 2 } ?? now)
    let work: Instant? = hasWork ? max(ahead, linkBusyUntil ?? now, nextWork) : nil
    let nextEcho = min(
      nextFrame, max(lastFrame.map { $0 + Self.echoInterval } ?? now, linkBusyUntil ?? now))
    let frame: Instant? = needsEcho ? nextEcho : needsDisplay ? linkFree : nil
    return Plan(
      runsWork: work.map { $0 <= now } ?? false, draws: frame.map { $0 <= now } ?? false,
      wakeUp: [work, frame].compactMap { $0 }.min())
  }

  mutating func ranWork(at now: Instant) {
    hasWork = false
    lastWork = now
  }

  /// A frame in which nothing changed sent nothing, and so does not hold up the next.
  mutating func drew(at now: Instant, sentBytes: Bool) {
    if sentBytes { lastFrame = now }
  }
}

/// Cuts a frame down to what a slow link can take at once, so that the echo of a key never waits
/// behind much. The rows left out take their turn in later frames.
struct FrameRationer {
  /// About what a cell costs when it needs colours of its own.
  private static let bytesPerCell: Int = 30
  /// How many rows at the top and at the bottom always go, since that is where the words are.
  private static let edgeRows: Int = 4

  private var nextRow: Int = 0

  /// `shown`, with as many of the new frame's rows as about `bytes` pay for. The cursor's is free.
  mutating func portion(of frame: Canvas, over shown: Canvas, bytes: Int) -> Canvas {
    var portion = shown
    portion.cursor = frame.cursor
    let rows: Range<Int> = 0..<frame.size.height
    if let row = frame.cursor?.y, rows.contains(row) { portion.copyRow(row, from: frame) }
    guard bytes > 0 else { return portion }

    for row in Array(rows.prefix(Self.edgeRows)) + rows.suffix(Self.edgeRows) {
      portion.copyRow(row, from: frame)
    }
    var left = bytes
    for _ in rows where left > 0 {
      nextRow %= rows.count
      left -= portion.copyRow(nextRow, from: frame) * Self.bytesPerCell
      nextRow += 1
    }
    return portion
  }
}
