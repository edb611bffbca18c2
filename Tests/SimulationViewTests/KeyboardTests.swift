import Epidemic
import Terminal
import Testing

@testable import SimulationScreen

@MainActor
struct KeyboardTests {
  private let stage = Stage(people: 10_000)

  init() { stage.move(.show(Block(person(1, 1)))) }

  @Test func shortcutsWorkOnlyOnAnEmptyPrompt() {
    stage.type(" +")
    stage.type(" infect 2-4,+7\n")
    #expect(
      stage.takeEvents() == [
        .pressed(.playButton), .pressed(.playButton), .entered(["infect 2-4,+7"]),
      ])
    #expect(stage.viewport.zoom == .cells(rows: 2, columns: 4))
    stage.type("--")
    #expect(stage.viewport.zoom == .map(.one))
  }

  @Test func aHistorySearchKeepsTheKeys() {
    stage.editor.isSearching = true
    stage.type(" ")
    #expect(stage.takeEvents().isEmpty)
    #expect(stage.editor.text == " ")
  }

  @Test func keysScrollWhileALineIsBeingTyped() {
    stage.type("inf")
    stage.press(.pageDown)
    stage.press(.arrow(.right, .shift))
    stage.press(.arrow(.right, []))
    #expect(stage.viewport.blockInSight == Block(rows: 13..<27, columns: 2..<17))
    #expect(stage.lines.last == " > inf")
  }

  @Test func controlCSaysWhetherThereIsText() {
    stage.type("inf")
    stage.view.handle(.interrupt)
    stage.view.clearPrompt()
    stage.view.handle(.interrupt)
    #expect(stage.takeEvents() == [.interrupted(hasText: true), .interrupted(hasText: false)])
  }

  @Test func controlDEndsTheInput() {
    stage.press(.control("d"))
    #expect(stage.takeEvents() == [.ended])
  }

  @Test func aPastesWholeLinesArriveTogether() {
    stage.type("inf")
    stage.send(.paste("ect "))
    stage.send(.paste("5,5\nstep 2\nsta"))
    #expect(stage.editor.history == ["infect 5,5", "step 2"])
    #expect(stage.takeEvents() == [.entered(["infect 5,5", "step 2"])])
    #expect(stage.editor.text == "sta")
  }

  @Test(arguments: [
    InputEvent.pasteOverflow, .paste("step\n" + String(repeating: "1", count: 5_000)),
  ])
  func aPasteThatWouldBeCutShortIsRefusedWhole(event: InputEvent) {
    stage.type("inf")
    stage.send(event)
    #expect(stage.takeEvents().isEmpty)
    #expect(stage.editor.text == "inf")
    #expect(stage.prose.contains("so none of"))
  }

  @Test func appearingClaimsTheSharedEditor() {
    #expect(stage.editor.usesHistory)
    #expect(stage.editor.completer?("", "in") == ["infect"])
    #expect(stage.editor.completer.map { $0("load ", "") } == .some(nil))
  }

  @Test func aSmallWindowSaysWhatItNeedsAndStillQuits() {
    stage.resize(width: 39, height: 12)
    #expect(
      stage.prose == "Please make this window at least 40×12. It is 39×12. Type quit to leave. >")
    stage.click(Point(x: 10, y: 5))
    stage.type("quit\n")
    #expect(stage.takeEvents() == [.entered(["quit"])])
  }
}
