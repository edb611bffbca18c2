import Epidemic
import RunShorthand
import Runs
import Testing

/// A row of the table of states needs no code of its own, in either engine.
@Suite struct StateTableTests {
  private static let size = 400_000

  private func run(_ rows: [State], chance: Int, on engine: EngineKind, _ changes: RuleChange...)
    throws -> Run
  {
    var rule = Rule(infectionFactor: 10)
    rule.ownStates = rows
    rule = rule.with(
      [.mixing(.wellMixed), .sickFor(5), .chance(Chance(billionths: chance * 100_000))] + changes)
    let run = Run(
      Journal(GroupLayout(size: Self.size), seed: 1, startingRule: rule, engine: engine))
    try run.infect(.random(.people(200)))
    return run
  }

  private func percent(_ count: Int) -> Double { 100 * Double(count) / Double(Self.size) }

  private static let carriers = [
    State("carrier", is: .sick, spreads: 0.5, lasts: 7, then: "recovered"),
    State(
      "exposed", is: .exposed, lasts: 3,
      exits: [State.Exit(to: "carrier", chance: Chance(percent: 40))], then: "sick"),
  ]

  /// The final size solves z = 1 − exp(−2.2 z).
  @Test(arguments: EngineKind.allCases) func carriersSpreadAtTheirOwnRate(engine: EngineKind) throws
  {
    let run = try run(Self.carriers, chance: 0, on: engine, .r0(Thousandths(count: 2_200)))
    #expect(run.status.rule.chance == Chance(percent: 5))
    try run.advance(to: 40)
    let healthyShare = percent(run.status.census[.healthy]) / 100
    #expect(abs(try #require(run.status.reproductionNumber) - 2.2 * healthyShare) < 1e-6)
    let carriers = run.read { $0.value(of: .people([.tag("carrier")])) }
    #expect((0.35...0.55).contains(Double(carriers) / Double(run.status.census[.sick])))
    try run.finish()
    #expect(abs(percent(run.status.totalCases) - 84.37) < 0.5)
  }

  /// Ebola, after Legrand et al. 2007: R0 is 2.694.
  @Test(arguments: EngineKind.allCases) func theDeadCanSpreadIt(engine: EngineKind) throws {
    func funeral(_ percent: Int) -> State.Exit {
      State.Exit(to: "funeral", chance: Chance(percent: percent))
    }
    let rows = [
      State(
        "hospital", is: .sick, spreads: 1.35, lasts: Thousandths(count: 4_676),
        exits: [funeral(81)], then: "recovered"),
      State("funeral", is: .dead, spreads: 13.015, lasts: 2, then: "dead"),
      State(
        "sick", is: .sick, spreads: 1, lasts: Thousandths(count: 5_935),
        exits: [State.Exit(to: "hospital", chance: Chance(percent: 80)), funeral(81)],
        then: "recovered"),
    ]
    let run = try run(rows, chance: 84, on: engine, .incubation(7))
    try run.finish()
    #expect(abs(percent(run.status.totalCases) - 91.50) < 0.5)
    #expect(abs(percent(run.status.totalDead) - 74.11) < 0.5)
  }

  /// Everyone is vaccinated, so R is 4 × 0.5, and 79.68% catch it.
  @Test(arguments: EngineKind.allCases) func anotherStateCanCatchIt(engine: EngineKind) throws {
    let run = try run([State("vaccinated", is: .vaccinated, catches: 0.5)], chance: 800, on: engine)
    try run.apply(Edit(.vaccinate, [.all]))
    #expect(abs(try #require(run.status.reproductionNumber) - 2) < 0.01)
    try run.finish()
    #expect(abs(percent(run.status.totalCases) - 79.68) < 0.5)
  }

  @Test func anOwnStateSpreadsOnAGridAndSurvivesGoingBack() throws {
    var rule = Rule().with(.sickFor(1), .chance(Chance(percent: 60)))
    rule.ownStates = Self.carriers + [State("sick", is: .sick, lasts: 1, then: "carrier")]
    let run = Run(size: 20_000, rule: rule)
    run.keepCheckpoints(.always)
    try run.infect(.block(rows: 60..<70, columns: 60..<70))
    try run.advance(to: 30)
    let before = run.cells
    #expect(run.status.totalCases > 200)
    try Rewinder(run).rewind(to: 17)
    try run.advance(to: 30)
    #expect(run.cells == before)
  }
}
