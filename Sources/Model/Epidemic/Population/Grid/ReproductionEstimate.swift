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
  /// Those who fell sick, and those of them who were traced before they could spread.
  private var onsets: SIMD4<Double> = .zero
  private var forestalled: SIMD4<Double> = .zero
  private var latest: Int = 0
  private var rule: Rule = Rule()

  var value: Double? {
    guard spreaders.sum() > 0 else { return nil }
    let rate: Double = min(1, stopped.sum() / spreaders.sum())
    let spreading: Double = 1 - min(1, forestalled.sum() / max(1, onsets.sum()))
    guard rate > 0, let steps: Double = rule.spreadingSteps(stoppedAt: rate) else {
      return expected.max() > 0 ? (cases * expected).sum() / spreaders.sum() * spreading : nil
    }
    return cases.sum() * steps / spreaders.sum() * spreading
  }

  /// `found` is how many were isolated in the step.
  mutating func record(
    cases new: Int, from before: Int, found: Int, onsets fallen: Int, under rule: Rule, at step: Int
  ) {
    // Spreading that nothing ends has no R.
    guard rule.sickFor != nil || rule.isolate != .never || rule.lifespan != nil else {
      self = ReproductionEstimate()
      return
    }
    (latest, self.rule) = (step % Self.steps, rule)
    (spreaders[latest], cases[latest]) = (Double(before), Double(new))
    (onsets[latest], forestalled[latest]) = (Double(fallen), 0)
    stopped[latest] = rule.isolatesAllAlike ? 0 : Double(found)
    expected[latest] = rule.spreadingSteps(stoppedAt: 0) ?? 0
  }

  mutating func recordStopped(_ count: Int, beforeSpreading: Int = 0) {
    stopped[latest] += Double(count)
    forestalled[latest] += Double(beforeSpreading)
  }
}

extension Rule {
  fileprivate var isolatesAllAlike: Bool {
    !scalings.contains { $0.trait == .isolate || $0.trait == .silent }
  }

  /// The mean number of steps in which a case spreads, if more of them stop at some rate.
  fileprivate func spreadingSteps(stoppedAt rate: Double) -> Double? {
    let unseen: Double = (1 - rate) * (1 - (lifespan.map { 1 / Double($0) } ?? 0))
    guard isolatesAllAlike, isolate != .never else { return meanSteps(staying: unseen) }
    guard
      var found: Double = meanSteps(
        staying: unseen * (1 - isolate.value), after: symptomsAfter, at: unseen)
    else { return nil }
    if silent != .never {
      guard let missed: Double = meanSteps(staying: unseen) else { return nil }
      found += silent.value * (missed - found)
    }
    return found
  }

  /// The mean steps of an illness in which someone is still at large. They stay so after each of its `first` steps
  /// with the chance `early`, and after each later one with the chance `staying`.
  private func meanSteps(staying: Double, after first: Int = 0, at early: Double = 1) -> Double? {
    func power(_ base: Double, _ exponent: Double) -> Double {
      exponent == 0 ? 1 : base > 0 ? PortableMath.exp(exponent * PortableMath.log(base)) : 0
    }
    /// Of 1, `ratio`, `ratio`²... for so many terms, the last of which may be a part.
    func sum(_ ratio: Double, terms: Double?) -> Double? {
      guard ratio < 1 else { return terms }
      guard let terms else { return 1 / (1 - ratio) }
      let (whole, left): (Double, Double) = (
        terms.rounded(.down), power(ratio, terms.rounded(.down))
      )
      return (1 - left) / (1 - ratio) + (terms - whole) * left
    }
    let length: Double? = durations == .fixed ? sickFor?.value : nil
    let lingering: Double = durations == .fixed ? 1 : 1 - (sickFor.map { 1 / $0.value } ?? 0)
    guard first > 0 || staying < 1 else { return sickFor?.value }
    let unseen: Double = min(Double(first), length ?? .infinity)
    return sum(staying * lingering, terms: length.map { $0 - unseen }).map {
      (sum(early * lingering, terms: unseen) ?? 0) + power(early * lingering, unseen) * $0
    }
  }
}
