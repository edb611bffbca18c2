import Foundation
import Testing

/// What the prompt would say is not lost in a sweep.
struct CautionTests {
  private static let towns = """
    group-size 400
    seed 1
    subgroups north=50% south=50%
    set mixing well-mixed; set sick-for 3; set away 20%
    set chance x${ban=1} between north and south
    infect random 10 in north
    finish until sick in south > 5
    """

  @Test func aTimeThatNeverCameIsLeftOutAndCounted() throws {
    let lab = try Laboratory(Self.towns)
    try lab.sweep("--vary ban=1,0 --runs 6 --measure steps --json --out r.csv --plot p.svg")
    let summary = try lab.summary()
    #expect(summary.map { $0["runs"] as? Int } == [6, 0])
    #expect(summary.map { $0["never_held"] as? Int } == [0, 6])
    #expect(try lab.column("until_held") == [1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0])
    let words = try lab.words()
    #expect(words.contains("Time until sick in south &gt; 5") && !words.contains("cut off"))
    #expect(words.contains("In 6 of 12 runs, sick in south &gt; 5 never held."))

    try lab.run("report r.csv --measure steps --json")
    #expect(try lab.summary().map { $0["never_held"] as? Int } == [6, 0])
  }

  @Test func otherMeasuresCountEveryRun() throws {
    let lab = try Laboratory(Self.towns)
    try lab.sweep("--vary ban=1,0 --runs 6 --json")
    #expect(try lab.summary().map { $0["runs"] as? Int } == [6, 6])
  }

  @Test(arguments: [1, 3]) func tooFewPeopleForAnEditIsToldOnce(threads: Int) throws {
    let lab = try Laboratory(
      "group-size 100\nvaccinate random ${doses} in row 1\ninfect center\nfinish")
    try lab.sweep("--vary doses=5,12,20 --runs 4 --threads \(threads)")
    let told = lab.warnings.filter { $0.contains("fewer") }
    #expect(told.count == 1)
    #expect(
      told.first?.hasSuffix(
        "s.txt:2: Vaccinated 10 people. There were 2 fewer than you asked for. (In 8 of 12 runs, first with doses=12.)"
      ) == true, "\(told)")
  }

  @Test(arguments: [
    ("at 2: infect random 1 as detla; set chance x0.5 for delta", "Did you mean 'detla'?"),
    ("set susceptibility x0.5 for elderly", "No one is ever 'elderly'"),
    ("set trace 80%", "no one is traced"),
    ("set susceptibility x0.5 for old; at 2: tag old random 5", nil),
    ("set trace 80%; at 2: set isolate 10%", nil),
  ])
  func aSettingThatCannotActIsNamed(lines: String, warning: String?) throws {
    let lab = try Laboratory("group-size 100\nset sick-for 2\n\(lines)\ninfect center\nfinish")
    try lab.sweep("--runs 2")
    #expect(lab.warnings.count == (warning == nil ? 0 : 1), "\(lab.warnings)")
    #expect(lab.warnings.allSatisfy { $0.contains(warning ?? "") }, "\(lab.warnings)")
  }
}
