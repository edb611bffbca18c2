import CTerminal
import Dispatch
import Libc

/// The kernel's side of the terminal: its line settings, its size and who has its foreground.
@MainActor
enum TerminalDevice {
  /// A window that claims to be larger is drawn at this size, which bounds a canvas's memory.
  private static let largestSize: Size = Size(width: 2_000, height: 1_000)

  private static var originalSettings: termios?

  static var size: Size {
    let window = terminal_window(STDOUT_FILENO)
    guard window.ws_col > 0, window.ws_row > 0 else { return Size(width: 80, height: 24) }
    return Size(
      width: min(Int(window.ws_col), largestSize.width),
      height: min(Int(window.ws_row), largestSize.height))
  }

  /// Too large if the window has padding, and `nil` if the terminal does not tell it.
  static var cellPixels: Size? {
    let window = terminal_window(STDOUT_FILENO)
    guard window.ws_col > 0, window.ws_row > 0 else { return nil }
    let cell = Size(
      width: Int(window.ws_xpixel / window.ws_col), height: Int(window.ws_ypixel / window.ws_row))
    return cell.bounds.isEmpty ? nil : cell
  }

  /// A terminal that is not the controlling one has no background to be in.
  static var isInForeground: Bool {
    let group = tcgetpgrp(STDIN_FILENO)
    return group <= 0 || group == getpgrp()
  }

  /// - Parameter reset: What to write if the process dies before `restore()`.
  static func makeRaw(resettingWith reset: String) {
    var settings = originalSettings ?? termios()
    guard originalSettings != nil || tcgetattr(STDIN_FILENO, &settings) == 0 else { return }
    originalSettings = settings
    terminal_arm_rescue(&settings, reset)
    terminal_make_raw(&settings)
    tcsetattr(STDIN_FILENO, TCSANOW, &settings)
  }

  static func restore() {
    guard var settings = originalSettings.take() else { return }
    tcsetattr(STDIN_FILENO, TCSANOW, &settings)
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

  private let descriptor: Descriptor = .standardInput
  private let pauseTimer: MainTimer = MainTimer()
  private var decoder: InputDecoder = InputDecoder()
  private var source: (any DispatchSourceRead)?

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
    let bytes = descriptor.readSome()
    guard !bytes.isEmpty else {
      stop()
      return onEnd()
    }

    let events = decoder.decode(bytes)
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
    let bytes = descriptor.readSome()
    return bytes.isEmpty ? nil : decoder.decode(bytes)
  }

  private func notePause() {
    // On a busy main queue the timer can fire with the rest of the sequence already waiting.
    if descriptor.isReadable() { readAvailable() } else { onEvents(decoder.pause()) }
  }
}
