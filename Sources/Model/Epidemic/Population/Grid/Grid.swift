/// A world, and where its outbreak has got to: its rule, its step and its history. It is not
/// thread-safe: replays and sweeps use it bare, and the screen reaches it through `ThreadSafeGrid`.
///
/// Only a write is handed this. A read is handed a `GridReader`.
package final class Grid {
  let layout: GroupLayout
  private(set) var world: any World
  var progress: RunProgress
  /// The world's, as of its last change.
  private(set) var figures: Figures
  /// R0 with its scalings or its network, once a reader has asked.
  private var knownR0: Guarded<R0??>?

  init(_ layout: GroupLayout, _ progress: RunProgress, world: any World) {
    self.layout = layout
    self.progress = progress
    self.world = world
    world.moment = progress.moment
    figures = world.figures
    forgetR0()
  }

  package convenience init(_ layout: GroupLayout, seed: UInt64, rule: Rule, world: any World) {
    self.init(layout, RunProgress(seed: seed, rule: rule), world: world)
  }

  /// Of people who are followed, and all healthy. `recorder` is for a replay that learns who infected whom.
  package convenience init(
    _ layout: GroupLayout, seed: UInt64, rule: Rule, recorder: CaseRecorder? = nil
  ) {
    let network = rule.layers.isEmpty ? nil : Network(rule.layers, in: layout, seed: seed)
    self.init(
      layout, seed: seed, rule: rule,
      world: People(Tiling(layout), rule: rule, network: network, recorder: recorder))
  }

  package var reader: GridReader { GridReader(self) }

  /// Commits the step that a changer has prepared.
  func commitStep(of changer: any WorldChanger) {
    let before = figures
    progress.history.record(reader.sample)
    if reader.isOverCapacity { progress.history.stepsOverCapacity += 1 }
    if progress.rule.lifespan != nil { progress.history.hasHadBirths = true }
    progress.idleSteps =
      reader.isOutbreakAlive || reader.changesQuietly ? 0 : progress.idleSteps + 1
    if progress.step == 0 { progress.startingRule = progress.rule }
    progress.casesBeforeStep = before.totalCases
    progress.onsetsBeforeStep = before.totalOnsets
    progress.deadBeforeStep = before.census[.dead] + before.refilledDead
    pass(steps: 1)
    changer.commitStep()
    world = changer.world
    absorb { $0.recordStep(from: before, to: $1, at: progress.step) }
  }

  func commit(_ edit: Edit, by commit: () -> EditOutcome) -> EditOutcome {
    let spreaders = figures.spreaders
    let outcome = commit()
    progress.idleSteps = 0
    if edit.treatment.tagName != nil { forgetR0() }
    absorb { $0.recordStopped(max(0, spreaders - $1.spreaders)) }
    return outcome
  }

  func setRule(_ new: Rule, through changer: any WorldChanger) throws(EpidemicError) {
    let table = new.stateTable
    try changer.follow(new, with: table)
    progress.rule = new
    progress.states = table
    progress.idleSteps = 0
    if let first = progress.startingRule {
      progress.history.noteRule(isChanged: !new.spreads(like: first), at: progress.step)
    }
    forgetR0()
    absorb { estimate, _ in estimate.follow(new, with: table) }
  }

  /// Passes many steps at once. The run must have been idle for longer than R remembers, and no plan may act in them.
  func skipSteps(_ count: Int) {
    progress.history.record(reader.sample, times: count)
    if reader.isOverCapacity { progress.history.stepsOverCapacity += count }
    progress.idleSteps += count
    pass(steps: count)
  }

  /// One that has come the same way, and goes on with other luck.
  func fork(seed: UInt64) -> Grid {
    var progress = progress
    progress.moment.seed = seed
    return Grid(layout, progress, world: world.copy())
  }

  /// With scalings, and with only the contacts that are made. `nil` if a case may pass it on for ever.
  var r0InForce: R0? { knownR0.map { $0.cached(findR0) } ?? findR0() }

  private func findR0() -> R0? {
    var rule = progress.rule
    rule.isR0Nominal = false
    let table = progress.states
    guard let course = CaseSteps(in: table, under: rule, births: true) else { return nil }
    let parts = rule.r0Parts(of: course, in: table, atChance: rule.chance.value)
    let classes = rule.isScaled ? world.nextGeneration(asAtFirst: true) : nil
    let catches = table.rows[Health.healthy.rawValue].catches
    let r0 =
      rule.isScaled
      ? R0(parts, under: rule, scaledTo: catches * (classes?.casesAmongHealthy(over: course) ?? 0))
      : R0(parts)
    guard !rule.layers.isEmpty else { return r0 }
    let scaling = classes?.meanScaling ?? 1
    return NetworkGrowth(under: rule, with: table) {
      rule.chance(on: $0).value * rule.scaling(on: $0.name) * scaling
    }
    .r0(beside: r0)
  }

  private func pass(steps: Int) {
    progress.moment.step += steps
    world.moment = progress.moment
  }

  private func forgetR0() {
    knownR0 = progress.rule.isScaled || !progress.rule.layers.isEmpty ? Guarded(nil) : nil
  }

  /// Takes in the world as a change has left it. `note` tells the estimate of R what that change was.
  private func absorb(_ note: (inout ReproductionEstimate, Figures) -> Void) {
    figures = world.figures
    progress.history.notice(figures.census, at: progress.step)
    var estimate = progress.reproduction
    note(&estimate, figures)
    estimate.revise(for: figures, hasSubgroups: layout.boxes != nil) {
      world.nextGeneration(asAtFirst: false)?.cases(over: $0, at: progress.step + 1)
    }
    progress.reproduction = estimate
  }
}

/// All that a grid holds apart from its world.
struct RunProgress {
  var moment: Moment = Moment()
  var rule: Rule
  var states: StateTable
  /// Set by the first step.
  var startingRule: Rule? = nil
  var casesBeforeStep: Int = 0
  var onsetsBeforeStep: Int = 0
  var deadBeforeStep: Int = 0
  var statesAtFirstCases: [[Int]] = []
  /// The steps in a row in which nothing has happened, or could have.
  var idleSteps: Int = 0
  var plans: PlanSummary = PlanSummary()
  var history: History = History()
  var reproduction: ReproductionEstimate = ReproductionEstimate()
  var areaCurves: AreaCurves = AreaCurves()

  init(seed: UInt64, rule: Rule) {
    moment.seed = seed
    self.rule = rule
    states = rule.stateTable
    reproduction.follow(rule, with: states)
  }

  var step: Int { moment.step }

  var byteCount: Int {
    history.samples.count * MemoryLayout<StepCounts>.stride
      + history.marks.count * MemoryLayout<ChangeMark>.stride + areaCurves.byteCount
  }
}

/// All that a grid knows of its run's plans: enough for a snapshot to say whether it is over.
package struct PlanSummary: Equatable, Sendable {
  /// Whether one is waiting for a step.
  package let keepsClock: Bool
  package let mayNeverEnd: Bool

  package init(keepsClock: Bool = false, mayNeverEnd: Bool = false) {
    self.keepsClock = keepsClock
    self.mayNeverEnd = mayNeverEnd
  }
}
