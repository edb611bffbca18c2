import Foundation
import Testing

struct FileRuleTests {
  private let sandbox: Sandbox
  private let table = "name,population\nsecret,5\nother,7\n"
  private let prompt = "-n 9 -f 1 -t 1 --paused"

  init() async throws {
    sandbox = try Sandbox()
    _ = try await sandbox.shell("mkdir class .config; ln -s ../home out; ln -s .config shown")
    for name in ["t.csv", "../home/t.csv", ".t.csv", "class/u.csv"] {
      try sandbox.put(table, in: name)
    }
    try sandbox.put("group-size 9\nseed 1\ninfect 1,1-2\n", in: "class/bo.txt")
  }

  private func run(_ commands: String, _ rest: String = "") async throws -> Outcome {
    try sandbox.put(commands + "\n", in: "class/al.txt")
    return try await sandbox.run("run class/al.txt " + rest)
  }

  @Test(
    arguments: ["load", "play", "subgroups", "meets", "overlay"],
    ["../home/t.csv", "out/t.csv", "~/t.csv", ".t.csv", "~/none.csv", "out/no/t.csv"])
  func aScenarioReadsNothingOutsideOrHidden(command: String, path: String) async throws {
    let outcome = try await run("\(command) \(path)", "--force")
    #expect(outcome.status == 1 && outcome.errors.contains("a scenario reads"))
    #expect(!outcome.errors.contains("population") && outcome.output == "")
  }

  @Test func aScenarioReadsBelowItsOwnFolderAndTheCurrentOne() async throws {
    try sandbox.put("subgroups t.csv\nsubgroups ~/t.csv\nsubgroups\n", in: "../home/a.txt")
    let outcome = try await sandbox.run("run ../home/a.txt")
    #expect(outcome.status == 0 && outcome.output.contains("secret"))
  }

  @Test func aScenarioCannotOpenTheUsersKeptRuns() async throws {
    _ = try await sandbox.run(prompt, input: "infect all\n")
    for name in ["last", "piped"] { #expect(try await run("load " + name).status == 1) }
    #expect(try await sandbox.run("run last").report["sick"] == "9")
  }

  @Test(arguments: [
    "save .bash_aliases", "export .config/a.csv", "save shown/a.txt", "save ./--force",
  ])
  func aScenarioMakesNothingThatOtherProgramsWouldObey(command: String) async throws {
    let before = try await sandbox.shell("find .").output.lines
    #expect(try await run(command, "--force").errors.contains("writes no file that is hidden"))
    #expect(
      try await Set(sandbox.shell("find .").output.lines).subtracting(before) == ["./class/al.txt"])
  }

  @Test(arguments: ["save!", "export!"])
  func aScenarioReplacesOnlyItsOwnFilesWithoutForce(command: String) async throws {
    try sandbox.put("mine", in: "old.txt")
    #expect(try await run("\(command) old.txt").errors.contains("--force"))
    #expect(sandbox.text("old.txt") == "mine")
    #expect(try await run("save new.txt; \(command) new.txt").status == 0)
    #expect(try await run("\(command) old.txt", "--force").status == 0)
    #expect(sandbox.text("old.txt") != "mine")
  }

  @Test(arguments: [
    "sweep class/bo.txt --subgroups t.csv --out t.csv",
    "sweep class/bo.txt --subgroups t.csv --curves hard.csv",
    "sweep class/bo.txt --subgroups soft.csv --out ./t.csv",
    "sweep class/bo.txt --subgroups 2 --meets m.csv --out m.csv",
    "fit class/bo.txt --vary chance=0..1 --data school --subgroups t.csv --save t.csv",
    "run flag.txt --subgroups t.csv", "run read.txt", "run self.txt", "run other.txt class/bo.txt",
    "-n 9 -f 1 -t 1 --subgroups t.csv <flag.txt", "-n 9 -f 1 -t 1 <read.txt",
    "class/bo.txt <other.txt",
  ])
  func noOutputReplacesAnInput(arguments: String) async throws {
    try sandbox.put("meets,g1,g2\ng1,1,2\ng2,2,1\n", in: "m.csv")
    try sandbox.put("export! soft.csv\n", in: "flag.txt")
    try sandbox.put("subgroups t.csv\nexport! t.csv\n", in: "read.txt")
    try sandbox.put("save! self.txt\n", in: "self.txt")
    try sandbox.put("export! class/bo.txt\n", in: "other.txt")
    let sums = "cksum *.csv *.txt class/*"
    let before = try await sandbox.shell("ln t.csv hard.csv; ln -s t.csv soft.csv; " + sums)
    let outcome = try await sandbox.shell("contagion \(arguments) --force")
    #expect(outcome.status != 0 && outcome.errors.contains("no output replaces one"))
    #expect(try await sandbox.shell(sums) == before)
  }

  @Test func aUserMayOpenAScenarioAndSaveItAgain() async throws {
    let outcome = try await sandbox.run("class/bo.txt", input: "cure 1,1; save! class/bo.txt\n")
    #expect(outcome.status == 0 && sandbox.text("class/bo.txt")?.contains("cure 1,1") == true)
  }

  @Test func amongSeveralNoneWritesWithoutForce() async throws {
    let outcome = try await run("infect all; save! class/bo.txt; export a.csv", "class/bo.txt")
    #expect(outcome.output.lines.map { $0.report["sick"] } == ["100", "2"])
    #expect(outcome.status == 0 && sandbox.text("a.csv") == nil)
    #expect(try await run("export a.csv", "class/bo.txt --force").status == 0)
    #expect(sandbox.text("a.csv") != nil)
  }

  @Test(arguments: ["load class/bo.txt", "subgroups class/u.csv", "subgroups 2; meets t.csv"])
  func amongSeveralNoneReads(command: String) async throws {
    let outcome = try await run(command, "class/bo.txt --force")
    #expect(outcome.output.lines.first == "state=failed file=class/al.txt")
    #expect(try await run("load wave", "class/bo.txt").status == 0)
  }

  @Test(arguments: ["../../home/t.csv", "../t.csv", "bo.txt"])
  func amongSeveralALinkIsNoWayToRead(target: String) async throws {
    let outcome = try await sandbox.shell("ln -s \(target) class/al.txt; contagion run class/*.txt")
    #expect(outcome.output.lines.first == "state=failed file=class/al.txt")
    #expect(outcome.errors.contains("is a link") && !outcome.errors.contains("population"))
    #expect(outcome.report["file"] == "class/bo.txt")
    #expect(try await sandbox.shell("ln -s class c; contagion run c/bo.txt wave").status == 0)
  }

  @Test(arguments: ["load pipe", "overlay pipe", "save! pipe"])
  func aPipeIsRefusedAndNotWaitedFor(command: String) async throws {
    mkfifo(sandbox["pipe"], 0o600)
    #expect(try await run(command, "--force").errors.contains("pipe, socket or device"))
  }
}
