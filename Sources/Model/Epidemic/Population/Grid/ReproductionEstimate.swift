/// R: the cases that one person causes before anything ends their spreading. Where everyone mixes it
/// follows from the state now, and elsewhere from the rates of the last four steps.
struct ReproductionEstimate: Sendable {
  static var steps: Int { 4 }

  /// For each of those steps: those who began it spreading, and the cases that they caused.
  private var spreaders: SIMD4<Double> = .zero
  private var cases: SIMD4<Double> = .zero
  /// Those whom something stopped that the rule gives no common chance for.
  private var stopped: SIMD4<Double> = .zero

  /// Those who fell sick, and those of them who were traced before they could spread.
  private var onsets: SIMD4<Double> = .zero
  private var forestalled: SIMD4<Double> = .zero
  /// The steps of spreading that were then to be expected, with nothing of that kind.
  private var expected: SIMD4<Double> = .zero
  private var latest: Int = 0
  private var rule: Rule = Rule()

  private(set) var value: Double?

  /// `casesPerSpreader` is what the rule says of the next step, where it can.
  mutating func revise(casesPerSpreader: Double?, among census: Census, under rule: Rule) {
    let seen = spreaders.sum()
    let stopRate = min(1, stopped.sum() / max(1, seen))
    let steps = rule.spreadingSteps(stoppedAt: stopRate)
    let cases =
      casesPerSpreader.flatMap { rate in steps.map { rate * $0 } } ?? casesSeen(stoppedAt: stopRate)
    let spreading = 1 - min(1, forestalled.sum() / max(1, onsets.sum()))
    value = cases.map { min($0 * spreading, rule.mostCases(in: steps ?? 1e9, among: census)) }
  }

  private func casesSeen(stoppedAt stopRate: Double) -> Double? {
    guard spreaders.sum() > 0 else { return nil }
    guard stopRate > 0, let steps = rule.spreadingSteps(stoppedAt: stopRate) else {
      return expected.max() > 0 ? (cases * expected).sum() / spreaders.sum() : nil
    }
    return cases.sum() * steps / spreaders.sum()
  }

  /// `found` is how many were isolated in the step.
  mutating func record(
    cases new: Int, from before: Int, found: Int, onsets fallen: Int, under rule: Rule, at step: Int
  ) {
    // Spreading that nothing ends has no R.
    guard rule.endsSpreading else {
      self = ReproductionEstimate()
      return
    }
    latest = step % Self.steps
    self.rule = rule
    expected[latest] = rule.spreadingSteps(stoppedAt: 0) ?? 0
    (spreaders[latest], cases[latest]) = (Double(before), Double(new))
    (onsets[latest], forestalled[latest]) = (Double(fallen), 0)
    stopped[latest] = rule.isolatesAllAlike ? 0 : Double(found)

  }

  mutating func recordStopped(_ count: Int, beforeSpreading: Int = 0) {
    stopped[latest] += Double(count)
    forestalled[latest] += Double(beforeSpreading)
  }
}

extension Rule {
  /// No case can be expected to cause more in so many steps, whatever luck the last few have had.
  fileprivate func mostCases(in steps: Double, among census: Census) -> Double {
    let canCatchAgain = canGoOnForever || !escapes.isEmpty
    let everyone = Double(canCatchAgain ? census.total - 1 : census[.healthy])
    let near = Double(neighbours.count)
    guard hasTravel else {
      return min(
        everyone, near,
        isScaled || seasons != .never ? near : min(near, meanContacts) * chance.value * steps)
    }
    guard !isScaled, seasons == .never else { return everyone }
    let drawn = drawnContacts(factor: infectionFactor) * chance.value * steps
    return min(everyone, drawn * travel.value + min(near, drawn * (1 - travel.value)))
  }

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
