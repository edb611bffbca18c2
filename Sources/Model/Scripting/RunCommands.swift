import Commands
import Epidemic
import Platform
import Runs

/// The executor's part for the commands that need nothing but the run.
struct RunCommands {
  let run: Run
  /// The tags that the scenario in hand gives, which its earlier lines may name.
  var declaredTags: Set<String> = []
  var isTrusting: Bool = false
  /// The step at which the last `step` or `finish` began.
  private var advanceStart: Int = 0
  /// How many people the drag in progress has changed.
  private var strokeTotal: Int = 0

  init(run: Run) { self.run = run }

  func validator(_ monitor: WorkMonitor) -> CommandValidator {
    CommandValidator(run: run, declaredTags: declaredTags, monitor: monitor, isTrusting: isTrusting)
  }

  mutating func execute(
    _ command: RunCommand, reading files: (any Files)?, monitor: WorkMonitor, resuming: Bool
  ) throws -> CommandOutcome {
    let rewinder: Rewinder = Rewinder(run, monitor: monitor)
    let reply: Reply?
    switch command {
    case .edit(let typed):
      let edit: Edit = asMeant(.edit(typed)).edit ?? typed
      let layout: GroupLayout = run.read(\.layout)
      let replies = [try apply(edit, continuing: false, monitor: monitor)]
      let place = edit.areas.lazy.compactMap { $0.visibleBounds(in: layout) }.first
      return CommandOutcome(
        replies: replies + (edit.treatment.tagName == nil ? [] : r0InForce),
        focusHint: place.map(FocusHint.edited))
    case .set(let change):
      let old: Rule = run.read(\.rule)
      let dropped: Int = change.parts.isEmpty ? 0 : try commit(.set(change), monitor: monitor)
      return CommandOutcome(
        replies: Reply.set(change, from: old, in: run.status, dropping: dropped) + r0InForce)
    case .plan(let plan):
      let dropped: Int = try commit(asMeant(.plan(plan)), monitor: monitor)
      reply = .planned(among: run.plans, under: run.read(\.rule), dropping: dropped)
    case .cancel(let number):
      reply = .result(
        "Cancelled plan \(number).", Reply.dropped(try commit(.cancel(number), monitor: monitor)))
    case .say(let message):
      try run.commit(.say(message), monitor: monitor)
      reply = nil
    case .by(var entry):
      entry.event = asMeant(entry.event)
      reply = try schedule(entry, monitor: monitor)
    case .subgroups(let request):
      return CommandOutcome(
        replies: try SubgroupCommands(run: run, files: files).follow(request),
        focusHint: .opened(isWhole: true, []))
    case .meets(let request):
      return CommandOutcome(
        replies: try SubgroupCommands(run: run, files: files).follow(request, monitor: monitor))
    case .keep(let name):
      return CommandOutcome(replies: try ComparisonCommands(run: run).keep(named: name))
    case .forget(let name): reply = try ComparisonCommands(run: run).forget(named: name)
    case .overlay(let request):
      return CommandOutcome(
        replies: try OverlayCommand(run: run, validator: validator(monitor), files: files).follow(
          request))
    case .step(let count): reply = try finish(count, monitor: monitor, resuming: resuming)
    case .finish(let limit): reply = try finish(limit, monitor: monitor, resuming: resuming)
    case .finishOnce(let condition):
      try validator(monitor).check(condition.count.areas)
      reply = try finish(nil, until: condition, monitor: monitor, resuming: resuming)
    case .goTo(let target):
      try backingOutOfRefusedPlan(monitor) { try rewinder.go(to: target) }
      reply = .went(to: target, reaching: run.status)
    case .reset(let seed):
      let (started, ended, plans) = (
        run.journal.startingRule, run.status, run.journal.planIDs.count
      )
      rewinder.reset(seed: seed)
      reply = .reset(to: run.journal, afterStartingWith: started, andEndingAt: ended, plans: plans)
    case .rerun(let rerun):
      let started = run.status.startingRule
      guard
        let moved: [Journal.Event] = try rewinder.rerun(
          rerun, check: validator(monitor).check(start:))
      else {
        throw Refusal("There is no run to repeat yet. Try 'infect center'.")
      }
      reply = .rerun(
        run.journal, afterStartingWith: started, hasNewSeed: rerun.seed == .next, starting: moved)
    case .rewind(let count):
      let start: Int = run.step
      if start > 0 { try rewinder.rewind(to: max(0, start - count)) }
      reply = start > 0 ? .back(at: run.status) : .result("This is step 0 already.")
    case .undo:
      guard let entry: Journal.Entry = try rewinder.undo() else {
        throw Refusal("There is no edit to undo. 'rewind' goes back by steps.")
      }
      reply = .undid(entry, leaving: run.status)
    }
    return CommandOutcome(replies: reply.map { [$0] } ?? [])
  }

  mutating func apply(_ edit: Edit, continuing: Bool, monitor: WorkMonitor) throws -> Reply {
    // Each stretch is checked, since a drag can outlast its group.
    let (isClipped, pending): (Bool, Int) = (
      try validator(monitor).check(.edit(edit)), run.journal.pendingEdits
    )
    let outcome: EditOutcome? = try run.commit(
      .edit(edit), continuing: continuing, monitor: monitor)
    strokeTotal = (continuing ? strokeTotal : 0) + (outcome?.changed ?? 0)
    guard let outcome, !continuing else {
      return .result("\(edit.treatment.pastTense) \(strokeTotal.people).")
    }
    return .edit(
      edit, outcome, in: run.read(\.layout), isClipped: isClipped,
      dropping: pending - run.journal.pendingEdits)
  }

  /// Steps until the outbreak is over, for at most `limit` steps, or without one for at most
  /// `endlessLimit` while it could go on for ever.
  mutating func finish(
    _ limit: Int?, until goal: Condition? = nil, endlessLimit: Int = RunCommand.endlessFinishLimit,
    monitor: WorkMonitor, resuming: Bool = false
  ) throws -> Reply {
    if !resuming { advanceStart = run.step }
    func isReached(_ grid: GridReader) throws -> Bool {
      try goal?.holds(in: grid, monitor: monitor) ?? false
    }
    let start: Int = advanceStart
    // Whether it can go on for ever may change on the way, so that limit only bounds a leap.
    let horizon: Int? = (limit ?? (run.read(\.canGoOnForever) ? endlessLimit : nil)).map {
      start + $0
    }
    for target in limit == nil && horizon != nil ? [horizon, nil] : [horizon] {
      try advance(to: target ?? .max, monitor: monitor) { (grid: GridReader) -> Bool in
        let (taken, isEndless): (Int, Bool) = (grid.step - start, grid.canGoOnForever)
        let most: Int = limit ?? (isEndless ? endlessLimit : .max)
        guard taken < most, try !isReached(grid) else { return false }
        let atRisk: Int = max(1, grid.layout.size - grid.census[.vaccinated])
        let reached: Double = isEndless ? 0 : 1 - Double(grid.census[.healthy]) / Double(atRisk)
        try monitor.report(max(reached, Double(taken) / Double(most)))
        return true
      }
    }
    if let goal, case let holds = try run.read(isReached), holds || !run.read(\.canChange) {
      return .took(run.step - start, towards: goal, reaching: holds)
    }
    guard limit == nil, run.read(\.canChange) else {
      return .took(run.step - start, reaching: run.status)
    }
    return .stoppedAtLimit(of: endlessLimit, advice: "Use 'finish N' for more.")
  }

  func advance(
    to target: Int, monitor: WorkMonitor,
    while shouldContinue: @escaping (GridReader) throws -> Bool
  ) throws {
    try backingOutOfRefusedPlan(monitor) {
      try run.advance(to: target, monitor: monitor, while: shouldContinue)
    }
  }

  /// A step is not whole without its firings, so the run goes back to the one before if there is room to.
  private func backingOutOfRefusedPlan(_ monitor: WorkMonitor, _ work: () throws -> Void) throws {
    do { try work() } catch let refusal as PlanRefusal {
      if run.lastWholeStep < run.step {
        try? Rewinder(run, monitor: monitor).rewind(to: run.lastWholeStep)
      }
      throw refusal
    }
  }

  private var r0InForce: [Reply] {
    guard run.read(\.rule).r0 != nil, let r0 = run.status.otherR0 else { return [] }
    return [.result("The R0 in force is \(r0).")]
  }

  /// The words that came with variants give way to tags of those names.
  private func asMeant(_ event: Journal.Event) -> Journal.Event {
    guard event.edit?.variant != nil else { return event }
    return declaredTags.contains("as") || run.journal.tagNames().contains("as")
      ? event.withAsForATag : event
  }

  /// Returns how many pending edits that dropped.
  private func commit(_ event: Journal.Event, monitor: WorkMonitor) throws -> Int {
    try validator(monitor).check(event, at: run.step, isScheduled: false)
    let pending: Int = run.journal.pendingEdits
    try run.commit(event, monitor: monitor)
    return pending - run.journal.pendingEdits
  }

  private func schedule(_ entry: Journal.Entry, monitor: WorkMonitor) throws -> Reply {
    try validator(monitor).check(entry.event, at: entry.step, isScheduled: true)
    // A replay would let it happen sooner than it does now, unless it is held up by another.
    let isHeldUp: Bool =
      !run.journal.pending.isEmpty || run.journal.past.last?.happenedAt == run.step
    guard entry.step >= run.step || isHeldUp || isTrusting else {
      throw Refusal("Step \(entry.step.grouped) has passed. Use a later one, or 'rewind' first.")
    }
    if entry.event != .set(.disease(nil)) { try run.schedule(entry, monitor: monitor) }
    return .scheduled(entry, isPending: !run.journal.pending.isEmpty)
  }
}
