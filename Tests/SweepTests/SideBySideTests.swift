import Commands
import Epidemic
import Runs
import Scenarios
import Testing

/// A sweep takes counted runs side by side and past the grid, where it can. No row may show that.
struct SideBySideTests {
  @Test(
    arguments: [
      "infect random 2; finish",
      "set incubation 2; set durations random; set fatality 20%; vaccinate random 10%; infect random 1; finish",
      "set immune-for 7; set seasons 50%; set year 20; set contacts up-to; infect random 3; step 40; status",
      "set time continuous; set incubation 1; infect random 2; finish",
      "set sick-for forever; infect random 1; finish",
      "set sick-for 2.5; infect random 5; finish",
      "set isolate 10%; set silent 30%; set lifespan 60; set fatality 9%; infect random 5; finish 50",
      "set durations random; set chance 3%; set immune-for 0; infect random 1; step 900",
      "set escape 50% for b; infect random 2; infect random 2 as b; finish",
      "state sick: sheds water; pool water: spreads x0.1, lasts 4; infect random 1; finish",
      """
      state a is sick: spreads x0.5, lasts 3; state b is sick: spreads x2, lasts 1.5
      state exposed: lasts 1, then a 20% or b 20% or sick; infect random 1; finish
      """,
      "finish",
    ], [EngineKind.counts, .equations])
  func eachRowIsTheRunOfItsSeed(lines: String, engine: EngineKind) throws {
    let scenario =
      "group-size 900; seed 3; set mixing well-mixed; set infection-factor 6; set sick-for 4; set chance 12%\n"
      + lines
    let lab = try Laboratory(scenario)
    try lab.sweep("--engine \(engine.rawValue) --runs 40 --measure total_dead --out r.csv")
    let rows = try lab.rows()
    let script = try Scenario(name: "s", bytes: Array(scenario.utf8)).script().running(on: engine)
    for row in rows.dropFirst() {
      let run = Run(script.journal(seed: UInt64(row[1]) ?? 0))
      try run.play(script)
      let counts = rows[0][4..<14].map { Metric.row($0).text(in: run.status.sample) }
      #expect(
        Array(row[2..<14]) == ["\(run.step)", run.status.state(isPaused: true).rawValue] + counts)
    }
    #expect(rows.count == (engine == .counts ? 41 : 2))
  }

  @Test func threadsRunsAndShardsChangeNoRow() throws {
    let lab = try Laboratory(
      "group-size 900; seed 3; set mixing well-mixed; set sick-for 4; infect random 2; finish")
    func rows(_ flags: String) throws -> [[String]] {
      try lab.sweep("--engine counts --vary chance=10%,20% --force --out r.csv " + flags)
      return Array(try lab.rows().dropFirst())
    }
    let whole = try rows("--runs 250 --threads 1")
    #expect(try rows("--runs 250 --threads 7") == whole)
    #expect(try (1...3).flatMap { try rows("--runs 250 --shard \($0)/3") } == whole)
    #expect(try rows("--runs 1") == [whole[0], whole[250]])
  }
}
