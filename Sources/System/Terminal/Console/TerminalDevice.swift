import CTerminal
import Dispatch
import Libc

/// The kernel's side of a terminal: its line settings, its size and who has its foreground.
struct TerminalDevice {
  /// A window that claims to be larger is drawn at this size, which bounds a canvas's memory.
  private static let largestSize: Size = Size(width: 2_000, height: 1_000)

  let input: Descriptor
  let output: Descriptor
  private var originalSettings: termios?

  init(input: Descriptor, output: Descriptor) {
    self.input = input
    self.output = output
  }

  var size: Size {
    var columns: Int32 = 0
    var rows: Int32 = 0
    terminal_window_size(output.number, &columns, &rows)
    guard columns > 0, rows > 0 else { return Size(width: 80, height: 24) }
    return Size(
      width: min(Int(columns), Self.largestSize.width),
      height: min(Int(rows), Self.largestSize.height))
  }

  /// Too large if the window has padding, and `nil` if the terminal does not tell it.
  var cellPixels: Size? {
    var width: Int32 = 0
    var height: Int32 = 0
    terminal_cell_size(output.number, &width, &height)
    return width > 0 && height > 0 ? Size(width: Int(width), height: Int(height)) : nil
  }

  /// A terminal that is not the controlling one has no background to be in.
  var isInForeground: Bool {
    let group: pid_t = tcgetpgrp(input.number)
    return group <= 0 || group == getpgrp()
  }

  /// - Parameter reset: What to write if the process dies before `restore()`.
  mutating func makeRaw(resettingWith reset: String) {
    var settings: termios = originalSettings ?? termios()
    guard originalSettings != nil || tcgetattr(input.number, &settings) == 0 else { return }
    originalSettings = settings
    terminal_arm_rescue(input.number, output.number, &settings, reset)
    terminal_make_raw(&settings)
    tcsetattr(input.number, TCSANOW, &settings)
  }

  mutating func restore() {
    guard var settings = originalSettings.take() else { return }
    tcsetattr(input.number, TCSANOW, &settings)
    terminal_disarm_rescue()
  }
}

/// Reads and decodes a terminal's input on the main queue, whenever there is some.
@MainActor
final class InputReader {
  /// How long an ESC may wait for the rest of a sequence before it counts as the Escape key.
  private static let escapeDelay: Duration = .milliseconds(50)

  /// Receives all the events of one read together.
  var onEvents: @MainActor ([InputEvent]) -> Void = { _ in }

  /// The terminal is gone.
  var onEnd: @MainActor () -> Void = {}

  private let descriptor: Descriptor
  private let pauseTimer: MainTimer = MainTimer()
  private var decoder: InputDecoder = InputDecoder()
  private var source: (any DispatchSourceRead)?

  init(descriptor: Descriptor) {
    self.descriptor = descriptor
  }

  func start() {
    guard source == nil else { return }
    source = DispatchSource.makeReadSource(fileDescriptor: descriptor.number, queue: .main)
    source?.setEventHandler { [weak self] in
      MainActor.assumeIsolated { self?.readAvailable() }
    }
    source?.activate()
  }

  func stop() {
    source.take()?.cancel()
    pauseTimer.cancel()
  }

  /// Delivers whatever has arrived, without waiting.
  func readAvailable() {
    guard source != nil, descriptor.isReadable() else { return }
    let bytes: [UInt8] = descriptor.readSome()
    guard !bytes.isEmpty else {
      stop()
      return onEnd()
    }

    let events: [InputEvent] = decoder.decode(bytes)
    if decoder.awaitsPause {
      pauseTimer.set(after: Self.escapeDelay) { [weak self] in self?.notePause() }
    } else {
      pauseTimer.cancel()
    }
    onEvents(events)
  }

  /// Blocks for the next events; `nil` if none come by the deadline.
  func waitForEvents(until deadline: ContinuousClock.Instant) -> [InputEvent]? {
    guard deadline > .now, descriptor.isReadable(within: deadline - .now) else { return nil }
    let bytes: [UInt8] = descriptor.readSome()
    return bytes.isEmpty ? nil : decoder.decode(bytes)
  }

  private func notePause() {
    // On a busy main queue the timer can fire with the rest of the sequence already waiting.
    if descriptor.isReadable() { readAvailable() } else { onEvents(decoder.pause()) }
  }
}

/// Writes to the terminal in order, off the main queue, where blocking does no harm.
struct OutputQueue: Sendable {
  private let descriptor: Descriptor
  private let queue: DispatchQueue = DispatchQueue(label: "terminal.output", qos: .userInteractive)

  init(descriptor: Descriptor) {
    self.descriptor = descriptor
  }

  /// - Parameter completion: Told when the write began and when it ended.
  func write(
    _ bytes: [UInt8],
    completion: @escaping @MainActor (ContinuousClock.Instant, ContinuousClock.Instant) -> Void
  ) {
    queue.async {
      let start: ContinuousClock.Instant = .now
      if !terminal_was_rescued() { descriptor.writeAll(bytes) }
      let end: ContinuousClock.Instant = .now
      DispatchQueue.main.async { completion(start, end) }
    }
  }

  /// Waits for the writes so far, but not so long that a dead link keeps the process alive.
  func flush() {
    let done = DispatchSemaphore(value: 0)
    queue.async { done.signal() }
    _ = done.wait(timeout: .now() + .seconds(5))
  }
}
