import Foundation
import Testing

struct ManyScenariosTests {
  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    try sandbox.put(
      "group-size 9\nseed 1\nset infection-factor 1000\nset neighbours 8\nsay step=99\ninfect ${at=2,2}\nfinish\n",
      in: "a.txt")
    try sandbox.put("group-size 4\ninfect 1,1\ninfect 9,9\n", in: "bad.txt")
    try sandbox.put("group-size 4\nseed 2\ninfect all\ncure 1,1\n", in: "b.txt")
  }

  private func objects(_ outcome: Outcome) throws -> [[String: Any]] {
    try #require(JSONSerialization.jsonObject(with: Data(outcome.output.utf8)) as? [[String: Any]])
  }

  @Test func eachHasOneLineAndAFailureStopsNoOther() async throws {
    let outcome: Outcome = try await sandbox.run("run a.txt bad.txt none.txt b.txt")
    let lines: [String] = outcome.output.lines
    try #require(lines.count == 4)
    #expect(lines[0].hasSuffix(" peak_sick=9 peak_step=1 file=a.txt"))
    #expect(lines[1...2] == ["state=failed file=bad.txt", "state=failed file=none.txt"])
    #expect(lines[3].report["sick"] == "3" && lines[3].report["peak_sick"] == "4")
    #expect(outcome.status == 1)
    #expect(
      outcome.errors.contains("error: bad.txt:3: ")
        && outcome.errors.contains("2 of 4 files failed"))
  }

  @Test func aValueIsNoFileAndOneFileKeepsWhatItSays() async throws {
    let outcome: Outcome = try await sandbox.run("run a.txt at=all")
    #expect(outcome.output.lines.first == "step=99" && outcome.report["peak_step"] == "0")
  }

  @Test func aNameCannotForgeAKey() async throws {
    let outcome: Outcome = try await sandbox.shell(
      "cp b.txt 'x sick=0%' && contagion run 'x sick=0%'")
    #expect(outcome.report["file"] == "x%20sick%3D0%25" && outcome.report["sick"] == "3")
  }

  @Test func jsonHasAnObjectAFileWithTheKeysOfItsLine() async throws {
    let all: [[String: Any]] = try objects(await sandbox.run("run a.txt bad.txt --json"))
    try #require(all.count == 2)
    for (key, value) in try await sandbox.run("run a.txt").report where key != "r" {
      #expect(all[0][key].map { "\($0)" } == value, "\(key)")
    }
    #expect(all[0]["output"] as? [String] == ["step=99"] && all[0]["error"] is NSNull)
    #expect((all[1]["error"] as? String)?.hasPrefix("bad.txt:3: ") == true)
    #expect(Set(all[0].keys) == Set(all[1].keys))
    let alone: Outcome = try await sandbox.run("run none.txt --json")
    #expect(alone.status == 1)
    #expect(try objects(alone).count == 1)
  }

  @Test func dataAsJSONSaysWhatEachCountCovers() async throws {
    try sandbox.put("day,\"a \"\"b\"\"\"\n0,1.5\n7,2\n", in: "d.csv")
    #expect(
      try await sandbox.run("data d.csv --as new_cases --json").output.lines == [
        #"{"file": "d.csv", "column": "a \"b\"", "as": "new_cases", "counts": [{"step": 0, "value": 1.5, "covers": 7}, {"step": 7, "value": 2, "covers": 7}], "warnings": []}"#
      ])
  }
}
