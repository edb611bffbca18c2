import Testing

@Suite(.needsTmux) struct MouseTests {
  /// A paused simulation, and its screen before anything is touched.
  private func open(_ size: String = "100", columns: Int = 80, rows: Int = 24) async throws -> (
    Window, String
  ) {
    let window = try await Window(
      "-n \(size) -f 3 -t 1 --seed 7 --paused", columns: columns, rows: rows)
    let screen = try await window.wait(until: "the group is drawn") {
      $0.contains(/1 +[○▄]( +○|▄)/)
    }
    return (window, screen)
  }

  private func exportedRows(of window: Window) async throws -> [String] {
    try await window.enter("export grid.txt")
    return try await eventually {
      window.sandbox.text("grid.txt")?.lines
    } orElse: {
      "Nothing was exported."
    }
  }

  @Test func aClickInPiecesInfectsAndLeavesThePromptAlone() async throws {
    let (window, screen) = try await open()
    let report = Array(try screen.pointer(atRow: 3, column: 7).click.utf8)
    try await window.type("sta")
    // Each piece is a separate write. A lone ESC would be the Escape key, so the first has two bytes.
    try await window.send(Array(report.prefix(2)))
    for byte in report.dropFirst(2).prefix(7) { try await window.send([byte]) }
    try await window.send(Array(report.dropFirst(9)))
    try await window.wait(for: "Sick 1", "3,7")
    try await window.type("t")
    try await window.wait(forPrompt: "stat")
  }

  @Test func aFastDragLeavesNoGapAndARerunRepeatsIt() async throws {
    let (window, screen) = try await open()
    let start = try screen.pointer(atRow: 1, column: 1)
    let bend = try screen.pointer(atRow: 3, column: 3)
    let beyond = Pointer(x: 80, y: bend.y)
    try await window.type(start.press() + bend.drag() + beyond.drag() + beyond.release())
    try await window.wait(for: "Sick 12")
    try await window.enter("step 2")
    try await window.wait(for: "Step 2")
    try await window.enter("rerun")
    try await window.wait(for: "Step 0", "Sick 12")
    let rows = try await exportedRows(of: window)
    #expect(rows.prefix(4) == ["##........", ".##.......", "..########", ".........."])
  }

  @Test(arguments: [Pointer.Code.right, .shiftLeft, .controlLeft])
  func aRectangleIsPaintedWithTheChosenBrush(code: Pointer.Code) async throws {
    let (window, screen) = try await open()
    let (start, end) = (
      try screen.pointer(atRow: 3, column: 6), try screen.pointer(atRow: 2, column: 2)
    )
    try await window.type(
      try screen.pointer(at: "Infect").click + start.press(code) + end.drag(code))
    try await window.wait(for: "2-3,2-6", "Healthy 100")
    try await window.type(end.release(code))
    try await window.wait(for: "Vaccinated 10")
    let rows = try await exportedRows(of: window)
    #expect(rows.prefix(4) == ["..........", ".vvvvv....", ".vvvvv....", ".........."])
  }

  @Test func buttonsRunTheirCommands() async throws {
    let (window, screen) = try await open()
    func click(_ label: String, toSee text: String) async throws {
      try await window.type(try screen.pointer(at: label).click)
      try await window.wait(for: text)
    }
    try await window.type(Pointer(x: 2, y: 10).click + screen.pointer(atRow: 5, column: 5).click)
    try await window.wait(for: "Healthy 99")
    try await click(" Step ", toSee: "Step 1")
    try await click("Reset", toSee: "Healthy 100")
    try await click("Rerun", toSee: "Healthy 99")
    try await click(" + ", toSee: "•◡•")
    try await click("Fit", toSee: "○  ○")
    try await click("Resume", toSee: " Pause ")
    try await click("Back", toSee: "GroupSize")
  }

  @Test func aClickFollowsTheWheelAndTheMinimap() async throws {
    let (window, _) = try await open("10k")
    try await window.enter("show 1,1")
    let screen = try await window.wait(for: " all ", "○ ○")
    let corner = try screen.pointer(atRow: 1, column: 1)
    try await window.type(corner.press(.wheelRight) + corner.press(.wheelDown))
    try await window.wait(for: " 16 ○")
    try await window.type(corner.click)
    try await window.wait(for: "Sick 1", " 3,3")

    // The top right corner of the minimap.
    let title = try screen.pointer(at: " all ")
    try await window.type(Pointer(x: title.x + 7, y: title.y + 1).click)
    try await window.wait(for: " 1 ○", " 86  88 ")
    try await window.type(corner.click)
    try await window.wait(for: "Sick 2", " 1,86")
  }

  @Test func theWheelZoomsFromTheWholeEarthToTheOnePersonClicked() async throws {
    let (window, _) = try await open("8.1B")
    let pointer = Pointer(x: 22, y: 9)
    try await window.type(pointer.click)
    try await window.wait(for: "Healthy 8,099,999,999", "Infected 1 person at ")
    try await window.type(String(repeating: pointer.press(.controlWheelUp), count: 20))
    try await window.wait(for: "> <")
  }

  @Test func clicksWorkPastColumn223() async throws {
    let (window, _) = try await open("40k", columns: 400, rows: 60)
    try await window.enter("view map; show 1,1")
    let screen = try await window.wait(until: "the map has the window") { screen in
      screen.lines.count { line in line.count { $0 == "○" } > 120 } > 40
    }
    let pointer = try screen.pointer(atRow: 2, column: 120)
    try #require(pointer.x > 223)
    try await window.type(pointer.click)
    try await window.wait(for: "Sick 1", " 2,120")
  }
}
