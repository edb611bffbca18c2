import Testing

/// Three fields, `infect 5,5`, reset and rerun. Every change of screen ends with a command, since text
/// left over from the last screen would spoil it.
@Suite(.needsTmux) struct FirstMinuteTests {
  private func checkThePrompt(of window: Window) async throws {
    try await window.wait(for: "Healthy")
    try await window.wait(forPrompt: "")
    try await window.enter("status")
    try await window.wait(for: "step=")
  }

  private func click(_ label: String, in window: Window, toSee texts: String...) async throws {
    try await window.type(try await window.wait(for: label).pointer(at: label).click)
    try await window.wait(until: "it shows \(texts)") { texts.allSatisfy($0.contains) }
  }

  /// Only the values are typed, and no key but their characters is pressed.
  @Test func byMouse() async throws {
    let window = try await Window("--seed 7 --paused")
    try await window.wait(for: "GroupSize")
    try await window.type("abc")
    try await window.wait(until: "the hint has gone") {
      $0.contains("abc") && !$0.contains("10 rows")
    }
    try await click("Start simulation", in: window, toSee: "✗")
    try await window.type("400")
    try await click("Start simulation", in: window, toSee: "Healthy 400")
    let group = try await window.wait(until: "all are drawn") { $0.count { $0 == "○" } == 401 }
    try await checkThePrompt(of: window)

    try await window.type(try group.pointer(atRow: 5, column: 5).click)
    try await window.wait(for: "Sick 1", "5,5")
    let (corner, other) = (
      try group.pointer(atRow: 10, column: 2), try group.pointer(atRow: 11, column: 4)
    )
    try await window.type(corner.press(.right) + other.drag(.right) + other.release(.right))
    try await window.wait(for: "Sick 7")
    let (start, end) = (
      try group.pointer(atRow: 20, column: 11), try group.pointer(atRow: 20, column: 20)
    )
    try await window.type(start.press() + end.drag() + end.release())
    try await window.wait(for: "Sick 17")

    try await click(" + ", in: window, toSee: "•◡•")
    let zoomed = try await window.capture()
    try await window.type(
      String(repeating: corner.press(.wheelDown) + corner.press(.wheelRight), count: 12))
    try await window.wait(until: "it has scrolled") { $0 != zoomed && $0.contains("│20 ") }
    try await click("Fit", in: window, toSee: "○ ○")
    try await click(" Step ", in: window, toSee: "Step 1")
    try await click("Reset", in: window, toSee: "Healthy 400")
    try await click("Rerun", in: window, toSee: "Sick 17", "Step 0")
    try await click("Help", in: window, toSee: "Getting started", "click someone")
    try await click(" Back ", in: window, toSee: "Sick 17")
    try await checkThePrompt(of: window)

    try await window.type("infe")
    try await click("Back", in: window, toSee: "GroupSize", "20 rows")
    try await window.type(
      Pointer(x: 43, y: try await window.capture().pointer(at: "GroupSize").y).click)
    try await window.wait(for: "30 rows")
    try await click("1 s  ", in: window, toSee: "1 ms to 1 hour")
    try await window.type("0.5")
    try await click("Start simulation", in: window, toSee: "Healthy 900", "500 ms")
    try await checkThePrompt(of: window)

    try await click("Back", in: window, toSee: "GroupSize")
    try await window.type("25")
    try await click("Lessons", in: window, toSee: "threshold")
    try await click("cross a group", in: window, toSee: "Healthy 2,499")
    try await checkThePrompt(of: window)
  }

  @Test func byKeys() async throws {
    let window = try await Window("--seed 7 --paused")
    try await window.wait(for: "GroupSize")
    for (line, text) in [
      ("abc", "✗"), ("load nothing.txt", "no file"), ("784", "28 rows"), ("2", "up to 2"),
      ("0.2", "Healthy 784"),
    ] {
      try await window.enter(line)
      try await window.wait(for: text)
    }
    try await checkThePrompt(of: window)
    for (line, text) in [
      ("infect 5,5", "Sick 1"), ("infect 10-11,2-4", "Sick 7"),
      ("infect line 2,11 2,20", "Sick 17"),
      ("scroll down 20", "│28 "),
    ] {
      try await window.enter(line)
      try await window.wait(for: text)
    }
    try await window.press("+")
    try await window.wait(for: "•◡•")
    try await window.press("Space")
    try await window.wait(for: "running")
    for (line, text) in [
      ("pause; reset", "Healthy 784"), ("rerun", "Sick 17"), ("help", "Getting started"),
    ] {
      try await window.enter(line)
      try await window.wait(for: text)
    }
    try await window.press("Escape")
    try await checkThePrompt(of: window)
    try await window.enter("back")
    try await window.wait(for: "GroupSize", "784")
    try await window.type("100")
    try await window.press("Tab", "Tab", "Tab", "Enter")
    try await window.wait(for: "Healthy 100")
    try await checkThePrompt(of: window)
  }
}
