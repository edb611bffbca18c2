import ScreenDoubles
import Terminal
import Testing

struct CanvasTests {
  private let origin: Point = Point(x: 0, y: 0)
  private var canvas: Canvas = Canvas(size: Size(width: 6, height: 2))

  @Test mutating func clipsOnEverySide() {
    canvas.write("abcdefghij", at: Point(x: -2, y: 0))
    canvas.write("lost", at: Point(x: 0, y: 2))
    canvas.fill(Rect(x: 4, y: 1, width: 9, height: 9), with: "#")
    #expect(canvas.lines == ["cdefgh", "    ##"])
  }

  @Test mutating func stopsBeforeAWideCharacterThatDoesNotFit() {
    let used: Int = canvas.write("a世界", at: origin, maxWidth: 4)
    #expect(used == 3)
    #expect(canvas.lines == ["a世", ""])
  }

  @Test mutating func neverKeepsHalfOfAWideCharacter() {
    canvas.write("世界世", at: origin)
    canvas.put("x", at: Point(x: 1, y: 0))
    canvas.put("y", at: Point(x: 4, y: 0))
    #expect(canvas.lines[0] == " x界y")
  }

  @Test mutating func replacesControlCharacters() {
    canvas.write("\u{1B}\u{9B}\u{202E}\t\0.", at: origin)
    #expect(canvas.lines[0] == "\u{FFFD}\u{FFFD}\u{FFFD} \u{FFFD}.")
  }

  @Test(arguments: [("abc", 3), ("世界", 4), ("e\u{301}", 1), ("●▀", 2), ("😀", 2)])
  func measures(text: String, width: Int) {
    #expect(TextWidth.of(text) == width)
  }

  @Test func mixesColours() {
    let blue: CellColour = CellColour(hex: 0x0000FF, fallback: .blue)
    #expect(
      blue.mixed(with: CellColour(hex: 0xFF0000), amount: 0.2)
        == CellColour(hex: 0x3300CC, fallback: .blue))
    #expect(blue.mixed(with: .default, amount: 0.9) == .default)
    #expect(blue.mixed(with: CellColour(hex: 0), amount: .nan) == blue)
  }
}
