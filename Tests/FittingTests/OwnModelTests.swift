import Commands
import Epidemic
import Runs
import Testing

/// Fits of a model's own lines to its own counts.
struct OwnModelTests {
  private func desk() throws -> Desk {
    try Desk(
      """
      group-size 4000; set mixing well-mixed; set infection-factor 10; set chance 8%
      state hospital is sick: spreads x0, lasts 6, then recovered, sheds water
      state sick: lasts 4, then hospital ${share=40%} or recovered
      pool water: spreads x0, lasts 20
      set durations random; infect random 200
      """)
  }

  @Test(arguments: EngineKind.allCases, ["hospital", "water"])
  func anOwnNameIsFitted(engine: EngineKind, name: String) throws {
    let desk = try desk()
    let flags = "--engine \(engine.rawValue)"
    let run = try desk.play(flags: flags)
    let count = try Metric(parsing: name)
    try desk.put(
      (1...25).map { step in
        try run.advance(to: step)
        return (step, run.read { $0.value(of: count) })
      })
    try desk.fit("\(flags) --as \(name) --from 1 --vary share=10%..90%")
    #expect(abs(desk["share"] - 40) < (engine == .equations ? 1 : 5), "\(desk.result)")
  }

  @Test func aNameThatTheModelLacksIsRefused() throws {
    let desk = try desk()
    try desk.put((1...9).map { ($0, $0) })
    let refusal = #expect(throws: Refusal.self) {
      try desk.fit("--as hospitl --vary share=10%..90%")
    }
    #expect(refusal?.description.contains("Did you mean 'hospital'?") == true)
  }
}
