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
    let run = Run(Journal(groupSize: 900, seed: 1, startingRule: rule))
    try run.apply(Edit(.infect, [.center]))
    return run
  }

  private func chart(of run: Run, _ curves: String = "sick", isLogarithmic: Bool = false) throws
    -> Chart
  {
    RunChart(
      run.read { $0.snapshot(of: []) }, comparisons: run.comparisons,
      names: RunNames(of: run.journal, in: run.comparisons),
      curves: try Curve.list(curves), isLogarithmic: isLogarithmic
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
    let count = try Count(parsing: "sick in row 1-15")
    for step in 0...20 {
      try run.advance(to: step)
      if step == 10 { try Rewinder(run).watch([count]) }
      expected.append(Double(run.read { $0.value(of: count) }))
    }
    #expect(try chart(of: run, "sick in row 1-15").series[0].points.map(\.y) == expected)
    #expect(expected.max() ?? 0 > 10)
  }
}
