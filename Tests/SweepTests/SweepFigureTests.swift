import Commands
import Testing

@testable import Sweep

struct SweepFigureTests {
  /// About half of its runs fizzle.
  private static let chancy =
    "group-size 1000\nseed 1\nset infection-factor 4\nset sick-for 1\nset travel 100%\ninfect random 1\nfinish"

  @Test func onlyTheRunsThatTookOffCountAndItSaysHowMany() throws {
    let lab = try Laboratory(Self.chancy)
    try lab.sweep(
      "--runs 40 --took-off --out r.csv --of total_cases --curves c.csv --plot p.svg --json")
    let large = try lab.column("total_cases").filter { $0 >= 50 }
    let mean = large.reduce(0, +) / Double(large.count)
    #expect(try lab.rows().count == 41 && (5...35).contains(large.count))
    #expect(try lab.summary()[0]["mean"] as? Double == mean)
    #expect(try abs(#require(lab.rows("c.csv").last.flatMap { Double($0[1]) }) - mean) < 0.001)
    let note = "Only the runs that took off count: \(large.count) of 40."
    #expect(try lab.words().contains(note))
    try lab.run("report r.csv --took-off")
    #expect(lab.lines.contains(note))
  }

  @Test(arguments: ["", "--vary chance=0%,1%", "t.txt"])
  func noneTakingOffIsSaid(flags: String) throws {
    let lab = try Laboratory("set chance 0%\ninfect center\nfinish")
    try lab.folder.put("infect 1,1", in: "t.txt")
    try lab.sweep("--runs 2 --sick-for 1 --took-off --log --plot p.svg --curves c.svg " + flags)
    for figure in ["p.svg", "c.svg"] { #expect(try lab.words(in: figure).contains("count: 0 of")) }
  }

  @Test func withNothingVariedThePlotIsAHistogram() throws {
    let lab = try Laboratory(Self.chancy)
    try lab.sweep("--runs 40 --out r.csv --plot p.svg")
    let cases = try lab.column("total_cases").map(Int.init)
    let bins = Histogram(of: cases)
    // The paper is one more.
    #expect(
      try lab.folder.text("p.svg").ranges(of: "<rect").count == Set(cases.map { $0 / bins.width })
        .count + 1)
    #expect(try lab.words().contains("Runs") && bins.counts[0] == cases.count { $0 < bins.width })
  }

  @Test(arguments: [
    ([7, 7], 1, 7, [2, 0]), ([3, 5, 5], 1, 3, [1, 0, 2]),
    ([1_019, 1_020, 1_125], 20, 1_000, [1, 1, 0, 0, 0, 0, 1]),
  ])
  func binsAreRound(results: [Int], width: Int, start: Int, counts: [Int]) {
    let bins = Histogram(of: results)
    #expect(bins.width == width && bins.start == start && bins.counts == counts)
  }

  @Test func everyFigureTakesTheStyle() throws {
    let lab = try Laboratory()
    let style = " --title A<b --log --per year --measure steps --plot p.svg --force"
    try lab.sweep("--year 4 --runs 3 --vary factor=1,8 --out r.csv --curves c.svg" + style)
    #expect(
      try lab.words(in: "c.svg").contains(/^A&lt;b .* Sick \(log scale\) .* Year \(4 steps\)/))
    #expect(try lab.words().contains("Duration, in years of 4 steps (log scale)"))
    try lab.run("report r.csv" + style.replacing("year", with: "week"))
    #expect(try lab.words().contains(/^A&lt;b .* in weeks of 7 steps \(log scale\)/))
    #expect(lab.warnings.isEmpty)
  }

  @Test(arguments: [
    ("--title Hi", "only figures"), ("--per week --plot p.svg", "no time axis"),
    ("--of dead --measure steps", "--of changes nothing"),
  ])
  func aFlagThatChangesNothingIsNamed(flags: String, warning: String) throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 2 " + flags)
    #expect(lab.warnings.count == 1 && lab.warnings[0].contains(warning))
  }

  @Test(arguments: [
    ("total_dead", [-210, -190], "200 averted (73 to 327)"),
    ("peak_sick", [-30, 10], "10.0 fewer (264.1 fewer to 244.1 more)"),
    ("peak_step", [9], "9.0 steps later"), ("dead", [0, 0], "no difference"),
  ])
  func aDifferenceIsPutInWords(measure: String, differences: [Int], words: String) throws {
    let lines = MeasureWords(measure).lines(for: try #require(Distribution(of: differences)))
    #expect(lines.joined(separator: " ") == words)
  }

  @Test func withNoCurvesOfIsTheMeasure() throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 2 --of vaccinated")
    #expect(lab.lines[1].hasPrefix("vaccinated: ") && lab.warnings.isEmpty)
  }

  @Test(arguments: [
    ("0.01,0.1,1", "x (log scale)", true), ("0,0.01,0.1,1", "x", false), ("0..100/1", "x", true),
    ("50,58,59,70", "x", true),
  ])
  func powersOfTenStandEvenlyApart(values: String, title: String, isToScale: Bool) throws {
    let across = ValueAxis(try Variation("x=" + values))
    #expect(across.axis.title == title && across.isToScale == isToScale)
  }
}
