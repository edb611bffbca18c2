import Epidemic
import ScreenDoubles
import Terminal
import Testing
import Widgets

struct WidgetTests {
  @Test(arguments: [
    ("", [""]), ("one two three", ["one two", "  three"]), ("a    b", ["a    b"]),
    ("abcdefghijklmnop", ["abcdefgh", "  ijklmn", "  op"]), ("日本語のこと", ["日本語の", "  こと"]),
  ])
  func wrapsAtSpacesOrElseAnywhere(text: String, lines: [String]) {
    #expect(text.wrapped(to: 8, indent: 2) == lines)
  }

  @Test func textThatIsTooLongEndsInAnEllipsis() {
    var canvas = Canvas(size: Size(width: 20, height: 1))
    (StyledText("Healthy ") + StyledText("100")).draw(
      on: &canvas, at: Point(x: 0, y: 0), maxWidth: 9)
    #expect(canvas.lines == ["Healthy …"])
  }

  @Test func buttonsWrapAndAnswerClicksWhereTheyAreDrawn() {
    let buttons = [Button("Start", 1), Button("Random", 2), Button("Help", 3)]
    let row = ButtonRow(buttons, at: Point(x: 1, y: 0), width: 20, padding: 1)
    var canvas = Canvas(size: Size(width: 22, height: 2))
    let theme = Theme(profile: TerminalProfile(colourDepth: .none))
    row.draw(on: &canvas, theme: theme, focus: 2)
    #expect(canvas.lines == [" [ Start ] [ Random ]", " [ Help ]"])
    #expect([0, 1, 9, 10, 11].map { row.action(at: Point(x: $0, y: 0)) } == [nil, 1, 1, nil, 2])
    #expect(row.action(at: Point(x: 3, y: 1)) == 3)
    #expect(canvas[Point(x: 13, y: 0)].style.attributes.contains(.reverse))
  }

  @Test(arguments: [true, false], [true, false])
  func eachStateHasItsOwnShapeAndColour(isUnicode: Bool, isLight: Bool) {
    let theme = Theme(profile: TerminalProfile(isUnicode: isUnicode, isLightBackground: isLight))
    #expect(Set(DisplayState.allCases.map(theme.glyph)).count == DisplayState.allCases.count)
    #expect(
      Set(DisplayState.allCases.compactMap { theme.colour(of: $0).fallback }).count
        == DisplayState.allCases.count)
  }
}
