import Epidemic
import RunShorthand
import Runs
import Testing

/// Each test prints what it measured, for the tables in docs/model.md.
@Suite struct KnownResultsTests {
  struct Duration {
    var factor = 3
    var contacts = Rule.Contacts.upTo
    let mean: Double
    let deviation: Double
    let runs: Double
  }

  @Test(arguments: [
    Duration(factor: 1, mean: 129.41, deviation: 2.93, runs: 2_000),
    Duration(mean: 73.17, deviation: 1.43, runs: 4_000),
    Duration(mean: 73.27, deviation: 1.47, runs: 300),
    Duration(factor: 8, mean: 57.43, deviation: 0.95, runs: 2_000),
    Duration(factor: 50, mean: 51.65, deviation: 0.58, runs: 2_000),
    Duration(contacts: .atLeastOne, mean: 64.39, deviation: 0.86, runs: 200),
    Duration(contacts: .exactly, mean: 55.19, deviation: 0.54, runs: 200),
  ])
  func stepsUntilEveryoneIsSick(known: Duration) throws {
    let rule = Rule(infectionFactor: known.factor).with(.contacts(known.contacts))
    let steps = try (1...500).map { (seed: UInt64) in
      let run = Run(size: 10_000, seed: seed, rule: rule)
      try run.infect(.person(Place(row: 50, column: 50)))
      try run.finish()
      return Double(run.status.step)
    }
    print("Measured: \(known): mean \(steps.mean), SD \(steps.deviation)")
    let error = known.deviation * (1 / known.runs + 1 / Double(steps.count)).squareRoot()
    #expect(abs(steps.mean - known.mean) < 3.5 * error)
    #expect(abs(steps.deviation - known.deviation) < 3.5 * error)
  }

  @Test(arguments: [(Rule.Neighbours.eight, 55), (.four, 38)], 1...3 as ClosedRange<UInt64>)
  func theFinalSickAreTheFirstCasesCluster(setUp: (Rule.Neighbours, Int), seed: UInt64) throws {
    let run = Run(size: 20_000, seed: seed, rule: Rule().with(.neighbours(setUp.0)))
    let layout = run.status.layout
    func places(_ health: Health) -> Set<Place> {
      run.read { grid in Set(layout.bounds.places.filter { grid[$0.row, $0.column] == health }) }
    }
    try run.infect(.center)
    try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: setUp.1)))]))
    let cluster = layout.center.cluster(through: setUp.0, in: places(.healthy))
    try run.finish()
    #expect(places(.sick).symmetricDifference(cluster).count == 0)
  }

  @Test(arguments: [(Rule.Neighbours.eight, 0.5927), (.four, 0.4073)])
  func sitePercolation(neighbours: Rule.Neighbours, known: Double) throws {
    let rule = Self.oneChanceEach(factor: 8).with(.neighbours(neighbours))
    let measured = try threshold { share, seed in
      try !crosses(under: rule.with(.sickFor(nil)), vaccinated: share, seed: seed)
    }
    print("Measured: site percolation, \(neighbours) neighbours: \(measured)")
    #expect(abs(measured - known) < 0.01)
  }

  @Test(arguments: [(Rule.Neighbours.eight, 0.2504), (.four, 0.5)])
  func bondPercolation(neighbours: Rule.Neighbours, known: Double) throws {
    let rule = Self.oneChanceEach(factor: 8).with(.neighbours(neighbours))
    let measured = try threshold { chance, seed in
      try crosses(under: rule.with(.chance(chance)), vaccinated: .never, seed: seed)
    }
    print("Measured: bond percolation, \(neighbours) neighbours: \(measured)")
    #expect(abs(measured - known) < 0.01)
  }

  @Test(arguments: [(2, 0.7968), (3, 0.9405)])
  func finalSizeWhenWellMixed(factor: Int, known: Double) throws {
    let measured = try shareInfected(factor: factor, vaccinated: 0)
    print("Measured: final size, R0 \(factor): \(measured)")
    #expect(abs(measured - known) < 0.004)
  }

  @Test(arguments: [(2, 50), (3, 67)])
  func herdImmunity(factor: Int, percent: Int) throws {
    let below = try shareInfected(factor: factor, vaccinated: percent - 3)
    let above = try shareInfected(factor: factor, vaccinated: percent + 3)
    print("Measured: R0 \(factor), 3 points either side of \(percent)%: \(below), \(above)")
    #expect(below > 0.04)
    #expect(above < 0.005)
  }

  @Test func theEstimateOfRStartsAtR0AndEndsBelowOne() throws {
    let rule = Self.oneChanceEach(factor: 1).with(
      .travel(.always), .sickFor(3))
    let run = Run(size: 1_000_000, rule: rule)
    try run.infect(.random(.people(500)))
    #expect(abs(try #require(run.status.reproductionNumber) - 3 * 0.9995) < 1e-9)
    try run.advance(to: 20)
    #expect(try #require(run.status.reproductionNumber) < 1)
  }

  private static func oneChanceEach(factor: Int) -> Rule {
    Rule(infectionFactor: factor).with(.contacts(.exactly), .sickFor(1))
  }

  /// The lowest value at which `holds`, found by halving and averaged over some seeds.
  private func threshold(where holds: (Chance, UInt64) throws -> Bool) rethrows -> Double {
    try (1...5).map { (seed: UInt64) in
      var (low, high) = (0, Chance.scale)
      for _ in 0..<10 {
        let middle = (low + high) / 2
        if try holds(Chance(billionths: middle), seed) { high = middle } else { low = middle }
      }
      return Double(low + high) / 2 / Double(Chance.scale)
    }.mean
  }

  /// Whether an outbreak along the top edge of a 500 × 500 grid reaches the bottom one.
  private func crosses(under rule: Rule, vaccinated: Chance, seed: UInt64) throws -> Bool {
    let run = Run(size: 250_000, seed: seed, rule: rule)
    try run.apply(Edit(.vaccinate, [.random(.share(vaccinated))]))
    try run.infect(.block(rows: 0..<1, columns: nil))
    try run.finish()
    return run.read { grid in (0..<500).contains { [.sick, .recovered].contains(grid[499, $0]) } }
  }

  private func shareInfected(factor: Int, vaccinated percent: Int) throws -> Double {
    let rule = Self.oneChanceEach(factor: factor).with(.travel(.always))
    let run = Run(size: 1_000_000, rule: rule)
    try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: percent)))]))
    try run.infect(.random(.people(100)))
    try run.finish()
    return Double(run.status.everInfected) / 1_000_000
  }
}
