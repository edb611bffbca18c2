import Commands
import Epidemic
import Foundation
import Runs
import Scenarios
import Scripting
import Testing

struct SweepTests {
  static let grid = "--vary share=10%..30%/10% --vary factor=1,8 --runs 7"

  @Test func writesARowPerRunByValueAndThenRun() throws {
    let lab = try Laboratory()
    try lab.sweep(Self.grid + " --out r.csv")
    let rows = try lab.rows()
    #expect(
      rows[0].joined(separator: ",") == "share,factor,run,seed,steps,state,healthy,exposed,sick,"
        + "recovered,vaccinated,dead,total_cases,peak_sick,peak_step,fingerprint")
    let keys = ["10%", "20%", "30%"].flatMap { share in
      ["1", "8"].flatMap { factor in (1...7).map { [share, factor, String($0)] } }
    }
    #expect(rows.dropFirst().map { Array($0.prefix(3)) } == keys)
    #expect(Set(rows.dropFirst().map { $0[2...3] }).count == 7)
    #expect(Set(rows.dropFirst().map { $0[3] }).count == 7)
  }

  @Test(arguments: [
    ("set capacity ${c=5}", "c=5,9", "Every value of --vary c gave the same runs"),
    ("set disease measles", "travel=0%,1%", "On a grid"),
  ])
  func aValueThatCannotActAndAnR0OnAGridAreWarnedOfOnce(
    lines: String, vary: String, warning: String
  ) throws {
    let lab = try Laboratory("group-size 100\nseed 1\n\(lines)\ninfect center\nfinish")
    try lab.sweep("--runs 3 --vary " + vary)
    #expect(lab.warnings.count { $0.contains(warning) } == 1, "\(lab.warnings)")
  }

  @Test func valuesThatMatterGetNoWarning() throws {
    let lab = try Laboratory()
    try lab.sweep(Self.grid)
    #expect(lab.warnings.isEmpty)
  }

  @Test func aResetToTheFilesOwnSeedTakesTheRunsSeed() throws {
    let lab = try Laboratory("seed 1\ninfect 1,1\nreset 1\ninfect random 3\nfinish")
    try lab.sweep("--runs 6 --out r.csv")
    let rows = try lab.rows().dropFirst()
    #expect(Set(rows.map { $0[2] }).count > 1 && !lab.lines.contains { $0.hasPrefix("warning") })
  }

  @Test(arguments: [
    ("--vary factor=1,8 -f 3", "--infection-factor overrides every value of --vary factor."),
    ("--out a.svg --plot ./a.svg --force", "--out and --plot name the same file."),
    (
      "--vary share=0,1..0,5/0,1",
      "'1..0' is not a range. Write from..to/step in numbers, such as 50%..70%/2%. In --vary a comma"
    ),
    (
      "--vary share=57,5%,60%",
      "In --vary share, 57,5% could be one value or two. Write 57.5% or 57%,5%."
    ),
    ("--vary factor=1,05", "In --vary factor, 1,05 could be one value or two."),
    ("--vary share=0..80/20", "'share' is a share in"),
    ("--out s.txt --force", "--out: "),
  ])
  func refusesFlagsThatWouldMislead(flags: String, message: String) throws {
    let lab = try Laboratory()
    let error = #expect(throws: Refusal.self) { try lab.sweep(flags) }
    #expect(error?.description.hasPrefix(message) == true && lab.folder.names == ["s.txt"])
  }

  @Test(arguments: [
    ("incubation=0,5", "0.5"), ("factor=2,5,3", "2.5"), ("incubation=0,1,2", nil),
    ("share=5%,10%", nil), ("factor=1,8", nil), ("group-size=500,1k", nil),
  ])
  func aCommaThatMayBeADecimalOneIsNamed(values: String, meant: String?) throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 1 --vary " + values)
    let warning = lab.lines.first { $0.hasPrefix("warning") && $0.contains("two values") }
    #expect(warning?.split(separator: " ").last.map { String($0.dropLast()) } == meant)
  }

  @Test func aValueStaysTextInTheResults() throws {
    let lab = try Laboratory("infect 1,1\nsay ${word}")
    try lab.sweep("--runs 1 --vary word=a\u{1B}[2Jb --out r.csv")
    #expect(try lab.rows()[1][0] == "a\u{FFFD}[2Jb")
  }

  @Test func aPlotNamesItsShardAndKeepsItsLabelsApart() throws {
    let lab = try Laboratory(Laboratory.scenario + "\nsay ${a-rather-long-name=1}")
    try lab.sweep(
      "--vary share=1%,2% --vary a-rather-long-name=1,2 --vary factor=3,4 --runs 2 --shard 1/2 --plot p.svg"
    )
    let svg = try lab.folder.text("p.svg")
    #expect(svg.contains("Only shard 1/2."))
    #expect([">a-rather-long-name=1<", ">factor=3<", ">factor=4<"].allSatisfy(svg.contains))
  }

  @Test func anyRowCanBeReplayedAlone() throws {
    let text = Laboratory.scenario + "\nrerun new\nstep 6"
    let lab = try Laboratory(text)
    try lab.sweep(Self.grid + " --out r.csv")
    for row in try lab.rows().dropFirst() {
      let script = try Scenario(name: "s", bytes: Array(text.utf8))
        .script(values: ["share": row[0], "factor": row[1]])
      let run = Run(script.journal(seed: try #require(UInt64(row[3]))))
      try run.play(script)
      let status = run.status
      let figures =
        Health.allCases.map { status.census[$0] }
        + [status.totalCases, status.peak.sick, status.peak.step]
      #expect(row[4] == String(status.step))
      #expect(Array(row[6...].dropLast()) == figures.map(String.init))
    }
  }

  @Test(arguments: [(1, 5), (4, 2), (50, 1)])
  func neitherThreadsNorShardsChangeTheFile(shards: Int, threads: Int) throws {
    let lab = try Laboratory()
    try lab.sweep(Self.grid + " --threads 1 --out r.csv")
    var joined = Array(try lab.rows().prefix(1))
    for shard in 1...shards {
      try lab.sweep(
        Self.grid + " --threads \(threads) --shard \(shard)/\(shards) --out \(shard).csv")
      #expect(try lab.rows("\(shard).csv").first == joined[0])
      joined += try lab.rows("\(shard).csv").dropFirst()
    }
    #expect(try joined == lab.rows())
  }

  @Test func printsAndPlotsTheMeasure() throws {
    let lab = try Laboratory(Laboratory.scenario.replacing("center", with: "row 1"))
    try lab.sweep("--vary share=0%,25%,50% --runs 3 --measure Vaccinated --chance 0% --plot p.svg")
    #expect(
      Array(lab.lines[2...5]) == [
        "share  runs   mean     5%    95%  ci_low  ci_high  0" + String(repeating: " ", count: 24)
          + "200",
        "   0%     3    0.0    0.0    0.0     0.0      0.0  ●",
        "  25%     3  100.0  100.0  100.0   100.0    100.0  " + String(repeating: "·", count: 14)
          + "●",
        "  50%     3  200.0  200.0  200.0   200.0    200.0  " + String(repeating: "·", count: 27)
          + "●",
      ])
    #expect(try lab.folder.text("p.svg").components(separatedBy: "<circle").count == 4)
  }

  @Test func valuesAndNamesStayApartFromTheColumns() throws {
    let lab = try Laboratory("infect ${sick=center}\nsay ${note=x}\nexport e.csv")
    try lab.sweep("--vary sick=\"3,4\" --vary note==A1 --runs 1 --out r.csv")
    #expect(try lab.folder.text("r.csv").hasPrefix("sick_value,note,run,"))
    #expect(try lab.folder.text("r.csv").contains("\n\"3,4\",\"'=A1\",1,"))
    #expect(!FileManager.default.fileExists(atPath: "e.csv"))
  }

  @Test func rowsReachTheFileAsTheyFinishAndOutliveAnInterruption() throws {
    let (lab, monitor) = (try Laboratory(), WorkMonitor())
    #expect(throws: EpidemicError.cancelled) {
      try lab.sweep("--runs 1000000 --out r.csv --plot p.svg", monitor: monitor) { _ in
        if (try? lab.rows().count) ?? 0 > 3 { monitor.cancel() }
      }
    }
    let rows = try lab.rows().dropFirst()
    #expect(rows.allSatisfy { $0.count == 14 })
    #expect(lab.lines.last?.contains("keeps the \(rows.count.grouped) runs") == true)
    #expect(lab.folder.names == ["r.csv", "s.txt"])
  }

  @Test func aFailingRunIsNamedAndEarlierRowsStay() throws {
    let lab = try Laboratory()
    let refusal = #expect(throws: Refusal.self) {
      try lab.sweep("--vary place=center,(99,99) --runs 4 --threads 1 --out r.csv")
    }
    #expect(refusal?.description.contains("s.txt:5: ") == true)
    #expect(refusal?.description.contains("place=(99,99), seed ") == true)
    #expect(try lab.rows().count == 5)
  }

  @Test(arguments: [
    ("", "--force"), ("--force --vary share=10%,200%", "s.txt:4: "),
    ("--force --vary place=(99,99)", "s.txt:5: "), ("--force --vary shaer=1", "'share'"),
    ("--force --plot missing/p.svg", "folder does not exist"), ("--plot p.gif", ".svg"),
    ("--measure state", "peak_sick"), ("--vary share=1% --vary SHARE=2%", "twice"),
    ("--vary share=1% --set share=2%", "both"), ("--vary a=1..11/1 --runs 1M", "10,000,000"),
    ("--vary a=1..101/1 --vary b=1..100/1", "10,000 combinations"),
    ("--vary a=1 --vary b=1..9/1 --plot p.svg", "at most 8 lines"),
    ("--vary b=1..9/1 --curves c.svg", "at most 8 lines"), ("--curves c.gif", ".csv, .svg"),
    ("--curves c.svg --of sick~in~nrth", "--of cannot follow"),
    ("--vary b=1..5/1 --curves c.svg --of sick,dead", "at most 8 lines"),
    ("--json --curves -", "--json and --curves - both take standard output"),
    ("s.txt", "named twice"), ("o.txt --vary scenario=1,2", "names the files"),
    ("--per day", "Use step, week or year"),
    ("--curves r.csv", "--out and --curves name the same file"),
    ("--vary chance=5%,9% --chance 1%", "--chance overrides every value"),
    ("--vary chance=5%,200%", "--vary chance cannot be '200%'"),
    ("--vary r0=1,2 --chance 1%", "--chance overrides every value of --vary r0"),
    ("--vary r0=1 --vary chance=1%", "one setting"), ("--vary r0=1,9 --sick-for 2", "over 100%"),
    ("--measure dead~in~eldrly", "'eldrly' is not an area"), ("--measure row~99", "Use rows 1-20"),
    ("--vary neighbours=4 --vary neighbors=8", "one setting"),
  ])
  func aRefusalLeavesTheOldFile(flags: String, cause: String) throws {
    let lab = try Laboratory()
    try lab.folder.put("old", in: "r.csv")
    let error = #expect(throws: (any Error).self) { try lab.sweep("--out r.csv " + flags) }
    #expect(error.map { "\($0)" }?.contains(cause) == true)
    #expect(try lab.folder.text("r.csv") == "old")
    #expect(lab.folder.names == ["r.csv", "s.txt"])
  }

  @Test(arguments: [("chance", "40%"), ("group-size", "90"), ("neighbors", "4"), ("f", "1")])
  func aSettingVariesAsItsFlagWould(name: String, value: String) throws {
    let lab = try Laboratory("seed 3\nset chance 90%\ninfect center\nfinish")
    try lab.sweep("--runs 3 --out plain.csv")
    try lab.sweep("--runs 3 \(name == "f" ? "-" : "--")\(name) \(value) --out flag.csv")
    try lab.sweep("--runs 3 --vary \(name)=\(value) --out r.csv")
    let flagged = try lab.rows("flag.csv").map { $0.dropLast() }
    #expect(try lab.rows().map { $0.dropFirst().dropLast() } == flagged)
    #expect(try flagged != lab.rows("plain.csv").map { $0.dropLast() })
  }

  @Test func otherFlagsRefineAVariedShorthand() throws {
    let lab = try Laboratory("seed 3\ninfect random 9\nfinish")
    try lab.sweep("--runs 3 --disease flu --fatality 100% --out flag.csv")
    try lab.sweep("--runs 3 --fatality 100% --vary disease=flu --out r.csv")
    #expect(
      try lab.rows().map { $0.dropFirst().dropLast() } == lab.rows("flag.csv").map { $0.dropLast() }
    )
  }

  @Test func anyCountIsAFurtherColumnThatAReportCanRead() throws {
    let lab = try Laboratory(
      "tag elderly row 1\nset sick-for 1\nset fatality 100%\ninfect all\nfinish")
    try lab.sweep("--runs 2 --measure Dead~in~elderly --out r.csv")
    #expect(
      try lab.rows().map { $0.dropLast().suffix(2) } == [
        ["peak_step", "dead in elderly"], ["0", "10"], ["0", "10"],
      ])
    let summary = lab.lines.dropFirst().dropLast()
    try lab.run("report r.csv --measure dead~in~elderly")
    #expect(
      lab.lines.dropFirst() == summary && summary.first?.hasPrefix("dead in elderly: ") == true)
  }

  @Test func aValueInTheFileComesBeforeTheSettingOfThatName() throws {
    let lab = try Laboratory("vaccinate random ${chance}\ninfect random 1\nfinish")
    try lab.sweep("--runs 1 --vary chance=30 --out r.csv")
    #expect(try lab.rows()[1][9] == "30")
  }

  @Test func theShareThatTookOffIsGivenOnlyWhereRunsSplit() throws {
    let lab = try Laboratory("seed 1\nset sick-for 1\nset travel 100%\ninfect random 1\nfinish")
    try lab.sweep("-n 1000 -f 4 --runs 50 --out r.csv")
    let large = try lab.rows().count { Int($0[10]) ?? 0 >= 50 }
    #expect(lab.lines[2].contains("took_off") && lab.lines[3].contains(" \(2 * large)% "))
    try lab.sweep("-n 1000 -f 4 --contacts exactly --runs 50")
    #expect(!lab.lines[2].contains("took_off"))
  }

  @Test func wordsAreNeverJoinedByALine() throws {
    let lab = try Laboratory()
    for (values, lines) in [("sick-for=1,2", 1), ("sick-for=1,forever", 0)] {
      try lab.sweep("--runs 2 --force --plot p.svg --vary " + values)

      #expect(try lab.folder.text("p.svg").ranges(of: "stroke-width=\"4\"").count == lines)
    }
  }

  @Test func saysThatSeedsAreDerivedAndWhereTheFilesOwnIs() throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 1")
    #expect(lab.lines[0].hasSuffix("with seeds derived from seed 42."))
    #expect(lab.lines.last == "No run here has seed 42 itself. For that one, use 'contagion run'.")
  }

  @Test(arguments: ["--out", "--curves"])
  func aDashIsStandardOutput(flag: String) throws {
    let lab = try Laboratory()
    try lab.sweep(Self.grid + " \(flag) r.csv")
    try lab.sweep(Self.grid + " \(flag) -")
    #expect(try lab.document == lab.folder.text("r.csv"))
    #expect(!FileManager.default.fileExists(atPath: "-"))
  }

  @Test(arguments: ["set lifespan 20", "at 2: set lifespan 20"])
  func withBirthsTheDeathsAreTotalDead(births: String) throws {
    let lab = try Laboratory(
      "seed 1\nset sick-for 1\nset fatality 100%\n\(births)\ninfect all\nat 30: infect 1,1\nfinish 20"
    )
    try lab.sweep("--runs 3 --out r.csv --curves c.csv --of dead")
    #expect(lab.warnings.count { $0.contains("use total_dead") } == 1)
    #expect(try lab.column("total_dead") == [100, 100, 100])
    #expect(try lab.column("dead").allSatisfy { $0 < 80 })
    for command in ["report r.csv --measure dead", "sweep s.txt --measure dead~in~row~1"] {
      let refusal = #expect(throws: Refusal.self) { try lab.run(command) }
      #expect(refusal?.description.hasSuffix("use total_dead.") == true)
    }
    for command in ["report r.csv", "sweep s.txt --runs 3"] {
      try lab.run(command + " --measure total_dead --json")
      #expect(try lab.summary()[0]["mean"] as? Double == 100 && lab.warnings.isEmpty)
    }
  }

  @Test func subgroupsAndVariantsCanBeCountedAndFollowed() throws {
    let lab = try Laboratory(
      """
      seed 1
      subgroups north=30 south=70
      set chance 0%
      infect random 4 in north
      at 2: infect random 9 in south as delta
      finish
      """)
    try lab.sweep(
      "--runs 2 --measure sick~in~delta --of sick~in~north,sick~in~south --curves - --out r.csv")
    #expect(try lab.column("sick in delta") == [9, 9])
    #expect(lab.document.hasPrefix("count,step,mean,median,low,high\nsick in north,0,4,4,4,4\n"))
    #expect(lab.document.hasSuffix("sick in south,1,0,0,0,0\nsick in south,2,9,9,9,9\n"))
  }

  @Test func aMissingSeedIsShownAndStopsShards() throws {
    let lab = try Laboratory("infect center; finish")
    try lab.sweep("--runs 2")
    #expect(lab.lines[0].hasSuffix("seed 5."))
    #expect(throws: Refusal.self) { try lab.sweep("--runs 2 --shard 1/2") }
  }
}
