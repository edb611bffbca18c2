import Commands
import Foundation
import Testing

struct ComparisonTests {
  private static let files = "sweep none.txt lockdown.txt a-vaccine.txt"
  private let lab: Laboratory

  init() throws {
    lab = try Laboratory()
    let policies = [
      "none": "seed 42", "lockdown": "at ${day=4}: set chance 10%",
      "a-vaccine": "vaccinate random 40%",
    ]
    for (name, policy) in policies {
      try lab.folder.put(
        "group-size 400\nset sick-for 2\nset fatality 30%\n\(policy)\ninfect random 2\nfinish",
        in: name + ".txt")
    }
  }

  @Test func eachScenarioRunsAsItWouldAloneUnderTheFirstOnesSeed() throws {
    try lab.run(Self.files + " --runs 5 --vary chance=60%,90% --out r.csv")
    #expect(try lab.rows()[0].prefix(3) == ["scenario", "chance", "run"])
    for (place, name) in ["none.txt", "lockdown.txt", "a-vaccine.txt"].enumerated() {
      try lab.run("sweep \(name) --seed 42 --runs 5 --vary chance=60%,90% --out \(place).csv")
      let rows = try lab.rows().dropFirst(1 + 10 * place).prefix(10)
      #expect(rows.allSatisfy { $0[0].hasSuffix(name) })
      #expect(
        try rows.map { $0.dropFirst().dropLast() }
          == lab.rows("\(place).csv").dropFirst().map { $0.dropLast() })
    }
  }

  @Test func theDifferenceIsPairedBySeed() throws {
    try lab.run(Self.files + " --runs 8 --measure dead --out r.csv --plot p.svg --json")
    let base = try lab.column("dead", of: "none.txt")
    let differences = try zip(lab.column("dead", of: "lockdown.txt"), base).map(-)
    let mean = differences.reduce(0, +) / 8
    let margin = 2.3646 * (differences.reduce(0) { $0 + pow($1 - mean, 2) } / 7 / 8).squareRoot()
    let row = try lab.summary()[1]
    let expected = [
      "pairs": 8, "difference": mean, "difference_ci_low": mean - margin,
      "difference_ci_high": mean + margin, "change": 8 * mean / base.reduce(0, +),
    ]
    for (key, value) in expected {
      #expect(abs(try #require(row[key] as? Double) - value) < 1e-6, "\(key)")
    }
    #expect(try lab.summary()[0]["difference"] is NSNull && mean + margin < 0)
    #expect(try lab.words().contains(/none lockdown [\d.]+ averted \([\d.]+ to [\d.]+\) a-vaccine/))
    #expect(try !lab.words().contains("/"))
  }

  @Test func aValueNeedBeInOnlyOneScenario() throws {
    try lab.run(Self.files + " --runs 4 --vary day=2,900 --plot p.svg")
    let rows = lab.lines.drop { !$0.contains("pairs") }.dropFirst().map { $0.split(separator: " ") }
    #expect(rows[0][1] == "2" && rows[0][3].hasPrefix("-"))
    #expect(rows[1][1...] == ["900", "4", "0.0", "0.0", "0.0", "0.0%"])
    #expect(lab.lines.contains { $0.hasPrefix("There is no ${day} in") })
    #expect(try lab.words().hasSuffix("day none lockdown a-vaccine"))
    try lab.run(Self.files + " --runs 4 day=900 --json")
    #expect(try lab.summary()[1]["difference"] as? Double == 0)
    #expect(throws: Refusal.self) { try lab.run(Self.files + " dya=900") }
    #expect(throws: Refusal.self) { try lab.run(Self.files + " --vary dya=1,2") }
  }

  @Test func aReportOfShardsKeepsTheOrderAndThePairs() throws {
    for shard in 1...4 {
      try lab.run(Self.files + " --runs 6 --shard \(shard)/4 --out \(shard).csv")
    }
    #expect(lab.lines.contains { $0.contains("to be paired with") })
    try lab.run(Self.files + " --runs 6")
    let whole = lab.lines.dropFirst()
    try lab.run("report 4.csv 2.csv 3.csv 1.csv")
    #expect(lab.lines.dropFirst() == whole && whole.contains { $0.contains("pairs") })
    try lab.run("report 4.csv 3.csv")
    #expect(lab.warnings.contains { $0.contains("first scenario is missing") })
  }

  @Test(arguments: [
    ("seed 9\ngroup-size 400", "", "Its seed is not used"), ("group-size 99", "", "has 99 people"),
    ("group-size 400\ntag old row 1", "--measure dead~in~old", "has no 'old'"),
    ("group-size 400\nset sick-for 2\nset fatality 30%", "", "Every scenario gave the same runs"),
  ])
  func saysWhatMakesAComparisonUnfair(opening: String, flags: String, warning: String) throws {
    try lab.folder.put(opening + "\ninfect random 2\nfinish", in: "other.txt")
    try lab.run("sweep none.txt other.txt --runs 2 " + flags)
    #expect(lab.warnings.count { $0.contains(warning) } == 1, "\(lab.warnings)")
  }

  @Test func noScenarioIsWrittenOver() throws {
    #expect(throws: Refusal.self) { try lab.run(Self.files + " --out lockdown.txt --force") }
  }
}
