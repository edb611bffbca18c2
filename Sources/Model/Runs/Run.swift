import Epidemic

/// A grid and the journal that explains it: stepping and editing. One thread works on a run at a time.
///
/// What is done goes to the grid and to the journal together, or to neither. Work that throws has
/// stopped at a whole step. Going back is `Rewinder`'s job.
package final class Run {
  package internal(set) var journal: Journal
  package var comparisons: Comparisons = Comparisons()
  /// The counts that it records at every step, besides the usual ones.
  package internal(set) var watched: [Metric] = []
  /// Called between steps, where the run is whole and may be read.
  package var onWholeStep: (() -> Void)?
  /// Called before each step, when all that belongs to the last has been done.
  package var beforeStep: (() -> Void)?
  package internal(set) var checkpoints: Checkpoints? {
    didSet { engine.limit.onShortage = { [checkpoints] in checkpoints?.trim(toFit: $0) } }
  }
  var applier: EventApplier

  /// Starts at step 0 with all entries pending. `grid` must hold a new grid made from the same journal.
  package init(
    _ journal: Journal, in grid: any GridAccess, lanes: Lanes, memoryLimit: Int = .max,
    share: MemoryShare = MemoryShare()
  ) {
    self.journal = journal
    self.journal.rewindToStart()
    applier = EventApplier(
      engine: Engine(grid, lanes: lanes, memoryLimit: memoryLimit, share: share))
  }

  /// A run on a bare grid.
  package convenience init(_ journal: Journal, lanes: Lanes = .single, memoryLimit: Int = .max) {
    self.init(journal, in: BareGrid(Grid(journal)), lanes: lanes, memoryLimit: memoryLimit)
  }

  /// Goes on from where the journal and the grid are.
  init(_ journal: Journal, _ applier: EventApplier) {
    self.journal = journal
    self.applier = applier
  }

  /// One that has come the same way and has the same to come, but goes on with other luck. No replay gives it.
  package func fork(seed: UInt64) -> Run {
    let fork = Run(journal, EventApplier(engine: engine.fork(seed: seed), plans: plans))
    fork.journal.seed = seed
    return fork
  }

  /// For a run that may go back. Without them it replays from step 0.
  package func keepCheckpoints(_ pace: Checkpoints.Pace = .thrifty) {
    checkpoints = checkpoints ?? Checkpoints(pace: pace)
  }

  /// A run that may go back may be on a screen, whose chart shows the model's own counts unasked.
  var recorded: [Metric] {
    let own = checkpoints == nil ? [] : journal.startingRule.model.counts
    return own + watched.filter { !own.contains($0) }
  }

  package var engine: Engine { applier.engine }
  package var plans: ActivePlans { applier.plans }
  package var step: Int { engine.read(\.step) }

  /// The same, unless this step's plans have yet to fire.
  package var lastWholeStep: Int { step - (applier.plans.untested.isEmpty ? 0 : 1) }

  /// Whether it was stopped before this step's plans had fired or its pending edits had happened.
  package var isMidStep: Bool {
    let step = step
    return lastWholeStep < step
      || journal.pending.prefix { $0.step <= step }.contains { !$0.event.isMessage }
  }

  package var status: Status {
    var status = engine.read(\.status)
    status.pendingEdits = journal.pendingEdits
    return status
  }

  package func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    try engine.read(body)
  }

  /// What has happened by itself since this was last called.
  package func takeNotices() -> [Notice] { applier.notices.take() }

  // MARK: Edits

  /// Does something new, as one entry. An edit that is `continuing` a drag joins the last.
  @discardableResult
  package func commit(
    _ new: Journal.Event, continuing: Bool = false, monitor: WorkMonitor = WorkMonitor()
  ) throws -> EditOutcome? {
    let event = journal.identifying(new)
    do {
      // A firing that was stopped comes first, as it would in a replay.
      try firePlans(monitor: monitor)
    } catch let refusal as PlanRefusal {
      guard case .cancel(let id) = event else { throw refusal }
      return try cancelWhileAPlanIsStuck(id)
    }
    let outcome = try apply(event, belongingTo: step, monitor: monitor)
    if continuing, case .edit(let edit) = event, journal.extendLast(with: edit, at: step) {
      checkpoints?.drop(entries: journal.past.count - 1)
      comparisons.beforeReset = nil
    } else {
      leaveCourse(by: event)
      journal.record(event, at: step)
    }
    didChange()
    return outcome
  }

  /// Adds to what is pending, and lets it happen if its step has come.
  package func schedule(_ new: Journal.Entry, monitor: WorkMonitor = WorkMonitor()) throws {
    var entry = new
    entry.event = journal.identifying(new.event)
    let isDue = journal.pending.isEmpty && entry.step <= step
    if isDue {
      try firePlans(monitor: monitor)
      try apply(entry.event, belongingTo: entry.step, monitor: monitor)
    }
    leaveCourse(by: entry.event)
    if !entry.event.isMessage { comparisons.beforeReset = nil }
    journal.schedule(entry)
    if isDue { journal.passNext(at: step) }
    didChange()
  }

  /// No entry can come before a step's firings. But a step is the same with or without a plan that it
  /// has yet to test, so the `cancel` goes before the step. One that it has tested waits its turn.
  private func cancelWhileAPlanIsStuck(_ id: Int) throws -> EditOutcome? {
    checkpoints?.drop(afterStep: step - 1, entries: journal.past.count)
    comparisons.leaveCourse()
    if plans.untested.contains(where: { plans.items[$0].plan.id == id }) {
      try apply(.cancel(id), belongingTo: step - 1, monitor: WorkMonitor())
      journal.record(.cancel(id), at: step - 1)
      journal.markFollowed()
    } else {
      journal.schedule(Journal.Entry(.cancel(id), at: step))
    }
    return nil
  }

  /// What was known of the run's future no longer holds.
  private func leaveCourse(by event: Journal.Event) {
    checkpoints?.drop(afterStep: step, entries: journal.past.count)
    if !event.isMessage { comparisons.leaveCourse(by: event) }
  }

  @discardableResult
  private func apply(_ event: Journal.Event, belongingTo ownStep: Int, monitor: WorkMonitor) throws
    -> EditOutcome?
  {
    let draws = journal.draws(for: event, at: ownStep)
    let startsRun = ownStep == 0 && journal.startsRun(event, at: step)
    return try timed {
      try applier.apply(event, draws: draws, startsRun: startsRun, monitor: monitor)
    }
  }

  // MARK: Time

  /// Takes steps up to `target`, while anything can change and `shouldContinue`, asked before each,
  /// agrees. Stretches in which nothing can happen pass unasked.
  ///
  /// - Parameter entries: At the target, nothing beyond this many entries comes early.
  package func advance(
    to target: Int = .max, entries: Int = .max, monitor: WorkMonitor = WorkMonitor(),
    while shouldContinue: ((GridReader) throws -> Bool)? = nil
  ) throws {
    let start = step
    func isWanted(_ grid: GridReader) throws -> Bool {
      guard grid.canChange, grid.step < target else { return false }
      if let shouldContinue { return try shouldContinue(grid) }
      try monitor.report(Double(grid.step - start) / Double(target - start))
      return true
    }
    try catchUp(monitor: monitor) { step < target || journal.past.count < entries }
    try engine.repeatWhileTrue {
      guard let isIdle = try read({ try isWanted($0) ? $0.isIdle : nil }) else { return false }
      beforeStep?()
      if isIdle { leap(towards: target) }
      // A step's phases: people catch it and move on, plans fire, and the step's own edits happen.
      try timed { try engine.takeStep(monitor: monitor) }
      journal.markFollowed()
      applier.plans.beginStep()
      try catchUp(monitor: monitor) { step < target || journal.past.count < entries }
      onWholeStep?()
      return true
    }
  }

  /// Stops just short of the next step in which anything can happen.
  private func leap(towards target: Int) {
    let next = min(target, plans.nextStep ?? .max, journal.pending.first?.step ?? .max)
    guard next < .max, next - 1 > step else { return }
    engine.skip(next - 1 - step)
    didChange()
  }

  /// Lets the pending entries happen whose step has come, or which nothing else could hold up.
  private func catchUp(monitor: WorkMonitor, mayComeEarly: () -> Bool) throws {
    try firePlans(monitor: monitor)
    didChange()
    while let entry = journal.pending.first,
      entry.step <= step || !read(\.canChange) && mayComeEarly()
    {
      try monitor.check()
      try apply(entry.event, belongingTo: entry.step, monitor: monitor)
      journal.passNext(at: step)
      if step < entry.step, !entry.event.isMessage, let early = journal.past.last {
        applier.notices.add(.cameEarly(journal.asTyped(early)))
      }
      didChange()
    }
  }

  private func firePlans(monitor: WorkMonitor) throws {
    guard !applier.plans.untested.isEmpty else { return }
    try timed { try applier.firePlans(monitor: monitor) }
  }

  /// Called whenever the grid and the journal agree again.
  private func didChange() {
    if applier.hasSetAtStart { journal.hasLeftStart = true }
    if case let counts = recorded, !counts.isEmpty { engine.record(counts) }
    if applier.plans.untested.isEmpty { checkpoints?.offer(self) }
  }

  private func timed<Result>(_ work: () throws -> Result) rethrows -> Result {
    guard let checkpoints else { return try work() }
    let start: SuspendingClock.Instant = .now
    defer { checkpoints.add(work: .now - start) }
    return try work()
  }
}

extension Grid {
  package convenience init(_ journal: Journal, recorder: CaseRecorder? = nil) {
    let layout = journal.layout
    let rule = journal.startingRule
    switch journal.engine {
    case .people: self.init(layout, seed: journal.seed, rule: rule, recorder: recorder)
    case .counts, .equations:
      let world = CountsWorld(layout, rule: rule, usesMeans: journal.engine == .equations)
      self.init(layout, seed: journal.seed, rule: rule, world: world)
    }
  }
}

/// Does to a grid and its plans what an entry says, and what plans then do by themselves. Each thing
/// is done whole or not at all.
struct EventApplier {
  let engine: Engine
  var plans: ActivePlans = ActivePlans()
  var notices: Notices = Notices()
  /// Whether a plan has changed the rule at step 0.
  private(set) var hasSetAtStart: Bool = false

  /// A new plan is tested at once, and is made only if whatever it then does is done.
  @discardableResult
  mutating func apply(_ event: Journal.Event, draws: Draws, startsRun: Bool, monitor: WorkMonitor)
    throws -> EditOutcome?
  {
    switch event {
    case .plan(let plan):
      let progress = PlanProgress(plan, madeAt: engine.read(\.step), draws: draws)
      try test(progress, at: plans.items.count, monitor: monitor)
    case .cancel(let id):
      guard let index = plans.items.firstIndex(where: { $0.plan.id == id }) else { break }
      var progress = plans.items[index]
      progress.cancel()
      plans.accept(progress, at: index)
      try engine.apply(nil, plans: plans.summary(), monitor: monitor)
    case .edit, .set, .say:
      return try act(
        event, draws: draws, startsRun: startsRun, plans: plans.summary(), monitor: monitor)
    }
    return nil
  }

  /// Tests the plans that this step has not tested yet. One that is stopped or refused is still due.
  mutating func firePlans(monitor: WorkMonitor) throws {
    while let index = plans.untested.first {
      do {
        try test(plans.items[index], at: index, monitor: monitor)
      } catch let error as EpidemicError where error != .cancelled {
        throw PlanRefusal(number: index + 1, cause: error)
      }
    }
  }

  private mutating func test(_ progress: PlanProgress, at index: Int, monitor: WorkMonitor) throws {
    // On a copy, so that nothing has changed if the action is stopped or refused.
    var tested = progress
    let isDue = try engine.read {
      try tested.test(in: $0, room: plans.roomForDelays, monitor: monitor)
    }
    let plan = progress.plan
    let step = engine.read(\.step)
    let summary = plans.summary(with: tested, at: index)
    if isDue {
      // A mark at every step would say nothing.
      let outcome = try act(
        plan.action, draws: progress.draws(at: step), plans: summary, isFromPlan: true,
        isMarked: progress.lastFired == nil || plan.period ?? .max >= 5, monitor: monitor)
      if case .set = plan.action, step == 0 { hasSetAtStart = true }
      if plan.period == nil, !plan.action.isMessage {
        notices.add(
          .fired(plan: index + 1, plan.action, step: step, changed: outcome?.changed),
          isFromPlan: true)
      }
      if progress.lastFired != nil, !progress.hasWarnedOfRounding,
        let pick = outcome?.picks.first(where: \.isBadlyRounded)
      {
        tested.hasWarnedOfRounding = true
        notices.add(.badlyRounded(plan: index + 1, pick, step: step))
      }
    } else if summary != plans.summary() {
      try engine.apply(nil, plans: summary, monitor: monitor)
    }
    if tested.hasOverflowed, !progress.hasOverflowed {
      notices.add(.tooManyDelays(plan: index + 1, step: step))
    }
    plans.accept(tested, at: index)
  }

  private mutating func act(
    _ event: Journal.Event, draws: Draws, startsRun: Bool = false, plans summary: PlanSummary,
    isFromPlan: Bool = false, isMarked: Bool = true, monitor: WorkMonitor
  ) throws -> EditOutcome? {
    var change: Engine.Change?
    switch event {
    case .edit(let edit): change = .edit(edit, draws)
    case .set(let setting):
      let (old, step): (Rule, Int) = engine.read { ($0.rule, $0.step) }
      let new = startsRun ? setting.applied(to: old) : setting.appliedMidRun(to: old)
      change = new.map { .rule($0, by: setting) }
      if new == nil { notices.add(.skipped(setting, step: step), isFromPlan: isFromPlan) }
    case .say(let message): notices.add(.message(message), isFromPlan: isFromPlan)
    case .plan, .cancel: break
    }
    return try engine.apply(change, isMarked: isMarked, plans: summary, monitor: monitor)
  }
}
