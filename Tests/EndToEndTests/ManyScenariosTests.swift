import Foundation
import Testing

struct ManyScenariosTests {
  private static let endless =
    "group-size 10k\nset sick-for 5\nset immune-for 0\ninfect random 100\nstep 1B\n"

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
    #expect(lines[0].hasSuffix(" peak_sick=9 peak_step=1 took_off=0 file=a.txt"))
    #expect(lines[1...2] == ["state=failed file=bad.txt", "state=failed file=none.txt"])
    #expect(lines[3].report["sick"] == "3" && lines[3].report["peak_sick"] == "4")
    #expect(outcome.status == 1)
    #expect(
      outcome.errors.contains("error: bad.txt:3: ")
        && outcome.errors.contains("2 of 4 files failed"))
  }

  @Test(arguments: ["", " --json"])
  func aFileThatPassesALimitFailsAlone(form: String) async throws {
    try sandbox.put(
      "group-size 40k\n" + String(repeating: "show all\n", count: 1_000), in: "loud.txt")
    try sandbox.put(String(repeating: "cure 1,1 2,2 3,3\n", count: 490_000), in: "huge.txt")
    let outcome = try await sandbox.run("run loud.txt huge.txt b.txt --max-memory 64M" + form)
    #expect(outcome.status == 1 && outcome.output.utf8.count < 2 << 20)
    #expect(outcome.errors.contains("loud.txt:") && outcome.errors.contains("limit of 1 MiB"))
    #expect(outcome.errors.contains("huge.txt: It takes more memory than the limit of 64 MiB"))
    let states =
      form.isEmpty
      ? outcome.output.lines.map { $0.report["state"] ?? "failed" }
      : try objects(outcome).map { $0["state"] as? String }
    #expect(states == ["failed", "failed", "paused"])
  }

  @Test func anEndlessFileIsEnded() async throws {
    try sandbox.put(Self.endless, in: "endless.txt")
    let outcome = try await sandbox.run("run endless.txt b.txt --max-time 1s")
    #expect(outcome.output.lines.first == "state=failed file=endless.txt")
    #expect(outcome.errors.contains("endless.txt: It takes longer than the limit of 1 s"))
    #expect(outcome.report["file"] == "b.txt")
  }

  @Test(.needsLinux) func aFileThatIsKilledFailsAlone() async throws {
    try sandbox.put(Self.endless, in: "endless.txt")
    let outcome = try await sandbox.shell("ulimit -t 1; contagion run endless.txt b.txt")
    #expect(outcome.errors.contains("endless.txt: It ended with no result"))
    #expect(outcome.status == 1 && outcome.report["file"] == "b.txt")
  }

  @Test func aStoppedBatchLeavesAWholeDocument() async throws {
    try sandbox.put(Self.endless, in: "endless.txt")
    let child = try sandbox.start("run b.txt endless.txt --json --max-time 1h")
    try await child.wait(for: "b.txt")
    child.signal(SIGINT)
    let outcome = try await child.outcome()
    #expect(try objects(outcome).count == 1 && outcome.status == 128 + SIGINT)
  }

  @Test func aFileIsNeverTakenForAFlagOrAValue() async throws {
    let outcome = try await sandbox.shell(
      "mkdir c; cd c; for n in --force -x.txt a=b.txt; do cp ../b.txt ./$n; done; contagion run *")
    #expect(outcome.status == 0 && outcome.output.lines.count == 3)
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
        #"{"file": "d.csv", "column": "a \"b\"", "as": "new_cases", "counts": [{"step": 0, "value": 1.5, "covers": 7, "first": -6, "last": 0}, {"step": 7, "value": 2, "covers": 7, "first": 1, "last": 7}], "warnings": []}"#
      ])
  }
}
