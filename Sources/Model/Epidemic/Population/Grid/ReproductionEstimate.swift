/// R: the cases that one person causes before anything ends their spreading. Where everyone mixes it
/// follows from the state now, and elsewhere from the rates of the last four steps.
struct ReproductionEstimate {
  static var steps: Int { 4 }

  private(set) var value: Double?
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
  /// Under the rule now, and under that of the last step.
  private var course: Course = Course()
  private var lastCourse: Course = Course()

  mutating func follow(_ rule: Rule, with states: StateTable) {
    course = Course(under: rule, with: states)
  }

  mutating func recordStep(from before: Figures, to after: Figures, at step: Int) {
    // Spreading that nothing ends has no R.
    guard course.ends else {
      let kept = course
      self = ReproductionEstimate()
      course = kept
      return
    }
    let atOnset = after.tracedAtOnset - before.tracedAtOnset
    let traced = after.tracedSpreaders - before.tracedSpreaders
    latest = step % Self.steps
    lastCourse = course
    spreaders[latest] = Double(before.spreaders)
    cases[latest] = Double(after.totalCases - before.totalCases)
    onsets[latest] = Double(after.totalOnsets - before.totalOnsets)
    forestalled[latest] = Double(atOnset)
    stopped[latest] = Double(
      course.isolatesAllAlike ? traced : after.totalFound - before.totalFound - atOnset)
    expected[latest] = course.usualSteps ?? 0
  }

  mutating func recordStopped(_ count: Int) { stopped[latest] += Double(count) }

  /// `casesOver` is what the rule says of a case at the rate of the next step, for people who differ.
  mutating func revise(for now: Figures, hasSubgroups: Bool, casesOver: (CaseSteps) -> Double?) {
    let stopRate = min(1, stopped.sum() / max(1, spreaders.sum()))
    let steps = stopRate == 0 ? course.usualSteps : course.steps(stoppedAt: stopRate)
    let size = now.decimals?.people ?? Double(now.census.total)
    let healthy = now.decimals?[.healthy] ?? Double(now.census[.healthy])
    // Cases by way of a stock come long after those who caused them, so the last steps cannot tell.
    var cases = course.hasStocks ? nil : casesSeen(stoppedAt: stopRate)
    if course.mixesEveryone, !now.hasQuarantined, course.ends, now.totalCases > 0, let steps,
      let whole = course.whole
    {
      let rate =
        course.isUniform && !hasSubgroups
        ? course.hits * healthy / size
        : casesOver(whole).map { whole.total > 0 ? $0 / whole.total : 0 }
      cases = rate.map { $0 * steps }
    }
    let spreading = 1 - min(1, forestalled.sum() / max(1, onsets.sum()))
    let most = min(course.mostCases(in: steps ?? 1e9), course.reachesImmune ? size - 1 : healthy)
    value = cases.map { min($0 * spreading, most) }
  }

  private func casesSeen(stoppedAt stopRate: Double) -> Double? {
    guard spreaders.sum() > 0 else { return nil }
    guard stopRate > 0, let steps = lastCourse.steps(stoppedAt: stopRate) else {
      return expected.max() > 0 ? (cases * expected).sum() / spreaders.sum() : nil
    }
    return cases.sum() * steps / spreaders.sum()
  }
}

/// What a rule says of one case. It is worked out once, since R is revised at every step.
private struct Course {
  /// The mean steps in which a case spreads if no one stops them. `nil` is for ever.
  private var length: Double? = nil
  private var isFixed: Bool = true
  private var births: Double = 0
  private var isolate: Double = 0
  private var silent: Double = 0
  private var symptomsAfter: Int = 0
  private var neighbours: Double = 8
  private var travel: Double = 0
  /// Whether `hits` is the most that anyone has.
  private var isUnscaled: Bool = true
  private var reachesFar: Bool = false
  /// The contacts in a step that would infect.
  private(set) var hits: Double = 0
  private(set) var whole: CaseSteps? = nil
  private(set) var hasStocks: Bool = false
  /// In continuous time the sums are taken over small parts of a step.
  private var parts: Double = 1
  private(set) var usualSteps: Double? = nil
  private(set) var isolatesAllAlike: Bool = true
  private(set) var mixesEveryone: Bool = false
  private(set) var isUniform: Bool = true
  private(set) var reachesImmune: Bool = false

  init() {}

  init(under rule: Rule, with states: StateTable) {
    let spreading = CaseSteps(in: states, under: rule, births: false)
    whole = spreading ?? CaseSteps(oneStepIn: states)
    hasStocks = !states.stocks.isEmpty
    parts = rule.time == .steps ? 1 : 10_000
    length = spreading.map { $0.total * parts }
    isFixed = rule.durations == .fixed
    births = rule.lifespan.map { 1 / Double($0) / parts } ?? 0
    isolate = rule.isolate.value / parts
    silent = rule.silent.value
    symptomsAfter = rule.symptomsAfter * Int(parts)
    neighbours = Double(rule.neighbours.count)
    travel = rule.travel.value
    isUnscaled =
      !rule.isScaled && rule.seasons == .never && states.spreadsPlainly && !rule.hasOtherRoutes
      && states.mostCatching == 1
    reachesFar = rule.hasTravel || rule.hasOtherRoutes || hasStocks
    hits = rule.drawnContacts(factor: rule.infectionFactor) * rule.chance.value
    isolatesAllAlike = !rule.scalings.contains { $0.trait == .isolate || $0.trait == .silent }
    mixesEveryone = rule.mixesEveryone
    isUniform = isUnscaled && rule.escapes.isEmpty && states.catchesPlainly
    reachesImmune = states.canGoOnForever || !rule.escapes.isEmpty || !states.catchesPlainly
    usualSteps = steps(stoppedAt: 0)
  }

  var ends: Bool { length != nil || isolate > 0 || births > 0 }

  /// No case can be expected to cause more in so many steps, whatever luck the last few have had.
  func mostCases(in steps: Double) -> Double {
    guard isUnscaled else { return reachesFar ? .infinity : neighbours }
    return hits * steps * travel + min(neighbours, hits * steps * (1 - travel))
  }

  /// The mean number of steps in which a case spreads, if more of them stop at some rate.
  func steps(stoppedAt rate: Double) -> Double? {
    meanParts(stoppedAt: rate / parts).map { $0 / parts }
  }

  private func meanParts(stoppedAt rate: Double) -> Double? {
    let unseen = (1 - rate) * (1 - births)
    guard isolatesAllAlike, isolate > 0 else { return meanSteps(staying: unseen) }
    guard let found = meanSteps(staying: unseen * (1 - isolate), after: symptomsAfter, at: unseen)
    else { return nil }
    return silent == 0 ? found : meanSteps(staying: unseen).map { found + silent * ($0 - found) }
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
      let whole = terms.rounded(.down)
      let left = power(ratio, whole)
      return (1 - left) / (1 - ratio) + (terms - whole) * left
    }
    guard first > 0 || staying < 1 else { return length }
    let fixed = isFixed ? length : nil
    let lingering = isFixed ? 1 : 1 - (length.map { 1 / $0 } ?? 0)
    let unseen = min(Double(first), fixed ?? .infinity)
    return sum(staying * lingering, terms: fixed.map { $0 - unseen }).map {
      (sum(early * lingering, terms: unseen) ?? 0) + power(early * lingering, unseen) * $0
    }
  }
}
