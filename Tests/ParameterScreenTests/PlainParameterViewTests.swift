import ParameterScreen
import ScreenDoubles
import Terminal
import Testing

@MainActor
struct PlainParameterViewTests {
  private let lines = RecordingLines()

  private func view(showsPrompts: Bool) -> PlainParameterView {
    PlainParameterView(input: lines, output: lines, showsPrompts: showsPrompts)
  }

  @Test func aPipeIsToldWhatEachFieldBecame() {
    let screen = Screen(view(showsPrompts: false), answered: [.period])
    lines.send("1k", "0")
    lines.send(.tooLong)
    lines.send("")
    #expect(lines.printed.dropFirst() == ["T: 1 s", "GroupSize: 1,000", "InfectionFactor: 3"])
    #expect(
      lines.errors == [
        "error: InfectionFactor: Use a whole number from 1 to 1,000, for example 3.",
        "error: InfectionFactor: That is too much text. Give one short value.",
      ])
    #expect(lines.prompts.isEmpty)
    #expect(screen.choices == [start(1_000, 3, ms: 1_000)])
    #expect(lines.waitingReaders == 0)
  }

  @Test func aTypistIsAskedAgainAndMayEndTheInput() {
    let screen = Screen(view(showsPrompts: true))
    screen.closesHelpAtOnce = true
    lines.send("x", "help", "9")
    #expect(lines.waitingReaders == 1)
    lines.send(.end)
    #expect(
      lines.prompts.map { $0.prefix { $0 != " " } } == [
        "GroupSize", "GroupSize", "GroupSize", "InfectionFactor",
      ])
    #expect(screen.choices == [.help, .quit])
  }
}
