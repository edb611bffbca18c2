import Foundation
import Testing

struct ScenarioRunTests {
  @Test func itPrintsTheFinalStatus() async throws {
    let sandbox = try Sandbox()
    try sandbox.put(
      "group-size 400\nseed 3\nvaccinate col ${wall=5}\ninfect 1,1\nfinish\n", in: "wall.txt")
    #expect(try await sandbox.run("run wall.txt").report["sick"] == "80")
    #expect(try await sandbox.run("run wall.txt --set wall=3").report["sick"] == "40")
    let larger = try await sandbox.run("run wall.txt -n 900")
    #expect(larger.status == 0)
    #expect(larger.report["sick"] == "120")
  }

  @Test(arguments: ["infcet 1,1", "infect 99,1", "export nowhere/grid.txt"])
  func itStopsAtTheFirstErrorAndNamesItsLine(fault: String) async throws {
    let sandbox = try Sandbox()
    try sandbox.put("# A comment.\ninfect 1,1\n\(fault)\nexport after.txt\n", in: "bad.txt")
    let outcome = try await sandbox.run("run bad.txt")
    #expect(outcome.status == 1)
    #expect(outcome.errors.lines.map { $0.contains("bad.txt:3: ") } == [true])
    #expect(sandbox.names == ["bad.txt"])
  }

  @Test(arguments: ["save!", "export!"], ["../home/out.txt", "link/out.txt", "HOME/out.txt"])
  func itWritesOnlyBelowTheCurrentFolder(command: String, path: String) async throws {
    let sandbox = try Sandbox()
    let home = sandbox.root + "/home"
    try FileManager.default.createSymbolicLink(atPath: sandbox["link"], withDestinationPath: home)
    try sandbox.put("\(command) \(path.replacing("HOME", with: home))\n", in: "out.txt")
    let outcome = try await sandbox.run("run out.txt --force")
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains("outside the current folder"))
    #expect(try FileManager.default.contentsOfDirectory(atPath: home) == [])
  }

  @Test func itWritesOverAFileOnlyWithForce() async throws {
    let sandbox = try Sandbox()
    try sandbox.put("group-size 4\ninfect 1,2\nexport grid.txt\n", in: "draw.txt")
    try sandbox.put("mine", in: "grid.txt")
    #expect(try await sandbox.run("run draw.txt").errors.contains("--force"))
    #expect(sandbox.text("grid.txt") == "mine")
    #expect(try await sandbox.run("run draw.txt --force").status == 0)
    #expect(sandbox.text("grid.txt") == ".#\n..\n")
  }

  @Test(arguments: [SIGINT, SIGTERM, SIGHUP])
  func aSignalStopsIt(number: Int32) async throws {
    let sandbox = try Sandbox()
    try sandbox.put(
      "group-size 10k\nset sick-for 5\nset immune-for 0\ninfect random 100\nstatus\nstep 1B\n",
      in: "endless.txt")
    let child = try sandbox.start("run endless.txt")
    try await child.wait(for: "step=0")
    child.signal(number)
    #expect(try await child.outcome().status == 128 + number)
  }
}
