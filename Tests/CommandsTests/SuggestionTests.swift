import Commands
import Testing

@Suite struct SuggestionTests {
  @Test(arguments: [
    ("", Suggestions.words(CommandEntry.all.map(\.name))),
    ("infect 1,1; ", .words(CommandEntry.all.map(\.name))),
    ("Infect 1,1 ", .words(AreaParser.keywords + ["of", "as"])),
    ("zoom ", .words(["in", "out", "fit"])),
    ("zoom in ", .words([])), ("set contacts ", .words(["up-to", "at-least-one", "exactly"])),
    ("set sick-for ", .words(["forever"])), ("set period ", .words([])), ("save! ", .fileNames),
    ("load ", .fileNames), ("load a.txt ", .words([])), ("nonsense ", .words([])),
  ])
  func offers(text: String, expected: Suggestions) {
    #expect(Suggestions(after: text) == expected)
  }

  @Test func offersLessonsOnceTheWordBeginsOne() {
    let names = ["last", "wave"]
    #expect(Suggestions(after: "play ", word: "wa", scenarioNames: names) == .words(names))
    #expect(Suggestions(after: "play ", word: "cl", scenarioNames: names) == .fileNames)
  }

  @Test(arguments: ["help ", "scroll ", "zoom ", "rerun ", "set targets "])
  func whatItOffersIsAccepted(text: String) {
    guard case .words(let words) = Suggestions(after: text), !words.isEmpty else {
      Issue.record("Nothing is offered.")
      return
    }
    for word in words {
      let value = word.last == "=" ? Setting.named(String(word.dropLast()))?.defaultValue : ""
      #expect(refusal { try commands(text + word + (value ?? "?")) } == nil)
    }
  }
}
