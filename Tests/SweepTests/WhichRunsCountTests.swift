import Commands
import Foundation
import Testing

/// Runs that never began, or were cut off, are in no mean.
struct WhichRunsCountTests {
  /// In about half of its runs, the person at 5,5 is vaccinated.
  private static let chancy = "group-size 100\nseed 3\nvaccinate random 50%\ninfect 5,5\nfinish"
  private static let short =
    "group-size 400\nseed 3\nset sick-for 2\nset chance 60%\ninfect random 2\n"

  @Test func aRunWithNoCaseIsCountedApartEverywhere() throws {
    let lab = try Laboratory(Self.chancy)
    try lab.sweep("--runs 30 --out r.csv --plot p.svg --of total_cases --curves c.csv --json")
    let cases = try lab.column("total_cases").filter { $0 > 0 }
    let mean = cases.reduce(0, +) / Double(cases.count)
    let note = "In \(30 - cases.count) of 30 runs, no one was infected. Those are left out."
    #expect((5...25).contains(cases.count))
    #expect(try abs(#require(lab.rows("c.csv").last.flatMap { Double($0[1]) }) - mean) < 0.001)
    #expect(try lab.words().contains(note))
    for command in ["sweep s.txt --runs 30", "report r.csv"] {
      try lab.run(command + " --json")
      let row = try lab.summary()[0]
      #expect(row["mean"] as? Double == mean && row["runs"] as? Int == cases.count)
      #expect(row["no_case"] as? Int == 30 - cases.count)
      try lab.run(command)
      #expect(lab.lines.contains(note))
    }
  }

  @Test func aPairNeedsACaseInBothRuns() throws {
    let lab = try Laboratory(Self.chancy)
    try lab.folder.put("group-size 100\nseed 3\ninfect 5,5\nfinish", in: "none.txt")
    try lab.run("sweep none.txt s.txt --runs 30 --out r.csv --json")
    let cases = try lab.column("total_cases", of: "s.txt").filter { $0 > 0 }
    let row = try lab.summary()[1]
    let difference = try #require(row["difference"] as? Double)
    #expect(row["pairs"] as? Int == cases.count)
    #expect(abs(difference - (cases.reduce(0, +) / Double(cases.count) - 100)) < 1e-6)
  }

  @Test func aValueWithNoCaseAtAllHasNoMean() throws {
    let lab = try Laboratory()
    try lab.sweep("--vary share=0%,100% --runs 3 --json --plot p.svg --curves c.svg")
    #expect(try lab.summary().map { $0["mean"] as? Double } == [400, nil])
    #expect(try lab.summary().map { $0["no_case"] as? Int } == [0, 3])
  }

  @Test func runsAtTheDefaultLimitGiveNoMeanAndThoseAtAChosenStepDo() throws {
    let endless = "group-size 25\nset sick-for 9\nset immune-for ${immune=0}\ninfect row 5\nfinish"
    let lab = try Laboratory(endless)
    try lab.sweep("--vary immune=0,forever --runs 2 --out r.csv")
    for command in ["sweep s.txt --vary immune=0,forever --runs 2", "report r.csv"] {
      try lab.run(command + " --json")
      #expect(try lab.summary().map { $0["mean"] as? Double } == [nil, 25])
      #expect(try lab.summary().map { $0["at_limit"] as? Int } == [2, 0])
    }
    try lab.folder.put(endless + " 50", in: "s.txt")
    try lab.sweep("--runs 2 --measure steps --json")
    #expect(try lab.summary()[0]["mean"] as? Double == 50 && lab.document.contains(/"cut_off": ?2/))
  }

  @Test(arguments: [
    ("# A Contagion run.\nformat 1\n", 0, "", true), ("", 0, "", true), ("", 0, "say Over.", true),
    ("", 1, "", false), ("", -1, "", false), ("# A Contagion run.\n", -1, "cure all", false),
  ])
  func aLastStepThatEndsItsOwnOutbreakStandsForFinish(
    opening: String, extra: Int, closing: String, isFinish: Bool
  ) throws {
    let lab = try Laboratory(Self.short + "finish")
    try lab.sweep("--runs 20 --vary chance=50%,90% --out whole.csv")
    let own = try lab.play(Self.short + "finish").step
    try lab.folder.put(opening + Self.short + "step \(own + extra)\n" + closing, in: "s.txt")
    try lab.sweep("--runs 20 --vary chance=50%,90% --out r.csv")
    #expect(
      try (lab.rows().map { $0.dropLast() } == lab.rows("whole.csv").map { $0.dropLast() })
        == isFinish)
    #expect(lab.lines.contains { $0.hasSuffix("every run goes to its end.") } == isFinish)
  }

  @Test func resultsOfRelease3AreReported() throws {
    let lab = try Laboratory()
    try lab.folder.put(
      """
      run,seed,steps,state,healthy,exposed,sick,recovered,vaccinated,dead,total_cases,peak_sick,peak_step,fingerprint
      1,11,0,waiting,60,0,0,0,40,0,0,0,0,f0123456789
      2,12,9,over,10,0,50,0,40,0,50,50,9,f0123456789
      3,13,9,paused,30,0,30,0,40,0,30,30,9,f0123456789
      """, in: "r.csv")
    try lab.run("report r.csv --json")
    #expect(
      try lab.summary()[0]["mean"] as? Double == 40 && lab.summary()[0]["no_case"] as? Int == 1)
  }
}
