import Commands
import Epidemic
import Testing

@Suite struct FlagTests {
  private func call(_ line: String) throws -> Invocation {
    try Invocation(arguments: line.split(separator: " ").map(String.init))
  }

  @Test(arguments: [
    "--group-size 10k --infection-factor 5 --period 250ms", "-n 10k -f 5 -t .25",
    "-n10k -f5 -t=.25",
    "--group-size=10,000 --FACTOR=5 --period=0,25", "–n 10k —infection-factor 5 –period=.25",
    "-n 1 -n 10k -f 5 -t .25",
  ])
  func answersTheFields(line: String) throws {
    let options = try call(line).options
    #expect(options.answered == Set(Field.allCases))
    #expect(
      try options.applied(to: Parameters())
        == Parameters(
          groupSize: 10_000, rule: Rule(infectionFactor: 5), period: Period(microseconds: 250_000)))
  }

  @Test func readsTheOtherFlags() throws {
    var expected = Options()
    (expected.seed, expected.threads, expected.maxMemory) = (.max, 7, 3 << 29)
    (expected.isPaused, expected.isPlain, expected.isASCII) = (true, true, true)
    (expected.usesMouse, expected.colour, expected.isForced) = (false, "never", true)
    let line =
      "--seed 18446744073709551615 --threads 7 --max-memory 1.5G --paused --plain --ascii "
      + "--no-mouse --color Never --force"
    #expect(try call(line).options == expected)
  }

  @Test func everySettingIsAFlag() throws {
    for setting in Setting.all {
      let changes = try call("--\(setting.name) \(setting.defaultValue)").options.settings
      #expect(changes.map(\.text) == [setting.text(in: Rule())])
    }
  }

  @Test func readsASweep() throws {
    let call = try call(
      "sweep A.txt --vary a=1,2 --vary b=3 --runs 1k --out r.csv --plot r.svg --measure Dead "
        + "--shard 2/8 --set c=4 d=5")
    var expected = SweepOptions()
    (expected.vary, expected.runs, expected.measure) = (["a=1,2", "b=3"], 1_000, "dead")
    (expected.out, expected.plot, expected.shard, expected.shardCount) = ("r.csv", "r.svg", 2, 8)
    #expect(call.options.sweep == expected)
    #expect(call.options.scenario == ScenarioRequest(name: "A.txt", values: ["c": "4", "d": "5"]))
  }

  @Test(arguments: [
    ("", Invocation.Mode.interactive, ""), ("a.txt", .interactive, "a.txt"),
    ("run run", .run, "run"), ("--plain run -- -a", .run, "-a"), ("-- run", .interactive, "run"),
    ("examples", .examples, ""),
  ])
  func findsTheModeAndTheFile(line: String, mode: Invocation.Mode, file: String) throws {
    #expect(try call(line).mode == mode && call(line).options.scenario.name == file)
  }

  @Test func aCommandIsNeverTakenForAFileOfItsName() throws {
    #expect(try Invocation(arguments: ["data", "data"]) { _ in true }.mode == .data)
    #expect(throws: Refusal.self) { try Invocation(arguments: ["fit"]) { _ in true } }
  }

  @Test(arguments: [
    ("-h", Invocation.Question.help), ("help", .help), ("run --help --nonsense", .help),
    ("--version", .version),
  ])
  func answersQuestionsFirst(line: String, question: Invocation.Question) throws {
    #expect(try call(line).question == question)
  }

  @Test(arguments: [
    ("--sed 4", "'--sed' is not a flag. Did you mean '--seed'?"),
    (
      "--seeds 9",
      "'--seeds' is not a flag. --runs N repeats a sweep with N seeds, and --seed N gives one."
    ),
    ("-threads 2", "'-threads' is not a flag. Did you mean '--threads'?"),
    ("--xylophone", "'--xylophone' is not a flag. --help lists them."),
    ("-n", "-n needs a value: -n, --group-size N"), ("--seed=", "--seed needs a value: --seed N"),
    ("--seed --plain", "--seed needs a value: --seed N"),
    ("--plain=yes", "--plain takes no value. Leave it out."),
    ("-f 0", "--infection-factor: Use a whole number from 1 to 1,000, for example 3."),
    (
      "--seed -1",
      "--seed: A seed is a whole number from 0 to 18446744073709551615, for example 42."
    ),
    ("--threads 1025", "--threads: Use a whole number from 1 to 1,024, for example 2."),
    (
      "--max-memory 512", "--max-memory: Use a size from 1 MiB to 1024 TiB, for example 512M or 2G."
    ),
    ("--color red", "--color: Use auto, always or never."),
    (
      "sweep a --shard 9/8",
      "--shard: Use I/N with I from 1 to N and N up to 1,000,000, for example 2/8."
    ),
    (
      "run a --runs 5",
      "--runs does not apply here. It belongs to: contagion sweep FILE... --vary NAME=VALUES [FLAGS]"
    ),
    ("run", "Name a scenario file or a lesson. Use: contagion run FILE... [FLAGS]"),
    ("fit a b", "'b' is one argument too many. Use: \(Invocation.Mode.fit.usage)"),
    ("--set a=1", "Name a scenario file or a lesson. Use: contagion [FILE] [FLAGS]"),
    ("data", "Name a CSV file. Use: contagion data FILE [FLAGS]"),
    ("data a --where b", "--where: Use COLUMN=VALUE, for example state=Bavaria."),
    ("a b", "'b' is one argument too many. Use: contagion [FILE] [FLAGS]"),
    ("examples a=b", "'a=b' is one argument too many. Use: contagion examples"),
  ])
  func refuses(line: String, message: String) {
    #expect(refusal { try call(line) } == message)
  }

  @Test(arguments: ["run", "sweep"])
  func takesSeveralScenariosAmongTheValues(mode: String) throws {
    let options: Options = try call(mode + " a=1.txt b.txt n=1/2 ./c=2.txt").options
    #expect(options.scenarioNames == ["a=1.txt", "b.txt", "./c=2.txt"])
    #expect(options.scenario == ScenarioRequest(name: "a=1.txt", values: ["n": "1/2"]))
  }

  @Test func helpNamesEveryFlagWithinEightyColumns() {
    for flag in Flag.all { #expect(Usage.lines.contains { $0.contains(flag.usage) }) }
    #expect(Usage.lines.filter { $0.count > 80 } == [])
  }
}

@Test(arguments: [
  ("run s --time steps", nil), ("fit s --time continuous", nil), ("fit s --time=continuous", nil),
  ("fit s --time day", "day"), ("data d --time row", "row"),
])
func timeIsASettingOrAColumn(line: String, column: String?) throws {
  let options = try Invocation(arguments: line.split(separator: " ").map(String.init)).options
  #expect(options.data.time == column && options.settings.count == (column == nil ? 1 : 0))
}
