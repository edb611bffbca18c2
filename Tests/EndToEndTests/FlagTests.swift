import Testing

struct FlagTests {
  @Test(arguments: [("--help", "--group-size"), ("-h", "--seed"), ("--version", "contagion 2.")])
  func aQuestionIsAnsweredOnStandardOutput(flag: String, answer: String) async throws {
    let outcome = try await Sandbox().run(flag)
    #expect(outcome.status == 0)
    #expect(outcome.output.contains(answer))
    #expect(outcome.errors == "")
  }

  @Test(arguments: [
    "--bogus", "-n", "-n 0", "--period=2h", "--seed 18446744073709551616", "--color sometimes",
    "run",
  ])
  func badUsageGetsOneLineAndStatus64(arguments: String) async throws {
    let outcome = try await Sandbox().run(arguments)
    #expect(outcome.status == 64)
    #expect(outcome.output == "")
    #expect(outcome.errors.lines.map { $0.hasPrefix("error: ") } == [true])
  }

  @Test(arguments: ["missing.txt", "run missing.txt"])
  func aMissingFileIsAFailure(arguments: String) async throws {
    let outcome = try await Sandbox().run(arguments)
    #expect(outcome.status == 1)
    #expect(outcome.errors.hasPrefix("error: There is no file missing.txt."))
  }

  @Test(.needsLinux, arguments: ["-d", "-v"])
  func theDefaultMemoryLimitIsHalfOfAUlimit(kind: String) async throws {
    let outcome = try await Sandbox().shell(
      "ulimit \(kind) 2097152; echo infect random 30% | contagion -n 10B -f 3 -t 1")
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains("the limit is 1 GiB"))
  }

  @Test func flagsAnswerTheirFieldsAndTheRestAreAsked() async throws {
    let outcome = try await Sandbox().run(
      "--group-size=49 --period 1ms --seed 12 --paused --contacts exactly --neighbors=4",
      input: "8\ninfect center\nstatus\nstep\nstatus\n")
    #expect(outcome.errors == "")
    #expect(outcome.output.contains("step=0 state=paused seed=12 healthy=48 exposed=0 sick=1 "))
    #expect(outcome.report["sick"] == "5")
  }
}
