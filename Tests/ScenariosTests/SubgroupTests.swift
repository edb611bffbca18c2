import Epidemic
import TestSupport
import Testing

/// The rows of "Measured results" in docs/populations.md, and its commands.
@Suite struct SubgroupTests {
  private let mixed = "set infection-factor 10; set mixing well-mixed; set sick-for 5"
  private let ages = """
    subgroups a=20% b=60% c=20%; meets a a=12 b=4 c=0.5; meets b a=1.333 b=7 c=1; meets c a=0.5 b=3 c=2
    """

  private func percentInfected(_ desk: Desk, _ names: String...) throws -> [Double] {
    try names.map { try 100 * Double(desk.count("recovered in " + $0)) / Double(desk.count($0)) }
  }

  @Test(arguments: [
    ("", [85.95, 56.97, 35.44]), ("set chance x0.25 between a and a", [38.07, 45.92, 27.86]),
  ])
  func aTableGivesTheFinalSizesOfTheEquations(policy: String, expected: [Double]) throws {
    let desk = Desk(size: 1_000_000)
    try desk.type("\(ages); \(mixed); set r0 2; \(policy); infect random 50; finish")
    let found = try percentInfected(desk, "a", "b", "c")
    #expect(zip(found, expected).allSatisfy { abs($0 - $1) < 0.6 }, "\(found)")
  }

  @Test func withNoOneAwayTheOtherTownHasNoCase() throws {
    let desk = Desk(size: 20_000)
    try desk.type("subgroups 2; \(mixed); set r0 2; set away 0%; infect random 20 in g1; finish")
    #expect(try desk.count("recovered in g1") > 7_000 && desk.count("healthy in g2") == 10_000)
    #expect(!desk.status.canChange)
  }

  @Test func birthsKeepItGoingAtTheLevelOfTheEquations() throws {
    let desk = Desk(size: 300_000)
    try desk.type("\(mixed); set durations random; set r0 3; set lifespan 1000")
    try desk.type("vaccinate random 66%; infect random 1000; step 500")
    let samples = try (0..<150).map { _ in
      try desk.type("step 10")
      return SIMD2(Double(desk.status.census[.healthy]), Double(desk.status.census[.sick])) / 3_000
    }
    let mean = samples.reduce(.zero, +) / 150
    #expect(abs(mean.x - 33.5) < 0.4 && abs(mean.y - 0.33) < 0.03, "\(mean)")
  }

  @Test func theDeadAreCountedAfterTheirPlacesAreFilled() throws {
    let desk = Desk()
    try desk.type(
      "set sick-for 1; set fatality 100%; infect all; step; set lifespan 2; at 40: say x; finish")
    #expect(desk.status.census[.dead] == 0 && desk.status.totalDead == 100)
  }

  @Test func sizesAreSharedOutByLargestRemainder() throws {
    let desk = Desk(size: 10)
    let reply = try desk.type("subgroups a=1 b=1 c=1 d=0")[0]
    #expect(
      try ["a", "b", "c", "d"].map(desk.count) == [4, 3, 3, 0] && reply.contains("1 has no one"))
  }

  @Test func noNeighbourCrossesAGap() throws {
    let desk = Desk(size: 8_000)
    try desk.type("subgroups world; infect random 1 in india; finish")
    #expect(try desk.status.totalCases == desk.count("india"))
  }

  @Test(arguments: [
    "name,population\n0-19,30\n40+,70\n",
    "\u{FEFF}Age group;Population (2020)\r\n0-19;30\r\n40+;70\r\nTotal;100\r\n",
    "\"\",\"name\",\"population\"\n\"1\",\"0-19\",\"3,000,000\"\n\"2\",\"40+\",\"7,000,000\"\n",
    "People by age\n\nname\tpopulation\n0–19\t30\n40+\t70\n\nSource: a census\n",
  ])
  func aTableIsReadAsItIsReallySaved(text: String) throws {
    let desk = Desk(file: text)
    try desk.type("subgroups a.txt")
    #expect(try ["g0-19", "g40"].map(desk.count) == [30, 70])
  }

  @Test(arguments: [
    ("meets", "name,a,b\na,1,2\n", "square"), ("meets", "name,a,b\na,1,2\nb,-1,2\n", "Line 3"),
    ("meets", "name,a,b\na,1,\nb,1,2\n", "Line 2"), ("meets", "from,to,value\na,z,1\n", "Line 2"),
    ("meets", "from,to,value\na,b,1\na,b,2\nb,a,1\n", "twice"),
    ("subgroups", "name,population\nx,1\nX,2\n", "Line 3"),
    ("subgroups", "name,population\nold,1\n", "tag"),
    ("subgroups", "name,population,latitude,longitude\nx,1,91,0\n", "latitude"),
    ("subgroups", "name,population\n" + (1...1_001).map { "n\($0),1\n" }.joined(), "1,000"),
  ])
  func aBadTableIsRefusedAndChangesNothing(command: String, text: String, cause: String) throws {
    let desk = Desk(file: text)
    try desk.type("subgroups a=1 b=1; tag old random 5; infect center")
    let before = desk.run.journal
    #expect(
      desk.refusal(of: command + " a.txt")?.contains(cause) == true,
      "\(desk.refusal(of: command + " a.txt") ?? "")")
    #expect(desk.run.journal == before)
  }

  @Test func aTypedTableKnowsItsSizeRowByRow() throws {
    let desk = Desk()
    try desk.type("subgroups a=1 b=1; meets a a=1.25 b=2; meets b a=3; meets a b=7; meets b a=0")
    let table = try #require(desk.status.rule.meets)
    #expect(table.lines == ["meets a b=7"] && table.textSize.withLock { $0 } == 11)
  }

  @Test func aSavedRunHoldsItsTablesAndReadsNoFile() throws {
    let desk = Desk(file: "name,population,a,b\na,40,3,1\nb,60,0.7,2\n")
    try desk.type("subgroups a.txt; meets a.txt; set travel 50%; infect center; step 3; save b.txt")
    let saved = String(decoding: try desk.files.read("b.txt", atMost: .max), as: UTF8.self)
    let other = Desk(file: saved)
    try other.type("load a.txt")
    #expect(
      saved.contains("format 4") && other.moment == desk.moment
        && other.status.rule == desk.status.rule)
    #expect(
      Desk(file: "subgroups t.csv").refusal(of: "load a.txt")?.contains("--subgroups") == true)
  }

  @Test func aKeptRunGetsACurveForAnAreaThatIsChosenLater() throws {
    let desk = Desk(size: 400)
    try desk.type(
      "subgroups 2; set travel 9%; infect 1,1; finish; keep open; rerun travel=1%; finish")
    #expect(try desk.export("a.svg \"only=sick in g2\"").contains("stroke-dasharray=\"11 7\""))
    try desk.type("chart sick in g2")
    #expect(desk.run.comparisons.kept.first?.areaCurves.rows.last?.values == [200])
  }

  @Test func aCodeIsExplained() throws {
    let desk = Desk(file: "name,population,code\nLeeds,5,LDS\n")
    try desk.type("subgroups a.txt")
    #expect(desk.refusal(of: "infect lds")?.contains("code of leeds") == true)
  }

  @Test(arguments: ["as", "each", "original", "total-dead", "sick"])
  func aWordOfTheCommandsCannotBeATag(word: String) throws {
    #expect(Desk().refusal(of: "tag \(word) row 1")?.contains("'\(word)'") == true)
  }

  @Test func aWordThatStandsOnlyForSubgroupsCanBeATag() throws {
    let desk = Desk()
    try desk.type("tag others row 1; infect others")
    #expect(desk.status.totalCases == 10)
  }

  @Test func aRowOfTheTableOfStatesIsAnAreaAndNoTag() throws {
    let desk = Desk()
    try desk.type("state ward is sick: spreads x0, lasts forever; state sick: lasts 1, then ward")
    #expect(try desk.type("infect row 1; step; cure ward").last == "Cured 10 people.")
    for line in [
      "tag ward all", "infect all as ward", "subgroups ward=1",
    ] {
      #expect(desk.refusal(of: line)?.contains("'ward' is a state") == true)
    }
    #expect(desk.refusal(of: "set chance x2 for ward")?.contains("state ward: spreads") == true)
  }
}
