import Epidemic

/// Takes a run back, or puts another in its place.
///
/// It replays the journal on a second grid, from the nearest checkpoint, and swaps that in when it is
/// whole. So a replay that is stopped or refused leaves the run as it was.
package struct Rewinder {
  private let run: Run
  private let monitor: WorkMonitor

  package init(_ run: Run, monitor: WorkMonitor = WorkMonitor()) {
    self.run = run
    self.monitor = monitor
  }

  private var journal: Journal { run.journal }

  /// Everyone healthy, under the settings that outlive this run.
  package func reset(seed: UInt64? = nil) {
    if journal.hasEdits {
      var repeatable = journal
      let promoted = repeatable.promote()
      run.comparisons.beforeReset = (repeatable, promoted)
    }
    start(journal.layout, seed: seed ?? Draws.seed(after: journal.seed), under: journal.lastingRule)
  }

  /// Everyone healthy in another world, with the same seed and no run to repeat.
  package func reset(into layout: GroupLayout, under rule: Rule) {
    start(layout, seed: journal.seed, under: rule)
    run.watched = []
    run.comparisons.beforeReset = nil
  }

  private func start(_ layout: GroupLayout, seed: UInt64, under rule: Rule) {
    run.comparisons.keepAsPrevious(KeptRun(run))
    become(makeRunAside(Journal(layout, seed: seed, startingRule: rule, engine: journal.engine)))
    run.comparisons.lesson = nil
  }

  /// Goes back to step 0 with the edits pending. Returns what moved to the start, or `nil` if there
  /// is nothing to run again. `check` may refuse the journal that it would start with.
  package func rerun(_ rerun: Rerun = Rerun(), check: (Journal) throws -> Void = { _ in }) throws
    -> [Journal.Event]?
  {
    var (again, promoted) = run.comparisons.beforeReset ?? (journal, [])
    guard again.hasEdits else { return nil }
    if run.comparisons.beforeReset == nil { promoted = again.promote() }
    if case .given(let seed) = rerun.seed { again.seed = seed }
    if rerun.seed == .next { again.seed = Draws.seed(after: again.seed) }
    again.startingRule = again.startingRule.with(rerun.settings)
    try check(again)
    let ending = KeptRun(run)
    let copy = makeRunAside(again)
    try copy.advance(to: 0, entries: 0, monitor: monitor)
    become(copy)
    run.applier.notices = copy.applier.notices
    run.comparisons.beforeReset = nil
    run.comparisons.keepAsPrevious(ending)
    return promoted + rerun.settings.map(Journal.Event.set)
  }

  /// Goes back to step 0 under another model, with the edits pending. `check` is as for `rerun`.
  package func restart(with change: RuleChange, check: (Journal) throws -> Void) throws {
    var again = journal
    _ = again.promote()
    again.startingRule = change.applied(to: again.startingRule).among(again.layout)
    try check(again)
    let ending = KeptRun(run)
    let copy = makeRunAside(again)
    copy.watched = []
    try copy.advance(to: 0, entries: 0, monitor: monitor)
    become(copy)
    run.comparisons.leaveCourse(by: .set(change))
    run.comparisons.keepAsPrevious(ending)
  }

  /// Goes back to the end of an earlier step, that step's edits included.
  package func rewind(to target: Int) throws {
    let entries = (journal.past.lastIndex { $0.happenedAt <= target } ?? -1) + 1
    let ending =
      journal.pending.isEmpty && !run.read(\.canChange) ? KeptRun(run) : run.comparisons.ending
    try replay(journal, to: target, entries: entries, ahead: furthestCurve)
    run.comparisons.ending = ending
  }

  /// Goes to any step, or as near as the outbreak lasts. What happens on the way is not told.
  package func go(to target: Int) throws {
    guard target > run.step else { return target < run.step ? try rewind(to: target) : () }
    defer { _ = run.takeNotices() }
    if let checkpoint = run.checkpoints?.latest(in: journal, step: target, entries: .max),
      checkpoint.step > run.step, checkpoint.grid.liveBytes < run.engine.spareMemory / 2
    {
      try replay(journal, to: checkpoint.step, entries: .max, ahead: furthestCurve)
    }
    try run.advance(to: target, monitor: monitor)
  }

  /// Goes back to step 0, before time has moved.
  package func rewindToStart() throws { try replay(journal, to: 0, entries: 0, ahead: []) }

  /// Goes back to just before the last edit and drops it. Returns it, or `nil` if there is none.
  package func undo() throws -> Journal.Entry? {
    var shorter = journal
    guard let (dropped, position) = shorter.removeLastEdit() else { return nil }
    let typed = journal.asTyped(dropped)
    run.checkpoints?.drop(entries: position)
    // Also after the replay, whose own would not suit this run if it is stopped.
    defer { run.checkpoints?.drop(entries: position) }
    try replay(shorter, to: dropped.happenedAt, entries: position, ahead: [])
    return typed
  }

  /// Has the run record these counts from now on, and replays it to have them for its earlier steps.
  package func watch(_ counts: [Metric]) throws {
    guard counts != run.watched, !counts.isEmpty || !journal.startingRule.model.names.isEmpty else {
      run.watched = counts
      return
    }
    let before = run.watched
    var comparisons = run.comparisons
    if let first = counts.first {
      try comparisons.record(
        first, lanes: run.engine.lanes, memoryLimit: run.engine.spareMemory, monitor: monitor)
    }
    // Those from before have none of the counts, and a stopped replay's have the wrong ones.
    run.checkpoints?.trim(toFit: 0)
    run.watched = counts
    do {
      try replay(journal, to: run.step, entries: journal.past.count, ahead: [])
      run.comparisons = comparisons
    } catch {
      run.checkpoints?.trim(toFit: 0)
      run.watched = before
      throw error
    }
  }

  /// A new run on a bare grid, within the memory that this one leaves free.
  package func makeRunAside(_ journal: Journal) -> Run {
    run.checkpoints?.trim(toFit: 0)
    let aside = Run(journal, lanes: run.engine.lanes, memoryLimit: run.engine.spareMemory)
    if let pace = run.checkpoints?.pace { aside.keepCheckpoints(pace) }
    aside.watched = run.watched
    return aside
  }

  /// Becomes a scenario's run, which must not be used again. Returns how many of the runs that it
  /// kept were left out.
  package func adopt(_ other: Run) -> Int {
    become(other)
    return run.comparisons.open(other.comparisons)
  }

  private var furthestCurve: [StepCounts] {
    run.comparisons.ahead.last?.step ?? -1 >= run.step ? run.comparisons.ahead : run.read(\.curve)
  }

  private func replay(_ journal: Journal, to target: Int, entries: Int, ahead: [StepCounts]) throws
  {
    let checkpoint = run.checkpoints?.resume(
      journal, towards: target, entries: entries, room: run.engine.spareMemory)
    let grid = BareGrid(checkpoint?.grid.thawed() ?? Grid(journal))
    let engine = Engine(grid, lanes: run.engine.lanes, memoryLimit: run.engine.spareMemory)
    let copy = Run(journal, EventApplier(engine: engine, plans: checkpoint?.plans ?? ActivePlans()))
    copy.checkpoints = run.checkpoints
    copy.watched = run.watched
    copy.journal.move(to: checkpoint?.bookmark ?? .start)
    run.checkpoints?.isReplaying = true
    defer { run.checkpoints?.isReplaying = false }
    try copy.advance(to: target, entries: entries, monitor: monitor)
    become(copy, ahead: ahead)
    run.comparisons.beforeReset = nil
  }

  private func become(_ other: Run, ahead: [StepCounts] = []) {
    run.engine.replaceGrid(with: other.engine)
    run.applier = EventApplier(engine: run.engine, plans: other.plans)
    run.journal = other.journal
    run.checkpoints = other.checkpoints
    run.watched = other.watched
    run.comparisons.ahead = ahead
  }
}

/// How a run is to start when its edits are played again.
package struct Rerun: Equatable, Sendable {
  package enum Seed: Equatable, Sendable {
    case same, next
    case given(UInt64)
  }

  package var seed: Seed
  package var settings: [RuleChange]

  package init(seed: Seed = .same, settings: [RuleChange] = []) {
    self.seed = seed
    self.settings = settings
  }
}
