/// R: the cases that one person causes before anything ends their spreading, at the rates of the last
/// four steps.
struct ReproductionEstimate: Sendable {
  static var steps: Int { 4 }

  /// For each of those steps: those who began it spreading, and the cases that they caused.
  private var spreaders: SIMD4<Double> = .zero
  private var cases: SIMD4<Double> = .zero
  /// Those whom something stopped that the rule gives no common chance for.
  private var stopped: SIMD4<Double> = .zero
  /// The steps of spreading that were then to be expected, with nothing of that kind.
  private var expected: SIMD4<Double> = .zero
  private var latest: Int = 0
  private var rule: Rule = Rule()

  var value: Double? {
    guard spreaders.sum() > 0 else { return nil }
    let rate: Double = min(1, stopped.sum() / spreaders.sum())
    guard rate > 0, let steps: Double = rule.spreadingSteps(stoppedAt: rate) else {
      return expected.max() > 0 ? (cases * expected).sum() / spreaders.sum() : nil
    }
    return cases.sum() * steps / spreaders.sum()
  }

  /// `found` is how many were isolated in the step.
  mutating func record(cases new: Int, from before: Int, found: Int, under rule: Rule, at step: Int)
  {
    // Spreading that nothing ends has no R.
    guard rule.sickFor != nil || rule.isolate != .never else {
      self = ReproductionEstimate()
      return
    }
    (latest, self.rule) = (step % Self.steps, rule)
    (spreaders[latest], cases[latest]) = (Double(before), Double(new))
    stopped[latest] = rule.isolatesAllAlike ? 0 : Double(found)
    expected[latest] = rule.spreadingSteps(stoppedAt: 0) ?? 0
  }

  mutating func recordStopped(_ count: Int) { stopped[latest] += Double(count) }
}

extension Rule {
  fileprivate var isolatesAllAlike: Bool { !scalings.contains { $0.trait == .isolate } }

  /// The mean number of steps in which a case spreads, if more of them stop at some rate.
  fileprivate func spreadingSteps(stoppedAt rate: Double) -> Double? {
    let staying: Double = (1 - rate) * (isolatesAllAlike ? 1 - isolate.value : 1)
    guard staying < 1 else { return sickFor?.value }
    guard let mean: Double = sickFor?.value else { return 1 / (1 - staying) }
    guard durations == .fixed else { return 1 / (1 - staying * (1 - 1 / mean)) }
    let whole: Double = mean.rounded(.down)
    let left: Double = staying > 0 ? PortableMath.exp(whole * PortableMath.log(staying)) : 0
    return (1 - left) / (1 - staying) + (mean - whole) * left
  }
}
