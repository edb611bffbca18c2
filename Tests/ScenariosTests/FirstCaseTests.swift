import Epidemic
import Runs
import Scenarios
import Testing

/// Whom `infect` reaches, who can catch it again, and how a finished run is saved.
@Suite struct FirstCaseTests {
  private static let mixed =
    "set infection-factor 10; set mixing well-mixed; set sick-for 5; set r0 3"

  @Test func aFirstCaseAtTheCenterIsTheNearestHealthyPerson() throws {
    let desk = Desk(size: 40_000)
    #expect(
      try desk.type("vaccinate circle 101,101 70; infect center").last
        == "Infected 1 person at 31,100.")
    #expect(try desk.type("infect center").last?.hasPrefix("Infected 0 people at 101,101.") == true)
  }

  @Test(arguments: EngineKind.allCases) func noOneCatchesAVariantTwiceWhileImmune(
    engine: EngineKind
  ) throws {
    let desk = Desk(
      file: """
        group-size 5000; \(Self.mixed); set escape 100% for original; set escape 100% for b
        infect random 20; infect random 20 as b; finish
        """)
    desk.flags.engine = engine
    try desk.type("load a.txt")
    #expect(!desk.status.canChange)
    #expect((8_000...10_000).contains(desk.status.totalCases))
  }

  @Test(arguments: EngineKind.allCases) func aVariantIsSeededAmongThoseWhoCanCatchIt(
    engine: EngineKind
  ) throws {
    func sick(after lines: String) throws -> Int {
      let desk = Desk(file: "\(Self.mixed); set escape 1% for b; infect all; finish; \(lines)")
      desk.flags.engine = engine
      try desk.type("load a.txt")
      return desk.status.census[.sick]
    }
    #expect(try sick(after: "infect random 5 as b") == 5)
    #expect(try sick(after: "infect random 5 as b only=healthy") == 0)
    #expect(try sick(after: "infect random 5 as c") == 0)
    #expect(try sick(after: "infect all as b; finish; infect random 5 as b") == 0)
  }

  @Test(arguments: ["finish", "finish; say Done", "step 500"])
  func aFinishedRunIsSavedAsFinished(ending: String) throws {
    let desk = Desk(size: 400)
    try desk.type("set sick-for 5; infect center; \(ending); save a.txt")
    for seed in 2...9 {
      desk.flags.seed = UInt64(seed)
      try desk.type("load a.txt")
      #expect(!desk.status.canChange)
    }
  }

  /// The figures are those of a walk through every birth.
  @Test func birthsFarFromAnyCaseArePassedOver() throws {
    let desk = Desk(size: 4_000_000)
    try desk.type("set lifespan 10; vaccinate row 700; infect 1500,*; step 3")
    #expect([desk.status.census[.vaccinated], desk.status.census[.sick]] == [1462, 9727])
  }
}
