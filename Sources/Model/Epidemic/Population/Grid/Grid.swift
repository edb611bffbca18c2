/// The people, and where their outbreak has got to: its rule, its step and its history. It is not
/// thread-safe: replays and sweeps use it bare, and the screen reaches it through `ThreadSafeGrid`.
///
/// Only a write is handed this. A read is handed a `GridReader`.
package final class Grid {
  let layout: GroupLayout
  let people: People
  var progress: RunProgress
  /// Set on a grid whose people are counted and not followed. `people` is then unused.
  let crowd: (any Crowd)?
  var crowdFigures: CrowdFigures?

  /// The rule for each class of person, once there is more to it than a plain rule on one square.
  private(set) var scaledRule: ScaledRule?
  /// What `r0` comes to with its scalings, once a reader has asked.
  private var scaledR0: Guarded<Double?>?
  /// Set on a grid that is replayed to learn who infected whom.
  let recorder: CaseRecorder?

  /// Everyone healthy. Costs nothing per person, and only among boxes anything per tile.
  package init(_ layout: GroupLayout, seed: UInt64, rule: Rule, recorder: CaseRecorder? = nil) {
    (self.layout, people, crowd) = (layout, People(layout), nil)
    progress = RunProgress(seed: seed, rule: rule)
    self.recorder = recorder
    followRule()
  }

  package init(_ layout: GroupLayout, seed: UInt64, rule: Rule, crowd: any Crowd) {
    (self.layout, people, recorder) = (layout, People(GroupLayout(size: 1)), nil)
    progress = RunProgress(seed: seed, rule: rule)
    (self.crowd, crowdFigures) = (crowd, crowd.figures)
    forgetR0()
  }

  package convenience init(size: Int, seed: UInt64, rule: Rule) {
    self.init(GroupLayout(size: size), seed: seed, rule: rule)
  }

  /// Call it when the rule has changed, or a tag or a variant is new.
  func followRule() {
    let (rule, layout): (Rule, GroupLayout) = (progress.rule, layout)
    people.makeRoom(for: rule)
    people.tags.follow(rule)
    if people.variants.count > 0,
      rule.escapes.count > rule.replacingVariants.count || !people.variants.earlier.isEmpty
    {
      people.variants.makeRoomForEarlier()
    }
    forgetR0()
    guard
      scaledRule != nil || recorder != nil || layout.boxes != nil || people.variants.count > 0
        || !rule.isPlain || rule.isScaled
    else { return }
    scaledRule = ScaledRule(
      rule, in: layout, tags: people.tags.all.map(\.name),
      variants: people.variants.all.map(\.name), after: scaledRule)
  }

  /// Call it when the rule has changed, or who has a tag.
  func forgetR0() {
    scaledR0 = progress.rule.r0 != nil && progress.rule.isScaled ? Guarded(nil) : nil
  }

  /// `nil` unless there is an `r0`.
  var r0InForce: Double? {
    var rule = progress.rule
    guard rule.r0 != nil, let steps = rule.sickFor?.value else { return nil }
    if let scaledR0 {
      return steps * scaledR0.cached { nextGeneration(asAtFirst: true)?.casesAmongHealthy ?? 0 }
    }
    rule.isR0Nominal = false
    return steps * rule.contactsForR0 * rule.chance.value
  }

  /// Call it after every change, so that R is that of the state now.
  func reviseR() {
    let rule = progress.rule
    var cases: Double?
    if rule.mixesEveryone, rule.endsSpreading, progress.totalCases > 0 {
      let isUniform =
        layout.boxes == nil && !rule.isScaled && rule.escapes.isEmpty && rule.seasons == .never
      cases =
        isUniform
        ? rule.meanContacts * rule.chance.value * Double(reader.census[.healthy])
          / Double(layout.size)
        : nextGeneration(asAtFirst: false)?.casesPerSpreader(at: progress.step + 1)
    }
    progress.history.reproduction.revise(casesPerSpreader: cases, among: reader.census, under: rule)
  }

  private func nextGeneration(asAtFirst: Bool) -> NextGeneration? {
    guard let rule = crowd?.classRule.scaled ?? scaledRule else { return nil }
    let classes =
      crowd?.classCounts(asAtFirst: asAtFirst)
      ?? people.classCounts(under: rule, asAtFirst: asAtFirst)
    return NextGeneration(among: classes, under: rule, in: layout)
  }

  /// Closes the last step's record. `ending` is its counts.
  func beginStep(after ending: StepCounts) {
    progress.history.record(ending)
    if reader.isOverCapacity { progress.history.stepsOverCapacity += 1 }
    if progress.rule.lifespan != nil { progress.history.hasHadBirths = true }
    progress.idleSteps =
      reader.isOutbreakAlive || reader.changesQuietly ? 0 : progress.idleSteps + 1
    if progress.step == 0 { progress.startingRule = progress.rule }
    progress.step += 1
    progress.casesBeforeStep = ending.totalCases
  }

  /// Passes many steps at once. The run must have been idle for longer than R remembers, and no plan may act in them.
  func skipSteps(_ count: Int) {
    progress.history.record(reader.sample, times: count)
    if reader.isOverCapacity { progress.history.stepsOverCapacity += count }
    progress.step += count
    progress.idleSteps += count
  }

  /// One that has come the same way, and goes on with other luck.
  func fork(seed: UInt64) -> Grid {
    let fork: Grid =
      crowd.map { Grid(layout, seed: seed, rule: progress.rule, crowd: $0.copy()) }
      ?? reader.frozen(after: nil, ledger: FrozenTile.Ledger()).thawed()
    fork.progress = progress
    fork.progress.seed = seed
    return fork
  }

  package var reader: GridReader { GridReader(self) }
}
