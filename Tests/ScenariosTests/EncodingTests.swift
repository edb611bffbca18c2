import Commands
import Epidemic
import Foundation
import Platform
import Runs
import Scenarios
import TestSupport
import Testing

/// A scenario gives the same run however an editor saved it.
@Suite struct EncodingTests {
  private static let clean =
    "seed 7\nsay \"Café – 5 €\"\nvaccinate 2-3,4\ninfect random 3\nstep 2\n"

  private func outcome(of bytes: some Sequence<UInt8>) throws -> (Journal, Status) {
    let desk = Desk()
    _ = try desk.executor.open(
      Scenario(name: "a.txt", bytes: Array(bytes)).script(), watching: false, monitor: WorkMonitor()
    )
    return (desk.run.journal, desk.status)
  }

  @Test func bytesThatMeanNothingAreReplacedAndTheRestIsRead() throws {
    #expect(
      try FileText([0x41, 0x81, 0x8D, 0x8F, 0x90, 0x9D, 0x80, 0xE9]).map(String.init) == [
        "A     €é"
      ])
    #expect(
      try FileText([0xFF, 0xFE, 0x41, 0, 0, 0xD8, 0x42, 0, 0x43]).map(String.init) == [
        "\u{FEFF}A\u{FFFD}B"
      ])
  }

  @Test(arguments: [
    ("\n", "\r\n"), ("\n", "\r"), ("\n", "\r\r\n"), ("\n", "\u{2028}"), ("\n", " \t\n\n "),
    ("\n", " ; "), ("2\n", "2"), ("2\n", "2\r\n\u{1A}"), ("seed", "\u{FEFF}SEED"),
    ("step ", "Step\u{A0}\t"), ("2-3", "2–3"), ("\"C", "“C"), ("€\"", "€”"),
  ])
  func readsAnyPunctuation(old: String, new: String) throws {
    let text = Self.clean.replacing(old, with: new)
    #expect(try outcome(of: text.utf8) == outcome(of: Self.clean.utf8))
  }

  @Test(
    arguments: [
      String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian,
      .utf32BigEndian,
    ], ["", "\u{FEFF}"])
  func readsUnicode(encoding: String.Encoding, mark: String) throws {
    let data = try #require((mark + Self.clean).data(using: encoding))
    #expect(try outcome(of: data) == outcome(of: Self.clean.utf8))
  }

  @Test(
    arguments: [
      ("", nil, "да", "Windows-1251"), ("format 3\n", nil, "äà", "Windows-1252"),
      ("format 3\n", "cp1251", "да", "cp1251"), ("", "koi8-r", "дю", "koi8-r"),
    ] as [(String, String?, String, String)])
  func otherTextIsInTheUsersCodePageUnlessItsFormatHadAnother(
    opening: String, encoding: String?, tag: String, named: String
  ) throws {
    let files = MemoryFiles()
    try files.write("a.txt", replacing: false) {
      try $0.write(Array((opening + "tag ").utf8) + [0xE4, 0xE0] + Array(" row 1".utf8))
    }
    var store = ScenarioStore(files: files, stateFolder: nil)
    store.codePage = "Windows-1251"
    let script = try store.scenario(named: "a.txt", encoding: encoding).script()
    #expect(script.names.tags == [tag])
    #expect(script.warnings.first?.contains("read as " + named) == true)
  }

  @Test func readsWindows1252() throws {
    let special: [Character: UInt8] = ["é": 0xE9, "–": 0x96, "€": 0x80]
    let bytes = Self.clean.compactMap { special[$0] ?? $0.asciiValue }
    #expect(try outcome(of: bytes) == outcome(of: Self.clean.utf8))
  }
}
