import Commands
import Epidemic
import Runs
import Testing

/// Examples of laws 5 to 7, and of numbers that could mislead.
@Suite struct WholeCommandTests {
  @Test(arguments: [
    ("by 3: cancel 1", "no plan 1"), ("by 0: set r0 2", "an illness that ends"),
    ((1...8).map { "tag a\($0) 1,1; " }.joined() + "rerun chance=x2 for a9", "at most 8 tags"),
  ])
  func whatCouldNotBeLoadedIsRefusedWhenTyped(line: String, cause: String) throws {
    let desk = Desk()
    #expect(desk.refusal(of: line)?.contains(cause) == true)
    try desk.type("save a.txt; load a.txt")
  }

  @Test func aRefusedPlanLeavesThePendingEditsAndNoPlan() throws {
    let desk = Desk(size: 400_000_000, memory: 48 << 20)
    try desk.type("infect center; step 5; vaccinate 1,1; rewind 3")
    #expect(desk.refusal(of: "once sick > 0: vaccinate random 50%") != nil)
    try desk.type("step 5")
    #expect(desk.status.census[.vaccinated] == 1 && desk.run.plans.items.isEmpty)
  }

  @Test func aPlanThatCannotFireCanBeCancelled() throws {
    let desk = Desk(size: 400_000_000, memory: 48 << 20)
    try desk.type("infect center; at 2: vaccinate random 50%")
    #expect(throws: PlanRefusal.self) { try desk.type("step 5") }
    #expect(desk.status.step == 1)
    try desk.type("cancel 1; goto 5; save a.txt")
    let loaded = Desk(files: desk.files)
    try loaded.type("load a.txt")
    #expect(loaded.status == desk.status && desk.status.step == 5)
  }

  @Test func aDiseaseIsUndoneAsOne() throws {
    let desk = Desk()
    try desk.type("infect center; step 3")
    let before = desk.moment
    try desk.type("set disease measles; undo")
    #expect(desk.moment == before)
  }

  @Test(arguments: [
    ("set sick-for 10; set r0 3; set isolate 50%; infect random 20000; step 15", 0.57),
    ("set sick-for 20; set r0 4; set isolate 10%; infect random 200; step 30", 1.75),
  ])
  func rCountsTheCasesThatOneCausesUnderIsolation(line: String, expected: Double) throws {
    let desk = Desk(size: 1_000_000)
    let status = try desk.type("set infection-factor 10; set mixing well-mixed; \(line); status")
      .last
    let r = try #require(status?.firstMatch(of: /\br=(\S+)/).flatMap { Double($0.1) })
    #expect(abs(r / expected - 1) < 0.07)
  }

  @Test func aSmallShareRepeatedWarnsOfRoundingAndEachHasNone() throws {
    let (rounded, exact) = (Desk(size: 1_000), Desk(size: 1_000))
    let line = "vaccinate random 80%; every 1 to 1825: cure random 0.274% in vaccinated; step 1825"
    #expect(try rounded.type(line).count { $0.contains("'each 0.274%'") } == 1)
    try exact.type(line.replacing("cure random", with: "cure each"))
    #expect(rounded.status.census[.vaccinated] == 182 && exact.status.census[.vaccinated] < 15)
  }

  @Test func aLateRandomShareSaysWhomItReached() throws {
    let desk = Desk(size: 10_000)
    let said = try desk.type("infect row 1-76; vaccinate random 20%")
    #expect(
      said.last?.contains("83% of those still healthy") == true
        && said.last?.contains("'each 20%'") == true)
  }

  @Test func aValueCanBeAPlansCommand() throws {
    let desk = Desk(file: "infect center\nonce sick > 5: ${policy=set isolate 0%}\nstep 9")
    try desk.type("load a.txt \"policy=set isolate 40%\"")
    #expect(desk.status.rule.isolate == Chance(percent: 40))
  }

  @Test func twoReadingsNeedBothToBePossible() throws {
    let desk = Desk(size: 10_000)
    try desk.type("set sick-for 5; set r0 2.500; vaccinate random 1.500; set period 7,250")
    #expect(desk.status.rule.r0?.count == 2_500 && desk.status.census[.vaccinated] == 1_500)
    #expect(desk.period.microseconds == 7_250_000)
  }
}
