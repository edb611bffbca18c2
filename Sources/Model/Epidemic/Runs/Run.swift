/// A grid and the journal that explains it. One thread works on a run at a time.
///
/// A step or an edit is prepared as a read and then committed as one short write. Work that throws
/// has stopped at a whole step or edit. Going back replays the journal on a second grid, from the
/// nearest checkpoint, and swaps it in, so a replay that is stopped leaves the run as it was.
package final class Run {
  package private(set) var journal: Journal
  package var notebook: Notebook = Notebook()
  private(set) var workspace: Workspace
  private let grid: any GridAccess
  private var notices: Notices = Notices()
  /// The counts that it records at every step, besides the usual ones.
  package private(set) var watched: [Count] = []

  /// Starts at step 0 with all entries pending. `grid` must hold a new grid made from the same journal.
  package init(
    _ journal: Journal, in grid: any GridAccess, lanes: Lanes, memoryLimit: Int = .max,
    share: MemoryShare = MemoryShare()
  ) {
    self.journal = journal
    self.journal.rewindToStart()
    self.grid = grid
    workspace = grid.read { Workspace(for: $0, lanes: lanes, memoryLimit: memoryLimit) }
    workspace.share = share
  }

  /// A run on a bare grid.
  package convenience init(_ journal: Journal, lanes: Lanes = .single, memoryLimit: Int = .max) {
    self.init(journal, in: BareGrid(Grid(journal)), lanes: lanes, memoryLimit: memoryLimit)
  }

  package var checkpoints: Checkpoints? { workspace.checkpoints }

  /// For a run that may go back. Without them it replays from step 0.
  package func keepCheckpoints(_ pace: Checkpoints.Pace = .thrifty) {
    workspace.checkpoints = workspace.checkpoints ?? Checkpoints(pace: pace)
  }

  package var step: Int { grid.read { $0.step } }

  package var status: Status {
    var status = grid.read { $0.status }
    status.pendingEdits = journal.pendingEdits
    return status
  }

  package var memoryInUse: Int { grid.read(workspace.memoryInUse) }

  /// What the limit leaves for a second grid, such as a replay's. Checkpoints give way to it.
  package var spareMemory: Int { grid.read(workspace.spareMemory) }

  /// The run so far, without what is pending, as a value that any thread can replay.
  package var recording: Recording {
    var past = journal
    past.dropPending()
    return Recording(journal: past, status: status)
  }

  package func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    try grid.read(body)
  }

  /// What has happened by itself since this was last called.
  package func takeNotices() -> [Notice] { notices.take() }

  /// Lets checkpoints go, as far as a replay on another thread could need their memory.
  package func makeRoomForReplay() {
    checkpoints?.trim(toFit: spareMemory - grid.read(\.footprint.worstCase))
  }

  /// Records these counts from now on, and replays the run to have them for its earlier steps.
  package func watch(_ counts: [Count], monitor: WorkMonitor = WorkMonitor()) throws {
    guard counts != watched else { return }
    guard !counts.isEmpty else {
      watched = []
      return
    }
    let (before, kept): ([Count], Notebook) = (watched, notebook)
    // Those from before have none of the counts, and a stopped replay's have the wrong ones.
    checkpoints?.trim(toFit: 0)
    watched = counts
    do {
      try replay(journal, to: step, entries: journal.past.count, ahead: [], monitor: monitor)
      notebook = kept
    } catch {
      checkpoints?.trim(toFit: 0)
      watched = before
      throw error
    }
  }

  private func recordWatched() {
    guard !watched.isEmpty else { return }
    let values: [Int] = grid.read { watched.map($0.value) }
    grid.write { $0.course.areaCurves.record(values, of: watched, at: $0.course.step) }
  }

  // MARK: Edits

  /// Applies a new edit. One that is `continuing` a drag joins the last in the journal.
  @discardableResult
  package func apply(
    _ edit: Edit, continuing: Bool = false, monitor: WorkMonitor = WorkMonitor()
  ) throws -> EditOutcome {
    let outcome = try perform(.edit(edit), at: step, monitor: monitor)
    if continuing && journal.extendLast(with: edit, at: step) {
      checkpoints?.drop(entries: journal.past.count - 1)
      notebook.beforeReset = nil
      recordWatched()
    } else {
      record(.edit(edit))
    }
    return outcome ?? EditOutcome(found: Census(), changed: 0, shortfall: 0)
  }

  /// Changes a setting. At step 0 that is a change to how the run starts, not an edit.
  package func set(_ change: RuleChange) throws {
    try perform(.set(change), at: step, monitor: WorkMonitor())
    let earlier = notebook.beforeReset
    record(.set(change))
    guard var earlier else { return }
    earlier.journal.startingRule = change.applied(to: earlier.journal.startingRule)
    notebook.beforeReset = (earlier.journal, earlier.promoted + [.set(change)])
  }

  /// Makes or cancels a plan. A new plan that is due fires at once.
  package func add(_ event: Journal.Event, monitor: WorkMonitor = WorkMonitor()) throws {
    try perform(event, at: step, monitor: monitor)
    record(event)
    do {
      try firePlans(monitor: monitor)
    } catch {
      _ = try? undo()
      throw error
    }
  }

  package func say(_ message: Message) {
    notices.add(.message(message))
    record(.say(message))
  }

  /// Adds to what is pending. It happens when time next moves, or on `catchUp`.
  package func schedule(_ entry: Journal.Entry) {
    leaveCourse(by: entry.event)
    journal.schedule(entry)
  }

  private func record(_ event: Journal.Event) {
    leaveCourse(by: event)
    journal.record(event, at: step)
    recordWatched()
    offerCheckpoint()
  }

  /// What was known of the run's future no longer holds.
  private func leaveCourse(by event: Journal.Event) {
    checkpoints?.drop(afterStep: step, entries: journal.past.count)
    if !event.isMessage { notebook.leaveCourse() }
  }

  // MARK: Time

  /// Takes steps while anything can change and `shouldContinue`, asked before each, agrees.
  /// A step that is cancelled part-way keeps its work for the next call.
  ///
  /// - Parameter horizon: Up to this step, stretches in which nothing can happen pass unasked.
  package func advance(
    monitor: WorkMonitor = WorkMonitor(), leapingTo horizon: Int = 0,
    while shouldContinue: (GridReader) throws -> Bool
  ) throws {
    try backingOutOfRefusedFiring(monitor) {
      try advance(monitor: monitor, horizon: horizon, mayComeEarly: { true }, while: shouldContinue)
    }
  }

  package func advance(to target: Int, monitor: WorkMonitor = WorkMonitor()) throws {
    try backingOutOfRefusedFiring(monitor) {
      try advance(to: target, entries: .max, monitor: monitor)
    }
  }

  /// A step is not whole without its firings, so the run goes back to the one before.
  private func backingOutOfRefusedFiring(_ monitor: WorkMonitor, _ work: () throws -> Void) throws {
    do {
      try work()
    } catch let error as EpidemicError where error != .cancelled {
      if step > 0, grid.read({ $0.agenda.hasUntested }) {
        try? rewind(to: step - 1, monitor: monitor)
      }
      throw error
    }
  }

  /// Lets the pending entries happen whose step has come.
  package func catchUp(monitor: WorkMonitor = WorkMonitor()) throws {
    try catchUp(monitor: monitor) { false }
  }

  /// A step's phases, in order.
  private func takeStep(monitor: WorkMonitor, mayComeEarly: () -> Bool) throws {
    let stepper = Stepper(workspace)
    try timed {
      // The sick find their contacts, a slice at a time, while readers go on reading.
      repeat { try monitor.check() } while try !grid.read(stepper.prepare)
      // People catch it, are isolated and move on as their timers end, all in one write.
      grid.write { stepper.commit(to: $0) }
    }
    journal.markFollowed()
    // Plans fire, and then the edits that belong to this step happen.
    try catchUp(monitor: monitor, mayComeEarly: mayComeEarly)
    offerCheckpoint()
  }

  private func advance(
    monitor: WorkMonitor, horizon: Int, mayComeEarly: () -> Bool,
    while shouldContinue: (GridReader) throws -> Bool
  ) throws {
    try catchUp(monitor: monitor, mayComeEarly: mayComeEarly)
    try workspace.lanes.repeatWhileTrue(warmIf: workspace.nextStep.isWorthSharing) {
      let idle: Int? = try grid.read { try $0.canChange && shouldContinue($0) ? $0.idleSteps : nil }
      guard let idle else { return false }
      if idle > History.stepsInR { leap(towards: horizon) }
      try takeStep(monitor: monitor, mayComeEarly: mayComeEarly)
      return true
    }
  }

  /// Stops just short of the next step in which anything can happen.
  private func leap(towards horizon: Int) {
    let next = min(
      horizon, grid.read(\.agenda.nextStep) ?? .max, journal.pending.first?.step ?? .max)
    guard case let count = next - 1 - step, count > 0 else { return }
    grid.write { Stepper(workspace).skip(count, in: $0) }
    recordWatched()
  }

  /// At the target step, nothing beyond the first `entries` comes early.
  private func advance(to target: Int, entries: Int, monitor: WorkMonitor) throws {
    let start = step
    func mayComeEarly() -> Bool { step < target || journal.past.count < entries }
    try advance(monitor: monitor, horizon: target, mayComeEarly: mayComeEarly) {
      guard $0.step < target else { return false }
      try monitor.report(Double($0.step - start) / Double(target - start))
      return true
    }
  }

  private func catchUp(monitor: WorkMonitor, mayComeEarly: () -> Bool) throws {
    defer { recordWatched() }
    try firePlans(monitor: monitor)
    while let entry = journal.pending.first,
      entry.step <= step || !grid.read({ $0.canChange }) && mayComeEarly()
    {
      try monitor.check()
      try perform(entry.event, at: entry.step, monitor: monitor)
      journal.passNext(at: step)
      if step < entry.step, !entry.event.isMessage, let early = journal.past.last {
        notices.add(.cameEarly(early))
      }
      try firePlans(monitor: monitor)
      offerCheckpoint()
    }
  }

  /// - Parameter ownStep: The step that the event belongs to, which may not be this one.
  @discardableResult
  private func perform(_ event: Journal.Event, at ownStep: Int, monitor: WorkMonitor) throws
    -> EditOutcome?
  {
    // A firing that was stopped comes first, as it would in a replay.
    if !event.isMessage { try firePlans(monitor: monitor) }
    return try timed {
      try Performer(grid: grid, workspace: workspace, monitor: monitor).perform(
        event, draws: journal.draws(for: event, at: ownStep),
        startsRun: ownStep == 0 && journal.startsRun(event, at: step), notices: &notices)
    }
  }

  private func firePlans(monitor: WorkMonitor) throws {
    guard grid.read({ $0.agenda.hasUntested }) else { return }
    let performer = Performer(grid: grid, workspace: workspace, monitor: monitor)
    if try timed({ try performer.firePlans(notices: &notices) }), step == 0 {
      journal.hasLeftStart = true
    }
  }

  private func timed<Result>(_ work: () throws -> Result) rethrows -> Result {
    guard let checkpoints else { return try work() }
    let start = SuspendingClock.now
    defer { checkpoints.add(work: .now - start) }
    return try work()
  }

  private func offerCheckpoint() {
    guard let checkpoints else { return }
    grid.read { checkpoints.offer($0, journal, room: workspace.spareMemory(with: $0)) }
  }

  // MARK: Going back

  /// Everyone healthy, under the settings that outlive this run.
  package func reset(seed: UInt64? = nil) {
    notebook.keepAsPrevious(KeptRun(self))
    if journal.hasEdits {
      var repeatable = journal
      let promoted = repeatable.promote()
      notebook.beforeReset = (repeatable, promoted)
    }
    let next = Journal(
      groupSize: journal.groupSize, seed: seed ?? Draws.seed(after: journal.seed),
      startingRule: journal.lastingRule)
    become(makeRunAside(next), ahead: [])
    notebook.lesson = nil
  }

  /// Goes back to step 0 with the edits pending. Returns what moved to the start, or `nil` if there
  /// is nothing to run again. `check` may refuse the rule that it would start with.
  package func rerun(
    _ rerun: Rerun = Rerun(), monitor: WorkMonitor = WorkMonitor(),
    check: (Rule) throws -> Void = { _ in }
  ) throws -> [Journal.Event]? {
    var (again, promoted) = notebook.beforeReset ?? (journal, [])
    guard again.hasEdits else { return nil }
    if notebook.beforeReset == nil { promoted = again.promote() }
    again.seed = rerun.seed(after: again.seed)
    again.startingRule = again.startingRule.with(rerun.settings)
    try check(again.startingRule)
    let (ending, copy) = (KeptRun(self), makeRunAside(again))
    try copy.advance(to: 0, entries: 0, monitor: monitor)
    become(copy, ahead: [])
    (notices, notebook.beforeReset) = (copy.notices, nil)
    notebook.keepAsPrevious(ending)
    return promoted + rerun.settings.map(Journal.Event.set)
  }

  /// Goes back to the end of an earlier step, that step's edits included.
  package func rewind(to target: Int, monitor: WorkMonitor = WorkMonitor()) throws {
    let entries = (journal.past.lastIndex { $0.happenedAt <= target } ?? -1) + 1
    let ending =
      journal.pending.isEmpty && !grid.read(\.canChange) ? KeptRun(self) : notebook.ending
    try replay(journal, to: target, entries: entries, ahead: furthestCurve, monitor: monitor)
    notebook.ending = ending
  }

  /// Goes to any step, or as near as the outbreak lasts. What happens on the way is not told.
  package func go(to target: Int, monitor: WorkMonitor = WorkMonitor()) throws {
    guard target > step else {
      return target < step ? try rewind(to: target, monitor: monitor) : ()
    }
    defer { notices = Notices() }
    if let checkpoint = checkpoints?.latest(in: journal, step: target, entries: .max),
      checkpoint.step > step, checkpoint.grid.liveBytes < spareMemory / 2
    {
      try replay(
        journal, to: checkpoint.step, entries: .max, ahead: furthestCurve, monitor: monitor)
    }
    try advance(to: target, monitor: monitor)
  }

  /// Goes back to step 0, before time has moved.
  package func rewindToStart(monitor: WorkMonitor) throws {
    try replay(journal, to: 0, entries: 0, ahead: [], monitor: monitor)
  }

  /// Goes back to just before the last edit and drops it. Returns it, or `nil` if there is none.
  package func undo(monitor: WorkMonitor = WorkMonitor()) throws -> Journal.Entry? {
    var shorter = journal
    guard let (dropped, position) = shorter.removeLastEdit() else { return nil }
    checkpoints?.drop(entries: position)
    // Also after the replay, whose own would not suit this run if it is stopped.
    defer { checkpoints?.drop(entries: position) }
    try replay(shorter, to: dropped.happenedAt, entries: position, ahead: [], monitor: monitor)
    return dropped
  }

  /// A new run on a bare grid, within the memory that this one leaves free.
  package func makeRunAside(_ journal: Journal) -> Run {
    checkpoints?.trim(toFit: 0)
    let aside = Run(journal, lanes: workspace.lanes, memoryLimit: spareMemory)
    if let checkpoints { aside.keepCheckpoints(checkpoints.pace) }
    aside.watched = watched
    return aside
  }

  /// Becomes a scenario's run, which must not be used again. Returns how many of the runs that it
  /// kept were left out.
  package func adopt(_ other: Run) -> Int {
    watched = other.watched
    become(other, ahead: [])
    return notebook.open(other.notebook)
  }

  private var furthestCurve: [Sample] {
    notebook.ahead.last?.step ?? -1 >= step ? notebook.ahead : grid.read(\.curve)
  }

  private func replay(
    _ journal: Journal, to target: Int, entries: Int, ahead: [Sample], monitor: WorkMonitor
  ) throws {
    let copy = makeReplay(of: journal, towards: target, entries: entries)
    checkpoints?.isReplaying = true
    defer { checkpoints?.isReplaying = false }
    try copy.advance(to: target, entries: entries, monitor: monitor)
    become(copy, ahead: ahead)
    notebook.beforeReset = nil
  }

  /// A run aside that shares the checkpoints, and stands at the last of them on the way.
  private func makeReplay(of journal: Journal, towards target: Int, entries: Int) -> Run {
    let checkpoint = checkpoints?.resume(
      journal, towards: target, entries: entries, room: spareMemory)
    let copy = Run(
      Journal(groupSize: journal.groupSize, seed: journal.seed, startingRule: journal.startingRule),
      in: BareGrid(checkpoint?.grid.thawed() ?? Grid(journal)), lanes: workspace.lanes,
      memoryLimit: spareMemory)
    (copy.journal, copy.workspace.checkpoints, copy.watched) = (journal, checkpoints, watched)
    if let checkpoint {
      copy.journal.move(to: checkpoint.bookmark)
    } else {
      copy.journal.rewindToStart()
    }
    return copy
  }

  private func become(_ other: Run, ahead: [Sample]) {
    (other.workspace.memoryLimit, other.workspace.share) = (workspace.memoryLimit, workspace.share)
    workspace.share.claim(other.memoryInUse)
    (journal, workspace, notices, notebook.ahead) = (
      other.journal, other.workspace, Notices(), ahead
    )
    var swapped = other.grid.write { $0 }
    // The old grid is freed after the barrier, not under it.
    grid.write { swap(&$0, &swapped) }
  }
}

extension Grid {
  package convenience init(_ journal: Journal) {
    self.init(size: journal.groupSize, seed: journal.seed, rule: journal.startingRule)
  }
}
