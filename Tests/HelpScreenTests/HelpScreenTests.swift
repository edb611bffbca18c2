import Commands
import HelpScreen
import ScreenDoubles
import Terminal
import Testing

@MainActor
final class HelpScreenTests {
  private let display = RecordingDisplay()
  private var presenter: HelpPresenter?
  private var choices: [HelpChoice] = []
  private var afterPause: [@MainActor () -> Void] = []

  private func open(_ view: (any HelpView)? = nil) {
    let view =
      view ?? FullScreenHelpView(display: display) { [unowned self] in afterPause.append($0) }
    presenter = HelpPresenter(view: view) { [unowned self] in choices.append($0) }
    presenter?.appear()
  }

  @Test func plainHelpPrintsEveryTableAndCloses() {
    let lines = RecordingLines()
    open(PlainHelpView(output: lines))
    let text = lines.printed.joined(separator: "\n")
    let expected =
      CommandEntry.all.map(\.usage) + CommandEntry.all.compactMap(\.example)
      + Manual.areas.flatMap(\.terms) + Setting.all.map(\.summary)
      + (Manual.keys + Manual.mouse).map(\.meaning)
    #expect(expected.filter { !text.contains($0) } == [])
    #expect(choices == [.close])
  }

  @Test(arguments: [
    ("q", HelpChoice.close), ("\u{1B}", .close), ("\r", .close), ("back\r", .close),
    ("q\r", .close), ("qq", .close), ("quit\r", .quit), ("EXIT \r", .quit), ("\u{4}", .quit),
    ("\u{1B}[200~quit\n\u{1B}[201~", .quit),
  ])
  func keysLeadToOneChoice(keys: String, choice: HelpChoice) {
    open()
    display.type(keys)
    for work in afterPause { work() }
    #expect(choices == [choice])
  }

  @Test(arguments: ["back", "quit"])
  func aWordIsKeptUntilEnter(word: String) {
    open()
    display.type(word)
    for work in afterPause { work() }
    #expect(choices.isEmpty)
    #expect(display.shows("> " + word))
  }

  @Test func itScrollsWithinItsTextAndClosesByClick() throws {
    open()
    let first = display.canvas
    display.press(.arrow(.up, []))
    #expect(display.canvas == first)
    display.scene?.handle(.mouse(MouseEvent(action: .wheel(.down), point: Point(x: 5, y: 5))))
    #expect(display.canvas != first)
    display.press(.end, .pageDown)
    #expect(display.shows("minimap"))
    display.press(.home)
    #expect(display.canvas == first)
    display.click(try #require(display.place(of: " Back ")))
    #expect(choices == [.close])
  }

  @Test(arguments: [(40, 12), (68, 20), (80, 24), (200, 50)])
  func pagingShowsEveryCommandUncut(width: Int, height: Int) {
    open()
    display.size = Size(width: width, height: height)
    var seen = ""
    for _ in 0..<60 where !seen.contains("minimap") {
      seen += display.canvas.lines.joined(separator: "\n")
      display.press(.pageDown)
    }
    let words = seen.split { $0.isWhitespace || "│┃".contains($0) }.joined(separator: " ")
    #expect(CommandEntry.all.map(\.usage).filter { !words.contains($0) } == [])
    #expect(!seen.contains("…"))
  }
}
