import Foundation
import ScreenDoubles
import Terminal
import TestSupport
import Testing

/// Readline is global, so no test here may suspend while it holds an editor.
@MainActor
struct LineEditorTests {
  private func makeEditor(historyPath: String? = nil) -> LineEditor {
    setenv("INPUTRC", "/dev/null", 1)
    return LineEditor(historyPath: historyPath)
  }

  @discardableResult
  private func type(_ text: String, into editor: LineEditor) -> [EditingOutcome] {
    var decoder: InputDecoder = InputDecoder()
    return (decoder.decode(text.utf8) + decoder.pause()).compactMap {
      if case .key(let key) = $0 { editor.feed(key) } else { nil }
    }.filter { $0 != .editing }
  }

  private func drawn(_ editor: LineEditor, width: Int) -> Canvas {
    var canvas: Canvas = Canvas(size: Size(width: width, height: 1))
    editor.draw(prompt: "> ", in: canvas.bounds, style: .plain, on: &canvas)
    return canvas
  }

  @Test(arguments: [
    ("xbc\u{1B}[1~\u{1B}[3~a\u{1B}OFd", "abcd"),
    ("é世\u{7F}", "é"),
    ("one two\u{1B}b\u{B}", "one "),
    ("a\u{1B}[15~\u{1B}[1;2Ab", "ab"),
    ("a b\u{1B}Od\u{1B}Od(\u{1B}Oc)", "(a) b"),
    ("a\u{18}\u{1B}[Db", "ba"),
    ("a\u{1D}\u{1B}[Db", "ba"),
  ])
  func edits(keys: String, line: String) {
    #expect(type(keys + "\r", into: makeEditor()) == [.accepted(line)])
  }

  @Test func recallsLinesThatItWasToldOf() {
    let editor = makeEditor()
    editor.setText("sta")
    editor.remember(["one\ttwo", "three"])
    #expect(editor.text == "sta")
    #expect(type("\u{1B}[A\u{1B}[A\r", into: editor) == [.accepted("one two")])
  }

  @Test func endsInputOnlyOnAnEmptyLine() {
    #expect(type("a\u{1}\u{4}\u{4}", into: makeEditor()) == [.endOfInput])
  }

  @Test func searchesHistory() {
    let editor: LineEditor = makeEditor()
    type("first\rsecond\r\u{12}ir", into: editor)
    #expect(drawn(editor, width: 40).lines == ["(reverse-i-search)`ir': first"])
    editor.clear()
    #expect(drawn(editor, width: 40).lines == [">"])
    #expect(
      type("\u{12}sec\r\u{1B}[A\u{1B}[A\r", into: editor) == [
        .accepted("second"), .accepted("first"),
      ])
  }

  @Test func neitherRecordsNorRecallsWithHistoryOff() {
    let editor: LineEditor = makeEditor()
    type("command\r", into: editor)
    editor.usesHistory = false
    #expect(type("\u{1B}[A100\r", into: editor) == [.accepted("100")])
    editor.usesHistory = true
    #expect(type("\u{1B}[A\r", into: editor) == [.accepted("command")])
  }

  @Test func savesHistoryForItsOwnerOnlyAndCapsIt() throws {
    let folder: String = NSTemporaryDirectory() + "/" + UUID().uuidString
    defer { try? FileManager.default.removeItem(atPath: folder) }
    let path: String = folder + "/state/history"
    type((1...1_002).map { "\($0)\r" }.joined(), into: makeEditor(historyPath: path))

    #expect(try String(contentsOfFile: path, encoding: .utf8).split(separator: "\n").count == 501)
    #expect(
      try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600)
    #expect(type("\u{1B}[A\r", into: makeEditor(historyPath: path)) == [.accepted("1002")])
    #expect(type("a\r", into: makeEditor(historyPath: path + "/unwritable")) == [.accepted("a")])
  }

  @Test func completesAndSuggests() {
    let editor: LineEditor = makeEditor()
    editor.completer = { before, _ in before.isEmpty ? ["reset", "resume", "quit"] : ["7"] }
    type("r\t", into: editor)
    #expect(editor.text == "res")
    #expect(editor.suggestions == ["reset", "resume"])
    type("e\t\t", into: editor)
    #expect(editor.text == "reset 7 ")
    #expect(editor.suggestions == [])
  }

  @Test func insertedTextIsHarmlessAndCapped() {
    let editor: LineEditor = makeEditor()
    editor.insert("a\tb\u{15}\u{1B}")
    #expect(editor.text == "a b")
    editor.insert(String(repeating: "é", count: 5_000))
    type("xyz", into: editor)
    #expect(editor.text == "a b" + String(repeating: "é", count: 2_046) + "x")
  }

  @Test func scrollsALongLine() {
    let editor: LineEditor = makeEditor()
    editor.setText("abcdefghijklmnop")
    #expect(drawn(editor, width: 10).lines == ["> …klmnop"])
    #expect(drawn(editor, width: 10).cursor == Point(x: 9, y: 0))
    _ = editor.feed(Key(.home))
    #expect(drawn(editor, width: 10).lines == ["> abcdefg…"])
  }

  @Test(arguments: 1...5 as ClosedRange<UInt64>)
  func survivesRandomKeys(seed: UInt64) {
    var random: SeededRandom = SeededRandom(seed: seed)
    let editor: LineEditor = makeEditor()
    for _ in 0..<3_000 {
      let prefix: String = Int.random(in: 0..<6, using: &random) == 0 ? "\u{1B}" : ""
      type(prefix + String(Unicode.Scalar(UInt8.random(in: 0..<128, using: &random))), into: editor)
    }
    editor.clear()
    #expect(type("fine\r", into: editor) == [.accepted("fine")])
  }
}
