import ScreenDoubles
import Testing

@testable import Terminal

struct FrameEncoderTests {
  private let blank: Canvas = Canvas(size: Size(width: 12, height: 2))

  /// What lies between the frame's opening and closing marks, with `^` for ESC.
  private func update(
    _ profile: TerminalProfile = TerminalProfile(), _ draw: (inout Canvas) -> Void
  ) -> String {
    var next: Canvas = blank
    draw(&next)
    let bytes: [UInt8] = FrameEncoder.encode(from: blank, to: next, for: profile)
    let text: String = String(decoding: bytes.map { $0 == 0x1B ? 0x5E : $0 }, as: UTF8.self)
    #expect(text.hasPrefix("^[?2026h^[?25l") && text.hasSuffix("^[?2026l"))
    return String(text.dropFirst(14).dropLast(8))
  }

  @Test func sendsNothingWhenNothingChanged() {
    #expect(FrameEncoder.encode(from: blank, to: blank, for: TerminalProfile()) == [])
  }

  @Test func sendsOnlyChangedCellsAndThenTheCursor() {
    let sent: String = update {
      $0.write("ab  c", at: Point(x: 1, y: 1))
      $0.cursor = Point(x: 0, y: 0)
    }
    #expect(sent == "^[2;2Hab^[2Cc^[1;1H^[?25h")
  }

  @Test func clearsTheScreenForANewSize() {
    let bytes: [UInt8] = FrameEncoder.encode(
      from: blank, to: Canvas(size: Size(width: 3, height: 3)), for: TerminalProfile())
    #expect(String(decoding: bytes, as: UTF8.self).contains("\u{1B}[2J"))
  }

  @Test(
    arguments: zip(
      TerminalProfile.ColourDepth.allCases, [";38;2;0;114;178", ";38;5;25", ";36", ""]))
  func reducesColour(depth: TerminalProfile.ColourDepth, code: String) {
    let style: Style = Style(
      foreground: CellColour(hex: 0x0072B2, fallback: .cyan), attributes: .bold)
    let sent: String = update(TerminalProfile(colourDepth: depth)) {
      $0.put("x", at: Point(x: 0, y: 0), style: style)
    }
    #expect(sent == "^[1;1H^[0;1\(code)mx^[0m")
  }

  @Test func sendsABrightFallback() {
    let style: Style = Style(background: CellColour(hex: 0x0072B2, fallback: .brightBlue))
    let sent: String = update(TerminalProfile(colourDepth: .ansi16)) {
      $0.put(" ", at: Point(x: 0, y: 0), style: style)
    }
    #expect(sent == "^[1;1H^[104m ^[0m")
  }

  @Test func keepsColumnsInASCII() {
    let sent: String = update(TerminalProfile(isUnicode: false)) {
      $0.write("3×4…世é", at: Point(x: 0, y: 0))
    }
    #expect(sent == "^[1;1H3x4.? ?")
  }
}
