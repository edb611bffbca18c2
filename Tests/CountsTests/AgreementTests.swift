import Epidemic
import Runs
import Testing

/// `counts` is the same model as `people`.
struct AgreementTests {
  private static let runs: Int = 300

  private func figures(of run: Run, in areas: [Area]) throws -> [(name: String, value: Int)] {
    let status: Status = run.status
    var figures: [(name: String, value: Int)] = [
      ("steps", status.step), ("cases", status.totalCases),
      ("people infected", status.everInfected),
      ("peak", status.peak.sick), ("peak's step", status.peak.step), ("deaths", status.totalDead),
      ("onsets", run.read(\.sample).totalOnsets), ("over", status.canChange ? 0 : 1),
      ("R", Int(100 * min(5, status.reproductionNumber ?? 0))),
    ]
    for area in areas {
      let census: Census = try run.read { try $0.census(of: [area], monitor: WorkMonitor()) }
      figures +=
        Health.allCases.map { ("\($0) in \(area)", census[$0]) } + [
          ("isolated in \(area)", census.isolated)
        ]
    }
    return figures
  }

  /// Compares the mean of each figure, and its mean distance from that of both engines.
  private func compare(_ text: String, in areas: [Area] = [.all], runs: Int = runs) throws {
    let bench: Bench = try Bench(text)
    let sides: [[[(name: String, value: Int)]]] = try [EngineKind.people, .counts].map { engine in
      try (1...runs).map { try figures(of: bench.play(on: engine, seed: $0), in: areas) }
    }
    func mean(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }
    func gap(_ sides: [[Double]]) -> Double {
      let means: [Double] = sides.map(mean)
      let variance: Double = zip(sides, means).reduce(0) { sum, side in
        sum + mean(side.0.map { ($0 - side.1) * ($0 - side.1) })
      }
      return abs(means[0] - means[1]) / (1e-9 + variance / Double(runs)).squareRoot()
    }
    for (index, (name, _)) in sides[0][0].enumerated() {
      let values: [[Double]] = sides.map { $0.map { Double($0[index].value) } }
      let centre: Double = mean(values[0] + values[1])
      #expect(gap(values) < 4.5, "The mean of \(name): \(values.map(mean)) in\n\(text)")
      #expect(
        gap(values.map { $0.map { abs($0 - centre) } }) < 4.5, "The spread of \(name) in\n\(text)")
    }
  }

  @Test(arguments: 0..<24)
  func overRandomScenarios(number: Int) throws {
    let scenario: RandomScenario = RandomScenario(
      number: number, size: [1_500, 300, 12][number % 3])
    try compare(scenario.text, in: scenario.areas, runs: 150)
  }

  @Test(arguments: [4, 9, 100])
  func toTheEndOfAnOutbreak(size: Int) throws {
    try compare(
      "group-size \(size); set mixing well-mixed; set infection-factor 2; set sick-for 1; infect random 1; finish"
    )
  }

  /// A chain binomial would die out a fifth of the time.
  @Test func twoSureContactsAlmostNeverDieOut() throws {
    let bench: Bench = try Bench(
      "group-size 1M; set mixing well-mixed; set infection-factor 2; set sick-for 1; infect random 1; step 8"
    )
    #expect(try (1...100).allSatisfy { try bench.play(seed: $0).status.totalCases > 200 })
  }

  @Test(arguments: ["", "set susceptibility x0 for t", "set chance 0%"])
  func aRunWithNoTimersEndsWhenNoOneCanCatchIt(line: String) throws {
    try compare(
      "group-size 30; set mixing well-mixed; tag t random 10; \(line); infect random 1; finish 500",
      runs: 100)
  }
}
