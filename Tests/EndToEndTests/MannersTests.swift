import Foundation
import Testing

/// However the program leaves the terminal, the shell gets it back as it was.
@Suite(.needsTmux) struct MannersTests {
  private func simulation() async throws -> Window {
    let window = try await Window("-n 400 -f 3 -t 50ms --seed 1 --sick-for 5 --immune-for 0")
    try await window.enter("infect random 50")
    try await window.wait(for: "Infected 50")
    #expect(try await !window.isRestored())
    return window
  }

  @Test(
    arguments: [
      ("quit\r", 0), ("\u{4}", 0), ("\u{3}", 130), ("\u{1C}", 131), ("help\r", nil),
      ("back\r", nil),
    ] as [(String, Int32?)])
  func afterLeavingByKeyboard(keys: String, status: Int32?) async throws {
    let window = try await simulation()
    try await window.type(keys)
    if status == nil {
      try await window.wait(until: "the screen has changed") { !$0.contains(" Reset ") }
      try await window.press("C-c")
    }
    #expect(try await window.exitStatus() == status ?? 130)
    #expect(try await window.isRestored())
  }

  @Test(arguments: [SIGTERM, SIGHUP, SIGSEGV, SIGABRT, SIGILL, SIGUSR1, SIGALRM, SIGXCPU])
  func afterASignalOrACrash(number: Int32) async throws {
    let window = try await simulation()
    try window.signal(number)
    #expect(try await window.exitStatus() == 128 + number)
    #expect(try await window.isRestored())
    #expect(try await !window.capture("-S-").contains("Press space"))
  }

  @Test(.enabled(if: FileManager.default.fileExists(atPath: "/proc/self/fd")))
  func aCrashsMessageCanBeRead() async throws {
    let window = try await simulation()
    // This is all that `fatalError` does: it writes to standard error, and traps.
    _ = try await window.sandbox.shell("echo 'Fatal error: why' >/proc/\(window.processID())/fd/2")
    try window.signal(SIGILL)
    #expect(try await window.exitStatus() == 128 + SIGILL)
    #expect(try await window.capture().lines.first == "Fatal error: why")
  }

  @Test func whileSuspended() async throws {
    let window = try await simulation()
    try await window.type("cure\u{1A}")
    #expect(try await window.exitStatus() == 128 + SIGTSTP)
    #expect(try await window.isRestored())
    try await window.enter("fg")
    try await window.wait(for: " Reset ", "> cure")
    try await window.enter(" all")
    try await window.wait(for: "Healthy 400")
    try await window.press("C-d")
    #expect(try await window.exitStatus() == 0)
    #expect(try await window.isRestored())
  }
}
