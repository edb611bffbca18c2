import Foundation
import Scenarios
import Testing

/// Files that users have saved must give the same outbreak for ever. Never change these files or
/// their results: a change that breaks them needs a new format.
@Suite struct FormatTests {
  private static let folder = URL(filePath: #filePath).deletingLastPathComponent()

  private func text(_ name: String) throws -> String {
    try String(contentsOf: Self.folder.appending(path: name), encoding: .utf8)
  }

  /// FNV-1a.
  private func digest(of text: String) -> String {
    let hash = text.utf8.reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    return String(hash, radix: 16)
  }

  @Test(
    arguments: ["basic", "areas", "settings", "travel", "by-hand", "pending"].map {
      "Format1/" + $0
    }
      + ["plans", "tags", "diseases", "pending"].map { "Format2/" + $0 }
      + ["ages", "world", "seasons", "tracing"].map { "Format3/" + $0 })
  func givesItsRecordedResult(name: String) throws {
    let desk = Desk(file: try text(name + ".txt"))
    var result = ""
    for command in ["load a.txt", "finish 100"] {
      try desk.type(command)
      // Later versions may add keys after these.
      let figures = desk.status.line(isPaused: true).split(separator: " ").prefix(10)
      result += figures.joined(separator: " ") + " grid=\(digest(of: desk.letters))\n"
    }
    #expect(try result == text(name + ".result"), "\(result)")
  }

  /// Release 2 saved this and could not load it.
  @Test func aFileWithAnImpossibleLineGivesTheOutbreakThatWasSaved() throws {
    let desk = Desk(file: try text("Format2/impossible-r0.txt"))
    #expect(try desk.type("load a.txt").contains { $0.contains("r0") })
    #expect(desk.status.line(isPaused: true).hasPrefix("step=8 healthy=2437 sick=58 "))
  }
}
