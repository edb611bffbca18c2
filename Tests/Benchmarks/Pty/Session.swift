import Foundation

/// The built program behind a pseudo-terminal, which answers as a real terminal does.
final class Session {
  static let size = (width: 160, height: 48)

  private(set) var screen = Screen(width: size.width, height: size.height)
  private(set) var bytesRead = 0
  /// `nil` reads as fast as the program writes.
  var bytesPerSecond: Double?
  /// Called every millisecond or so while waiting.
  var meanwhile: () -> Void = {}

  private let process = Process()
  private let state = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  private var terminal: Int32 = -1
  private var drainedAt = ContinuousClock.now

  init(_ arguments: String) throws {
    let program = Bundle.main.bundleURL.appending(path: "contagion").path
    guard FileManager.default.isExecutableFile(atPath: program) else {
      throw Skip(reason: "there is no `contagion` beside the benchmarks. `make bench` builds it.")
    }
    var device: Int32 = -1
    var window = winsize(
      ws_row: UInt16(Self.size.height), ws_col: UInt16(Self.size.width), ws_xpixel: 0, ws_ypixel: 0)
    guard openpty(&terminal, &device, nil, nil, &window) == 0 else {
      throw Skip(reason: "there is no pseudo-terminal to be had.")
    }
    let handle = FileHandle(fileDescriptor: device, closeOnDealloc: true)
    process.executableURL = URL(fileURLWithPath: program)
    process.arguments = ["--seed", "1"] + arguments.split(separator: " ").map(String.init)
    process.environment = [
      "TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8",
      "XDG_STATE_HOME": state.path,
    ]
    (process.standardInput, process.standardOutput, process.standardError) = (
      handle, handle, handle
    )
    try process.run()
    try wait("the first frame") { $0[0].contains("Healthy") }
  }

  deinit {
    if process.isRunning { kill(process.processIdentifier, SIGKILL) }
    close(terminal)
    try? FileManager.default.removeItem(at: state)
  }

  /// Every thread's time on a core, in seconds, and how often each has been given one.
  var scheduling: (seconds: Double, turns: [String: Int]) {
    let folder = "/proc/\(process.processIdentifier)/task/"
    var (seconds, turns) = (0.0, [String: Int]())
    for thread in (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? [] {
      let text = try? String(contentsOfFile: folder + thread + "/schedstat", encoding: .utf8)
      let figures = (text ?? "").split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
      guard figures.count == 3 else { continue }
      seconds += Double(figures[0]) / 1e9
      turns[thread] = figures[2]
    }
    return (seconds, turns)
  }

  func send(_ text: String) { _ = write(terminal, text, text.utf8.count) }

  /// Returns the seconds until the screen meets the condition.
  @discardableResult
  func wait(_ what: String, until isMet: (Screen) -> Bool) throws -> Double {
    let start = ContinuousClock.now
    while !isMet(screen) {
      guard .now - start < .seconds(60) else {
        throw Report.Failure(description: "Gave up waiting for \(what):\n\(screen.text)")
      }
      read()
    }
    return (.now - start) / .seconds(1)
  }

  func pass(seconds: Double) {
    let end = ContinuousClock.now + .seconds(seconds)
    while .now < end { read() }
  }

  private func read() {
    meanwhile()
    var request = pollfd(fd: terminal, events: Int16(POLLIN), revents: 0)
    guard poll(&request, 1, 1) > 0 else { return }
    var buffer = [UInt8](repeating: 0, count: bytesPerSecond == nil ? 16_384 : 100)
    let count = max(0, Foundation.read(terminal, &buffer, buffer.count))
    if let bytesPerSecond {
      // Oversleeping is made up for, within a tenth of a second.
      drainedAt =
        max(drainedAt, .now - .milliseconds(100)) + .seconds(Double(count) / bytesPerSecond)
      Thread.sleep(forTimeInterval: (drainedAt - .now) / .seconds(1))
    }
    bytesRead += count
    for _ in 0..<screen.receive(buffer.prefix(count)) { send("\u{1B}[0n") }
  }
}
