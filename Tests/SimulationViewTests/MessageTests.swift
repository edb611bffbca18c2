import ScreenDoubles
import Terminal
import Testing

@testable import Simulation
@testable import SimulationScreen

@MainActor
struct MessageTests {
  private let stage = Stage()

  @Test(arguments: [(80, 24), (40, 12)])
  func aLongErrorIsPagedAndMovesNothing(width: Int, height: Int) throws {
    stage.resize(width: width, height: height)
    let (viewport, button) = (stage.viewport, try stage.find("Reset"))
    let error = (1...30).map { "word\($0)" }.joined(separator: " ")
    stage.say(.error, error)
    #expect(stage.prose.contains("✗ word1 "))
    var seen = stage.prose
    for _ in 1..<(try #require(stage.view.page).messageLines.pageCount) {
      stage.press(.pageDown)
      seen += " " + stage.prose
    }
    #expect(error.split(separator: " ").allSatisfy { seen.contains($0 + " ") })
    #expect(stage.viewport == viewport)
    #expect(try stage.find("Reset") == button)
  }

  @Test(arguments: [true, false])
  func theHintOffersAClickOnlyIfItWouldWork(hasMouse: Bool) {
    var profile = TerminalProfile()
    profile.hasMouse = hasMouse
    #expect(Stage(people: 100, profile: profile).text.contains("click") == hasMouse)
  }

  @Test func everyReplyToABatchStaysUntilTheNextBatch() {
    #expect(stage.text.contains("Try: infect 5,5"))
    stage.say(.result, "Infected 1 person.")
    stage.say(.result, "Paused.")
    stage.say(.answer, "period     1 s")
    #expect(stage.text.contains(" Infected 1 person.  Paused.\n period     1 s\n"))
    stage.type("step\n")
    #expect(!stage.text.contains("Paused."))
  }

  @Test func aDragShowsOnlyItsLatestReply() {
    stage.click(Point(x: 20, y: 10))
    stage.say(.result, "First.")
    stage.say(.result, "Second.")
    #expect(stage.text.contains("Second.") && !stage.text.contains("First."))
  }

  @Test func aNarrationStaysUntilTheNext() {
    stage.say(.narration, "Watch the wall.")
    stage.type("step\n")
    stage.say(.result, "Done.")
    #expect(stage.text.contains("Watch the wall."))
    stage.say(.narration, "It held.")
    #expect(stage.text.contains("It held.") && !stage.text.contains("Watch the wall."))
  }

  @Test func aQuestionThatWasHurriedPastGivesWayToItsAnswer() {
    stage.view.show(.init(.question, "Will it hold?"))
    stage.view.show(.init(.result, "Took 9 steps."))
    stage.say(.narration, "It held.")
    #expect(stage.text.contains("It held.") && !stage.text.contains("Will it hold?"))
  }

  @Test func anAnswerTallerThanTheWindowHasPages() throws {
    stage.resize(width: 40, height: 12)
    let before = stage.canvas
    let answer = (1...25).map { "<\($0)>" }
    stage.view.show(.init(.answer, lines: answer))
    stage.refresh()
    var seen = stage.text
    #expect(seen.contains("PgDn"))
    for _ in 1..<(try #require(stage.view.page?.answer).pageCount) {
      stage.press(.pageDown)
      seen += stage.text
    }
    #expect(answer.allSatisfy(seen.contains))
    stage.press(.escape)
    #expect(stage.canvas == before)
  }

  @Test func aClickOnAMessageOverTheGridOnlyClosesIt() throws {
    stage.view.show(.init(.answer, lines: (1...12).map { "line \($0) of a long answer" }))
    stage.refresh()
    stage.click(try stage.find("5 of a long answer"))
    #expect(stage.takeEvents().isEmpty)
    #expect(!stage.text.contains("long answer"))
  }

  @Test func showsSummaryProgressAndSuggestions() {
    stage.summary = ["Over after 12 steps", "peak 100"]
    stage.controls.state.progress = [.init(label: "Exporting", fraction: 0.4)]
    stage.refresh()
    #expect(stage.text.contains("Over after 12 steps · peak 100"))
    #expect(stage.text.contains("━━━━━━━─────────── 40% Exporting"))
    stage.editor.suggestions = ["reset", "resume"]
    stage.refresh()
    #expect(stage.text.contains("reset  resume"))
  }
}
