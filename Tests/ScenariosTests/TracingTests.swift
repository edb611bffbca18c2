import Commands
import Epidemic
import Runs
import Testing

/// The rows of "Measured results" in docs/interventions.md, and its commands.
@Suite struct TracingTests {
  private let mixed = "set infection-factor 10; set mixing well-mixed"

  private func record(of desk: Desk) throws -> CaseRecord {
    try ReplayableRun(of: desk.run).cases(memoryLimit: .max, monitor: WorkMonitor())
  }

  @Test(arguments: [("0%", 84.37), ("50%", 51.10)])
  func isolationAndTracingGiveTheFinalSizesOfTheEquations(trace: String, expected: Double) throws {
    let desk = Desk(size: 1_000_000)
    try desk.type("\(mixed); set incubation 5; set sick-for 6; set r0 3; set symptoms-after 3")
    try desk.type("set isolate 100%; set silent 20%; set trace \(trace); infect random 50; finish")
    #expect(
      abs(Double(desk.status.totalCases) / 10_000 - expected) < 0.6, "\(desk.status.totalCases)")
  }

  @Test func offspringAndGenerationTimeAreThoseOfTheRule() throws {
    let desk = Desk(size: 50_000_000)
    try desk.type("\(mixed); set incubation 2; set sick-for 5; set r0 0.8; infect row 1-3; finish")
    let summary = try #require(OffspringSummary(of: try record(of: desk)))
    #expect(abs(summary.mean - 0.8) < 0.01 && abs((summary.generationTime ?? 0) - 5) < 0.03)
  }

  @Test func aVariantGainsOnTheOriginalByItsMultiplier() throws {
    let desk = Desk(size: 20_000_000)
    try desk.type("\(mixed); set sick-for 1; set r0 1.2; set chance x1.5 for delta")
    try desk.type("infect row 1-4; infect row 5-8 as delta; step 4")
    let ratio = try Double(desk.count("sick in delta")) / Double(desk.count("sick in original"))
    #expect(abs(ratio.squareRoot().squareRoot() - 1.5) < 0.02, "\(ratio)")
  }

  @Test func aVariantThatEscapesMakesASecondWave() throws {
    let desk = Desk(size: 1_000_000)
    try desk.type("\(mixed); set sick-for 5; set r0 2; infect random 50; finish")
    let first = desk.status.totalCases
    try desk.type(
      "set chance x1.5 for delta; set escape 40% for delta; infect random 50 as delta; finish")
    #expect(abs(first - 796_800) < 3_000 && abs(desk.status.totalCases - first - 547_800) < 6_000)
    #expect(try desk.count("recovered in delta") == desk.status.totalCases - first)
  }

  @Test(arguments: 0..<40)
  func theLineListHasTheChartsNewCasesAndAskingChangesNothing(seed: Int) throws {
    var user = RandomUser(seed: seed)
    let desk = Desk(size: 400, seed: UInt64(seed))
    for line in (0..<25).map({ _ in user.command() }) + ["infect random 3; step 6"] {
      _ = desk.refusal(of: line)
    }
    let before = desk.moment
    let rows = try desk.export("c.csv what=cases").split(separator: "\n").dropFirst()
      .map { $0.split(separator: ",", omittingEmptySubsequences: false) }
    for sample in desk.run.read(\.curve) {
      #expect(rows.count { Int($0[4]) == sample.step } == sample.newCases)
    }
    #expect(rows.count == desk.status.totalCases && rows.allSatisfy { $0.count == 15 })
    #expect(rows.allSatisfy { row in Int(row[11]) == rows.count { $0[1] == row[0] } })
    #expect(desk.moment == before)
  }

  @Test func aLineListTellsEachCasesStory() throws {
    let desk = Desk(size: 2)
    try desk.type(
      "subgroups home=1; set contacts exactly; set incubation 2; set sick-for 3; set isolate 100%")
    try desk.type("tag old 1,2; infect 1,1 as delta; step 4")
    #expect(
      try desk.export("c.csv what=cases") == """
        id,source,row,col,caught,sick_from,found,ended,outcome,route,generation,offspring,subgroup,variant,tags
        1,,1,1,0,0,1,3,recovered,seeded,0,1,home,delta,
        2,1,1,2,1,3,4,,,neighbour,1,0,home,delta,old

        """)
    #expect(try desk.type("who 1,2")[0].hasPrefix("1,2 caught delta at step 1 from 1,1"))
    #expect(try desk.export("t.svg what=tree").contains(">1,2</text>"))
  }

  @Test(arguments: [
    ("who 200,200", "outside"), ("infect random 1 as fourth", "3"),
    ("infect random 1 as old", "tag"),
    ("infect random 1 as g1", "subgroup"), ("export t.svg what=tree", "what=generations"),
    ("export t.txt what=cases", ".csv"),
  ])
  func badInputNamesTheFixAndChangesNothing(line: String, cause: String) throws {
    let desk = Desk(size: 8_000)
    try desk.type(
      "subgroups 2; tag old row 1; infect row 2 as b; infect row 3 as c; infect random 80% as d")
    let before = desk.run.journal
    #expect(desk.refusal(of: line)?.contains(cause) == true, "\(desk.refusal(of: line) ?? "")")
    #expect(desk.run.journal == before)
  }
}
