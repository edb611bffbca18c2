import Commands
import Epidemic
import Runs
import Scenarios
import Scripting
import Testing

/// `r0`, the R0 in force and R.
@Suite struct ReproductionTests {
  private static let mixed =
    "set infection-factor 10; set mixing well-mixed; set sick-for 5; set r0 2"

  private func status(_ lines: String, size: Int = 10_000, on engine: EngineKind) throws -> Status {
    let desk = Desk(file: "group-size \(size); seed 1; \(lines)")
    desk.flags.engine = engine
    try desk.type("load a.txt")
    return desk.status
  }

  @Test(arguments: [
    "", "set contacts at-least-one; set travel 30%", "set contacts exactly; set neighbours 4",
    "set travel 10%; set targets anyone",
  ])
  func firstCasesOnAGridCauseR0(settings: String) throws {
    let desk = Desk(size: 4_000_000)
    try desk.type(
      "set infection-factor 50; \(settings); set sick-for 1; set r0 2; infect random 4000; step")
    #expect(abs(Double(desk.status.totalCases - 4_000) / 4_000 - 2) < 0.1)
  }

  @Test(arguments: EngineKind.allCases) func emptySubgroupsDoNotCount(engine: EngineKind) throws {
    let status = try status(
      """
      subgroups a=1000000 b=1; meets a a=5 b=1; meets b a=1 b=9
      \(Self.mixed); infect random 100; finish
      """, size: 100_000, on: engine)
    #expect(abs(status.totalCases - 79_680) < 1_000)
  }

  @Test(
    arguments: [
      ("tag s random 10%; set chance x10 for s", "3.8"), ("set chance x0.5", "1"),
      ("tag s random 50%; set susceptibility x0.5 for s", "1.5"), ("set chance x3 for s", nil),
      ("tag s random 10%; set chance x1000 for s", "6.8"),
    ], [EngineKind.people, .counts])
  func theR0InForceIsShown(row: (lines: String, r0: String?), engine: EngineKind) throws {
    #expect(try status("\(Self.mixed); \(row.lines)", on: engine).otherR0 == row.r0)
  }

  @Test func theR0InForceIsTheLargestEigenvalue() throws {
    let desk = Desk(size: 10_000)
    try desk.type("subgroups a=50% b=50%; \(Self.mixed)")
    // Of [[3, 1], [1, 1]].
    #expect(try desk.type("set chance x3 between a and a").contains("The R0 in force is 3.41."))
    #expect(try desk.type("set").contains { $0.hasPrefix("r0 2") && $0.hasSuffix("in force 3.41") })
  }

  @Test(arguments: [("", 8.0), ("set neighbours 4", 4)])
  func rIsNoMoreThanTheNeighbours(settings: String, most: Double) throws {
    let desk = Desk(size: 10_000)
    try desk.type("set disease measles; \(settings); infect center; step")
    #expect(desk.status.reproductionNumber == most)
  }

  @Test(arguments: ["", "subgroups 3;", "subgroups 2; set away 50%;"], EngineKind.allCases)
  func wherePeopleMixRFollowsTheStateNow(world: String, engine: EngineKind) throws {
    for (lines, r0) in [
      ("", 8.0), ("set chance 4%", 2), ("vaccinate random 100", 8), ("set chance x0.5", 4),
    ] {
      let status = try status(
        "\(world) \(Self.mixed); set r0 8; infect random 200; step 3; \(lines)", on: engine)
      let expected = r0 * (Metric.state(.healthy).value(in: status.sample) ?? 0) / 10_000
      #expect(abs(try #require(status.reproductionNumber) - expected) < 1e-6, "\(lines)")
    }
  }

  @Test(arguments: EngineKind.allCases) func rCountsTheImmuneWhomAVariantEscapes(engine: EngineKind)
    throws
  {
    let status = try status(
      "\(Self.mixed); set escape 40% for b; vaccinate all; infect random 100 as b", on: engine)
    #expect(abs(try #require(status.reproductionNumber) - 2 * 0.4 * 0.99) < 1e-6)
  }
}
