import Commands
import Foundation
import Runs
import Testing

/// Sweeps of a model's own lines, and by the equations.
struct OwnModelTests {
  private static let model = """
    group-size 2000; set mixing well-mixed; set infection-factor 10; set chance 5%; set durations random
    state hospital is sick: spreads x${care=0.5}, lasts ${stay=6}, then recovered, sheds water
    state sick: lasts 4, then hospital ${share=40%} or recovered
    pool water: spreads x0.02, lasts ${lasts=5}
    infect random 20; step 20
    """

  @Test(arguments: EngineKind.allCases, ["hospital", "water"])
  func anOwnNameIsMeasuredAndFollowed(engine: EngineKind, name: String) throws {
    let lab = try Laboratory(Self.model)
    try lab.sweep(
      "--engine \(engine.rawValue) --vary share=0%,80% --runs 4 --measure \(name) --json --curves c.csv"
    )
    let means = try lab.summary().compactMap { $0["mean"] as? Double }
    #expect(means[0] == 0 && means[1] > 50)
    let last = try #require(lab.rows("c.csv").last)
    #expect(last[1] == "20" && abs((Double(last[2]) ?? 0) - means[1]) < 0.001)
  }

  @Test func aStockIsCountedOnlyAloneOrInASubgroup() throws {
    let lab = try Laboratory(Self.model)
    #expect(throws: Refusal.self) { try lab.sweep("--measure sick~in~water") }
  }

  @Test func theEquationsHaveOneSolutionForEachValueAndNoInterval() throws {
    let lab = try Laboratory(Self.model)
    try lab.sweep("--engine equations --vary stay=2,8 --vary lasts=1,9 --out r.csv --plot p.svg")
    let cases = try lab.column("total_cases")
    #expect(cases.count == 4 && cases[0] < cases[1] && cases[0] != cases[0].rounded())
    #expect(try lab.rows().dropFirst().allSatisfy { $0[3].isEmpty })
    let table = lab.lines.filter { $0.contains("  ") }
    #expect(table[1].contains(String(cases[0])))
    #expect(try !(lab.lines.joined() + lab.words()).contains(/seed|95%|ci_low/))

    try lab.run("report r.csv")
    #expect(lab.lines.filter { $0.contains("  ") } == table)
    try lab.run("report r.csv --json")
    #expect(try lab.summary().allSatisfy { $0["low"] is NSNull && $0["ci_high"] is NSNull })
  }
}
