import Testing

struct SingleScreenTests {
  /// As in GNU screen, whose alternate screen is off unless the user turns it on.
  @Test(.needsTmux) func noFrameStaysWhereThereIsNoAlternateScreen() async throws {
    let window: Window = try await Window("-n 4 -f 3 -t 1")
    try await window.enter("quit")
    _ = try await window.exitStatus()
    try await window.enter("tmux set -w alternate-screen off; sh ../launch")
    try await window.wait(for: "4 people")
    try await window.enter("quit")
    #expect(try await window.exitStatus() == 0)
    let lines = try await window.capture().lines
    #expect(lines == ["shell:0$"])
  }
}
