import Commands
import Epidemic
import RunShorthand
import Runs
import Testing

@testable import Exports

struct RunChartTests {
  private func outbreak() throws -> Run {
    var rule = Rule()
    (rule.sickFor, rule.chance) = (6, Chance(percent: 40))
    let run = Run(Journal(GroupLayout(size: 900), seed: 1, startingRule: rule))
    try run.apply(Edit(.infect, [.center]))
    return run
  }

  private func chart(of run: Run, _ curves: String = "sick", isLogarithmic: Bool = false) throws
    -> Chart
  {
    RunChart(
      run.read { $0.snapshot(of: []) }, comparisons: run.comparisons,
      names: RunNames(of: run.journal, in: run.comparisons),
      curves: try Metric.list(curves), isLogarithmic: isLogarithmic
    ).chart
  }

  @Test func runsAreNamedByWhatDiffersAndAPeakIsToldWithItsName() throws {
    let run = try outbreak()
    try run.advance(to: 500)
    let peak = run.status.peak.sick
    _ = run.comparisons.keep(KeptRun(run, named: "run 1"))
    _ = try run.rerun(Rerun(settings: [.sickFor(12)]))
    try run.advance(to: 10)
    let text = TextChart(try chart(of: run), pen: .braille)
    #expect(text.legend.map(\.name) == ["sick-for 12", "sick-for 6 (peak \(peak))"])
    #expect(
      !text.plot(width: 60, height: 15).joined().contains { $0.scalar == "p" && $0.ink == .strong })
    #expect(
      try chart(of: run, "total_cases,r").series.map(\.name).contains("cases so far, sick-for 12"))
    _ = try run.rerun(Rerun(seed: .given(2), settings: [.sickFor(6)]))
    #expect(RunNames(of: run.journal, in: run.comparisons).kept == ["sick-for 6, seed 1"])
  }

  @Test func runsAreNamedByHowTheirModelsDiffer() throws {
    func water(lasting steps: Thousandths) -> RuleChange {
      var pool = Stock("water", .pool)
      pool.lasts = steps
      return .model(.stock(pool))
    }
    let run = try mixed([water(lasting: 3)])
    try run.advance(to: 3)
    try Rewinder(run).restart(with: water(lasting: 9)) { _ in }
    let names = RunNames(of: run.journal, in: run.comparisons)
    #expect(names.own == "water: lasts 9" && names.previous == "water: lasts 3")
  }

  private func mixed(_ changes: [RuleChange] = [], layout: GroupLayout = GroupLayout(size: 2_000))
    throws -> Run
  {
    let rule = Rule(infectionFactor: 10).with([.mixing(.wellMixed), .sickFor(5), .r0(2)] + changes)
    let run = Run(Journal(layout, seed: 1, startingRule: rule, engine: .people))
    try run.apply(Edit(.infect, [.random(.people(20))]))
    run.comparisons.overlays.solution = .textbook
    return run
  }

  @Test(arguments: [
    ([RuleChange](), [RuleChange.sickFor(1)], "sick-for 1, chance 20%", "sick-for 5, chance 4%"),
    ([], [.r0(3)], "r0 3", "r0 2"),
    ([.disease(.flu)], [.sickFor(1)], "sick-for 1, chance 13%", "sick-for 3, chance 4.333%"),
  ])
  func theLegendNamesEveryValueThatChanged(
    start: [RuleChange], changes: [RuleChange], own: String, previous: String
  ) throws {
    let run = try mixed(start)
    try run.advance(to: 3)
    _ = try run.rerun(Rerun(settings: changes))
    let names = RunNames(of: run.journal, in: run.comparisons)
    #expect(names.own == own && names.previous == previous)
  }

  @Test(arguments: [[RuleChange.immuneFor(20)], [.immuneFor(3_000)], [.lifespan(300)], []])
  func theTextbookGoesAsFarAsTheRun(changes: [RuleChange]) throws {
    let run = try mixed(changes, layout: GroupLayout(size: 100))
    try run.commit(.plan(Plan(.at(9_001), .edit(Edit(.infect, [.center])))))
    try run.advance(to: 9_001)
    let lines = try chart(of: run, "sick,recovered").series.filter { $0.style == .dashed }
    #expect(lines.map(\.name) == ["sick, textbook", "recovered, textbook"])
    #expect(lines.map(\.points.last?.x) == [9_001, 9_001])
  }

  @Test func theTextbookHasACurveForEachSubgroup() throws {
    guard case .given(let subgroups) = try SubgroupsRequest(["a=25%", "b=75%"]) else {
      throw Refusal("No subgroups.")
    }
    let run = try mixed(layout: GroupLayout(size: 2_000, subgroups: subgroups))
    try run.advance(to: 200)
    let lines = try chart(of: run, "recovered in a,recovered in b,recovered in row 1").series
      .filter { $0.style == .dashed }
    #expect(lines.map(\.name) == ["recovered in a, textbook", "recovered in b, textbook"])
    #expect(lines[0].hue != lines[1].hue)
    for (line, size) in zip(lines, [500.0, 1_500]) {
      #expect(abs((line.points.last?.y ?? 0) / size - 0.8) < 0.01)
    }
  }

  @Test func newCasesAndRealCountsAreSummedByWeek() throws {
    let run = try mixed()
    var data = Overlays.Observed(
      name: "n", curve: "new_cases", steps: Array(1...17), values: (1...17).map(Double.init))
    data.reported = Overlays.Reported(name: "n", spans: Array(repeating: 1, count: 17))
    run.comparisons.overlays.observed = [data]
    func weekly() throws -> [String: [Double]] {
      var chart = RunChart(
        run.read { $0.snapshot(of: []) }, comparisons: run.comparisons, names: RunNames(),
        curves: [.newCases], isLogarithmic: false)
      chart.span = TimeSpan(.week, stepsInYear: 365)
      return Dictionary(
        uniqueKeysWithValues: chart.chart.series.map { ($0.name, $0.points.map(\.y)) })
    }
    try run.advance(to: 17)
    let totals = run.read(\.curve).map { Double($0.totalCases) }
    // The third week is not over.
    #expect(try weekly()["new_cases a week"] == [20, totals[7] - 20, totals[14] - totals[7]])
    #expect(try weekly()["n, a week"] == [28, 77])
    try run.advance(to: 500)
    #expect(try weekly()["new_cases a week"]?.reduce(0, +) == Double(run.status.totalCases))
    #expect(try abs((weekly()["textbook"]?.reduce(0, +) ?? 0) - 1_600) < 10)
  }

  @Test func aChangedRuleIsShadedAndThePlayheadStandsAtTheStep() throws {
    let run = try outbreak()
    try run.commit(.plan(Plan(.at(3), .set(.chance(Chance(percent: 20))))))
    try run.commit(.plan(Plan(.at(7), .set(.chance(Chance(percent: 40))))))
    try run.advance(to: 12)
    try run.set(.capacity(.people(50)))
    try run.advance(to: 14)
    #expect(try chart(of: run).shaded == [3...7])
    try run.rewind(to: 5)
    let early = try chart(of: run)
    #expect(early.shaded == [3...5] && early.playhead == 5 && early.series[0].ahead.last?.x == 14)
  }

  @Test func rIsLogarithmicWhenAsked() throws {
    let run = try outbreak()
    try run.advance(to: 10)
    #expect(
      try chart(of: run, "r", isLogarithmic: true).panels[0].up.ruler(intervals: 4).ticks.map(
        \.label) == ["0.1", "1", "10"])
  }

  @Test func anAreaIsChartedFromStepZeroWheneverItIsAskedFor() throws {
    let run = try outbreak()
    var expected = [Double]()
    let count = try Metric(parsing: "sick in row 1-15")
    for step in 0...20 {
      try run.advance(to: step)
      if step == 10 { try Rewinder(run).watch([count]) }
      expected.append(Double(run.read { $0.value(of: count) }))
    }
    #expect(try chart(of: run, "sick in row 1-15").series[0].points.map(\.y) == expected)
    #expect(expected.max() ?? 0 > 10)
  }
}
