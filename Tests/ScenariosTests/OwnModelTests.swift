import Commands
import Runs
import Scenarios
import Testing

@testable import Epidemic

/// The lines of a model: how they are read, refused, kept and saved.
@Suite struct OwnModelTests {
  private static let ebola = """
    set mixing well-mixed; set infection-factor 10; set chance 2%; set incubation 2
    state hospital is sick: spreads x1.35, lasts 4.676, then funeral 81% or recovered
    state funeral is dead: spreads x13.015, lasts 2, then dead
    state sick: lasts 5.935, then hospital 80% or funeral 16.2% or recovered, sheds water
    pool water: spreads x0.1, lasts 3
    vector flies: 0.5 each, bites 0.1, incubation 1.5, lifespan 4
    set lifespan 100; births vaccinated 30% or healthy; state vaccinated: catches x0.5, each 5% to healthy
    """.replacing("\n", with: "; ")

  private func script(_ text: String, values: [String: String] = [:]) throws -> Script {
    try Scenario(name: "m.txt", bytes: Array(text.utf8)).script(values: values)
  }

  private func rule(_ text: String) throws -> Rule { try script(text).parameters.rule }

  @Test func aModelReadsBackFromItsOwnLines() throws {
    let model = try rule(Self.ebola).model
    #expect(try rule(model.lines.map(\.text).joined(separator: "\n")).model == model)
    #expect(model.names == ["hospital", "funeral", "water", "flies"])
  }

  @Test(arguments: [
    "State Carrier is Sick : Spreads ×0,5 , Lasts 7,5 , then recovered,\nstate exposed:then carrier 0.4 or sick",
    "state exposed: then carrier 40 % or sick 60%\nstate carrier is sick\nstate carrier: lasts 7.5,spreads x0.5, then recovered",
  ])
  func aLineMayBeTypedInManyWays(text: String) throws {
    let clean = try rule(
      "state carrier is sick: spreads x0.5, lasts 7.5, then recovered\nstate exposed: then carrier 40% or sick"
    )
    #expect(try rule(text).stateTable.rows == clean.stateTable.rows)
  }

  @Test func aBuiltInStayIsItsSetting() throws {
    #expect(
      try rule("state sick: lasts 5; state recovered: lasts 9")
        == rule("set sick-for 5; set immune-for 9"))
  }

  @Test(arguments: [
    (
      "set sick-for 5\nstate exposed: then carier 40% or sick\nstate carrier is sick", 2,
      "Did you mean 'carrier'?"
    ),
    ("set sick-for 5\nstate lonely is sick\ninfect center", 2, "Nothing leads to 'lonely'"),
    ("state sick: then dead 60% or healthy 60% or recovered", 1, "add up to 120%"),
    ("state sick: then dead 60% or recovered 30%", 1, "takes the rest"),
    ("state sick: each 60% to dead\nstate sick: each 50% to recovered", 2, "add up to 110%"),
    (
      "state exposed: then a\nstate a is sick: lasts 0, then b\nstate b is sick: lasts 0.5, then a",
      3, "round a and b"
    ),
    ((1...17).map { "state s\($0) is sick" }.joined(separator: "\n"), 17, "at most 16"),
    ((1...5).map { "pool p\($0): spreads x1, lasts 2" }.joined(separator: "\n"), 5, "at most 4"),
    ("seed 1\nstate sick: sheds water", 2, "'water' is not a pool"),
    ("seed 1\npool water: spreads x1, lasts 2", 2, "Nothing is shed"),
    ("seed 1\nset chance x0.5 on water\nseed 2", 2, "not a pool, a vector or a layer"),
    ("state carrier: lasts 3", 1, "not a state yet"),
    ("state carrier is ill", 1, "Use healthy, exposed, sick"),
    ("state sick is dead", 1, "is built in"),
    ("state seed is sick", 1, "cannot name a state"),
    ("state healthy: lasts 3", 1, "only 'catches' and 'each'"),
    ("state sick: spreads x2 lasts 3", 1, "comma before 'lasts'"),
    ("state sick: lasts 3, lasts 4", 1, "given twice"),
    ("vector flies: 2 each, bites 1", 1, "needs 'lifespan'"),
    ("infect center\nat 5: state sick: spreads x2", 2, "how a run starts"),
    ("infect center\nat 5: set time continuous", 2, "how a run starts"),
  ])
  func aFileIsRefusedWithItsLineAndTheFix(text: String, line: Int, advice: String) {
    let refusal = #expect(throws: Refusal.self) { try script(text) }
    #expect(refusal?.description.hasPrefix("m.txt:\(line): ") == true, "\(refusal as Any)")
    #expect(refusal?.description.contains(advice) == true, "\(refusal as Any)")
  }

  @Test(arguments: [
    "state funeral: lasts 0, then funeral", "state sick: each 101% to dead", "state hospital off",
    "state masked is sick", "pool hospital: spreads x1, lasts 2", "move all to nowhere",
    "infect water", "status water", "once sick in water > 3: cure all", "set chance x2 on mud",
    "set chance x2 for hospital", "tag water all", "set time continuous",
  ])
  func aRefusedLineLeavesTheRunAsItWas(line: String) throws {
    let desk = Desk()
    try desk.type(Self.ebola + "; tag masked row 1; infect row 3; step 4; move row 9 to hospital")
    let before = (desk.status, desk.run.journal)
    #expect(desk.refusal(of: line) != nil)
    #expect((desk.status, desk.run.journal) == before)
  }

  @Test func aModelThatIsNotWholeTakesNoStep() throws {
    let desk = Desk()
    let replies = try desk.type("set sick-for 2; infect center; state sick: then ward")
    #expect(replies.last?.contains("Before it can run: 'ward' is not a state") == true)
    for line in ["step", "finish", "goto 3", "model"] {
      #expect(desk.refusal(of: line)?.contains("'ward' is not a state") == true)
    }
    try desk.type("state ward is sick: lasts forever; step 2")
    #expect(desk.status.ownCounts == [Status.Tag(name: "ward", number: 1)])
  }

  @Test func aStateThatOnlyAMoveLeadsToIsWhole() throws {
    let desk = Desk()
    try desk.type("state away is healthy: catches x0, lasts 3; at 1: move row 1 to away; step")
    #expect(desk.status.ownCounts.first?.count == 10 && desk.status.census[.healthy] == 100)
    try desk.type("step 3")
    #expect(desk.status.ownCounts.first?.count == 0)
  }

  @Test func aLineInMidRunGivesTheRunThatHadItFromTheStart() throws {
    let (late, early) = (Desk(), Desk())
    let edits = "infect center; step 3; vaccinate row 1; step 2"
    try late.type("set sick-for 4; \(edits); state sick: each 30% to dead")
    #expect(late.status.step == 0)
    try late.type("goto 5")
    try early.type("set sick-for 4; state sick: each 30% to dead; \(edits)")
    #expect(late.status == early.status && late.status.totalDead > 0)
  }

  /// In the plain sick state, which this model never uses, they would spread it for ever.
  @Test func firstCasesStartWhereTheModelsOwnDo() throws {
    let desk = Desk()
    try desk.type(
      "state exposed: then early; state late is sick: lasts 2; state early is sick: lasts 2, then late; infect row 1"
    )
    #expect(desk.status.ownCounts.map(\.count) == [0, 10])
    try desk.type("finish")
    #expect(desk.status.census[.sick] == 0 && desk.status.totalCases > 10)
  }

  @Test func aSettingAtStep0HoldsForThoseAlreadyMoved() throws {
    let desk = Desk()
    try desk.type("move row 1 to exposed; set incubation 2; set time continuous")
    #expect(desk.status.census[.exposed] == 10 && desk.run.journal.past.count == 1)
  }

  @Test func aMoveIsACaseOnlyIfItMakesSomeoneIll() throws {
    let desk = Desk()
    let replies = try desk.type(
      "move row 1 to recovered; move row 1-2 to sick; move row 1-3 to sick")
    #expect(replies.last == "Moved 10 people to sick. Skipped 20 already sick.")
    #expect(desk.status.census[.sick] == 30 && desk.status.totalCases == 20)
  }

  @Test(arguments: ["steps", "continuous"]) func aSavedRunHasItsModel(time: String) throws {
    let desk = Desk()
    try desk.type(
      "set time \(time); " + Self.ebola
        + "; infect row 3; once water > 10: set chance x0.5 on water; step 6; move row 9 to hospital; step 6; save m.txt"
    )
    let saved = desk.status
    try desk.type("step 5")
    let later = desk.status
    try desk.type("reset; model off; set defaults; load m.txt")
    #expect(desk.status == saved && saved.rule.routeScalings == ["water": 500_000])
    try desk.type("goto 2; goto 17")
    #expect(desk.status == later)
  }

  @Test func everyNumberCanBeAValue() throws {
    let text =
      "state sick: lasts ${stay=5}, then dead ${deadly=10%} or recovered\nstate sick: spreads x${more=1}"
    let given = try script(text, values: ["stay": "3", "deadly": "25%", "more": "2"])
    #expect(
      try given.parameters.rule
        == rule("state sick: lasts 3, then dead 25% or recovered, spreads x2"))
  }

  @Test func aCaseFromAPoolHasNoSource() throws {
    let desk = Desk()
    try desk.type(
      "set sick-for 2; state sick: spreads x0, sheds water; pool water: spreads x9, lasts 2; infect 1,1; finish"
    )
    #expect(try desk.type("who 9,9").joined().contains(/9,9 caught it at step \d+ from water/))
    #expect(try desk.type("who").joined().contains("99 cases came from a pool"))
  }

  /// A case is replaced by a newborn at the rate 0.05, and so spreads for 4 steps and not 5.
  @Test func r0CountsBirthsButAnOldFileKeepsItsChance() throws {
    let lines =
      "set mixing well-mixed; set infection-factor 10; set sick-for 5; set lifespan 20; set r0 2\n"
    #expect(
      try rule(lines + "set time continuous; set durations random").chance == Chance(percent: 5))
    #expect(try rule("format 3\n" + lines).chance == Chance(percent: 4))
  }

  @Test func whatCannotActIsToldOf() throws {
    let warnings = try script("set fatality 5%; state sick: then recovered; births vaccinated")
      .ruleWarnings
    #expect(warnings.count == 3)
  }
}
