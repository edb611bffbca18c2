import Runs
import Testing

@testable import Epidemic

@Suite struct HistoryTests {
  @Test(arguments: [10, 1_024, 1_025, 5_000])
  func aLongCurveIsThinnedEvenlyAndKeepsItsExactPeak(steps: Int) throws {
    let rule = Rule().with(.sickFor(3), .immuneFor(0))
    let grid = Bench(size: 400, seed: 1, rule: rule)
    try grid.apply(Edit(.infect, [.random(.people(20))]))
    var samples = [grid.sample]
    for _ in 0..<steps {
      try grid.takeStep()
      samples.append(grid.sample)
    }
    let curve = grid.curve
    let spacing = curve[1].step
    #expect((min(steps, History.mostSamples / 2)...History.mostSamples + 1).contains(curve.count))
    #expect(curve == samples.filter { $0.step.isMultiple(of: spacing) || $0.step == steps })
    let peak = try #require(samples.max { $0.census[.sick] < $1.census[.sick] })
    #expect(grid.status.peak == History.Peak(sick: peak.census[.sick], step: peak.step))
  }

  @Test func theStateIsTheFirstThatHolds() throws {
    let run = Run(size: 100)
    #expect(run.status.state(isPaused: true) == .waiting)
    try run.infect(.center)
    #expect([true, false].map(run.status.state) == [.paused, .running])
    try run.finish()
    #expect(run.status.state(isPaused: true) == .over)
  }
}
