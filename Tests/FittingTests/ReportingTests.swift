import Commands
import Epidemic
import Platform
import Runs
import Scenarios
import Scripting
import Testing

/// What was observed, in a group so large that the truth is plain.
struct ReportingTests {
  private static let scenario: String = """
    group-size 1M
    seed 7
    subgroups north=25% south=75%
    set mixing well-mixed; set infection-factor 10; set incubation 2; set sick-for 3; set fatality 10%; set r0 3
    infect random 2000
    step 36
    """
  private static let flags: String = "--from 0 --vary r0=2..4 "

  private let desk: Desk
  private let curve: [StepCounts]

  init() throws {
    desk = try Desk(Self.scenario)
    curve = try desk.play(flags: "--engine counts").read(\.curve)
  }

  private func putNew(
    every span: Int = 1, late: Int = 0, share: Int = 1, _ total: (StepCounts) -> Int
  ) throws {
    func level(_ step: Int) -> Int { step < late ? 0 : total(curve[step - late]) }
    try desk.put(
      stride(from: 0, to: curve.count, by: span).map {
        ($0, (level($0) - level($0 - span)) / share)
      })
  }

  @Test func aShareThatIsReportedIsFoundWithR0() throws {
    try putNew(share: 4, \.totalCases)
    try desk.fit(Self.flags + "--as new_cases --vary reported=5%..90%")
    #expect(abs(desk["r0"] - 3) < 0.06 && abs(desk["reported"] - 25) < 1, "\(desk.result)")
    #expect(abs(desk["total_cases"] / Double(curve[36].totalCases) - 1) < 0.02)
  }

  @Test func aShareCannotBeToldFromTheFirstCasesWhileItGrows() throws {
    try desk.folder.put(
      Self.scenario.replacing("2000", with: "${first}").replacing("1M", with: "1B"), in: "s.txt")
    try desk.put(curve[0..<10].map { ($0.step, $0.newCases / 100) })
    try desk.fit(
      "--from 0 --as new_cases --vary reported=1%..100% --vary first=10..3000 --effort 60")
    #expect(
      desk.warnings.contains { $0.contains("cannot tell reported and first apart") },
      "\(desk.warnings)")
  }

  @Test func aDelayIsFound() throws {
    try putNew(late: 4, \.totalOnsets)
    try desk.fit(Self.flags + "--as onsets --vary delay=0..10")
    #expect(abs(desk["r0"] - 3) < 0.06 && abs(desk["delay"] - 4) < 0.2, "\(desk.result)")
  }

  @Test func aRandomDelayHasItsMean() throws {
    let curve: [StepCounts] = try desk.play(flags: "--engine counts --durations random").read(
      \.curve)
    var waiting: Int = 0
    try desk.put(
      curve.map { sample in
        let reported: Int = (waiting + sample.newCases) / 4
        waiting += sample.newCases - reported
        return (sample.step, reported)
      })
    try desk.fit("--from 0 --durations random --as new_cases --vary delay=0..10")
    #expect(abs(desk["delay"] - 3) < 0.3, "\(desk.result)")
  }

  @Test func aRowOfDeathsCoversTheStepsSinceTheLast() throws {
    try putNew(every: 3, \.totalDead)
    try desk.fit(Self.flags + "--as new_dead")
    #expect(abs(desk["r0"] - 3) < 0.06, "\(desk.result)")
  }

  @Test func theFirstRowOfATotalIsOnlyABaseline() throws {
    try desk.put(curve.dropFirst(5).map { ($0.step, 7_000_000 + $0.totalCases) })
    try desk.fit(
      "--from 5 --vary r0=2..4 --as total_cases --forecast 2 --curves c.csv --plot p.svg")
    #expect(try desk.folder.text("p.svg").contains("adds to the last reported total"))
    #expect(abs(desk["r0"] - 3) < 0.06 && desk.warnings == [], "\(desk.result)")
    let (table, last): ([[Double]], Double) = (
      try desk.table("c.csv"), Double(7_000_000 + curve[36].totalCases)
    )
    #expect(
      table[0][1] == Double(7_000_000 + curve[5].totalCases)
        && (last...last + 20_000).contains(table[33][3]))
  }

  @Test(arguments: ["sick", "new_cases"])
  func anAreaAloneIsCounted(count: String) throws {
    try desk.put(curve.map { ($0.step, (count == "sick" ? $0.census[.sick] : $0.newCases) / 4) })
    try desk.fit(Self.flags + "--as \(count) --in north")
    #expect(abs(desk["r0"] - 3) < 0.1 && desk["rmse"] < 1_000, "\(desk.result)")
  }

  @Test func aForecastHoldsWhatCameNextAndSaysWhatItAssumes() throws {
    try desk.put(curve[6..<18].map { ($0.step, $0.newCases) })
    try desk.fit(
      "--from 6 --vary r0=2..4 --as new_cases --forecast 10 --curves c.csv --plot p.svg --title Flu --save b.txt"
    )
    let table: [[Double]] = try desk.table("c.csv")
    #expect(
      try desk.folder.text("c.csv").hasPrefix("step,mean,median,low,high\n")
        && table.map { Int($0[0]) } == Array(6..<28))
    #expect(
      table[12...].count { ($0[3]...$0[4]).contains(Double(curve[Int($0[0])].newCases)) } >= 7)
    #expect(table[12...].allSatisfy { $0[4] < 1.2 * $0[3] })
    let figure: String = try desk.folder.text("p.svg")
    #expect(figure.contains("assumes that nothing changes") && figure.contains(">Flu<"))
  }

  @Test func aGroupTooLargeToFollowIsSavedWithNoSeedPicked() throws {
    try putNew(\.totalCases)
    try desk.fit(Self.flags + "--as new_cases -n 80M --save b.txt")
    #expect(desk.lines.contains { $0.contains("Its seed was not picked") })
    #expect(try desk.folder.text("b.txt").contains("group-size 80000000\nseed 7\n"))
  }

  @Test(arguments: [
    ("as=onsets reported=25% delay=2", "onsets", [1, 2], [80.0, 160]),
    ("as=new_dead in=north", "dead in north", [2, 3, 4], [10, 30, 70]),
    (
      "as=total_cases in=north from=0", "north except healthy except vaccinated", [0, 1, 2],
      [10, 20, 40]
    ),
  ])
  func anOverlayShowsWhatTheReportsStandFor(
    options: String, name: String, steps: [Int], values: [Double]
  ) throws {
    try desk.put([(day: 0, count: 10), (day: 1, count: 20), (day: 2, count: 40)])
    let run: Run = try desk.play(flags: "--engine counts")
    let files: FileCommands = FileCommands(
      scenarios: ScenarioStore(files: DiskFiles(), stateFolder: nil),
      budget: MemoryBudget(total: 1 << 30))
    let line: String = "overlay \(desk.folder["d.csv"]) from=2 \(options)"
    try Executor(run, for: .user, files: files).play(
      Scenario(name: "s", bytes: Array(line.utf8)).script())
    let observed: Overlays.Observed = try #require(run.comparisons.overlays.observed.first)
    #expect(
      observed.curve == name && observed.steps.suffix(steps.count) == steps[...]
        && observed.values.suffix(steps.count) == values[...])
  }
}
