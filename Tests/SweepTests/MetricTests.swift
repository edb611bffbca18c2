import Commands
import Epidemic
import Exports
import Foundation
import Platform
import Runs
import Scripting
import TestSupport
import Testing

/// Walks the table of metrics through every use, and holds each to the same value.
struct MetricTests {
  /// At its last step every row is above 0.
  private static let scenario = """
    group-size 4000; set travel 100%; set incubation 1; set sick-for 3; set fatality 30%
    set isolate 10%; vaccinate random 100; infect random 30; step 7

    """
  private static let names = Metric.all.map(\.name) + ["sick except isolated"]

  /// The run that a sweep makes first, and the metric's value at its end.
  private func firstRun(of name: String, then more: String = "") throws -> (Run, Metric, Double) {
    let lab = try Laboratory("seed 1\n" + Self.scenario)
    try lab.sweep("--runs 1 --out r.csv")
    let run = try lab.play("seed \(try lab.rows()[1][1])\n" + Self.scenario + more)
    let metric = try Metric(parsing: name)
    let value = Double(run.read { $0.value(of: metric) }) / metric.unitsInOne
    try #require(value > 0)
    return (run, metric, value)
  }

  @Test(arguments: Metric.all.map(\.name)) func isAKeyOfStatus(name: String) throws {
    let (run, _, value) = try firstRun(of: name)
    let pair = run.status.line(isPaused: true).split(separator: " ").first {
      $0.hasPrefix(name + "=")
    }
    #expect(
      abs(try #require(pair.flatMap { Double($0.dropFirst(name.count + 1)) }) - value) < 0.006)
  }

  @Test(arguments: names) func isACondition(name: String) throws {
    let (plain, metric, _) = try firstRun(of: name)
    let level = plain.read { $0.number(of: metric) }.text
    let plans = [">=", ">"].map { "once \(name) \($0) \(level): tag seen 1,1\n" }
    let run = try firstRun(of: name, then: plans.joined()).0
    let conditions = run.plans.items.compactMap(\.plan.trigger.condition)
    #expect(conditions.map(\.text) == ["\(name) >= \(level)", "\(name) > \(level)"])
    let holds = try conditions.map { condition in
      try run.read { try condition.holds(in: $0, monitor: WorkMonitor()) }
    }
    #expect(holds == [true, false])
  }

  @Test(arguments: names) func isAColumnAndACurve(name: String) throws {
    let (run, metric, value) = try firstRun(of: name)
    let files = MemoryFiles()
    func export(to path: String) throws -> String {
      guard
        case .export(let file) = try Command(Statement.split("export \(path) only='\(name)'")[0])
      else { return "" }
      _ = try Export(to: path, replacing: false, options: file.options, of: run)
        .write(using: files, threads: 1, monitor: WorkMonitor())
      return String(decoding: try files.read(path, atMost: .max), as: UTF8.self)
    }
    let rows = try export(to: "a.csv").split(separator: "\n")
    #expect(rows[0] == "step," + name && Double(rows[8].dropFirst(2)) == value)
    #expect(try export(to: "a.svg").contains(metric.words))
    guard !metric.isArea else { return }
    let chart = RunChart(
      run.read { $0.snapshot(of: []) }, comparisons: run.comparisons, names: RunNames(),
      curves: try Metric.list(name), isLogarithmic: false
    ).chart
    #expect(abs(try #require(chart.values(at: 7).first).value - value) < 0.001)
    #expect((chart.panels[0].up.title == "People") == metric.countsPeople)
  }

  @Test(arguments: names) func isMeasuredFollowedAndReported(name: String) throws {
    let value = try firstRun(of: name).2
    let lab = try Laboratory("seed 1\n" + Self.scenario)
    let word = name.replacing(" ", with: "~")
    try lab.sweep(
      "--runs 1 --measure \(word) --of \(word) --out r.csv --curves c.csv --plot p.svg --json")
    #expect(try lab.summary()[0]["mean"] as? Double == value && lab.column(name) == [value])
    #expect(try lab.rows("c.csv").last.flatMap { Double($0[1]) } == value)
    try lab.run("report r.csv --json --measure " + word)
    #expect(try lab.summary()[0]["mean"] as? Double == value)
  }

  @Test(arguments: [("onsets", Flow.onsets), ("new_dead", .deaths), ("new_cases", .cases)])
  func whatIsNewAddsUp(name: String, flow: Flow) throws {
    let (run, metric, _) = try firstRun(of: name)
    #expect(
      run.read {
        Int($0.curve.compactMap(metric.value).reduce(0, +)) == $0.total(of: flow, in: nil)
      })
  }

  @Test func aRunWithNoEstimateOfRIsLeftOut() throws {
    let lab = try Laboratory()
    try lab.sweep("--runs 3 --measure r --out r.csv --json")
    #expect(try lab.summary()[0]["no_value"] as? Int == 3 && lab.column("r").isEmpty)
    try lab.run("report r.csv --measure took_off --json")
    #expect(try lab.summary()[0]["mean"] as? Double == 1)
  }

  @Test(arguments: ["r > 5%", "r < capacity", "took_off > 0.5", "r > 0.0001"])
  func aLevelSuitsItsMetric(condition: String) {
    let refusal = #expect(throws: Refusal.self) {
      try Command(Statement.split("finish until " + condition)[0])
    }
    #expect(refusal?.description.hasPrefix("A level of") == true)
  }

  @Test func aFileKeepsATagThatIsNamedAsARow() throws {
    let run = try Laboratory().play(
      "format 4; group-size 100; tag r row 1; once r > 5: infect r; step 0")
    #expect(run.status.totalCases == 10 && run.status.tags.map(\.name) == ["r-1"])
  }

  @Test func anOwnStateHasAKey() {
    let rule = Rule().with([.model(.state(StateLine("carrier", is: .sick)))])
    let run = Run(Journal(GroupLayout(size: 9), seed: 1, startingRule: rule))
    #expect(run.status.line(isPaused: true).hasSuffix(" took_off=0 carrier=0"))
  }
}
