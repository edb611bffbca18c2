import Commands
import Epidemic
import Foundation
import Testing

struct FitTests {
  private static let scenario: String = """
    group-size 500
    seed 7
    set infection-factor 4
    set mixing well-mixed
    set sick-for 3
    set chance 25%
    infect random ${first=4}
    finish
    """

  /// With the sick of one outbreak in d.csv, from its step 2.
  private func makeDesk() throws -> Desk {
    let desk: Desk = try Desk(Self.scenario)
    try desk.put(desk.play().read(\.curve).dropFirst(2).map { ($0.step, $0.census[.sick]) })
    return desk
  }

  @Test(arguments: ["counts", "people"])
  func findsKnownValuesAlikeOnAnyThreadsAndKeepsThem(engine: String) throws {
    let desk: Desk = try makeDesk()
    let flags: String =
      "--vary chance=5%..60% --vary infection-factor=4 --from 2 --engine \(engine)"
    try desk.fit(flags + " --threads 1")
    let first: String? = desk.lines.last
    try desk.fit(flags + " --threads 3 --plot p.svg --save best.txt")

    #expect(
      desk.lines.last == first && desk.warnings == [] && desk.lines[1] == "The engine is \(engine)."
    )
    #expect(desk.finds("chance", 25, within: 8) && desk["from"] == 2, "\(desk.result)")
    let figure: String = try desk.folder.text("p.svg")
    #expect(
      figure.contains(">&lt;n&gt;<") && !figure.contains(desk.folder["d.csv"])
        && !figure.contains(desk.folder["s.txt"]))
    #expect(
      try desk.folder.text("best.txt").contains("\nset chance \(desk.result["chance"] ?? "")\n"))
    #expect(try desk.play("best.txt", seed: nil).status.totalCases > 400)
  }

  @Test func aScenariosOwnOutputGetsNoWarning() throws {
    let desk: Desk = try Desk(Self.scenario.replacing("${first=4}", with: "1"))
    try desk.put(desk.play(seed: 3).read(\.curve).map { ($0.step, $0.newCases) })
    try desk.fit("--as new_cases --vary chance=5%..60% --effort 60")
    #expect(desk.finds("chance", 25, within: 9) && desk.warnings == [], "\(desk.result)")
  }

  @Test func aHeadingMustSayWhatIsCountedIfNoFlagDoes() throws {
    let desk: Desk = try Desk(Self.scenario)
    let rows = try desk.play().read(\.curve).prefix(8).map { ($0.step, $0.newCases) }
    let line = "fit s.txt --data d.csv --effort 20 --vary chance=5%..60%"
    try desk.put(rows, heading: "cases")
    let refusal = #expect(throws: Refusal.self) { try desk.run(line) }
    #expect(refusal?.description.contains("--as new_cases") == true)
    try desk.put(rows, heading: "new_cases")
    try desk.run(line)
    #expect(desk.lines[0].contains("new_cases in"))
  }

  @Test func aGridIsFittedByItsRunsAndSaysWhy() throws {
    let desk: Desk = try Desk(
      "group-size 225\nset sick-for 3\nset chance 50%\ninfect row 1\nfinish")
    try desk.put(desk.play().read(\.curve).map { ($0.step, $0.census[.sick]) })
    try desk.fit("--vary chance=10%..95% --from 0")
    #expect(
      desk.lines[1].contains("people, as counts cannot run") && desk.lines[1].contains("s.txt:4"))
    #expect(desk.finds("chance", 50, within: 30), "\(desk.result)")
  }

  @Test func aPlanThatWatchesACountActsInEachRunByItself() throws {
    let desk: Desk = try Desk(
      Self.scenario.replacing(
        "finish", with: "once total_cases > 20%: set chance ${after=5%}\nfinish"))
    try desk.put(desk.play(flags: "-n 5000 first=40").read(\.curve).map { ($0.step, $0.newCases) })
    try desk.fit("-n 5000 first=40 --as new_cases --from 0 --vary after=0%..25%")
    #expect(desk.finds("after", 5, within: 2), "\(desk.result)")
  }

  @Test(arguments: [
    ("chance=10%..15%", ["edge of its range, 15%", "on one side of the curve"]),
    ("chance=5%..60% --vary f=2..12", ["cannot tell chance and f apart"]),
    ("fatality=0%..50% --vary chance=0.1..1.5", ["values of fatality apart", "are impossible"]),
    ("chance=5%..60% --from -3", ["before the model's first case"]),
  ])
  func warns(ranges: String, warnings: [String]) throws {
    let desk: Desk = try makeDesk()
    try desk.fit("--vary " + ranges)
    for words in warnings {
      #expect(desk.warnings.contains { $0.contains(words) }, "\(desk.warnings)")
    }
  }

  @Test func aSearchThatRunsOutSaysSo() throws {
    let desk: Desk = try Desk(Self.scenario)
    let flags: String = "-n 2k --contacts up-to --infection-factor 8 first=20"
    try desk.put(desk.play(flags: flags).read(\.curve).map { ($0.step, $0.newCases) })
    try desk.fit(
      "-n 2k --contacts up-to --engine people --as new_cases --vary chance=0.1%..100% --vary first=1..900 --vary f=1..30 --vary sick-for=1..30"
    )
    #expect(
      desk.warnings.contains { $0.contains("has not converged") },
      "\(desk.lines.suffix(3)) \(desk.warnings)")
  }

  @Test func anInterruptedFitGivesItsBestSoFarAndWritesNothing() throws {
    let (desk, monitor): (Desk, WorkMonitor) = (try makeDesk(), WorkMonitor())
    #expect(throws: EpidemicError.cancelled) {
      try desk.fit("--vary chance=20%..30% --plot p.svg", monitor: monitor) {
        if !$0.contains(" 0 of") { monitor.cancel() }
      }
    }
    #expect(desk.result["unfinished"] == "true" && desk.result["chance_low"] == nil)
    #expect((20...30).contains(desk["chance"]) && desk.folder.names == ["d.csv", "s.txt"])
  }

  @Test func jsonHasTheLastLinesKeysAsNumbers() throws {
    let desk: Desk = try makeDesk()
    try desk.fit("--vary chance=5%..60% --from 2 --forecast 3 --json")
    let object: [String: Any] = try #require(
      JSONSerialization.jsonObject(with: Data(desk.document.utf8)) as? [String: Any])
    #expect(abs((object["chance"] as? Double ?? 0) - 0.25) < 0.04 && object["from"] as? Int == 2)
    #expect(object["engine"] as? String == "counts" && object["converged"] as? Bool == true)
    let steps = (object["curve"] as? [[String: Any]])?.map { $0["step"] as? Int }
    #expect(try steps == Array(2..<desk.table("d.csv").count + 5))
  }

  @Test func theTableCountsTheScenariosStepsAndTheFigureSumsItsWeeks() throws {
    let desk = try Desk(Self.scenario)
    let flags = "-n 50k --chance 12% first=50 "
    let curve = try desk.play(flags: flags).read(\.curve)
    try desk.put(curve[5...30].map { ($0.step, $0.newCases) })
    try desk.fit(
      flags + "--as new_cases --vary f=2..8 --from 5 --per week --plot p.svg --curves c.csv")
    #expect(try desk.table("c.csv").map { Int($0[0]) } == Array(5...30))
    // Weeks 2 to 4 are whole, and the legend has a dot too.
    let figure = try desk.folder.text("p.svg")
    #expect(figure.contains("New cases a week") && figure.ranges(of: "<circle").count == 4)
  }

  @Test(arguments: [
    (
      "infect random 1\nset chance 9%", "chance=5%..60%",
      ":8: This line overrides every value of --vary chance"
    ),
    (
      "set chance ${c=9%}\nset r0 2", "c=5%..60%", ":8: This line overrides every value of --vary c"
    ),
    ("once sick < 900: set chance 9%", "chance=5%..60%", ":7: This line overrides every value"),
    ("vaccinate random ${share=5%}", "share=0..80", "is a share"),
  ])
  func refusesANameThatCouldNotActAsMeant(lines: String, range: String, cause: String) throws {
    let desk = try makeDesk()
    try desk.folder.put(
      Self.scenario.replacing("infect r", with: lines + "\ninfect r"), in: "s.txt")
    let refusal = #expect(throws: Refusal.self) { try desk.fit("--vary " + range) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }

  @Test func aLastStepThatEndsItsOwnOutbreakIsFittedAsFinish() throws {
    let desk = try makeDesk()
    let own = try desk.play(seed: nil).step
    let results = try ["finish", "step \(own)"].map { ending in
      try desk.folder.put(
        Self.scenario.replacing("finish", with: ending + "\ncure all"), in: "s.txt")
      try desk.fit("--vary chance=5%..60% --from 2 --engine people")
      return desk.result
    }
    #expect(results[0] == results[1])
  }

  @Test(arguments: [
    ("", "1 to 4 names"), ("--vary chance=1..1", "nothing to fit"), ("--vary chance=1%..2", "%"),
    ("--vary chance=2..3", "--vary chance cannot be"), ("--vary chanse=0..1", "'chance'"),
    ("--vary chance=0..1 --set first=0%", "infects someone"),
    ("--vary chance=0..1 --save d.csv --force", "same file"),
    ("--vary chance=0..1 --from 20000", "steps 0 to 10,000"),
    ("--vary chance=0..1 --where day=3", "needs at least 3"),
    ("--vary reported=1%..9% --reported 5%", "--reported overrides"),
    ("--vary reported=2..3", "--vary reported cannot be"),
    ("--vary chance=0..1 --reported 0%", "no counts"),
    ("--vary chance=0..1 --in north", "no subgroup, tag or variant 'north'"),
    ("--vary chance=0..1 --engine counts --travel 5%", "on a grid"),
    ("--vary chance=5%..60% -n 100", "the group has only 100 people"),
    ("--vary chance=0..1 --of dead", "Leave out --of"),
    ("--vary chance=0..1 --curves c.txt", ".csv"),
    (
      "--vary chance=0..1 --engine people --in original --as new_cases --immune-for 3",
      "healthy again"
    ),
  ])
  func refuses(flags: String, cause: String) throws {
    let desk: Desk = try makeDesk()
    let refusal: Refusal? = #expect(throws: Refusal.self) { try desk.fit(flags) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }
}
