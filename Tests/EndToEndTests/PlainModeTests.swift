import Foundation
import Testing

struct PlainModeTests {
  @Test func errorsGoToStandardErrorAndTheScriptGoesOnButFails() async throws {
    let outcome = try await Sandbox().run(
      input: "many\n100\n3\n1\ninfect 0,0; infect all\ninfcet 1,1\ninfect 5,5\nstatus\n")
    #expect(outcome.status == 1)
    #expect(outcome.errors.lines.map { $0.hasPrefix("error: ") } == [true, true, true])
    #expect(outcome.errors.contains("'infect'"))
    #expect(!outcome.output.contains("error"))
    #expect(!outcome.output.contains("\u{1B}"))
    #expect(outcome.report["sick"] == "1")
  }

  @Test(arguments: [
    "many\n", "load none.txt\n", "9\n1\n1\ninfect 9,9\nquit\n", "9\n1\n1\nexport no/a.csv\nback\n",
  ])
  func anyOneRefusalFailsAScript(script: String) async throws {
    #expect(try await Sandbox().run(input: script).status == 1)
  }

  @Test func aScriptWithASeedIsRepeatable() async throws {
    let sandbox = try Sandbox()
    let script = "infect center\nwait 50ms\ninfect random 5\nwait 100ms\nstatus\n"
    let first = try await sandbox.run("-n 10k -f 3 -t 10ms --seed 5 --threads 1", input: script)
    let second = try await sandbox.run("-n 10k -f 3 -t 10ms --seed 5 --threads 3", input: script)
    #expect(first.report["step"] == "15")
    #expect(first == second)
  }

  @Test(arguments: [("infect 1,1", true), ("infect 1,1\nfinish\n", false), ("", false)])
  func theEndOfInputSaysIfTheOutbreakWasRunning(script: String, isRunning: Bool) async throws {
    let outcome = try await Sandbox().run("-n 100 -f 3 -t 1s", input: script)
    #expect(outcome.status == 0)
    #expect(outcome.output.lines.last?.contains("Add 'wait' or 'finish'") == isRunning)
  }

  @Test func theClockRunsWhileNoLineIsReady() async throws {
    let child = try Sandbox().start("-n 100 -f 3 -t 1ms")
    child.send("infect 5,5\n")
    try await child.wait(for: "Everyone is sick")
    child.closeInput()
    #expect(try await child.outcome().status == 0)
  }

  @Test(arguments: ["</dev/null", "<&-", "-n 9 -f 1 -t 1 </dev/null"])
  func noInputEndsQuietly(rest: String) async throws {
    let outcome = try await Sandbox().shell("contagion " + rest)
    #expect(outcome.status == 0)
    #expect(outcome.errors == "")
  }

  @Test func aClosedPipeEndsItQuietly() async throws {
    let sandbox = try Sandbox()
    let outcome = try await sandbox.shell(
      "yes status 2>/dev/null | { contagion -n 9 -f 1 -t 1; echo $? >status; } | head -n 1")
    #expect(outcome.output.lines.count == 1)
    #expect(outcome.errors == "")
    #expect(sandbox.text("status") == "\(128 + SIGPIPE)\n")
  }

  @Test(
    .enabled(if: FileManager.default.fileExists(atPath: "/dev/full")),
    arguments: ["--version", "-n 100 -f 3 -t 1", "run wave wave --json"])
  func outputThatCannotBeWrittenIsOneFailure(arguments: String) async throws {
    let outcome = try await Sandbox().shell("echo 'infect 1,1' | contagion \(arguments) >/dev/full")
    #expect(outcome.status == 1 && outcome.errors.lines.count == 1)
    #expect(outcome.errors.hasPrefix("error: Cannot write the output"))
  }

  @Test func anInterruptStopsALongCommandAndThenQuits() async throws {
    let child = try Sandbox().start("-n 10k -f 3 -t 1ms --sick-for 5 --immune-for 0")
    child.send("infect random 100; wait 1h\n")
    try await child.wait(for: "Step 3")
    child.signal(SIGINT)
    child.send("status\n")
    try await child.wait(for: "step=")
    child.signal(SIGINT)
    #expect(try await child.outcome().status == 128 + SIGINT)
  }
}
