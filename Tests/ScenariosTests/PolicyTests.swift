import Commands
import Epidemic
import Testing

/// Plans, tags and the settings that came with them, as they are typed.
@Suite struct PolicyTests {
  @Test(arguments: [
    ("set chance 5% for masked", "'set chance x0.5 for masked'"),
    ("set susceptibility 50%", "'set susceptibility x0.5 for NAME'"),
    ("set chance x2000 for a", "x0 to x1000"),
    ("set sick-for x2 for a", "is the same for everyone"),
    ("when sick 200", "'when sick > 200: ACTION'"),
    ("once dead = 5%: say Hi", "'once dead >= 5%: ACTION'"),
    ("when sick > 200 set chance 3%", "'when sick > 200: set chance 3%'"),
    ("step until sick 200", "'finish until sick > 200'"),
    ("when random 5 > 2: say Hi", "are for edits"),
    ("every 0: say Hi", "N from 1"), ("after 0: say Hi", "N from 1"),
    ("every 2 from 9 to 3: say Hi", "ends before it begins"),
    ("at 5: step 2", "A plan's action"), ("at 5: every 2: say Hi", "A plan's action"),
    ("at 5: infect 99,99", "outside the group"), ("at 5: infect eldrly", "is not an area"),
    ("tag elderly all; infect eldrly", "Did you mean 'elderly'?"),
    ("untag nobody all", "is not an area"), ("cancel 1", "There is no plan 1"),
    ("tag sick all", "already means something"), ("tag row3 all", "already means something"),
    ("tag random 20%", "own name first"), ("tag 5,5", "cannot name a tag"),
    ("infect sick in (row 1 row 2)", "Brackets"), ("cure all except (row 1 in col 2)", "Brackets"),
    ("infect row 1 in random 5", "'random' stands first"),
    ("infect within 65 of sick", "at most 64"),
    ("infect all" + String(repeating: " in all", count: 16), "at most 16 forms"),
    ((1...9).map { "tag t\($0) 1,1" }.joined(separator: ";"), "at most 8 tags"),
    ("set r0 2", "'set sick-for 5'"), ("set sick-for 2; set r0 9", "reach 3 at most"),
    ("set sick-for 5; set r0 3; set sick-for 1", "over 100%"),
    ("set sick-for 5; set r0 3; infect 1,1; rerun sick-for=forever", "'set r0 off'"),
    ("tag old 20%", "'random 20%'"), ("tag old all; vaccinate 5 old", "'random 5 in old'"),
    ("when cases > 5: say Hi", "total_cases or new_cases"), ("isolate sick", "'set isolate 20%'"),
    ("set hospitals 5", "'set capacity 500'"), ("set fatality 9% for old", "x10 for old"),
    ("goto peak", "click the chart"), ("play lockdown after=110%", "Check the value 'after'"),
    ("set sick-for 2.500", "could mean 2.5 or 2500"),
  ])
  func whatIsWrongIsRefusedWithTheFix(line: String, advice: String) throws {
    let refusal = try #require(Desk().refusal(of: line))
    #expect(refusal.contains(advice))
  }

  @Test func aChainReadsFromLeftToRight() throws {
    let desk = Desk()
    try desk.type("tag over65 row1-4; tag care-home col 1-2; infect 1,1 (9,9)")
    func count(_ area: String) throws -> Int {
      let count = try Metric(parsing: area)
      return desk.run.read { $0.value(of: count) }
    }
    #expect(try count("over65 except care-home in col 1-3") == 4)
    #expect(try count("over65 in care-home sick") == 9)
    #expect(try count("within 1 of sick except over65") == 9)
    #expect(
      try desk.type("vaccinate random 50% in over65 except col 1") == ["Vaccinated 18 people."])
    #expect(
      try desk.type("status over65")[0].hasSuffix("recovered=0 vaccinated=18 dead=0 isolated=0"))
  }

  @Test func aPlanAtTheEndIsAWhatIfAndChangesNoOtherChoice() throws {
    let desk = Desk(size: 2_500)
    try desk.type("set sick-for 3; infect random 3; step 2; vaccinate random 20%")
    let before = desk.letters
    let said = try desk.type(
      "finish; tag a random 9; at 1: tag b random 9; once sick > 50: set chance 0; rerun")
    #expect(said.last?.contains("Moved to step 0: 'tag a random 9', 'at 1:") == true)
    try desk.type("step 2")
    #expect(desk.letters == before && desk.status.tags.map(\.count) == [9, 9])
    #expect(try desk.type("finish").contains { $0.hasSuffix("plan 2: set chance 0%.") })
    try desk.type("reset")
    #expect(desk.status.rule.chance == .always && desk.status.tags.isEmpty)
    #expect(try desk.type("plans")[0].hasPrefix("There are no plans"))
  }

  @Test func aCancelFollowsItsPlanWhenOthersMove() throws {
    let desk = Desk(size: 2_500)
    try desk.type("infect center; step 2; every 1: vaccinate random 1; step 3; cancel 1; step 2")
    try desk.type("when sick > 0: cure all; undo; when dead > 0: cure all; cancel 2; at 1: say Hi")
    #expect(try desk.type("rerun; step 9").contains("Hi"))
    #expect(desk.status.census[.vaccinated] == 3)
    #expect(
      try desk.type("plans") == [
        "1. at 1: say Hi (last fired at step 1)",
        "2. every 1: vaccinate random 1 (last fired at step 5, cancelled)",
      ])
  }

  @Test func aPassedStepFiresOnRerunEvenAfterMoreSteps() throws {
    let desk = Desk(size: 2_500)
    #expect(try desk.type("infect center; step 5; at 2: vaccinate row 1").last!.contains("'rerun'"))
    try desk.type("step 2; rerun; step 2")
    #expect(desk.status.census[.vaccinated] == 50)
  }

  @Test func onlySomePlansKeepTheClockGoing() throws {
    let desk = Desk()
    try desk.type("every 5: infect center; when sick > 0: say Hi; set isolate 50%; finish")
    #expect(desk.status.step == 0)
    try desk.type("cancel 1; at 900000000000: vaccinate all; finish")
    #expect(desk.status.step == 900_000_000_000 && desk.status.census[.vaccinated] == 100)
  }

  @Test func aRunThatTagsHaveBlockedIsOver() throws {
    let desk = Desk()
    try desk.type("tag safe col 5; set susceptibility x0 for safe; infect 1,1; finish")
    #expect(desk.status.census[.sick] == 40 && !desk.status.canChange)
  }

  @Test func plansThatFeedEachOtherStopAtTheLimit() throws {
    let said = try Desk().type(
      "when sick > 0: after 1: cure all; when sick > 0: after 2: infect 1,1; infect 1,1; finish")
    #expect(said.contains { $0.hasPrefix("Stopped at the default limit") })
  }

  @Test func finishUntilStopsAtTheFirstStepThatMeetsIt() throws {
    let desk = Desk(size: 2_500)
    try desk.type("set capacity 10%; infect center; finish until sick>capacity")
    #expect(desk.status.census[.sick] > 250 && desk.status.stepsOverCapacity == 1)
    #expect(try desk.type("rewind; finish until dead > 0").last!.contains("never held"))
  }

  @Test func r0FollowsTheStartAndThenLetsInterventionsWork() throws {
    let desk = Desk(size: 2_500)
    try desk.type("set sick-for 5; set r0 3; set mixing well-mixed; set infection-factor 10")
    #expect(desk.status.rule.chance == Chance(percent: 6))
    #expect(try desk.type("infect random 9; step; set factor 5").last!.contains("turns r0 off"))
    #expect(desk.status.rule.chance == Chance(percent: 6))
    let file = Desk(file: "set r0 2\nset contacts at-least-one\nset sick-for 2.5\n")
    try file.type("load a.txt")
    #expect(file.status.rule.chance == Chance(percent: 40))
  }

  @Test func flagsRefineADiseaseInAnyOrderAndAnImpossibleR0IsRefused() throws {
    let flags = try Invocation(arguments: ["--r0", "2", "--disease", "flu"]).options
    let rule = try flags.applied(to: Parameters()).rule
    #expect(rule.r0 == 2 && rule.sickFor == 3)
    #expect(throws: Refusal.self) { try Invocation(arguments: ["--r0", "2"]) }
    #expect(try Desk().type("set sick-for 5; set r0 2").last!.contains("about 26.67%"))
  }

  @Test func aBillionWhoAllFallIllTogetherFitInOneGiB() throws {
    let desk = Desk(size: 1_000_000_000, memory: 1 << 30)
    try desk.type("set sick-for 5; infect all; step 10")
    #expect(desk.status.census[.recovered] == 1_000_000_000)
  }

  @Test func aCancelAtTheEndIsAWhatIfWithoutThePlan() throws {
    let (desk, plain) = (Desk(size: 2_500), Desk(size: 2_500))
    try desk.type("every 1: vaccinate random 9; once sick > 9: set chance 50%; infect center")
    #expect(try desk.type("finish; cancel 1; rerun").last!.contains("Left out 1 cancelled plan."))
    try desk.type("finish")
    try plain.type("once sick > 9: set chance 50%; infect center; finish")
    #expect(desk.moment == plain.moment)
    #expect(try desk.type("rerun chance=9%").last!.contains("will override that"))
    #expect(try desk.type("reset").last!.contains("Dropped 1 plan"))
  }

  @Test func aWhatIfFromAnEarlierStepIsComparedWithTheEndingItLeft() throws {
    let desk = Desk(size: 2_500)
    try desk.type("set sick-for 3; infect center; step 9; rewind 2; infect 1,1")
    #expect(desk.run.comparisons.previous == nil)
    try desk.type("finish")
    let ending = desk.status
    try desk.type("goto 20; goto 10; vaccinate random 30%")
    #expect(desk.run.comparisons.previous?.status == ending)
  }
}
