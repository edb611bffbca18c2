import Foundation
import Testing

struct KeptRunTests {
  private let flags = "-n 900 -f 3 -t 1ms --seed 9 --paused"
  private let otherFlags = "-n 4 -f 1 -t 1s"
  private let story =
    "set sick-for 4; vaccinate random 10%; infect random 3; step 6; cure row 2; step 2"

  @Test func aSavedRunHasTheSameStateAndFuture() async throws {
    let sandbox = try Sandbox()
    let first = try await sandbox.run(
      flags, input: story + "\nsave run.txt\nexport a.txt\nfinish\nexport a.csv\nstatus\n")
    let loaded = try await sandbox.run(
      otherFlags, input: "load run.txt\nexport b.txt\nfinish\nexport b.csv\nstatus\n")
    let played = try await sandbox.run(otherFlags, input: "play run.txt\nresume\nwait\nstatus\n")
    let opened = try await sandbox.run("run.txt", input: "finish\nstatus\n")

    #expect(first.report["state"] == "over")
    for outcome in [loaded, played, opened] {
      #expect(outcome.errors == "")
      #expect(outcome.report == first.report)
    }
    #expect(sandbox.text("a.txt")?.lines.count == 30)
    #expect(sandbox.text("a.txt") == sandbox.text("b.txt"))
    let table = try #require(sandbox.text("a.csv"))
    #expect(table.lines.first == "step,healthy,exposed,sick,recovered,vaccinated,dead,new_cases")
    #expect("\(table.lines.count - 2)" == first.report["step"])
    #expect(table == sandbox.text("b.csv"))
  }

  @Test(arguments: ["load theirs.txt", "play theirs.txt; finish"])
  func openingAScenarioWritesNothing(command: String) async throws {
    let sandbox = try Sandbox()
    try sandbox.put("infect 1,1\nsave! a.txt\nexport! b.txt\n", in: "theirs.txt")
    #expect(try await sandbox.run(flags, input: command + "\n").status == 0)
    #expect(sandbox.names == ["theirs.txt"])
  }

  @Test func aFailedLoadLeavesTheRunAlone() async throws {
    let sandbox = try Sandbox()
    try sandbox.put("group-size 4\ninfect all\ninfect 9,9\n", in: "bad.txt")
    let outcome = try await sandbox.run(flags, input: story + "\nstatus\nload bad.txt\nstatus\n")
    #expect(outcome.errors.contains("bad.txt:3: "))
    let reports = outcome.output.lines.filter { $0.hasPrefix("step=8 ") }
    #expect(reports.count == 2 && reports[0] == reports[1])
  }

  @Test(arguments: ["back\n", "quit\n", ""])
  func aRunEndedByTheUserIsKept(ending: String) async throws {
    let sandbox = try Sandbox()
    let ended = try await sandbox.run(flags, input: story + "\nstatus\n" + ending)
    #expect(ended.report["step"] == "8")
    #expect(try await lastRun(in: sandbox) == ended.report)
  }

  @Test(arguments: [SIGINT, SIGHUP, SIGTERM])
  func aRunEndedByASignalIsKept(number: Int32) async throws {
    let sandbox = try Sandbox()
    let child = try sandbox.start(flags)
    child.send(story + "\nstatus\n")
    try await child.wait(for: "step=8")
    child.signal(number)
    let ended = try await child.outcome()
    #expect(ended.status == 128 + number)
    #expect(try await lastRun(in: sandbox) == ended.report)
  }

  @Test(.needsTmux, arguments: [SIGINT, SIGHUP, SIGTERM])
  func aRunEndedInATerminalIsKeptAndNoPipeDisplacesIt(number: Int32) async throws {
    let window = try await Window(flags)
    try await window.enter(story)
    try await window.wait(for: "Step 8")
    if number == SIGINT { try await window.press("C-c") } else { try window.signal(number) }
    #expect(try await window.exitStatus() == 128 + number)
    _ = try await window.sandbox.run(flags, input: "infect all\n")
    let expected = try await Sandbox().run(flags, input: story + "\nstatus\n").report
    #expect(try await lastRun(in: window.sandbox) == expected)
  }

  private func lastRun(in sandbox: Sandbox) async throws -> [String: String] {
    try await sandbox.run(otherFlags, input: "load last\nstatus\n").report
  }
}
