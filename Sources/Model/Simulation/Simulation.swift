import Commands
import Dispatch
import Epidemic
import Exports
import Platform
import Runs
import Scenarios
import Scripting

/// A live run with no screen: send it commands, interrupt it, pull snapshots and hear its events.
///
/// It lives on the main queue and never waits. `Schedule` says what runs next, `Playback` whether
/// time moves, and `RunWorker` does the work elsewhere.
@MainActor
package final class Simulation {
  /// How long a command runs before it shows progress and lets others cut in.
  static let noticeableTime: Duration = .milliseconds(100)
  /// The worker's names for work that no order asked for.
  private static let timedStep: Int = -1
  private static let farewell: Int = -2

  package var onEvent: (SimulationEvent) -> Void = { _ in }

  private let services: SimulationServices
  private let pacing: Pacing
  private let signal: ChangeSignal = ChangeSignal()
  private let worker: RunWorker
  private let exports: BackgroundExports
  private let pacer: Pacer
  private let snapshots: SnapshotSource
  private let cases: CaseReplay
  private let autosaveTimer: AutosaveTimer
  private let longAlarm: any Alarm

  private var schedule: Schedule = Schedule()
  /// For exports. A `chart` that needs no replay does not go to the worker.
  private var shownChart: ChartChoice = ChartChoice()
  private var playback: Playback
  private var report: RunReport
  /// The arrival that `longAlarm` is timing.
  private var timedArrival: Int?
  /// Lines join the last ones until the main queue's turn ends: a paste may come as single keys.
  private var isGathering: Bool = false
  private var isProceeding: Bool = false
  private var heldNews: [Reply] = []
  private var onEnded: (() -> Void)?
  /// The order without which there is nothing to simulate.
  private var openingOrder: Int?

  package init(_ setup: SimulationSetup, services: SimulationServices) {
    let (parameters, fileCommands) = (setup.parameters, services.fileCommands)
    let layout: GroupLayout = parameters.layout
    self.services = services
    pacing = setup.pacing
    worker = RunWorker(
      Journal(layout, seed: setup.seed, startingRule: parameters.rule),
      services: services, signal: signal,
      reportsMoments: pacing == .scripted)
    exports = BackgroundExports(
      fileCommands: fileCommands, threads: services.threads, signal: signal)
    pacer = Pacer(period: parameters.period, pacing: pacing, time: services.time)
    longAlarm = services.time.makeAlarm()
    playback = setup.isPaused ? .paused : .playing
    report = RunReport(status: Status(layout: layout, seed: setup.seed, rule: parameters.rule))
    snapshots = SnapshotSource(on: worker, services: services, signal: signal)
    autosaveTimer = AutosaveTimer(services, worker: worker)
    cases = CaseReplay(on: worker, budget: fileCommands.budget)

    signal.onRaised = { [weak self] in self?.emit(.changed) }
    pacer.clock.onTick = { [weak self] in self?.takeTimedStep() }
    worker.onInterimReport = { [weak self] in self?.receiveInterim($0) }
    cases.onChange = { [weak self] in self?.emit(.settled) }
    autosaveTimer.onCopied = { [weak self] in self?.passOnWarning() }
    exports.onEnded = { [weak self] in
      self?.emit(.said($0))
      self?.proceed()
    }
    switch setup.opening {
    case nil: schedule.add(.begin(nil))
    case .script(let script): schedule.add(.begin(script))
    case .command(let command): openingOrder = schedule.add([.command(command)])
    }
  }

  // MARK: The interface

  package var layout: GroupLayout { report.status.layout }

  package var rule: Rule { report.status.rule }
  package var seed: UInt64 { report.status.seed }
  package var tagNames: [String] { report.status.names }
  package var hasEdits: Bool { report.hasEdits }
  package var wantsCases: Bool {
    get { cases.isWanted }
    set { cases.isWanted = newValue && pacing == .realTime && playback != .ended }
  }

  /// Whether nothing is under way on another queue.
  package var isAtRest: Bool {
    worker.isIdle && !exports.isBusy && !autosaveTimer.isBusy && !snapshots.isBusy && !cases.isBusy
  }

  package var state: SimulationState {
    var state = SimulationState()
    (state.isPaused, state.period) = (!playback.isMoving, pacer.period)
    (state.isHurrying, state.comparisons) = (playback.isHurrying, report.comparisons)
    (state.names, state.conclusion) = (report.names, report.conclusion)
    (state.achievedPeriod, state.canRerun) = (pacer.clock.achievedPeriod, report.canRerun)
    state.progress = [progress, exports.progress].compactMap { $0 }
    state.cases = cases.known
    return state
  }

  /// Lets commands run: at first, and again after help.
  package func open() {
    schedule.isOpen = playback != .ended
    proceed()
  }

  /// Lines that arrived together run in order, with no timed step between them.
  package func send(_ lines: [String]) {
    pacer.isInputIdle = false
    schedule.add(lines: lines, joining: isGathering)
    if !isGathering { DispatchQueue.main.async { [weak self] in self?.isGathering = false } }
    isGathering = true
    proceed()
  }

  package func send(_ command: Command) { send(commands: [command]) }

  package func send(commands: [Command]) {
    schedule.add(commands.map(QueuedCommand.Action.command))
    proceed()
  }

  /// An edit by hand. It is `continuing` for each stretch of a drag after the first.
  package func touch(_ edit: Edit, continuing: Bool) {
    schedule.add(.touch(edit, continuing: continuing))
    proceed()
  }

  /// A script has no line ready, so its clock may run.
  package func inputRanOut() {
    pacer.isInputIdle = true
    proceed()
  }

  package func inputEnded() {
    pacer.isInputIdle = false
    if pacing == .scripted, isPlaying {
      let step = report.status.step.grouped
      say("The outbreak was still running at step \(step). Add 'wait' or 'finish' to see its end.")
    }
    send(.quit)
  }

  /// Stops the commands in hand, or else the exports. Returns whether there were any.
  @discardableResult
  package func interrupt() -> Bool {
    guard !schedule.isEmpty || exports.isBusy else { return false }
    if schedule.isEmpty || schedule.begun.contains(where: exports.isAwaited) { exports.cancelAll() }
    playback.follow(.cutShort)
    giveUp(schedule.cancelAll())
    proceed()
    return true
  }

  /// Drops the commands in hand and quits, letting exports finish.
  package func quit() {
    giveUp(schedule.cancelAll())
    send(.quit)
  }

  /// Reads beside whatever is running. `comparing` adds the last kept run, at the same step.
  package func takeSnapshot(
    of windows: [PictureWindow], highlighting areas: [Area] = [], comparing: Bool = false,
    then deliver: @escaping @MainActor (Snapshot, Comparison?) -> Void
  ) {
    snapshots.take(windows, highlighting: areas, comparingIn: comparing ? report.comparisons : nil)
    {
      [weak self] in
      var snapshot = $0
      snapshot.status.pendingEdits = self?.report.status.pendingEdits ?? 0
      deliver(snapshot, $1)
    }
  }

  /// Drops all work, keeps the run for `load last`, and frees it. If it is ending already, the
  /// newer `done` takes the older one's place.
  package func end(then done: @escaping () -> Void) {
    onEnded = done
    guard playback != .ended else { return }
    playback.follow(.end)
    cases.isWanted = false
    schedule.isOpen = false
    giveUp(schedule.cancelAll())
    exports.cancelAll()
    proceed()
    worker.submit(id: Self.farewell, givesWay: false) {
      [period = pacer.period, autosaves = services.autosaves] interpreter, _, _ in
      autosaves.keep(SavedRun(interpreter.run, period: period))
      return CommandOutcome(lastingRule: interpreter.run.journal.lastingRule)
    } then: { [self] result, last in
      report = last
      report.status.rule = (try? result.get().lastingRule) ?? last.status.rule
      snapshots.close()
      worker.close()
      exports.afterAll { [self] in onEnded.take()?() }
    }
  }

  // MARK: Orders

  private var isPlaying: Bool { playback == .playing && report.status.canAdvance }

  private var runState: RunState { report.status.state(isPaused: !playback.isMoving) }

  private var progress: Progress? {
    guard schedule.isLong else { return nil }
    let queued = schedule.waitingCount > 0 ? " \(schedule.waitingCount.grouped) more queued." : ""
    return schedule.begun.compactMap { order in
      let isWait = if case .command(.wait) = order.action { true } else { false }
      return (isWait ? pacer.waitFraction : worker.fraction(of: order.id)).map {
        Progress(label: "\(order.policy.activity). Ctrl-C stops.\(queued)", fraction: $0)
      }
    }.last
  }

  /// Begins all that may begin, and brings the clock in line. Every change of state ends here.
  private func proceed() {
    guard !isProceeding else { return }
    isProceeding = true
    while true {
      pacer.reviewWait(isPlaying: isPlaying, status: report.status)
      guard let (order, cutsIn, cancelled) = schedule.next() else { break }
      giveUp(cancelled)
      playback.follow(order.policy.opening)
      begin(order, cuttingIn: cutsIn)
    }
    isProceeding = false
    timeFirstArrival()
    autosaveTimer.follow(playback, period: pacer.period)
    if !pacer.setClock(isPlaying: isPlaying, schedule: schedule) { worker.cancel(Self.timedStep) }
    emit(.settled)
    if schedule.isOpen, schedule.isEmpty { emit(.ready) }
  }

  private func begin(_ order: QueuedCommand, cuttingIn: Bool) {

    switch order.action {
    case .command(let command): begin(command, of: order, cuttingIn: cuttingIn)
    case .refused(let refusal): end(order, saying: Reply(.error, refusal.description))
    case .nothing: end(order)
    case .touch(let edit, let continuing):
      submit(order, cuttingIn) { executor, monitor, _ in
        try executor.touch(edit, continuing: continuing, monitor: monitor)
      }
    case .begin(let script?):
      submit(order, cuttingIn) { executor, monitor, _ in
        try executor.open(script, watching: true, monitor: monitor)
      }
    case .begin(nil):
      submit(order, cuttingIn) { executor, _, _ in try Self.dropUnreachableR0(of: executor.run) }
    }
  }

  private func begin(_ command: Command, of order: QueuedCommand, cuttingIn: Bool) {
    func execute(_ command: Command) {
      submit(order, cuttingIn) { try $0.execute(command, monitor: $1, resuming: $2) }
    }
    switch command {
    case .query(let query) where cuttingIn && !order.policy.givesWay:
      // Read beside the long command, which then need not give way.
      worker.read(\.status) { [self] status in
        var status = status
        status.pendingEdits = report.status.pendingEdits
        end(
          order,
          saying: .answer(query, about: status, isPaused: state.isPaused, period: pacer.period))
      }
    case .run, .query, .save, .export, .load, .play:
      execute(command)
    case .pause:
      end(
        order,
        saying: Reply(
          .clock(runState), report.status.canAdvance ? "Paused." : "Paused. Nothing can change now."
        ))
    case .resume:
      let text = isPlaying ? "Running." : "The clock runs when something can change."
      end(order, saying: Reply(.clock(runState), text))
    case .wait(let length) where isPlaying:
      pacer.wait(for: length, from: report.status.step) { [weak self] in
        self?.end(order, saying: $0)
      }
    case .wait:
      let reply = Reply(.clock(.paused), "The clock is paused. 'resume' starts it.")
      end(order, saying: report.status.canAdvance ? reply : nil)
    case .setPeriod(let period):
      pacer.period = period
      end(order, saying: .result("Set period \(period)."))
    case .view(.panes(.compare)) where pacing == .scripted:
      execute(.query(.sideBySide))
    case .view(.panes(.tree)) where pacing == .scripted:
      execute(.query(.tree))
    case .view(let command)
    where command.watchedCounts.map({ !$0.isEmpty || report.isWatching }) == true:
      execute(.view(command))
    case .view(let command):
      if command == .panes(.compare),
        case .failure(let refusal) = Result(catching: {
          try report.comparisons.runToCompare(in: layout)
        })
      {
        return end(order, saying: Reply(.error, "\(refusal)"))
      }
      shownChart.follow(command)
      emit(.view(command))
      end(order)
    case .examples:
      end(order, saying: Reply(.answer, lines: Lesson.listing))
    case .help(let topic?):
      end(order, saying: Reply(.answer, lines: topic))
    case .help(nil):
      schedule.isOpen = false
      end(order)
      emit(.wantsHelp)
    case .back, .quit:
      leave(order, quitting: command == .quit)
    }
  }

  private func end(_ order: QueuedCommand, saying reply: Reply? = nil, failing: Bool = false) {
    if let reply { emit(.said(reply)) }
    schedule.end(order, failing: failing || reply?.kind == .error)
    proceed()
  }

  private func giveUp(_ cancelled: Schedule.Cancelled) {
    for order in cancelled.begun {
      worker.cancel(order.id)
      if case .command(.wait) = order.action { pacer.endWait() }
    }
    if !cancelled.begun.isEmpty { playback.follow(.arrive) }
    if cancelled.dropped > 0 { say("Dropped \(cancelled.dropped.counting("queued command")).") }
  }

  private func timeFirstArrival() {
    guard schedule.first != timedArrival else { return }
    timedArrival = schedule.first
    guard let first = timedArrival else { return longAlarm.cancel() }
    longAlarm.set(after: Self.noticeableTime) { [weak self] in
      self?.schedule.markLong(first)
      self?.proceed()
    }
  }

  /// Exports are finished first, unless the user stops them.
  private func leave(_ order: QueuedCommand, quitting: Bool) {
    if exports.isBusy { say("Finishing the export first. Ctrl-C stops it.") }
    exports.afterAll(for: order) { [weak self] in
      guard let self, schedule.hasBegun(order) else { return }
      let unread = schedule.unread
      end { [self] in
        let parameters = Parameters(
          groupSize: layout.size, rule: report.status.rule, period: pacer.period,
          subgroups: layout.subgroups)
        // More may have been typed while the run was being kept.
        onEvent(quitting ? .quit : .wentBack(parameters, unread: unread + schedule.unread))
      }
    }
  }

  // MARK: The way to the worker and back

  /// The parameter screen may have put an R0 out of reach.
  private nonisolated static func dropUnreachableR0(of run: Run) throws -> CommandOutcome {
    guard
      case .failure(let problem) = Result(catching: { try run.read(\.rule).check { _ in true } })
    else {
      return CommandOutcome()
    }
    try run.commit(.set(.r0(nil)))
    return CommandOutcome(replies: [
      Reply(.warning, "r0 is off, and chance is \(run.read(\.rule).chance.roundedText). \(problem)")
    ])
  }

  private func submit(_ order: QueuedCommand, _ isCuttingIn: Bool, _ work: @escaping RunWorker.Work)
  {
    // No timed step may come between the commands of an arrival.
    worker.cancel(Self.timedStep)
    let clock: (Period, Bool, UInt64?) = (pacer.period, !playback.isMoving, services.makeSeed())
    let chart: ChartChoice = shownChart
    // Orders that cut in keep their order among themselves.
    worker.submit(id: order.id, givesWay: order.policy.givesWay && !isCuttingIn) {
      executor, monitor, isResuming in
      (executor.period, executor.isPaused, executor.fallbackSeed) = clock
      executor.shownChart = chart
      return try work(executor, monitor, isResuming)
    } then: {
      [weak self] in
      self?.workDidEnd(for: order, cuttingIn: isCuttingIn, with: $0, $1)
    }
  }

  private func workDidEnd(
    for order: QueuedCommand, cuttingIn: Bool, with result: Result<CommandOutcome, any Error>,
    _ new: RunReport
  ) {
    let policy = order.policy
    if policy.opening != nil, schedule.hasBegun(order) {
      playback.follow((try? result.get()) == nil ? .cutShort : .arrive)
    }
    switch result {
    case .success(let outcome):
      playback.follow(policy.closing)
      if policy.restarts {
        pacer.clock.setMode(.stopped)
        cases.runDidChange(isAnother: true)
        emit(.restarted(new.status.layout))
      }
      pacer.period = outcome.period ?? pacer.period
      shownChart.follow(outcome)
      receive(new, replies: outcome.replies)
      if let focusHint = outcome.focusHint { emit(.focusHint(focusHint)) }
      if let command: ViewCommand = outcome.view { emit(.view(command)) }
      guard let export = outcome.export, schedule.hasBegun(order) else { return end(order) }
      exports.start(export)
      // The file comes before more of the same arrival, so that an error can skip its line.
      guard pacing == .scripted || schedule.isAwaited(order) else { return end(order) }
      exports.afterAll(for: order) { [self] in end(order, failing: exports.lastHasFailed) }
      proceed()
    case .failure where result.wasCancelled:
      let place = cuttingIn ? policy.activity.lowercased() : "at step \(new.status.step.grouped)"
      receive(new, replies: [.result("Stopped \(place).")])
      proceed()
    case .failure(let error) where order.id == openingOrder:
      let (reason, unread) = (services.fileCommands.budget.explain(error), schedule.unread)
      end { [self] in onEvent(.couldNotOpen(reason, unread: unread)) }
    case .failure(let error):
      let explained = FileProblem.explain(error, forcedBy: "save!")
      receive(new, replies: [Reply(.error, services.fileCommands.budget.explain(explained))])
      end(order, failing: true)
    }
  }

  private func takeTimedStep() {
    worker.submit(id: Self.timedStep, givesWay: false) { interpreter, monitor, _ in
      try interpreter.takeStep(monitor: monitor)
      return CommandOutcome()
    } then: { [weak self] result, new in
      guard let self else { return }
      var replies: [Reply] = []
      if case .failure(let error) = result, !result.wasCancelled {
        playback.follow(.pause)
        let cause = services.fileCommands.budget.explain(error)
        replies = [Reply(.error, "Paused before the next step. \(cause)")]
      }
      if new.news.contains(where: { $0.kind == .question }) { playback.follow(.question) }
      pacer.clock.tickEnded(tookStep: !result.wasCancelled || new.status.step != report.status.step)
      receive(new, replies: replies)
      proceed()
    }
  }

  /// A script's output must not depend on when its work was broken into.
  private func receiveInterim(_ new: RunReport) {
    guard pacing == .realTime else {
      heldNews += new.news
      return
    }
    take(new, replies: [])
  }

  private func receive(_ new: RunReport, replies: [Reply]) {
    autosaveTimer.runDidChange()
    take(new, replies: replies)
    passOnWarning()
  }

  private func take(_ new: RunReport, replies: [Reply]) {
    let isNews =
      new.status.pendingEdits != report.status.pendingEdits
      || new.comparisons != report.comparisons
    if new.status != report.status { cases.runDidChange() }
    report = new
    if isNews { signal.raise() }
    for reply in replies + heldNews + new.news { emit(.said(reply)) }
    heldNews = []
    if let moment = new.moment { emit(.moment(moment)) }
  }

  private func passOnWarning() {
    guard playback != .ended, let warning = services.autosaves.takeWarning() else { return }
    emit(.said(Reply(.warning, warning)))
  }

  private func say(_ text: String) { emit(.said(.result(text))) }

  private func emit(_ event: SimulationEvent) {
    if playback != .ended { onEvent(event) }
  }
}
