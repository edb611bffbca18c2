import ContagionKit
import Testing

struct OutbreakTests {
  private let outbreak: Outbreak

  init() throws { outbreak = try Outbreak(groupSize: 100, infectionFactor: 3, seed: 1) }

  @Test func everyoneFallsSick() throws {
    try outbreak.run("infect 5,5; finish")
    #expect(outbreak.counts.sick == 100 && outbreak[row: 5, column: 5] == .sick)
    #expect(outbreak.curve.map(\.step) == Array(0...outbreak.counts.step))
    #expect(outbreak.curve.first?.sick == 1 && outbreak.curve.last == outbreak.counts)
    #expect(outbreak.curve.map(\.newCases).reduce(0, +) == 100)
  }

  @Test func ownStatesAndPoolsAreCountedByName() throws {
    #expect(outbreak.ownCounts.isEmpty)
    try outbreak.run("pool water: spreads x0, lasts 9; state mild is sick: spreads x0, sheds water")
    try outbreak.run("move row 1 to mild; step 1")
    #expect(outbreak.ownCounts == ["mild": 10, "water": 10] && outbreak.counts.sick == 10)
  }

  @Test func placesAreCountedFromOne() throws {
    try outbreak.run("vaccinate 1,10\r\n# A comment.\ninfect 10,1")
    #expect(outbreak[row: 1, column: 10] == .vaccinated && outbreak[row: 10, column: 1] == .sick)
    #expect(outbreak[row: 1, column: 1] == .healthy)
    for outside in [0, 11, .min, .max] {
      #expect(outbreak[row: outside, column: 1] == nil && outbreak[row: 1, column: outside] == nil)
    }
  }

  @Test func theCountsAreThoseOfStatusAndOfThePlaces() throws {
    try outbreak.run(
      "set incubation 1; set sick-for 2; set fatality 30%; vaccinate row 1; infect row 5; step 4")
    let counts: Outbreak.Counts = outbreak.counts
    let status: [Substring] = try outbreak.run("status")[0].split(separator: " ")
    let states: [Outbreak.State?] = (0..<100).map {
      outbreak[row: $0 / 10 + 1, column: $0 % 10 + 1]
    }
    let expected: [Outbreak.State: Int] = [
      .healthy: counts.healthy, .exposed: counts.exposed, .sick: counts.sick,
      .recovered: counts.recovered, .vaccinated: counts.vaccinated, .dead: counts.dead,
    ]
    for (state, count) in expected {
      #expect(
        count > 0 && states.count { $0 == state } == count && status.contains("\(state)=\(count)"))
    }
  }

  @Test func goingBackRepeatsTheOutbreak() throws {
    try outbreak.run("infect 5,5; step 4")
    let curve: [Outbreak.Counts] = outbreak.curve
    try outbreak.run("goto 1")
    #expect(outbreak.curve == Array(curve[...1]))
    try outbreak.run("step 3")
    #expect(outbreak.curve == curve)
  }

  @Test(arguments: [
    ("infect 1,1; infcet 2,2", "Did you mean 'infect'?", 0),
    ("infect 1,1; infect 99,1; infect 2,2", "outside the group", 1),
    ("quit", "screen or clock", 0), ("save ../out.txt", "outside the current folder", 0),
    ("load ../in.txt", "a scenario reads only below", 0), ("export .a.csv", "hidden", 0),
  ])
  func aFailureNamesItsCause(commands: String, cause: String, sick: Int) {
    let failure: Outbreak.Failure? = #expect(throws: Outbreak.Failure.self) {
      try outbreak.run(commands)
    }
    #expect(failure?.description.contains(cause) == true && outbreak.counts.sick == sick)
  }

  @Test func aTrustedOutbreakMayLookAnywhere() throws {
    let trusted = try Outbreak(groupSize: 4, infectionFactor: 1, seed: 1, trusted: true)
    let failure = #expect(throws: Outbreak.Failure.self) { try trusted.run("load ../none.txt") }
    #expect(failure?.description.contains("There is no file") == true)
  }

  @Test(arguments: [(0, 3), (-1, 3), (Int.max, 3), (100, 0), (100, 1_001)])
  func valuesOutOfRangeAreRefused(size: Int, factor: Int) {
    #expect(throws: Outbreak.Failure.self) {
      try Outbreak(groupSize: size, infectionFactor: factor, seed: 1)
    }
  }
}
