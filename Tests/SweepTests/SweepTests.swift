import Commands
import Epidemic
import Foundation
import Scenarios
import Testing

struct SweepTests {
  static let grid = "--vary share=10%..30%/10% --vary factor=1,8 --runs 7"

  @Test func writesARowPerRunByValueAndThenRun() throws {
    let lab = try Laboratory()
    try lab.sweep(Self.grid + " --out r.csv")
    let rows = try lab.rows()
    #expect(
      rows[0].joined(separator: ",") == "share,factor,run,seed,steps,state,healthy,exposed,sick,"
        + "recovered,vaccinated,dead,total_cases,peak_sick,peak_step")
    let keys = ["10%", "20%", "30%"].flatMap { share in
      ["1", "8"].flatMap { factor in (1...7).map { [share, factor, String($0)] } }
    }
    #expect(rows.dropFirst().map { Array($0.prefix(3)) } == keys)
    #expect(Set(rows.dropFirst().map { $0[2...3] }).count == 7)
    #expect(Set(rows.dropFirst().map { $0[3] }).count == 7)
  }

  @Test func anyRowCanBeReplayedAlone() throws {
    let text = Laboratory.scenario + "\nrerun new\nstep 6"
    let lab = try Laboratory(text)
    try lab.sweep(Self.grid + " --out r.csv")
    for row in try lab.rows().dropFirst() {
      let script = try Scenario(name: "s", bytes: Array(text.utf8))
        .script(values: ["share": row[0], "factor": row[1]])
      let run = Run(script.journal(seed: try #require(UInt64(row[3]))))
      var player = ScriptPlayer(on: Interpreter(run), budget: MemoryBudget(total: 1 << 30))
      try player.play(script)
      let status = run.status
      let figures =
        Health.allCases.map { status.census[$0] }
        + [status.totalCases, status.peak.sick, status.peak.step]
      #expect(row[4] == String(status.step))
      #expect(Array(row[6...]) == figures.map(String.init))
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
    let lab = try Laboratory()
    try lab.sweep("--vary share=0%,25%,50% --runs 3 --measure Vaccinated --plot p.svg")
    #expect(
      Array(lab.lines[2...5]) == [
        "share  runs   mean     5%    95%  0" + String(repeating: " ", count: 41) + "200",
        "   0%     3    0.0    0.0    0.0  ●",
        "  25%     3  100.0  100.0  100.0  " + String(repeating: "·", count: 22) + "●",
        "  50%     3  200.0  200.0  200.0  " + String(repeating: "·", count: 44) + "●",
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
    #expect(rows.allSatisfy { $0.count == 13 })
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
    ("--force --plot missing/p.svg", "folder does not exist"), ("--plot p.png", ".svg"),
    ("--measure state", "peak_sick"), ("--vary share=1% --vary SHARE=2%", "twice"),
    ("--vary share=1% --set share=2%", "both"), ("--vary a=1..11/1 --runs 1M", "10,000,000"),
    ("--vary a=1..101/1 --vary b=1..100/1", "10,000 combinations"),
    ("--vary a=1 --vary b=1..9/1 --plot p.svg", "at most 8 lines"),
  ])
  func aRefusalLeavesTheOldFile(flags: String, cause: String) throws {
    let lab = try Laboratory()
    try lab.folder.put("old", in: "r.csv")
    let error = #expect(throws: (any Error).self) { try lab.sweep("--out r.csv " + flags) }
    #expect(error.map { "\($0)" }?.contains(cause) == true)
    #expect(try lab.folder.text("r.csv") == "old")
    #expect(lab.folder.names == ["r.csv", "s.txt"])
  }

  @Test func aMissingSeedIsShownAndStopsShards() throws {
    let lab = try Laboratory("infect center; finish")
    try lab.sweep("--runs 2")
    #expect(lab.lines[0].hasSuffix("seed 5."))
    #expect(throws: Refusal.self) { try lab.sweep("--runs 2 --shard 1/2") }
  }
}
