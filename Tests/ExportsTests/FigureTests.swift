import Commands
import Epidemic
import Foundation
import Platform
import RunShorthand
import Runs
import TestSupport
import Testing

@testable import Exports

struct FigureTests {
  let folder: ScratchFolder
  let run: Run

  init() throws {
    folder = try ScratchFolder()
    var rule = Rule()
    (rule.sickFor, rule.capacity) = (2, .people(30))
    run = try Run.outbreak(of: 400, steps: 3, rule: rule)
    try run.set(.chance(Chance(percent: 70)))
    try run.apply(Edit(.tag("old"), [.random(.people(200))]))
    try run.advance(to: 8)
  }

  private func export(_ arguments: String) throws -> String {
    guard case .export(let file) = try Command(Statement.split("export " + arguments)[0]) else {
      throw Refusal("Not an export.")
    }
    _ = try Export(to: folder[file.path], replacing: true, options: file.options, of: run)
      .write(using: DiskFiles(), threads: 1, monitor: WorkMonitor())
    return String(decoding: try Data(contentsOf: URL(filePath: folder[file.path])), as: UTF8.self)
  }

  @Test func aChartHasItsTitleSettingsMarksAndOnlyTheChosenCurves() throws {
    let svg = try export(#"a.svg title="Care <at> home" "only=sick,recovered in old""#)
    for text in [
      "Care &lt;at&gt; home", "sick-for 2", "chance 70%, and more", ">capacity<",
      ">recovered in old<",
    ] {
      #expect(svg.contains(text))
    }
    #expect(!svg.contains(">healthy<"))
  }

  @Test func theCaptionSaysWhatWasDoneAtTheStartAndWhetherThePeakIsFinal() throws {
    let rising = try export("a.svg only=sick")
    #expect(rising.contains(">Peak so far: ") && rising.contains(">At the start: infect center.<"))
    try run.advance()
    #expect(try export("a.svg").contains(">Peak: \(run.status.peak.sick) sick"))
  }

  @Test func aThinnedCurveIsSaidToBe() throws {
    #expect(try !export("a.svg").contains("Drawn from"))
    try run.commit(.plan(Plan(.at(3_000), .edit(Edit(.infect, [.center])))))
    try run.advance()
    #expect(try export("a.svg").contains("Drawn from 1 step in 4."))
  }

  @Test func aLongOpeningIsCutAndSaysSo() throws {
    let run = try Run.outbreak(of: 400, steps: 0, rule: Rule().with([.mixing(.wellMixed)]))
    for _ in 1...50 { try run.apply(Edit(.vaccinate, [.random(.people(1))])) }
    let lines = RunCaption(run: ReplayableRun(of: run)).lines
    let shown = lines[2].ranges(of: "vaccinate random 1").count
    #expect(lines[1] == "Starting settings: well-mixed.")
    #expect(shown > 3 && lines[2].hasSuffix("; and \(50 - shown) more."))
  }

  @Test func aChartTakesAScaleAndAUnitOfTime() throws {
    let svg = try export("a.svg log per=week")
    #expect(svg.contains(">People (log scale)<") && svg.contains(">Week (7 steps)<"))
  }

  @Test func anOverlayIsDrawnOverTheRunThatItAgreesWith() throws {
    run.comparisons.overlays.solution = .textbook
    let curves = try export("a.svg only=sick").split(separator: "\n").filter {
      $0.hasPrefix("<polyline") && $0.count(where: { $0 == "," }) > 5
    }
    #expect(curves.map { $0.contains("dasharray=\"none\"") } == [true, false])
  }

  @Test func aTableHasOnlyTheChosenColumns() throws {
    let rows = try export(#"a.csv "only=r,sick,sick in old""#).split(whereSeparator: \.isNewline)
    let inOld = try run.read { try $0.value(of: Metric(parsing: "sick in old")) }
    #expect(rows.first == "step,r,sick,sick in old" && rows.count == 10 && inOld > 0)
    #expect(rows.last?.hasSuffix(",\(run.status.census[.sick]),\(inOld)") == true)
  }

  @Test(arguments: [
    "a.txt only=sick", "a.csv title=Hi", "a.gif what=chart", "a.png title=Hi", "a.csv log",
    "a.gif per=week", "a.svg what=tree per=year", "a.svg log=yes",
  ])
  func anOptionThatWouldDoNothingIsRefused(arguments: String) {
    #expect(throws: Refusal.self) { try export(arguments) }
  }

  @Test(arguments: [(Rule.Durations.fixed, 25.35), (.random, 15.35)])
  func theTextbookCurveHasTheKnownSizeAndPeak(durations: Rule.Durations, peak: Double) throws {
    let rule = Rule(infectionFactor: 10).with([.sickFor(5), .durations(durations), .r0(2)])
    let run = try Run.outbreak(of: 1_000_000, steps: 0, rule: rule)
    let samples = TextbookEquations(
      .init(.mean, for: run.read { $0.snapshot(of: []) }, from: run.read(\.curve)[0], horizon: 100)
    ).samples
    #expect(abs(Double(samples.last?.totalCases ?? 0) / 1e4 - 79.68) < 0.02)
    #expect(abs(Double(samples.map { $0.census[.sick] }.max() ?? 0) / 1e4 - peak) < 0.15)
  }
}
