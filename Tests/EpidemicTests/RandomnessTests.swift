import Epidemic
import RunShorthand
import Runs
import Testing

@Suite struct RandomnessTests {
  private static let samples = 1 << 16

  /// Ways to walk through the stream, each giving draw number `n`.
  enum Walk: CaseIterable {
    case alongARow, downAColumn, downAWideColumn, downADiagonal, throughSteps, throughSeeds
    case throughHighSeeds, throughBranches, withinABranch, throughPurposes

    func draw(_ number: Int) -> UInt64 {
      let draws = Draws(seed: 7, .contacts, at: 1)
      return switch self {
      case .alongARow: draws[number]
      case .downAColumn: draws[number * 10_000]
      case .downAWideColumn: draws[number * 65_536]
      case .downADiagonal: draws[number * 90_001]
      case .throughSteps: Draws(seed: 7, .contacts, at: number)[5_050]
      case .throughSeeds: Draws(seed: UInt64(number), .contacts, at: 1)[5_050]
      case .throughHighSeeds: Draws(seed: UInt64(number) << 47, .contacts, at: 1)[5_050]
      case .throughBranches: draws.branch(number)[0]
      case .withinABranch: draws.branch(number / 9)[number % 9]
      case .throughPurposes:
        Draws(seed: 7, [.contacts, .chance, .travel, .fatality][number % 4], at: 1)[number / 4]
      }
    }
  }

  /// How many standard deviations the counts' chi-squared is from that of a fair draw.
  private func unevenness(of values: [Int], below bound: Int) -> Double {
    var counts = [Double](repeating: 0, count: bound)
    for value in values { counts[value] += 1 }
    let (expected, freedom) = (Double(values.count) / Double(bound), Double(bound - 1))
    let sum = counts.reduce(0) { $0 + ($1 - expected) * ($1 - expected) / expected }
    return abs(sum - freedom) / (2 * freedom).squareRoot()
  }

  @Test(arguments: Walk.allCases)
  func triplesAreUniformInEveryPartOfTheWord(walk: Walk) {
    let draws = (0..<3 * Self.samples).map(walk.draw)
    for shift in stride(from: 0, through: 60, by: 4) {
      let triples = (0..<Self.samples).map { index in
        (0..<3).reduce(0) { $0 * 16 + Int(draws[3 * index + $1] >> UInt64(shift) & 15) }
      }
      #expect(unevenness(of: triples, below: 4_096) < 4.5, "bits from \(shift)")
    }
  }

  @Test(arguments: Walk.allCases)
  func noBitPredictsABitOfTheNextDraw(walk: Walk) {
    let draws = (0...Self.samples).map(walk.draw)
    // For each bit of the word, its value in every draw, packed 64 to a word.
    func planes(from first: Int) -> [[UInt64]] {
      (0..<64).map { (bit: UInt64) in
        stride(from: first, to: first + Self.samples, by: 64).map { start in
          draws[start..<start + 64].reduce(0) { $0 << 1 | $1 >> bit & 1 }
        }
      }
    }
    let (these, next) = (planes(from: 0), planes(from: 1))
    let biases = these.flatMap { one in
      next.map { two in abs(zip(one, two).reduce(0) { $0 + ($1.0 ^ $1.1).nonzeroBitCount - 32 }) }
    }
    let deviation = Double(Self.samples).squareRoot() / 2
    #expect(biases.allSatisfy { Double($0) < 5.5 * deviation })
  }

  @Test func aSickPersonReachesEverySetOfNeighboursEquallyOften() throws {
    let side = 900
    let grid = Bench(size: side * side, seed: 3, rule: Rule().with(.contacts(.exactly)))
    let middles = Block(rows: 0..<side / 3, columns: 0..<side / 3).places.map {
      Place(row: 3 * $0.row + 1, column: 3 * $0.column + 1)
    }
    try grid.apply(Edit(.infect, middles.map(Area.person)))
    try grid.takeStep()
    let patterns = middles.map { middle in
      (0..<9).reduce(0) {
        $0 * 2 + (grid[middle.row + $1 / 3 - 1, middle.column + $1 % 3 - 1] == .sick ? 1 : 0)
      }
    }
    let kinds = Set(patterns).sorted()
    try #require(kinds.count == 56, "8 choose 3")
    #expect(unevenness(of: patterns.compactMap(kinds.firstIndex), below: 56) < 4)
  }

  /// Worked out apart from the engine, from docs/formats.md.
  @Test func theStreamIsTheSpecifiedOne() {
    #expect(Draws(seed: 0, .contacts, at: 1)[0] == 0xAC75_4107_4B56_AE6F)
    #expect(Draws(seed: 1, .contacts, at: 1)[0] == 0x0EB2_57D7_DAFD_30AB)
    #expect(Draws(seed: 42, .chance, at: 7)[5_050] == 0x3D9C_40C3_4AD6_682D)
    #expect(Draws(seed: 42, .area, at: 0)[3] == 0xFEB8_2881_8D55_8F2C)
    #expect(Draws(seed: .max, .fatality, at: 100_000)[9_999_999_999] == 0x7E6C_8CA4_4053_2907)
    #expect(Draws.seed(after: 42) == 1_004_136_677_487)
  }

  /// Saved runs hold only seeds and edits, so a change here breaks every one of them.
  @Test func savedRunsStillEndTheSameWay() throws {
    func ending(under rule: Rule) throws -> [Int] {
      let run = Run(size: 10_000, seed: 42, rule: rule)
      try run.apply(Edit(.vaccinate, [.random(.share(Chance(percent: 20)))]))
      try run.infect(.center, .random(.people(3)))
      try run.advance(to: 25)
      let digest = run.cells.reduce(0) { ($0 * 31 + ($1?.rawValue ?? 0)) % 1_000_000_007 }
      return [run.status.totalCases, digest]
    }
    let everything = Rule().with(
      .contacts(.atLeastOne), .targets(.anyone),
      .chance(Chance(percent: 80)), .travel(Chance(percent: 5)),
      .incubation(1), .sickFor(4),
      .fatality(Chance(percent: 10)), .immuneFor(6))
    let endings = try [Rule(), everything].map(ending)
    #expect(endings == [[3_599, 520_193_977], [4_579, 656_976_498]])
  }
}
