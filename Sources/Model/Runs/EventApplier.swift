import Epidemic

/// Does to a grid and its plans what an entry says, and what plans then do by themselves. Each thing
/// is done whole or not at all.
struct EventApplier {
  let engine: Engine
  var plans: ActivePlans
  var notices: Notices = Notices()
  /// Whether a plan has changed the rule at step 0.
  private(set) var hasSetAtStart: Bool = false

  init(engine: Engine, plans: ActivePlans = ActivePlans()) {
    (self.engine, self.plans) = (engine, plans)
  }

  /// A new plan is tested at once, and is made only if whatever it then does is done.
  @discardableResult
  mutating func apply(_ event: Journal.Event, draws: Draws, startsRun: Bool, monitor: WorkMonitor)
    throws -> EditOutcome?
  {
    switch event {
    case .plan(let plan):
      let progress: PlanProgress = PlanProgress(plan, madeAt: engine.read(\.step), draws: draws)
      try test(progress, at: plans.items.count, monitor: monitor)
    case .cancel(let id):
      guard let index: Int = plans.items.firstIndex(where: { $0.plan.id == id }) else { break }
      var progress: PlanProgress = plans.items[index]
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
    while let index: Int = plans.untested.first {
      do {
        try test(plans.items[index], at: index, monitor: monitor)
      } catch let error as EpidemicError where error != .cancelled {
        throw PlanRefusal(number: index + 1, cause: error)
      }
    }
  }

  private mutating func test(_ progress: PlanProgress, at index: Int, monitor: WorkMonitor) throws {
    var test: PlanProgress.Test = try engine.read {
      try progress.test(in: $0, room: plans.roomForDelays, monitor: monitor)
    }
    let (plan, step): (Plan, Int) = (progress.plan, engine.read(\.step))
    let summary: PlanSummary = plans.summary(with: test.progress, at: index)
    if test.isDue {
      // A mark at every step would say nothing.
      let outcome: EditOutcome? = try act(
        plan.action.event, draws: progress.draws(at: step), plans: summary, isFromPlan: true,
        isMarked: test.isFirstFiring || plan.period ?? .max >= 5, monitor: monitor)
      if case .set = plan.action, step == 0 { hasSetAtStart = true }
      if plan.period == nil, !plan.action.event.isMessage {
        notices.add(
          .fired(plan: index + 1, plan.action, step: step, changed: outcome?.changed),
          isFromPlan: true)
      }
      if !test.isFirstFiring, !progress.hasWarnedOfRounding,
        let pick: EditOutcome.Pick = outcome?.picks.first(where: \.isBadlyRounded)
      {
        test.progress.hasWarnedOfRounding = true
        notices.add(.badlyRounded(plan: index + 1, pick, step: step))
      }
    } else if summary != plans.summary() {
      try engine.apply(nil, plans: summary, monitor: monitor)
    }
    if test.isFirstOverflow { notices.add(.tooManyDelays(plan: index + 1, step: step)) }
    plans.accept(test.progress, at: index)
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
      let new: Rule? = startsRun ? setting.applied(to: old) : setting.appliedMidRun(to: old)
      change = new.map { .rule($0, by: setting) }
      if new == nil { notices.add(.skipped(setting, step: step), isFromPlan: isFromPlan) }
    case .say(let message): notices.add(.message(message), isFromPlan: isFromPlan)
    case .plan, .cancel: break
    }
    return try engine.apply(change, isMarked: isMarked, plans: summary, monitor: monitor)
  }
}
