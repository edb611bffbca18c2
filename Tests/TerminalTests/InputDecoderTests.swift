import ScreenDoubles
import Terminal
import TestSupport
import Testing

struct InputDecoderTests {
  private static let sequences: [(String, InputEvent)] = [
    ("\u{1B}[1;2A", .key(Key(.arrow(.up, .shift)))),
    ("\u{1B}[6~", .key(Key(.pageDown))),
    ("\u{1B}[Z", .key(Key(.shiftTab))),
    ("\u{1B}OH", .key(Key(name: .home, bytes: [0x1B, 0x4F, 0x48]))),
    ("\u{1B}[15~", .key(Key(name: .other, bytes: Array("\u{1B}[15~".utf8)))),
    ("\u{1B}[<0;300;7M", .mouse(MouseEvent(action: .press, point: Point(x: 299, y: 6)))),
    (
      "\u{1B}[<2;1;1m",
      .mouse(MouseEvent(action: .release, button: .right, point: Point(x: 0, y: 0)))
    ),
    (
      "\u{1B}[<36;2;3M",
      .mouse(MouseEvent(action: .drag, modifiers: .shift, point: Point(x: 1, y: 2)))
    ),
    (
      "\u{1B}[<83;1;1M",
      .mouse(
        MouseEvent(
          action: .wheel(.right), button: .none, modifiers: .control, point: Point(x: 0, y: 0)))
    ),
    ("\u{1B}[M *+", .mouse(MouseEvent(action: .press, point: Point(x: 9, y: 10)))),
    ("\u{1B}[<32;-7;0M", .mouse(MouseEvent(action: .drag, point: Point(x: -8, y: -1)))),
    ("\u{1B}[6;17;8t", .reply(.cellSize(Size(width: 8, height: 17)))),
    ("\u{1B}[6;0;0t", .reply(.other)),
    ("\u{1B}[?1016;0$y", .reply(.other)),
    ("\u{1B}[?1016;1$y", .reply(.mouseUnit(isPixels: true))),
    ("\u{1B}[?1016;2$y", .reply(.mouseUnit(isPixels: false))),
    ("\u{1B}_Gi=1;OK\u{1B}\\", .reply(.drawsImages)),
    ("\u{1B}_Gi=1;ENOTSUPPORTED\u{1B}\\", .reply(.other)),
    ("\u{1B}[0n", .reply(.ready)),
    ("\u{1B}[?2026;2$y", .reply(.other)),
    ("\u{1B}]11;rgb:ffff/8080/00\u{1B}\\", .reply(.background(CellColour(hex: 0xFF8000)))),
    ("\u{1B}]10;rgb:0/0/0\u{7}", .reply(.other)),
    ("\u{1B}P>|tmux 3.3\u{1B}\\", .reply(.other)),
    ("\u{1B}[200~a\r\nb\u{1B}[2\tc\u{1B}[201~", .paste("a\nb\u{1B}[2\tc")),
    ("世", .key(Key(.character("世")))),
  ]

  /// Decodes the pieces with a long gap after each.
  private func events(_ pieces: [[UInt8]]) -> [InputEvent] {
    var decoder: InputDecoder = InputDecoder()
    return pieces.flatMap { decoder.decode($0) + decoder.pause() }
  }

  private func names(_ pieces: String...) -> [Key.Name] {
    events(pieces.map { Array($0.utf8) }).compactMap {
      if case .key(let key) = $0 { key.name } else { nil }
    }
  }

  @Test(arguments: sequences)
  func survivesASplitAtAnyByte(text: String, event: InputEvent) {
    let bytes: [UInt8] = Array((text + "x").utf8)
    let expected: [InputEvent] = [event, .key(Key(.character("x")))]
    let escape: [InputEvent] = bytes[0] == 0x1B ? [.key(Key(.escape))] : []
    for cut in bytes.indices {
      #expect(
        events([Array(bytes[..<cut]), Array(bytes[cut...])]) == (cut == 1 ? escape : []) + expected)
    }
    #expect(events(bytes.map { [$0] }) == escape + expected)
  }

  @Test(arguments: ["\u{1B}]", "\u{1B}P", "\u{1B}[", "\u{1B}O", "\u{1B}_"])
  func typingGoesOnAfterAStrayAltKey(key: String) {
    #expect(names(key, "h", "i") == [.other, .character("h"), .character("i")])
  }

  @Test func readsTheArrowsOfRxvt() {
    let directions: [Direction] = [.up, .down, .right, .left]
    #expect(names("\u{1B}[a\u{1B}[b\u{1B}[c\u{1B}[d") == directions.map { .arrow($0, .shift) })
    #expect(names("\u{1B}Oa\u{1B}Ob\u{1B}Oc\u{1B}Od") == directions.map { .arrow($0, .control) })
  }

  @Test func typingGoesOnAfterEscape() {
    #expect(names("\u{1B}", "P", "a") == [.escape, .character("P"), .character("a")])
  }

  @Test func aControlKeyEndsWhatWasNeverFinished() {
    #expect(names("\u{1B}]11;rgb", "\r") == [.enter])
    #expect(names("\u{1B}[<0;1", "\r") == [.enter])
    #expect(names("\u{1B}[200~text", "\u{3}") == [.control("c")])
  }

  @Test func dropsOverlongSequencesAndInvalidText() {
    #expect(names("\u{1B}[<" + String(repeating: "9", count: 5_000) + "Mx") == [.character("x")])
    #expect(events([[0xFF, 0xC3, 0x41, 0x80, 0xC2, 0x9B]]) == [.key(Key(.character("A")))])
  }

  @Test func refusesAPasteOverTheLimit() {
    let text: [UInt8] = Array(repeating: 0x61, count: InputDecoder.pasteLimit + 1)
    #expect(
      events([Array("\u{1B}[200~".utf8), text, Array("\u{1B}[201~".utf8)]) == [.pasteOverflow])
  }

  @Test func controlCGetsThroughAfterAnyNoise() {
    var random: SeededRandom = SeededRandom(seed: 1)
    let alphabet: [UInt8] = Array("\u{1B}\u{1B}\u{1B}[[]PO<;;0012M~m$\\\u{7}é".utf8)
    for _ in 0..<2_000 {
      let noise: [[UInt8]] = (0..<4).map { _ in
        (0..<4).compactMap { _ in alphabet.randomElement(using: &random) }
      }
      #expect(events(noise + [[0x03]]).last == .key(Key(.control("c"))), "\(noise)")
    }
  }
}
