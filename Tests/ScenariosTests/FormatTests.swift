import Foundation
import Scenarios
import Testing

/// Files that users have saved must give the same outbreak for ever. Never change these files or
/// their results: a change that breaks them needs a new format.
@Suite struct FormatTests {
  private static let folder = URL(filePath: #filePath).deletingLastPathComponent()
  /// Those of `status` that the results hold, in their order.
  private static let keys = [
    "step", "healthy", "sick", "state", "seed", "exposed", "recovered", "vaccinated", "dead",
    "total_cases",
  ]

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
    arguments: try (1...4).flatMap { format in
      try FileManager.default.contentsOfDirectory(
        atPath: folder.appending(path: "Format\(format)").path()
      )
      .filter { $0.hasSuffix(".result") }.map { "Format\(format)/" + $0.dropLast(7) }
    }, [false, true])
  func givesItsRecordedResult(name: String, afterSavingAgain: Bool) throws {
    let desk = Desk(file: try text(name + ".txt"))
    var result = ""
    for command in [
      afterSavingAgain ? "load a.txt; save b.txt; load b.txt" : "load a.txt", "finish 100",
    ] {
      try desk.type(command)
      let pairs = desk.status.line(isPaused: true).split(separator: " ")
      let figures = Self.keys.flatMap { key in pairs.filter { $0.hasPrefix(key + "=") } }
      result += figures.joined(separator: " ") + " grid=\(digest(of: desk.letters))\n"
    }
    #expect(try result == text(name + ".result"), "\(result)")
  }

  @Test func aCommaBeforeAUnitStoodBetweenThousands() throws {
    let desk = Desk(file: "format 3; group-size 1,500k")
    try desk.type("load a.txt")
    #expect(desk.status.layout.size == 1_500_000)
  }

  @Test(arguments: [
    ("tag as row 1; tag b row 2; infect 9,9 as b", 21),
    ("tag each row 1; tag each-1 row 2; infect each 100% in each", 10),
    ("tag original row 1; infect row 5; once sick in original<1: infect original", 20),
    ("tag total-dead row 1; once total-dead > 5: infect row 3", 10),
    ("subgroups total-dead=30% b=70%; infect total-dead", 30),
    ("infect row 1 as each; cure each; infect 1,1 as as; say each", 11),
  ])
  func aNameThatIsNowAWordOfTheCommandsStillOpens(lines: String, cases: Int) throws {
    let desk = Desk(file: "format 3; " + lines)
    #expect(try desk.type("load a.txt").contains { $0.contains("is now a word of the commands") })
    #expect(desk.status.totalCases == cases)
    try desk.type("save b.txt; load b.txt")
    #expect(desk.status.totalCases == cases)
  }

  @Test func aFileThatMeansTheSameKeepsItsWords() throws {
    let desk = Desk(file: "format 3; set sick-for 5; set r0 2; infect center; step")
    try desk.type("load a.txt; save b.txt")
    let saved = String(decoding: try desk.files.read("b.txt", atMost: .max), as: UTF8.self)
    #expect(saved.hasSuffix("set r0 2\ninfect center\nstep 1\n"))
  }

  /// Release 2 saved this and could not load it.
  @Test func aFileWithAnImpossibleLineGivesTheOutbreakThatWasSaved() throws {
    let desk = Desk(file: try text("Format2/impossible-r0.txt"))
    #expect(try desk.type("load a.txt").contains { $0.contains("r0") })
    let census = desk.status.census
    #expect(desk.status.step == 8 && census[.healthy] == 2_437 && census[.sick] == 58)
  }
}
