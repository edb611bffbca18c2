import Foundation
import TestSupport
import Testing

/// A tmux window with a server of its own, in which a shell runs the program.
///
/// The shell is `sh`, which unlike bash does not mend a terminal that a program leaves broken.
final class Window {
  /// What a program may change in a terminal, and must put back.
  struct Modes: Equatable {
    let screen: String
    let line: String
  }

  let sandbox: Sandbox
  private var server: pid_t = 0
  private var modesAtStart: Modes?

  /// Returns once the program has taken the screen. Input is then handled in order.
  /// - Parameter arguments: As the shell is to read them.
  init(_ arguments: String = "", columns: Int = 80, rows: Int = 24, in sandbox: Sandbox? = nil)
    async throws
  {
    self.sandbox = try sandbox ?? Sandbox()
    let answer = try await tmux(
      "new-session", "-d", "-P", "-F", "#{pid}", "-x", "\(columns)", "-y", "\(rows)",
      "env", "PS1=shell:$?$ ", "sh", "-i", ";", "set", "-g", "status", "off",
      ";", "resize-window", "-x", "\(columns)", "-y", "\(rows)")
    server = answer.lines.first.flatMap { pid_t($0) } ?? 0
    _ = try await exitStatus()
    modesAtStart = try await modes()
    try await launch(arguments)
  }

  deinit {
    if server > 0 { kill(server, SIGTERM) }
  }

  /// Starts the program from the shell's prompt.
  func launch(_ arguments: String = "") async throws {
    let script = """
      printf '\\033[H\\033[2J'; ulimit -c 0; echo $$ >\(sandbox.root)/pid
      exec '\(Sandbox.program)' \(arguments)
      """
    try script.write(toFile: sandbox.root + "/launch", atomically: false, encoding: .utf8)
    try await enter("sh ../launch")
    try await waitForFullScreen()
  }

  // MARK: Input

  /// Presses keys by their tmux names: `Enter`, `Tab`, `Up`, `Escape`, `C-c`, `S-Left`, `NPage`.
  func press(_ keys: String...) async throws { try await tmux(["send-keys"] + keys) }

  /// Sends text or escape sequences byte for byte.
  func type(_ text: String) async throws { try await send(Array(text.utf8)) }

  func enter(_ line: String) async throws { try await type(line + "\r") }

  func send(_ bytes: [UInt8]) async throws {
    try await tmux(["send-keys", "-H"] + bytes.map { String($0, radix: 16) })
  }

  /// Pastes as a terminal does, in brackets if the program has asked for them.
  func paste(_ text: String) async throws {
    try text.write(toFile: sandbox.root + "/paste", atomically: false, encoding: .utf8)
    try await tmux("load-buffer", sandbox.root + "/paste", ";", "paste-buffer", "-p", "-d")
  }

  func resize(columns: Int, rows: Int) async throws {
    try await tmux("resize-window", "-x", "\(columns)", "-y", "\(rows)")
  }

  /// Sends a signal to the program.
  func signal(_ number: Int32) throws { kill(try processID(), number) }

  func processID() throws -> pid_t {
    let text = try String(contentsOfFile: sandbox.root + "/pid", encoding: .utf8)
    return try #require(text.lines.first.flatMap { pid_t($0) })
  }

  // MARK: Output

  /// The screen's text, a line per row.
  /// - Parameter options: More for `capture-pane`, such as `-e` for colours or `-S-` for scrollback.
  func capture(_ options: String...) async throws -> String {
    try await tmux(["capture-pane", "-p"] + options)
  }

  /// Waits until the screen shows all the texts, and returns it.
  @discardableResult
  func wait(for texts: String...) async throws -> String {
    try await wait(until: "it shows \(texts)") { screen in texts.allSatisfy(screen.contains) }
  }

  @discardableResult
  func wait(until expectation: String, _ holds: (String) -> Bool) async throws -> String {
    var screen = ""
    return try await eventually {
      screen = try await capture()
      return holds(screen) ? screen : nil
    } orElse: {
      "Waited in vain until \(expectation):\n\(screen)"
    }
  }

  /// Waits until the program's prompt holds exactly this.
  func wait(forPrompt text: String) async throws {
    try await wait(until: "the prompt holds '\(text)'") {
      $0.lines.last?.words == [">"] + text.words
    }
  }

  func waitForFullScreen() async throws {
    try await eventually {
      try await tmux("display", "-p", "#{alternate_on}") == "1\n" ? () : nil
    } orElse: {
      "The program never took the screen."
    }
  }

  /// Waits for the shell's prompt, and returns the status that it shows.
  func exitStatus() async throws -> Int32 {
    func status(on screen: String) -> Int32? {
      screen.lines.last?.firstMatch(of: /shell:(\d+)\$$/).flatMap { Int32($0.1) }
    }
    return try #require(
      status(on: try await wait(until: "the shell is back") { status(on: $0) != nil }))
  }

  /// Whether the screen, cursor, mouse and line settings are as they were before the program ran.
  func isRestored() async throws -> Bool { try await modes() == modesAtStart }

  private func modes() async throws -> Modes {
    let flags = ["alternate_on", "cursor_flag", "wrap_flag", "mouse_any_flag", "mouse_sgr_flag"]
    let format = (flags + ["pane_tty"]).map { "#{\($0)}" }.joined(separator: " ")
    let screen = try await tmux("display", "-p", format)
    let device = screen.lines.first?.words.last ?? ""
    return Modes(
      screen: screen,
      line: try await Child(["stty", "-g"], in: sandbox, reading: device).outcome().output)
  }

  @discardableResult
  private func tmux(_ arguments: String...) async throws -> String { try await tmux(arguments) }

  @discardableResult
  private func tmux(_ arguments: [String]) async throws -> String {
    let command = ["tmux", "-u", "-f", "/dev/null", "-S", sandbox.root + "/tmux"] + arguments
    let outcome = try await Child(command, in: sandbox, reading: "/dev/null").outcome()
    guard outcome.status == 0 else {
      throw HarnessFailure(description: "tmux \(arguments) failed: \(outcome.errors)")
    }
    return outcome.output
  }
}

extension Trait where Self == ConditionTrait {
  static var needsTmux: Self { .enabled(if: shouldTest(with: "tmux"), "tmux is not installed") }
}
