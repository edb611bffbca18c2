import Commands
import Epidemic
import Runs
import Scenarios
import Scripting
import Testing

struct FitTests {
  private static let scenario = """
    group-size 500
    seed 7
    set infection-factor 4
    set contacts exactly
    set targets anyone
    set travel 100%
    set sick-for 3
    set chance 25%
    infect random ${first=4}
    finish
    """
  private static let fit = "fit s.txt --data d.csv --effort 20 "

  private func samples(of text: String, seed: UInt64? = nil) throws -> [StepCounts] {
    let script = try Scenario(name: "s", bytes: Array(text.utf8)).script()
    let run = Run(script.journal(seed: try #require(seed ?? script.seed)))
    try run.play(script)
    return run.read(\.curve)
  }

  /// With the counts of one outbreak in d.csv, from its step 2.
  private func makeLaboratory(
    every spacing: Int = 1, _ count: ([StepCounts], Int) -> Int = { $0[$1].census[.sick] }
  )
    throws -> Laboratory
  {
    let (lab, truth) = (try Laboratory(Self.scenario), try samples(of: Self.scenario, seed: 1))
    let rows = stride(from: 2, to: truth.count, by: spacing).map { "\($0),\(count(truth, $0))\n" }
    try lab.folder.put("day,<n>\n" + rows.joined(), in: "d.csv")
    return lab
  }

  private func chance(_ key: String, in lab: Laboratory) throws -> Double {
    try #require(lab.result[key].flatMap { Double($0.dropLast()) })
  }

  @Test func findsKnownValuesAlikeOnAnyThreadsAndKeepsThem() throws {
    let lab = try makeLaboratory()
    let flags =
      Self.fit + "--vary chance=5%..60% --vary infection-factor=4 --vary first=0..30 --from 2"
    try lab.run(flags + " --threads 1")
    let first = lab.lines.last
    try lab.run(flags + " --threads 3 --plot p.svg --save best.txt")
    #expect(lab.lines.last == first && lab.warnings.count { !$0.contains("of its range, 0") } == 0)
    #expect(try (15...25).contains(chance("chance_low", in: lab)))
    #expect(try (25...35).contains(chance("chance_high", in: lab)))
    #expect(lab.result["first"].flatMap(Int.init) != nil && lab.result["from"] == "2")
    #expect(try lab.folder.text("p.svg").contains(">&lt;n&gt;<"))
    let saved = try lab.folder.text("best.txt")
    #expect(saved.contains("\nset chance \(lab.result["chance"] ?? "")\n"))
    #expect(try samples(of: saved).last?.totalCases ?? 0 > 400)
  }

  @Test func aRowOfNewCasesCoversTheStepsSinceTheLast() throws {
    let lab = try makeLaboratory(every: 2) { $0[$1].totalCases - $0[$1 - 2].totalCases }
    try lab.run(Self.fit + "--as new_cases --vary chance=5%..60%")
    #expect(try (21...29).contains(chance("chance", in: lab)))
    #expect((1...3).contains(Int(lab.result["from"] ?? "") ?? 0) && lab.warnings == [])
  }

  @Test(arguments: [
    ("chance=10%..15%", ["edge of its range, 15%", "fit is poor"]),
    ("chance=5%..60% --vary f=2..12", ["cannot tell chance and f apart"]),
    ("fatality=0%..50% --vary chance=0.1..1.5", ["values of fatality apart", "are impossible"]),
  ])
  func warns(ranges: String, warnings: [String]) throws {
    let lab = try makeLaboratory()
    try lab.run(Self.fit + "--vary " + ranges)
    for words in warnings { #expect(lab.warnings.contains { $0.contains(words) }, "\(lab.lines)") }
  }

  @Test func anInterruptedFitGivesItsBestSoFarAndWritesNothing() throws {
    let (lab, monitor) = (try makeLaboratory(), WorkMonitor())
    #expect(throws: EpidemicError.cancelled) {
      try lab.run(Self.fit + "--vary chance=20%..30% --plot p.svg", monitor: monitor) {
        if !$0.contains(" 0 of") { monitor.cancel() }
      }
    }
    #expect(lab.result["unfinished"] == "true" && lab.result["chance_low"] == nil)
    #expect(try (20...30).contains(chance("chance", in: lab)))
    #expect(lab.folder.names == ["d.csv", "s.txt"])
  }

  @Test(arguments: [
    ("", "1 to 4 names"), ("--vary chance=1..1", "nothing to fit"), ("--vary chance=1%..2", "%"),
    ("--vary chance=2..3", "--vary chance cannot be"), ("--vary chanse=0..1", "'chance'"),
    ("--vary chance=0..1 --set first=0%", "infects someone"),
    ("--vary chance=0..1 --save d.csv --force", "same file"),
    ("--vary chance=0..1 --from 20000", "steps 0 to 10,000"),
    ("--vary chance=0..1 --where day=3", "needs at least 3"),
  ])
  func refuses(flags: String, cause: String) throws {
    let lab = try makeLaboratory()
    let refusal = #expect(throws: Refusal.self) { try lab.run(Self.fit + flags) }
    #expect(refusal?.description.contains(cause) == true, "\(refusal?.description ?? "")")
  }
}
