import Testing

/// The prompt, while an outbreak that never ends is being drawn above it.
@Suite(.needsTmux) struct PromptTests {
  private func liveWindow(in sandbox: Sandbox? = nil) async throws -> Window {
    let window = try await Window(
      "-n 400 -f 3 -t 50ms --seed 1 --sick-for 5 --immune-for 0", in: sandbox)
    try await window.enter("infect random 50")
    try await window.wait(for: "Infected 50")
    return window
  }

  @Test func historyIsRecalledSearchedAndKept() async throws {
    let window = try await liveWindow()
    try await window.enter("set chance 90%")
    try await window.press("Up")
    try await window.wait(forPrompt: "set chance 90%")
    try await window.press("Up")
    try await window.wait(forPrompt: "infect random 50")
    try await window.press("Down", "Down", "C-r", "r", "a", "n")
    try await window.wait(for: "`ran': infect random 50")
    try await window.press("C-g", "C-d")
    #expect(try await window.exitStatus() == 0)

    try await window.launch("-n 9 -f 1 -t 1")
    try await window.press("Up")
    try await window.wait(forPrompt: "set chance 90%")
  }

  @Test func tabCompletesCommandsSettingsAndFiles() async throws {
    let window = try await liveWindow()
    try window.sandbox.put("", in: "classroom.txt")
    try await window.type("vac\tcen\t; set fat\t1%; load cla\t")
    try await window.wait(forPrompt: "vaccinate center ; set fatality 1%; load classroom.txt")
    try await window.type("\u{15}re\t")
    try await window.wait(for: "rerun  reset  resume  rewind")
  }

  @Test func theUsersInputrcIsObeyed() async throws {
    let sandbox = try Sandbox()
    try sandbox.put(
      "set editing-mode vi\n$if contagion\n\"\\C-t\": \"cure all\"\n$endif\n", in: "inputrc")
    sandbox.environment["INPUTRC"] = sandbox["inputrc"]
    let window = try await liveWindow(in: sandbox)
    try await window.press("C-t")
    try await window.wait(forPrompt: "cure all")
    try await window.type("\u{1B}0cwinfect")
    try await window.wait(forPrompt: "infect all")
  }

  @Test func arrowsBoundToSearchFindLinesThatWereEdited() async throws {
    let sandbox = try Sandbox()
    try sandbox.put(
      "\"\\e[A\": history-search-backward\n\"\\e[B\": history-search-forward\n", in: "inputrc")
    sandbox.environment["INPUTRC"] = sandbox["inputrc"]
    let window = try await liveWindow(in: sandbox)
    try await window.type("infect 1,1\rstatus\rinf\u{1B}[A\u{1B}[A")
    try await window.wait(forPrompt: "infect random 50")
    try await window.press("Down", "Down")
    try await window.wait(forPrompt: "inf")
    // Readline's own search frees this line's undo list twice.
    try await window.press("C-u", "C-p", "x", "Up", "C-n", "C-p", "C-c")
    try await window.enter("quit")
    #expect(try await window.exitStatus() == 0)
  }

  @Test(arguments: ["\u{1B}Rll\r\u{1B}OA\u{200D}\u{1B}.\u{1B}W", "a\u{E0FFF}\u{1B}E"])
  func viMovesOverBrokenOrUnknownCharactersEnd(keys: String) async throws {
    let sandbox = try Sandbox()
    try sandbox.put("set editing-mode vi\n", in: "inputrc")
    sandbox.environment["INPUTRC"] = sandbox["inputrc"]
    let window = try await liveWindow(in: sandbox)
    try await window.type(keys + "\u{3}quit\r")
    #expect(try await window.exitStatus() == 0)
  }

  @Test func eachPastedLineIsACommandAndTheRestWaits() async throws {
    let window = try await liveWindow()
    try await window.paste("pause\r\nreset\ninfect\u{A0}row 2\ninfect row 3")
    try await window.wait(for: "Sick 20")
    try await window.wait(forPrompt: "infect row 3")
    try await window.press("Enter")
    try await window.wait(for: "Sick 40")
  }

  @Test func unknownKeysAndRepliesAreNeverTyped() async throws {
    let window = try await liveWindow()
    try await window.type("ab\u{1B}[15~\u{1B}[?1;2c\u{1B}[<0;1;1mcd")
    try await window.wait(forPrompt: "abcd")
  }

  @Test func anEditActsDuringFinishAndCtrlCStopsIt() async throws {
    let window = try await liveWindow()
    try await window.enter("finish 1B")
    try await window.wait(for: "Ctrl-C stops")
    try await window.enter("vaccinate random 7")
    try await window.wait(for: "Vaccinated 7", "Ctrl-C stops")
    try await window.type("half a line\u{3}")
    try await window.wait(for: "Stopped at step", "paused")
    try await window.wait(forPrompt: "half a line")
    try await window.press("C-c")
    try await window.wait(forPrompt: "")
    try await window.press("C-c")
    #expect(try await window.exitStatus() == 130)
  }

  @Test func resizingKeepsTheLineAndFillsTheWindow() async throws {
    let window = try await liveWindow()
    try await window.type("cure al")
    try await window.resize(columns: 30, rows: 8)
    try await window.wait(for: "40×12", "> cure al")
    try await window.resize(columns: 150, rows: 45)
    try await window.wait(until: "the window is filled") { screen in
      let rows = screen.split(separator: "\n", omittingEmptySubsequences: false)
      return rows.count > 44 && rows[44].contains("> cure al") && rows.contains { $0.count > 140 }
    }
    try await window.enter("l")
    try await window.wait(for: "Healthy 400")
  }
}
