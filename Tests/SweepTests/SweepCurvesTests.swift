import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Scripting
import Testing

@testable import Sweep

struct SweepCurvesTests {
  /// A count at every step of each run in r.csv, found one step at a time.
  private func replays(in lab: Laboratory, of text: String, following curve: Metric) throws
    -> [[Int]]
  {
    let script = try Scenario(name: "s", bytes: Array(text.utf8)).script()
    return try lab.rows().dropFirst().map { row in
      let run = Run(script.journal(seed: try #require(UInt64(row[1]))))
      try run.play(script)
      var sick: [Int] = []
      try ReplayableRun(of: run).replay(threads: 1, memoryLimit: .max, monitor: WorkMonitor()) {
        sick.append($0.value(of: curve))
      }
      return sick
    }
  }

  @Test(
    arguments: [
      ("set sick-for 2\nset chance 60%", false), ("set chance 60%", false),
      ("set sick-for 400\nset chance 0.25%", true), ("set sick-for 2\nat 3000: infect all", true),
    ], ["sick", "total_cases", "sick in row 1-5"])
  func theTableSumsUpEveryRunAtEveryStep(run: (String, Bool), count: String) throws {
    let (settings, isThinned) = run
    let text = "seed 4\n\(settings)\ninfect center\nfinish"
    let lab = try Laboratory(text)
    try lab.sweep("--runs 9 --out r.csv --curves c.csv --of " + count.replacing(" ", with: "~"))
    let (runs, rows) = (
      try replays(in: lab, of: text, following: Metric.list(count)[0]), try lab.rows("c.csv")
    )
    #expect(rows[0] == ["step", "mean", "median", "low", "high"])
    #expect(Int(rows[rows.count - 1][0]) == runs.map { $0.count - 1 }.max())
    #expect((Int(rows[2][0]) != 1) == isThinned && rows.count <= 1_026)
    #expect(lab.lines.contains { $0.contains("thinned") } == isThinned)
    for row in rows.dropFirst().map({ $0.compactMap(Double.init) }) {
      let spread = try #require(Distribution(of: runs.map { $0[min(Int(row[0]), $0.count - 1)] }))
      let expected = [spread.mean, spread.median, spread.band.lowerBound, spread.band.upperBound]
      #expect(zip(row.dropFirst(), expected).allSatisfy { abs($0 - $1) < 0.001 })
    }
  }

  @Test func pastTheBoundThreadsStillChangeNothingAndItIsSaid() throws {
    let lab = try Laboratory("group-size 9\nseed 1\ninfect center\nfinish")
    for threads in [1, 3] {
      try lab.sweep("--runs 2100 --threads \(threads) --curves \(threads).csv")
    }
    #expect(try lab.rows("1.csv") == lab.rows("3.csv"))
    #expect(lab.lines.last == "Each median and band is of the first 2,000 runs.")
  }

  @Test func theNewCasesOfRunsThatEndAtDifferentStepsAddUpToTheirCases() throws {
    let lab = try Laboratory()
    try lab.sweep("share=0% --runs 8 --of new_cases --curves c.csv --out r.csv")
    let means = try lab.rows("c.csv").compactMap { Double($0[1]) }
    #expect(try means.reduce(0, +) == lab.column("total_cases").reduce(0, +) / 8)
    #expect(try Set(lab.column("steps")).count > 1)
  }

  @Test func aMeasureThatIsOverByTheEndPointsToCurves() throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 2 --sick-for 2 --measure new_cases")
    #expect(lab.warnings.count == 1 && lab.warnings[0].contains("--of 'new_cases'"))
  }

  @Test(arguments: [("vaccinated", "40"), ("steps", "1")])
  func curvesFollowTheMeasureOrElseTheSick(measure: String, first: String) throws {
    let lab = try Laboratory("group-size 100\ninfect 1,1\nvaccinate random 40\nfinish")
    try lab.sweep("--runs 2 --measure \(measure) --curves c.csv")
    #expect(try lab.rows("c.csv")[1][1] == first)
  }

  @Test func aCurveEndsWhereARunWasStopped() throws {
    let lab = try Laboratory("group-size 900\nseed 1\ninfect random 3\nfinish until sick > 200")
    try lab.sweep("--runs 20 --out r.csv --curves c.csv")
    let steps = try lab.column("steps")
    #expect(try Double(lab.rows("c.csv").count - 2) == steps.min() && steps.min() != steps.max())
  }

  @Test(arguments: ["set chance 30%", "set chance 0.3%"])
  func aFigureSumsNewCasesByWeek(setting: String) throws {
    let text = "group-size 400\nseed 1\n\(setting)\ninfect random 3\nfinish"
    let script = try Scenario(name: "s", bytes: Array(text.utf8)).script()
    let run = Run(script.journal(seed: 1))
    try run.play(script)
    var daily: [Int] = []
    try ReplayableRun(of: run).replay(threads: 1, memoryLimit: .max, monitor: WorkMonitor()) {
      daily.append($0.sample.newCases)
    }
    let week = try #require(TimeSpan(.week, stepsInYear: 365))
    let curve = try RunCurve.sums(of: .newCases, in: run, per: week, monitor: WorkMonitor())
    let weeks = 1...(run.step + 6) / 7
    #expect(
      weeks.map { curve[$0] } == weeks.map { daily.dropFirst(7 * $0 - 6).prefix(7).reduce(0, +) })

    let lab = try Laboratory(text)
    try lab.sweep("--runs 2 --of new_cases --per week --curves c.svg --curves c.csv --out r.csv")
    #expect(try lab.words(in: "c.svg").contains("New cases a week"))
    #expect(
      try Double(lab.rows("c.csv").last?[0] ?? "") == lab.column("steps").max().map { $0 + 1 })
  }

  @Test func aShardsCurvesAreItsOwn() throws {
    let lab = try Laboratory()
    try lab.sweep("--vary factor=1,2,3 --runs 4 --shard 2/2 --curves c.csv --curves c.svg")
    #expect(Set(try lab.rows("c.csv").map { $0[0] }) == ["factor", "2", "3"])
    #expect(try lab.folder.text("c.svg").ranges(of: "<polygon").count == 2)
    #expect(lab.lines.last?.hasSuffix("in shard 2/2 alone.") == true)
  }
}
