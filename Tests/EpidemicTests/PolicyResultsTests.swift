import Epidemic
import RunShorthand
import Runs
import Testing

/// The figures of docs/model.md for tags, isolation and durations, against their equations.
@Suite struct PolicyResultsTests {
  private func wellMixed(_ size: Int, seed: Int = 1, _ changes: RuleChange...) -> Run {
    let rule = Rule(infectionFactor: 10).with([.mixing(.wellMixed)] + changes)
    return Run(size: size, seed: UInt64(seed), rule: rule)
  }

  private func times(_ multiplier: Double, _ trait: Scaling.Trait) -> RuleChange {
    .scaling(Scaling(trait, millionths: Int(multiplier * 1e6), for: "some"))
  }

  private func outbreak(_ run: Run, _ treatment: Treatment = .tag("some"), percent: Int = 0) throws
  {
    try run.apply(Edit(treatment, [.random(.share(Chance(percent: percent)))]))
    try run.infect(.random(.people(100)))
    try run.finish()
  }

  private func percent(_ area: Area, of whole: Area = .all, in run: Run) -> Double {
    run.read {
      100 * Double($0.value(of: .people([.chain(area, [.in(whole)])])))
        / Double($0.value(of: .people([whole])))
    }
  }

  private func expect(_ value: Double, near known: Double, within: Double = 0.4, _ name: String) {
    print("\(name): \((value * 100).rounded() / 100)%, known \(known)%")
    #expect(abs(value - known) < within, "\(name)")
  }

  /// The share of runs from one case that stop short of 200.
  private func dyingOut(runs: Int, _ make: (Int) throws -> Run) throws -> Double {
    let fizzled = try (1...runs).count { seed in
      let run = try make(seed)
      try run.infect(.random(.people(1)))
      try run.advance { $0.sample.totalCases < 200 }
      return run.status.totalCases < 200
    }
    return 100 * Double(fizzled) / Double(runs)
  }

  @Test func isolationShortensTheSpreading() throws {
    let run = wellMixed(1_000_000, .sickFor(6), .r0(3), .isolate(Chance(percent: 20)))
    try outbreak(run)
    expect(percent(.state(.recovered), in: run), near: 74.87, "Isolation")
  }

  @Test func masksHelpThoseWithoutThemToo() throws {
    let run = wellMixed(
      1_000_000, .sickFor(5), .r0(Thousandths(count: 2_500)), times(0.5, .chance),
      times(0.7, .susceptibility))
    try outbreak(run, percent: 50)
    expect(percent(.state(.recovered), of: .tag("some"), in: run), near: 58.71, "Masked")
    let rest = Area.chain(.all, [.except(.tag("some"))])
    expect(percent(.state(.recovered), of: rest, in: run), near: 71.74, "Unmasked")
  }

  @Test func aLeakyVaccineDoesLessThanAnAllOrNothingOne() throws {
    let leaky = wellMixed(1_000_000, .sickFor(5), .r0(3), times(0.4, .susceptibility))
    try outbreak(leaky, percent: 70)
    expect(percent(.state(.recovered), in: leaky), near: 62.14, "Leaky")
    let whole = wellMixed(1_000_000, .sickFor(5), .r0(3))
    try outbreak(whole, .vaccinate, percent: 42)
    expect(percent(.state(.recovered), in: whole), near: 41.10, "All or nothing")
  }

  @Test func superspreadersMakeOutbreaksRarer() throws {
    let uneven = try dyingOut(runs: 2_000) { seed in
      let run = wellMixed(
        20_000, seed: seed, .infectionFactor(20), .chance(Chance(percent: 5)), .sickFor(1),
        times(10, .infectionFactor))
      try run.apply(Edit(.tag("some"), [.random(.share(Chance(percent: 10)))]))
      return run
    }
    let even = try dyingOut(runs: 2_000) {
      wellMixed(
        20_000, seed: $0, .infectionFactor(20), .chance(Chance(billionths: 95_000_000)), .sickFor(1)
      )
    }
    expect(uneven, near: 60.7, within: 3, "Dies out with superspreaders")
    expect(even, near: 21.0, within: 3, "Dies out without")
  }

  @Test func aWhenIsTheSameAsItsSettingTypedAtThatStep() throws {
    let rule = Rule().with(.sickFor(4), .chance(Chance(percent: 50)))
    let (planned, typed) = (Run(size: 10_000, rule: rule), Run(size: 10_000, rule: rule))
    let lockdown = RuleChange.chance(Chance(percent: 20))
    let condition = Condition(.people([.state(.sick)]), .above, .people(200))
    try planned.commit(.plan(Plan(.when(condition), .set(lockdown))))
    for run in [planned, typed] { try run.infect(.random(.people(10))) }
    try planned.finish()
    let fired = try #require(planned.read(\.marks).first).step
    try typed.advance(to: fired)
    try typed.set(lockdown)
    try typed.finish()
    #expect(firstDifference(planned.cells, typed.cells) == nil && planned.step > fired)
  }

  @Test(arguments: [(Rule.Durations.fixed, 25.35, 19.4), (.random, 15.35, 44.1)])
  func durationsChangeThePeakButNotTheSize(kind: Rule.Durations, peak: Double, dies: Double) throws
  {
    let run = wellMixed(1_000_000, .sickFor(5), .r0(2), .durations(kind))
    try outbreak(run)
    expect(percent(.state(.recovered), in: run), near: 79.68, "Size, \(kind)")
    expect(Double(run.status.peak.sick) / 10_000, near: peak, "Peak, \(kind)")
    let share = try dyingOut(runs: 2_000) {
      wellMixed(20_000, seed: $0, .sickFor(5), .r0(2), .durations(kind))
    }
    expect(share, near: dies, within: 3, "Dies out, \(kind)")
  }
}
