import Commands
import Epidemic
import Runs
import Terminal
import Testing

@testable import Scripting
@testable import SimulationScreen

@MainActor
struct LinkTests {
  private let stage = Stage()

  @Test(arguments: [Reply.Kind.narration, .question, .result, .error])
  func aClickOnASuggestionEntersIt(kind: Reply.Kind) throws {
    stage.say(kind, "It's over. Try 'play ring delay=12' or 'cure 2,3; resume'.")
    stage.click(try stage.find("2,3; resume"))
    #expect(stage.takeEvents() == [.entered(["cure 2,3; resume"])])
  }

  @Test func aSuggestionIsNeverSplitBetweenLines() throws {
    stage.say(.narration, String(repeating: "word ", count: 13) + "'play ring delay=12' now")
    stage.click(try stage.find("'play ring delay=12'"))
    #expect(stage.takeEvents() == [.entered(["play ring delay=12"])])
  }

  @Test(arguments: [
    (Reply.Kind.narration, "Try 'save! notes.txt'."), (.narration, "Try 'step; export a.csv'."),
    (.narration, "Try 'play NAME'."), (.narration, "Try 'harder'."),
  ])
  func writesFormsAndMentionsAreOnlyText(kind: Reply.Kind, text: String) throws {
    stage.say(kind, text)
    let start = try stage.find(text)
    for offset in 0..<text.count { stage.click(Point(x: start.x + offset, y: start.y)) }
    #expect(stage.takeEvents().isEmpty)
  }

  @Test func aCommandThatIsOnlyMentionedIsNoLink() throws {
    let entry = Journal.Entry(.edit(Edit(.infect, [.center])), at: 0)
    stage.view.show(.undid(entry, leaving: stage.run.status))
    stage.refresh()
    stage.click(try stage.find("fect center'"))
    #expect(stage.takeEvents().isEmpty)
  }
}
