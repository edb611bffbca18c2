import Commands
import Testing

struct ReportTests {
  private static let grid = "--vary share=5%,10%,30% --vary factor=1,8 --runs 4"

  private func makeShards() throws -> Laboratory {
    let lab = try Laboratory()
    for shard in 1...5 { try lab.sweep(Self.grid + " --shard \(shard)/5 --out \(shard).csv") }
    return lab
  }

  @Test func shardsInAnyOrderGiveTheWholeSweepsSummary() throws {
    let lab = try makeShards()
    try lab.sweep(Self.grid + " --measure peak-step")
    let whole = lab.lines.dropFirst()
    // One has been through a spreadsheet, and two have been joined.
    let resaved = try lab.folder.text("3.csv").replacing(",", with: ";").replacing(
      "\n", with: "\r\n")
    try lab.folder.put("\u{FEFF}" + resaved, in: "3.csv")
    try lab.folder.put(lab.folder.text("5.csv") + lab.folder.text("1.csv"), in: "5.csv")
    try lab.run("report 4.csv 5.csv 3.csv 2.csv --measure peak-step --plot p.svg")
    #expect(lab.lines.first == "24 runs from 4 files." && lab.lines.dropFirst().dropLast() == whole)
    #expect(try lab.folder.text("p.svg").ranges(of: "<circle").count == 6)
  }

  @Test(arguments: [
    ("1 2 3 4 5 2", "Left out 5 doubled rows.", 24),
    ("1 2 4 5", "run 1 with 'share=10%' 'factor=8' is", 19),
    ("1 2 3 4", "uneven: 0 runs with 'share=30%' 'factor=8'", 19),
  ])
  func saysWhatIsDoubledOrMissing(shards: String, warning: String, runs: Int) throws {
    let lab = try makeShards()
    try lab.run("report " + shards.split(separator: " ").map { $0 + ".csv" }.joined(separator: " "))
    #expect(lab.warnings.contains { $0.contains(warning) })
    #expect(lab.lines.contains { $0.hasPrefix("\(runs) runs from") })
  }

  private func dropFingerprints(from name: String, as new: String, in lab: Laboratory) throws {
    let lines = try lab.rows(name).map { $0.dropLast().joined(separator: ",") + "\n" }
    try lab.folder.put(lines.joined(), in: new)
  }

  @Test func filesWithNoFingerprintAreStillRead() throws {
    let lab = try makeShards()
    try dropFingerprints(from: "2.csv", as: "2.csv", in: lab)
    try lab.run("report 1.csv 2.csv 3.csv 4.csv 5.csv --measure total_dead")
    #expect(lab.lines.contains("24 runs from 5 files."))
  }

  @Test(arguments: [
    ("# A remark.\n" + Laboratory.scenario.replacing(" ", with: "  "), "", true),
    (Laboratory.scenario, "--set place=center --threads 1 --seed 42", true),
    (Laboratory.scenario.replacing("share=10%", with: "share=1%"), "", true),
    (Laboratory.scenario.replacing("center", with: "1,1"), "", false),
    (Laboratory.scenario.replacing("400", with: "401"), "", false),
    (Laboratory.scenario, "--set place=row~1", false), (Laboratory.scenario, "-n 300", false),
    (Laboratory.scenario, "--subgroups 2", false), (Laboratory.scenario, "--sick-for 3", false),
  ])
  func shardsAreOfOneSweepUnlessARunCouldDiffer(scenario: String, flags: String, isSame: Bool)
    throws
  {
    let lab = try Laboratory()
    try lab.folder.put(scenario, in: "t.txt")
    try lab.sweep("--vary share=5%,9% --runs 2 --shard 1/2 --out 1.csv")
    try lab.run("sweep t.txt --vary share=5%,9% --runs 2 --shard 2/2 --out 2.csv " + flags)
    let result = Result { try lab.run("report 1.csv 2.csv") }
    #expect(
      isSame
        ? lab.lines == lab.lines.filter { !$0.hasPrefix("warning") }
        : "\(result)".contains("fingerprint"))
    #expect(((try? result.get()) != nil) == isSame)
  }

  @Test func runsWithOtherSeedsAreCountedAndNamed() throws {
    let lab = try Laboratory()
    for seed in 1...2 { try lab.sweep("--runs 3 --seed \(seed) --out \(seed).csv") }
    try lab.run("report 1.csv 2.csv")
    #expect(lab.lines[0].contains("different seeds") && lab.lines[1] == "6 runs from 2 files.")
  }

  @Test(arguments: [
    ("s.txt", "not a sweep's results"), ("1.csv other.csv", "It varies 'factor', and"),
    ("2.csv slow.csv", "Its fingerprint is"), ("1.csv old.csv", "with another result"),
    ("cut.csv", "Line 5: It has"),
    ("1.csv --measure state", "peak_step"),
  ])
  func refuses(files: String, cause: String) throws {
    let lab = try makeShards()
    try lab.sweep("--vary factor=1 --runs 1 --out other.csv")
    try lab.sweep(Self.grid + " --shard 1/5 --chance 50% --out slow.csv")
    try lab.folder.put(String(lab.folder.text("1.csv").dropLast(24)), in: "cut.csv")
    try dropFingerprints(from: "slow.csv", as: "old.csv", in: lab)
    let refusal = #expect(throws: Refusal.self) { try lab.run("report " + files) }
    #expect(refusal?.description.contains(cause) == true)
  }
}
