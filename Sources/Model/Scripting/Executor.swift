import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// What came of a command.
package struct CommandOutcome: Sendable {
  package var replies: [Reply] = []
  /// What whoever watches should now look at.
  package var focusHint: FocusHint? = nil
  /// What it asks of the screen, if there is one.
  package var view: ViewCommand? = nil
  /// T, if it has been set.
  package var period: Period? = nil
  /// A file that is still to be written.
  package var export: Export? = nil

  /// Its replies with its export's warnings, once that has been written.
  package func repliesAfterWriting(using files: any Files, threads: Int, monitor: WorkMonitor)
    throws -> [Reply]
  {
    var all = replies
    _ = try export?.write(using: files, threads: threads, monitor: monitor) {
      all.append(Reply(.warning, $0))
    }
    return all
  }
}

extension CommandOutcome: ExpressibleByArrayLiteral {
  /// For one that only has something to say.
  package init(arrayLiteral replies: Reply...) { self.init(replies: replies) }
}

package enum FocusHint: Sendable {
  /// People who were just edited.
  case edited(Block)
  /// People whom `show` asked for.
  case shown(Block)
  /// A scenario, and how it asks to be looked at.
  case opened(isWhole: Bool, [ViewCommand])
}

/// Carries out commands on a run: for the prompt, files, sweeps and fits alike. It is synchronous, and
/// one thread uses it at a time.
package final class Executor {
  package let run: Run
  /// T. It decides how many steps `wait TIME` takes, and is saved with the run.
  package var period: Period = .standard
  /// What `status` is to say of the clock.
  package var isPaused: Bool = true
  /// What the screen's chart shows, or would if there were a screen.
  package var shownChart: ChartChoice = ChartChoice()
  /// For a scenario that has no seed. With `nil` it takes the run's.
  package var fallbackSeed: UInt64? = nil
  /// Where a run goes when another takes its place.
  package var autosaves: AutosaveStore? = nil

  let files: FileCommands
  /// The replay that answers `who`, kept for as long as the run stays where it is.
  var keptCases: (of: ReplayableRun, record: CaseRecord)?
  var rule: FileRule
  /// The names that the scenario in hand brings in, which its earlier lines may use.
  var laterNames: Set<String> = []
  /// The states that it moves people to.
  var laterDestinations: Set<String> = []
  /// Whether the commands are those of a saved run, which did happen.
  var isTrusting: Bool = false
  /// The step at which the last `step` or `finish` began.
  private var advanceStart: Int = 0
  /// How many people the drag in progress has changed.
  private var strokeTotal: Int = 0

  package init(_ run: Run, for author: FileRule.Author, files: FileCommands) {
    self.run = run
    self.files = files
    rule = FileRule(for: author, flags: files.flags, in: files.scenarios.files)
  }

  /// A command that throws has changed nothing, apart from whole steps taken. One that was cancelled
  /// may be given again as `resuming`, to do the rest.
  ///
  /// There is no default, so a new command cannot compile and do nothing.
  package func execute(
    _ command: Command, monitor: WorkMonitor = WorkMonitor(), resuming: Bool = false
  ) throws -> CommandOutcome {
    switch command {
    case .run(let command): return try execute(command, monitor: monitor, resuming: resuming)
    case .query(let query): return try answer(query, monitor: monitor)
    case .wait(let time):
      let steps = time.map { $0.microseconds / period.microseconds }
      return [try finish(steps, endlessLimit: RunCommand.endlessWaitLimit, monitor: monitor)]
    case .setPeriod(let new):
      period = new
      return CommandOutcome(period: new)
    case .view(let look):
      if let counts = look.watchedCounts, run.checkpoints != nil {
        try validator(monitor).check(counts.flatMap(\.areas))
        try Rewinder(run, monitor: monitor).watch(counts)
      }
      shownChart.follow(look)
      return CommandOutcome(view: look)
    case .save(let wanted): return try save(to: wanted)
    case .export(let wanted): return try export(to: wanted)
    case .load(let request), .play(let request):
      return try open(
        script(for: request, monitor: monitor), watching: command == .play(request),
        monitor: monitor)
    case .screen: return []
    }
  }

  /// Readies a live run, with a scenario to watch or else empty. The parameter screen may have put
  /// an R0 out of reach.
  package func begin(with script: Script?, monitor: WorkMonitor) throws -> CommandOutcome {
    if let script { return try open(script, watching: true, monitor: monitor) }
    do {
      try run.read(\.rule).check { _ in true }
      return []
    } catch {
      guard run.read(\.rule).modelFault == nil else { return [Reply(.warning, "\(error)")] }
      try run.commit(.set(.r0(nil)))
      return [
        Reply(.warning, "r0 is off, and chance is \(run.read(\.rule).chance.roundedText). \(error)")
      ]
    }
  }

  /// The stretches of one drag are answered, and undone, as one: each after the first is `continuing`.
  package func apply(_ edit: Edit, continuing: Bool, monitor: WorkMonitor) throws -> Reply {
    // Each stretch is checked, since a drag can outlast its group.
    let isClipped = try validator(monitor).check(.edit(edit))
    let pending = run.journal.pendingEdits
    let outcome = try run.commit(.edit(edit), continuing: continuing, monitor: monitor)
    strokeTotal = (continuing ? strokeTotal : 0) + (outcome?.changed ?? 0)
    guard let outcome, !continuing else {
      return .result("\(edit.treatment.pastTense) \(strokeTotal.people).")
    }
    return .edit(
      edit, outcome, in: run.read(\.layout), isClipped: isClipped,
      dropping: pending - run.journal.pendingEdits)
  }

  /// Steps for the clock.
  package func takeStep(monitor: WorkMonitor) throws {
    try advance(to: run.step + 1, monitor: monitor) { _ in true }
  }

  /// What has happened by itself since this was last called.
  package func takeNews() -> [Reply] { Reply.news(of: run.takeNotices()) }

  func validator(_ monitor: WorkMonitor) -> CommandValidator {
    CommandValidator(run: run, monitor: monitor, laterNames: laterNames, isTrusting: isTrusting)
  }

  /// The only way to the file of a table. `nil` if whoever wrote the command may read none.
  func files(reading name: String) throws(Refusal) -> (any Files)? {
    try rule.admit(reading: name) ? files.scenarios.files : nil
  }

  private func execute(_ command: RunCommand, monitor: WorkMonitor, resuming: Bool) throws
    -> CommandOutcome
  {
    let rewinder = Rewinder(run, monitor: monitor)
    switch command {
    case .edit(let edit):
      let reply = try apply(edit, continuing: false, monitor: monitor)
      let place = edit.areas.lazy.compactMap { $0.visibleBounds(in: self.run.journal.layout) }.first
      return CommandOutcome(
        replies: [reply] + (edit.treatment.tagName == nil ? [] : r0InForce),
        focusHint: place.map(FocusHint.edited))
    case .set(.model(let line)): return newWorld(saying: try follow(line, monitor: monitor))
    case .set(let change):
      let old = run.read(\.rule)
      let dropped = change.parts.isEmpty ? 0 : try commit(.set(change), monitor: monitor)
      return CommandOutcome(
        replies: Reply.set(change, from: old, in: run.status, dropping: dropped) + r0InForce)
    case .plan(let plan):
      let dropped = try commit(.plan(plan), monitor: monitor)
      let note = run.plans.items.last?.note(under: run.read(\.rule))
      return [.result("Plan \(run.plans.items.count): \(plan.text).", note, Reply.dropped(dropped))]
    case .cancel(let number):
      let dropped = try commit(.cancel(number), monitor: monitor)
      return [.result("Cancelled plan \(number).", Reply.dropped(dropped))]
    case .say(let message):
      try run.commit(.say(message), monitor: monitor)
      return []
    case .by(let entry): return [try schedule(entry, monitor: monitor)]
    case .subgroups(let request): return newWorld(saying: try follow(request))
    case .meets(let request): return try follow(request, monitor: monitor)
    case .overlay(let request): return try follow(request, monitor: monitor)
    case .keep(let name): return try keep(named: name)
    case .forget(let name): return [try forget(named: name)]
    case .step(let count): return [try finish(count, monitor: monitor, resuming: resuming)]
    case .finish(let limit): return [try finish(limit, monitor: monitor, resuming: resuming)]
    case .finishOnce(let condition):
      try validator(monitor).check(condition.metric.areas)
      return [try finish(nil, until: condition, monitor: monitor, resuming: resuming)]
    case .goTo(let target):
      try move(to: target, monitor: monitor) { try rewinder.go(to: target) }
      return [.went(to: target, reaching: run.status)]
    case .reset(let seed):
      autosaves?.keep(SavedRun(run, period: period))
      let old = run.journal
      let ended = run.status
      rewinder.reset(seed: seed)
      return [.reset(to: run.journal, from: old, endingAt: ended)]
    case .rerun(let rerun):
      let started = run.status.startingRule
      guard let moved = try rewinder.rerun(rerun, check: validator(monitor).check(start:)) else {
        throw Refusal("There is no run to repeat yet. Try 'infect center'.")
      }
      let isNew = rerun.seed == .next
      return [.rerun(run.journal, afterStartingWith: started, hasNewSeed: isNew, starting: moved)]
    case .rewind(let count):
      guard run.step > 0 else { return [.result("This is step 0 already.")] }
      try rewinder.rewind(to: max(0, run.step - count))
      return [.result("Back at step \(run.step.grouped).", run.status.pendingNote)]
    case .undo:
      guard let entry = try rewinder.undo() else {
        throw Refusal("There is no edit to undo. 'rewind' goes back by steps.")
      }
      return [.undid(entry, leaving: run.status)]
    }
  }

  /// After a change of the model or the subgroups, in which the chart's areas may mean nothing.
  private func newWorld(saying replies: [Reply]) -> CommandOutcome {
    shownChart.forgetAreas()
    return CommandOutcome(replies: replies, focusHint: .opened(isWhole: true, []))
  }

  /// Steps until the outbreak is over, for at most `limit` steps, or without one for at most
  /// `endlessLimit` while it could go on for ever.
  private func finish(
    _ limit: Int?, until goal: Condition? = nil, endlessLimit: Int = RunCommand.endlessFinishLimit,
    monitor: WorkMonitor, resuming: Bool = false
  ) throws -> Reply {
    if !resuming { advanceStart = run.step }
    func isReached(_ grid: GridReader) throws -> Bool {
      try goal?.holds(in: grid, monitor: monitor) ?? false
    }
    let start = advanceStart
    // Whether it can go on for ever may change on the way, so that limit only bounds a leap.
    let horizon = (limit ?? (run.read(\.canGoOnForever) ? endlessLimit : nil)).map { start + $0 }
    for target in limit == nil && horizon != nil ? [horizon, nil] : [horizon] {
      try advance(to: target ?? .max, monitor: monitor) { (grid: GridReader) -> Bool in
        let taken = grid.step - start
        let isEndless = grid.canGoOnForever
        let most: Int = limit ?? (isEndless ? endlessLimit : .max)
        guard taken < most, try !isReached(grid) else { return false }
        let atRisk = max(1, grid.layout.size - grid.census[.vaccinated])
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

  private func advance(
    to target: Int, monitor: WorkMonitor,
    while shouldContinue: @escaping (GridReader) throws -> Bool
  ) throws {
    try move(to: target, monitor: monitor) {
      try run.advance(to: target, monitor: monitor, while: shouldContinue)
    }
  }

  /// A step is not whole without its firings, so the run goes back to the one before if there is room to.
  private func move(to target: Int, monitor: WorkMonitor, by work: () throws -> Void) throws {
    if run.step == 0, target > 0 { try checkModel() }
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

  /// Returns how many pending edits that dropped.
  private func commit(_ event: Journal.Event, monitor: WorkMonitor) throws -> Int {
    try validator(monitor).check(event, at: run.step, isScheduled: false)
    // Where those who were moved are now depends on the stays, so they are moved again.
    if case .set(let change) = event, run.step == 0, !run.journal.hasLeftStart,
      !run.journal.names.destinations.isEmpty
    {
      try Rewinder(run, monitor: monitor).restart(with: change) { _ in }
      return 0
    }
    let pending = run.journal.pendingEdits
    try run.commit(event, monitor: monitor)
    return pending - run.journal.pendingEdits
  }

  private func schedule(_ entry: Journal.Entry, monitor: WorkMonitor) throws -> Reply {
    try validator(monitor).check(entry.event, at: entry.step, isScheduled: true)
    // A replay would let it happen sooner than it does now, unless it is held up by another.
    let isHeldUp = !run.journal.pending.isEmpty || run.journal.past.last?.happenedAt == run.step
    guard entry.step >= run.step || isHeldUp || isTrusting else {
      throw Refusal("Step \(entry.step.grouped) has passed. Use a later one, or 'rewind' first.")
    }
    if entry.event != .set(.disease(nil)) { try run.schedule(entry, monitor: monitor) }
    return .scheduled(entry, isPending: !run.journal.pending.isEmpty)
  }
}

extension ChartChoice {
  /// Does what an outcome asks of the chart, as a screen would.
  package mutating func follow(_ outcome: CommandOutcome) {
    if case .opened(_, let looks) = outcome.focusHint {
      forgetAreas()
      for look in looks { follow(look) }
    }
    if let look = outcome.view { follow(look) }
  }
}
