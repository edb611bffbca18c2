import Commands
import Epidemic
import Exports
import Platform

/// Carries out commands on a run. The screen, scenarios and sweeps all go through it. It is
/// synchronous, and one thread uses it at a time.
package final class Interpreter {
  package let run: Run
  /// What `overlay` may read. A scenario that is opened or swept gets none.
  package var files: (any Files)?
  /// The tags that the scenario in hand gives, which its earlier lines may name.
  var declaredTags: Set<String> = []
  /// The step at which the last `step` or `finish` began.
  private var advanceStart: Int = 0
  /// How many people the drag in progress has changed.
  private var strokeTotal: Int = 0

  private var named: (key: [Int], rule: Rule, names: RunNames)?

  package init(_ run: Run) {
    self.run = run
  }

  /// A command that throws has changed nothing, apart from whole steps taken. One that was
  /// cancelled may be given again as `resuming`, to do the rest.
  package func execute(
    _ command: RunCommand, monitor: WorkMonitor = WorkMonitor(), resuming: Bool = false
  ) throws -> Outcome {
    let pending = run.journal.pendingEdits
    var dropped: Int { pending - run.journal.pendingEdits }
    let inspector = inspector(monitor)
    let reply: Reply?
    switch command {
    case .edit(let edit):
      let layout = run.read(\.layout)
      let place = edit.areas.lazy.compactMap { $0.visibleBounds(in: layout) }
      return Outcome(
        replies: [try apply(edit, monitor: monitor)], sight: place.first.map(Sight.edited))
    case .set(let change):
      try inspector.checkNow(change)
      let old = run.read(\.rule)
      // What a disease stands for may be revised, so the journal holds the plain settings.
      for part in change.journalled { try run.set(part) }
      reply = .set(change, from: old, in: run.status, dropping: dropped)
    case .plan(let plan):
      try inspector.check(.plan(plan))
      try run.add(.plan(plan), monitor: monitor)
      reply = run.read { .planned(plan, in: $0, dropping: Reply.dropped(dropped)) }
    case .cancel(let number):
      try inspector.checkCancelling(number)
      try run.add(.cancel(number), monitor: monitor)
      reply = .result("Cancelled plan \(number).", Reply.dropped(dropped))
    case .keep(let name): return Outcome(replies: try Comparer(run: run).keep(named: name))
    case .overlay(let request):
      return Outcome(replies: try Overlayer(run: run, files: files).follow(request))
    case .forget(let name): reply = try Comparer(run: run).forget(named: name)
    case .say(let message):
      run.say(message)
      reply = nil
    case .by(let entry): reply = try schedule(entry, monitor: monitor)
    case .step(let count): reply = try finish(count, monitor: monitor, resuming: resuming)
    case .finish(let limit): reply = try finish(limit, monitor: monitor, resuming: resuming)
    case .finishOnce(let condition):
      try inspector.check(condition.count.areas)
      reply = try finish(nil, until: condition, monitor: monitor, resuming: resuming)
    case .goTo(let target):
      try run.go(to: target, monitor: monitor)
      reply = .went(to: target, reaching: run.status)
    case .reset(let seed):
      let (started, ended, plans) = (run.journal.startingRule, run.status, run.journal.planCount)
      run.reset(seed: seed)
      reply = .reset(to: run.journal, afterStartingWith: started, andEndingAt: ended, plans: plans)
    case .rerun(let rerun):
      guard let moved = try run.rerun(rerun, monitor: monitor, check: { try $0.check() }) else {
        throw Refusal("There is no run to repeat yet. Try 'infect center'.")
      }
      reply = .rerun(run.journal, hasNewSeed: rerun.seed == .next, starting: moved)
    case .rewind(let count):
      let start = run.step
      if start > 0 { try run.rewind(to: max(0, start - count), monitor: monitor) }
      reply = start > 0 ? .back(at: run.status) : .result("This is step 0 already.")
    case .undo:
      guard let entry = try run.undo(monitor: monitor) else {
        throw Refusal("There is no edit to undo. 'rewind' goes back by steps.")
      }
      reply = .undid(entry, leaving: run.status)
    }
    return Outcome(replies: reply.map { [$0] } ?? [])
  }

  /// Worked out again only when the runs have changed, since every step asks.
  var names: RunNames {
    let journal: Journal = run.journal
    let entries: Int = min(21, journal.past.count + journal.pending.count)
    let key: [Int] = [run.notebook.revision, entries, Int(truncatingIfNeeded: journal.seed)]
    if named?.key != key || named?.rule != journal.startingRule {
      named = (key, journal.startingRule, RunNames(of: journal, in: run.notebook))
    }
    return named?.names ?? RunNames()
  }

  /// Has the run record what a chart is to show.
  package func watch(for command: ViewCommand, monitor: WorkMonitor) throws {
    guard let counts: [Count] = command.watchedCounts else { return }
    try inspector(monitor).check(counts.flatMap(\.areas))
    try run.watch(counts, monitor: monitor)
  }

  /// An edit made by hand. The stretches of one drag are answered, and undone, as one.
  package func touch(_ edit: Edit, continuing: Bool, monitor: WorkMonitor) throws -> Reply {
    guard continuing else { return try apply(edit, monitor: monitor) }
    // A drag can outlast its group, and a saved run must hold nothing that `load` would refuse.
    try inspector(monitor).check(.edit(edit))
    strokeTotal += try run.apply(edit, continuing: true, monitor: monitor).changed
    return .result("\(edit.treatment.pastTense) \(strokeTotal.people).")
  }

  package func answer(
    _ query: Query, isPaused: Bool, period: Period, monitor: WorkMonitor
  ) throws -> Outcome {
    switch query {
    case .status, .settings:
      return Outcome(replies: [
        .answer(query, about: run.status, isPaused: isPaused, period: period)
      ])
    case .plans:
      let pending = run.journal.pending.count(where: \.event.isPlan)
      return Outcome(replies: [.listing(run.read(\.agenda), pending: pending)])
    case .statusOf(let areas):
      try inspector(monitor).check(areas)
      let census = try run.read { try $0.census(of: areas, monitor: monitor) }
      return Outcome(replies: [Reply(.answer, run.status.line(isPaused: isPaused, of: census))])
    case .highlight([]):
      return Outcome(replies: [.result("No one is dimmed now.")], sight: .highlighted([]))
    case .highlight(let areas):
      try inspector(monitor).check(areas)
      let count = try run.read { try $0.value(of: .people(areas), monitor: monitor) }
      let lines = run.read { TextGrid.wholeGroup(in: $0, highlighting: areas) }
      return Outcome(
        replies: [.result("Highlighted \(count.people). 'highlight off' shows everyone.")]
          + (lines.isEmpty ? [] : [Reply(.echo, lines: lines)]), sight: .highlighted(areas))
    case .show(let areas):
      let block = try bounds(of: areas, monitor: monitor)
      let lines = run.read { TextGrid.lines(of: block, in: $0) }
      return Outcome(replies: [Reply(.echo, lines: lines)], sight: .shown(block))
    }
  }

  private func bounds(of areas: [Area], monitor: WorkMonitor) throws -> Block {
    try inspector(monitor).check(areas)
    let blocks = try areas.compactMap { area in
      try monitor.check()
      guard area.randomAmount == nil else {
        throw Refusal("A random area has no place to show. Try 'show all'.")
      }
      return try run.read {
        area.isShape
          ? area.visibleBounds(in: $0.layout) : try $0.bounds(of: [area], monitor: monitor)
      }
    }
    guard let first = blocks.first else { throw Refusal("No one is there now. Try 'show all'.") }
    return blocks.reduce(first) { $0.union($1) }
  }

  /// The step that the clock asks for.
  func tick(monitor: WorkMonitor) throws {
    let start = run.step
    try run.advance(monitor: monitor) { $0.step == start }
  }

  /// Steps until the outbreak is over, for at most `limit` steps, or without one for at most
  /// `endlessLimit` while it could go on for ever.
  func finish(
    _ limit: Int?, until goal: Condition? = nil, endlessLimit: Int = RunCommand.endlessFinishLimit,
    monitor: WorkMonitor,
    resuming: Bool = false
  ) throws -> Reply {
    if !resuming { advanceStart = run.step }
    func isReached(_ grid: GridReader) throws -> Bool {
      try goal?.holds(in: grid, monitor: monitor) ?? false
    }
    let furthest = limit ?? (run.read(\.canGoOnForever) ? endlessLimit : nil)
    try run.advance(monitor: monitor, leapingTo: furthest.map { advanceStart + $0 } ?? .max) {
      [advanceStart] grid in
      let (taken, isEndless) = (grid.step - advanceStart, grid.canGoOnForever)
      let most = limit ?? (isEndless ? endlessLimit : .max)
      guard taken < most, try !isReached(grid) else { return false }
      let atRisk = max(1, grid.layout.size - grid.census[.vaccinated])
      let reached = isEndless ? 0 : 1 - Double(grid.census[.healthy]) / Double(atRisk)
      try monitor.report(max(reached, Double(taken) / Double(most)))
      return true
    }
    if let goal, case let holds = try run.read(isReached), holds || !run.read(\.canChange) {
      return .took(run.step - advanceStart, towards: goal, reaching: holds)
    }
    guard limit == nil, run.read(\.canChange) else {
      return .took(run.step - advanceStart, reaching: run.status)
    }
    return .stoppedAtLimit(of: endlessLimit, advice: "Use 'finish N' for more.")
  }

  /// What has happened by itself since this was last called.
  package func takeNews() -> [Reply] { Reply.news(of: run.takeNotices()) }

  private func apply(_ edit: Edit, monitor: WorkMonitor) throws -> Reply {
    let isClipped = try inspector(monitor).check(.edit(edit))
    let pending = run.journal.pendingEdits
    let outcome = try run.apply(edit, monitor: monitor)
    strokeTotal = outcome.changed
    return .edit(
      edit, outcome, in: run.read(\.layout), isClipped: isClipped,
      dropping: pending - run.journal.pendingEdits)
  }

  private func schedule(_ entry: Journal.Entry, monitor: WorkMonitor) throws -> Reply {
    try inspector(monitor).check(entry.event)
    // A replay would let it happen sooner than it does now, unless it is held up by another.
    let isHeldUp = !run.journal.pending.isEmpty || run.journal.past.last?.happenedAt == run.step
    guard entry.step >= run.step || isHeldUp else {
      throw Refusal("Step \(entry.step.grouped) has passed. Use a later one, or 'rewind' first.")
    }
    var events = [entry.event]
    if case .set(let change) = entry.event { events = change.journalled.map(Journal.Event.set) }
    for event in events {
      run.schedule(Journal.Entry(event, at: entry.step, isFollowed: entry.isFollowed))
    }
    // It has been taken, and stays pending if it cannot happen yet.
    try? run.catchUp(monitor: monitor)
    return .scheduled(entry, isPending: !run.journal.pending.isEmpty)
  }

  private func inspector(_ monitor: WorkMonitor) -> Inspector {
    Inspector(run: run, declaredTags: declaredTags, monitor: monitor)
  }
}

extension RuleChange {
  fileprivate var journalled: [RuleChange] { if case .disease = self { parts } else { [self] } }
}
