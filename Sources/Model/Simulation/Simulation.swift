import Commands
import Dispatch
import Epidemic
import Exports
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
  /// The worker's names for work that no command asked for.
  private static let timedStep: Int = -1
  private static let farewell: Int = -2

  package var onEvent: (SimulationEvent) -> Void = { _ in }

  private let services: SimulationServices
  private let pacing: Pacing
  private let signal: ChangeSignal = ChangeSignal()
  private let worker: RunWorker
  private let exports: BackgroundExports
  private let pacer: Pacer
  private let cases: CaseReplay
  private let autosaveTimer: AutosaveTimer
  private let longAlarm: any Alarm

  private var schedule: Schedule = Schedule()
  /// For the screen and exports. A `chart` that needs no replay does not go to the worker.
  private var shownChart: ChartChoice = ChartChoice()
  private var playback: Playback
  private var report: RunReport
  /// The kept run that snapshots are compared with, and the `revision` of those it was chosen from.
  private var compared: ComparisonReplay?
  private var comparedRevision: Int = 0
  /// The arrival that `longAlarm` is timing.
  private var timedArrival: Int?
  /// Lines join the last ones until the main queue's turn ends: a paste may come as single keys.
  private var isGathering: Bool = false
  private var isProceeding: Bool = false
  private var heldNews: [Reply] = []
  private var onEnded: (() -> Void)?
  /// The command without which there is nothing to simulate.
  private var openingItem: Int?

  package init(
    _ parameters: Parameters, seed: UInt64, pacing: Pacing, isPaused: Bool = false,
    opening: SimulationOpening? = nil, services: SimulationServices
  ) {
    let layout = parameters.layout
    self.services = services
    self.pacing = pacing
    worker = RunWorker(
      Journal(layout, seed: seed, startingRule: parameters.rule),
      services: services, signal: signal, reportsMoments: pacing == .scripted)
    exports = BackgroundExports(services, signal: signal)
    pacer = Pacer(period: parameters.period, pacing: pacing, time: services.time)
    longAlarm = services.time.makeAlarm()
    playback = isPaused ? .paused : .playing
    report = RunReport(status: Status(layout: layout, seed: seed, rule: parameters.rule))
    autosaveTimer = AutosaveTimer(services, worker: worker)
    cases = CaseReplay(on: worker, budget: services.fileCommands.budget)

    signal.onRaised = { [weak self] in self?.emit(.changed) }
    pacer.clock.onTick = { [weak self] in self?.takeTimedStep() }
    worker.onInterimReport = { [weak self] in self?.receiveInterim($0) }
    cases.onChange = { [weak self] in self?.emit(.settled) }
    autosaveTimer.onCopied = { [weak self] in self?.passOnWarning() }
    exports.onEnded = { [weak self] in
      self?.emit(.said($0))
      self?.proceed()
    }
    switch opening {
    case nil: schedule.add([.begin(nil)])
    case .script(let script): schedule.add([.begin(script)])
    case .command(let command): openingItem = schedule.add([.command(command)])
    }
  }

  // MARK: The interface

  /// As of the last work that ended.
  package var status: Status { report.status }
  package var hasEdits: Bool { report.hasEdits }
  package var parameters: Parameters {
    Parameters(
      groupSize: status.layout.size, rule: status.rule, period: pacer.period,
      subgroups: status.layout.subgroups)
  }
  package var wantsCases: Bool {
    get { cases.isWanted }
    set { cases.isWanted = newValue && pacing == .realTime && playback != .ended }
  }

  /// Whether nothing is under way on another queue.
  package var isAtRest: Bool {
    worker.isIdle && !exports.isBusy && !autosaveTimer.isBusy && !cases.isBusy
      && compared?.isBusy != true
  }

  package var state: SimulationState {
    var state = report.state
    state.isPaused = !playback.isMoving
    state.isHurrying = playback.isHurrying
    state.period = pacer.period
    state.achievedPeriod = pacer.clock.achievedPeriod
    state.progress = [progress, exports.progress].compactMap { $0 }
    state.chart = shownChart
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
    schedule.add([.touch(edit, continuing: continuing)])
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
      let step = status.step.grouped
      say("The outbreak was still running at step \(step). Add 'wait' or 'finish' to see its end.")
    }
    send(.screen(.quit))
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
    send(.screen(.quit))
  }

  /// Reads beside whatever is running. `comparing` adds the last kept run, at the same step.
  package func takeSnapshot(
    of windows: [PictureWindow], highlighting areas: [Area] = [], comparing: Bool = false,
    then deliver: @escaping @MainActor (Snapshot, Comparison?) -> Void
  ) {
    compare(with: comparing ? report.state.comparisons.toCompare : nil)
    // First, so that a change made while the snapshot is taken is signalled again.
    signal.lower()
    worker.read {
      $0.snapshot(of: windows, highlighting: areas)
    } then: { [self] in
      var snapshot = $0
      snapshot.status.pendingEdits = status.pendingEdits
      guard let compared, compared.kept.status.layout == snapshot.status.layout else {
        return deliver(snapshot, nil)
      }
      let maps = windows.filter { $0.role != .overview }
      compared.picture(maps, at: snapshot.status.step) { [snapshot] in deliver(snapshot, $0) }
    }
  }

  private func compare(with kept: KeptRun?) {
    let revision = report.state.comparisons.revision
    defer { comparedRevision = revision }
    if kept != nil, compared != nil, revision == comparedRevision || kept == compared?.kept {
      return
    }
    compared?.close()
    compared = kept.map {
      ComparisonReplay(of: $0, services: services, share: worker.share.otherSide, signal: signal)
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
    let lasting = Guarded(status.rule)
    worker.submit(id: Self.farewell, givesWay: false) {
      [period = pacer.period, autosaves = services.autosaves] executor, _, _ in
      autosaves.keep(SavedRun(executor.run, period: period))
      lasting.withLock { $0 = executor.run.journal.lastingRule }
      return []
    } then: { [self] _, last in
      report = last
      report.status.rule = lasting.withLock { $0 }
      compared.take()?.close()
      worker.close()
      exports.afterAll { [self] in onEnded.take()?() }
    }
  }

  // MARK: Commands

  private var isPlaying: Bool { playback == .playing && status.canAdvance }

  private var runState: RunState { status.state(isPaused: !playback.isMoving) }

  private var progress: Progress? {
    guard schedule.isLong else { return nil }
    let queued = schedule.waitingCount > 0 ? " \(schedule.waitingCount.grouped) more queued." : ""
    return schedule.begun.compactMap { item in
      let isWait = if case .command(.wait) = item.action { true } else { false }
      return (isWait ? pacer.waitFraction : worker.fraction(of: item.id)).map {
        Progress(label: "\(item.scheduling.activity). Ctrl-C stops.\(queued)", fraction: $0)
      }
    }.last
  }

  /// Begins all that may begin, and brings the clock in line. Every change of state ends here.
  private func proceed() {
    guard !isProceeding else { return }
    isProceeding = true
    while true {
      pacer.reviewWait(isPlaying: isPlaying, status: status)
      guard let (item, cutsIn, cancelled) = schedule.next() else { break }
      giveUp(cancelled)
      playback.follow(item.scheduling.opening)
      begin(item, cuttingIn: cutsIn)
    }
    isProceeding = false
    timeFirstArrival()
    autosaveTimer.follow(playback, period: pacer.period)
    if !pacer.setClock(isPlaying: isPlaying, schedule: schedule) { worker.cancel(Self.timedStep) }
    emit(.settled)
    if schedule.isOpen, schedule.isEmpty { emit(.ready) }
  }

  /// Every command goes to the executor, but for those that must not wait for the worker.
  private func begin(_ item: QueuedCommand, cuttingIn: Bool) {
    switch item.action {
    case .refused(let refusal): end(item, saying: Reply(.error, refusal.description))
    case .nothing: end(item)
    case .command(.screen(let command)): obey(command, of: item)
    case .command(.wait(let length)): wait(for: length, item)
    case .command(.setPeriod(let period)):
      pacer.period = period
      end(item, saying: .result("Set period \(period)."))
    case .command(.view(let look)) where !needsRun(look): show(look, of: item)
    case .command(.query(let query)) where cuttingIn && !item.scheduling.givesWay:
      // Read beside the long command, which then need not give way.
      worker.read(\.status) { [self] in
        var now = $0
        now.pendingEdits = status.pendingEdits
        end(
          item, saying: .answer(query, about: now, isPaused: state.isPaused, period: pacer.period))
      }
    case .command(let command):
      submit(item, cuttingIn) {
        try $0.execute(command.inWords ?? command, monitor: $1, resuming: $2)
      }
    case .touch(let edit, let continuing):
      submit(item, cuttingIn) { executor, monitor, _ in
        [try executor.apply(edit, continuing: continuing, monitor: monitor)]
      }
    case .begin(let script):
      submit(item, cuttingIn) { executor, monitor, _ in
        try executor.begin(with: script, monitor: monitor)
      }
    }
  }

  private func obey(_ command: ScreenCommand, of item: QueuedCommand) {
    switch command {
    case .pause:
      let text = status.canAdvance ? "Paused." : "Paused. Nothing can change now."
      end(item, saying: Reply(.clock(runState), text))
    case .resume:
      let text = isPlaying ? "Running." : "The clock runs when something can change."
      end(item, saying: Reply(.clock(runState), text))
    case .examples: end(item, saying: Reply(.answer, lines: Lesson.listing))
    case .help(let topic?): end(item, saying: Reply(.answer, lines: topic))
    case .help(nil):
      schedule.isOpen = false
      end(item)
      emit(.chose(.help))
    case .back, .quit: leave(item, quitting: command == .quit)
    }
  }

  private func wait(for length: Period?, _ item: QueuedCommand) {
    guard isPlaying else {
      let reply = Reply(.clock(.paused), "The clock is paused. 'resume' starts it.")
      return end(item, saying: status.canAdvance ? reply : nil)
    }
    pacer.wait(for: length, from: status.step) { [weak self] in self?.end(item, saying: $0) }
  }

  /// A script has no pictures, and a curve of an area takes a replay.
  private func needsRun(_ look: ViewCommand) -> Bool {
    pacing == .scripted && Command.view(look).inWords != nil
      || look.watchedCounts.map { !$0.isEmpty || report.isWatching } == true
  }

  private func show(_ look: ViewCommand, of item: QueuedCommand) {
    do {
      if look == .panes(.compare) {
        _ = try report.state.comparisons.runToCompare(in: status.layout)
      }
      shownChart.follow(look)
      emit(.view(look))
      end(item)
    } catch { end(item, saying: Reply(.error, "\(error)")) }
  }

  private func end(_ item: QueuedCommand, saying reply: Reply? = nil, failing: Bool = false) {
    if let reply { emit(.said(reply)) }
    schedule.end(item, failing: failing || reply?.kind == .error)
    proceed()
  }

  private func giveUp(_ cancelled: Schedule.Cancelled) {
    for item in cancelled.begun {
      worker.cancel(item.id)
      if case .command(.wait) = item.action { pacer.endWait() }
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
  private func leave(_ item: QueuedCommand, quitting: Bool) {
    if exports.isBusy { say("Finishing the export first. Ctrl-C stops it.") }
    exports.afterAll(for: item) { [weak self] in
      guard let self, schedule.hasBegun(item) else { return }
      let unread = schedule.unread
      end { [self] in
        // More may have been typed while the run was being kept.
        onEvent(.chose(quitting ? .quit : .back(parameters, unread: unread + schedule.unread)))
      }
    }
  }

  // MARK: The way to the worker and back

  private func submit(_ item: QueuedCommand, _ isCuttingIn: Bool, _ work: @escaping RunWorker.Work)
  {
    // No timed step may come between the commands of an arrival.
    worker.cancel(Self.timedStep)
    let seed = services.makeSeed()
    // Commands that cut in keep their order among themselves.
    worker.submit(id: item.id, givesWay: item.scheduling.givesWay && !isCuttingIn) {
      [period = pacer.period, playback, shownChart] executor, monitor, isResuming in
      executor.period = period
      executor.isPaused = !playback.isMoving
      executor.fallbackSeed = seed
      executor.shownChart = shownChart
      return try work(executor, monitor, isResuming)
    } then: { [weak self] in
      self?.workDidEnd(for: item, cuttingIn: isCuttingIn, with: $0, $1)
    }
  }

  private func workDidEnd(
    for item: QueuedCommand, cuttingIn: Bool, with result: Result<CommandOutcome, any Error>,
    _ new: RunReport
  ) {
    let scheduling = item.scheduling
    if scheduling.opening != nil, schedule.hasBegun(item) {
      playback.follow((try? result.get()) == nil ? .cutShort : .arrive)
    }
    switch result {
    case .success(let outcome):
      playback.follow(scheduling.closing)
      if scheduling.restarts {
        pacer.clock.setMode(.stopped)
        cases.runDidChange(isAnother: true)
        emit(.restarted(new.status.layout))
      }
      pacer.period = outcome.period ?? pacer.period
      shownChart.follow(outcome)
      receive(new, replies: outcome.replies)
      if let focusHint = outcome.focusHint { emit(.focusHint(focusHint)) }
      if let command = outcome.view { emit(.view(command)) }
      guard let export = outcome.export, schedule.hasBegun(item) else { return end(item) }
      exports.start(export)
      // The file comes before more of the same arrival, so that an error can skip its line.
      guard pacing == .scripted || schedule.isAwaited(item) else { return end(item) }
      exports.afterAll(for: item) { [self] in end(item, failing: exports.lastHasFailed) }
      proceed()
    case .failure where result.wasCancelled:
      let place =
        cuttingIn ? scheduling.activity.lowercased() : "at step \(new.status.step.grouped)"
      receive(new, replies: [.result("Stopped \(place).")])
      proceed()
    case .failure(let error) where item.id == openingItem:
      let reason = services.fileCommands.budget.explain(error)
      let unread = schedule.unread
      end { [self] in onEvent(.chose(.couldNotOpen(reason, unread: unread))) }
    case .failure(let error):
      receive(
        new, replies: [Reply(.error, services.fileCommands.explain(error, forcedBy: "save!"))])
      end(item, failing: true)
    }
  }

  private func takeTimedStep() {
    worker.submit(id: Self.timedStep, givesWay: false) { executor, monitor, _ in
      try executor.takeStep(monitor: monitor)
      return []
    } then: { [weak self] result, new in
      guard let self else { return }
      var replies: [Reply] = []
      if case .failure(let error) = result, !result.wasCancelled {
        playback.follow(.pause)
        let cause = services.fileCommands.budget.explain(error)
        replies = [Reply(.error, "Paused before the next step. \(cause)")]
      }
      if new.news.contains(where: { $0.kind == .question }) { playback.follow(.question) }
      pacer.clock.tickEnded(tookStep: !result.wasCancelled || new.status.step != status.step)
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
    autosaveTimer.hasRunChanged = true
    take(new, replies: replies)
    passOnWarning()
  }

  private func take(_ new: RunReport, replies: [Reply]) {
    let isNews =
      new.status.pendingEdits != status.pendingEdits
      || new.state.comparisons != report.state.comparisons
    if new.status != status { cases.runDidChange() }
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

extension Command {
  /// What a view comes to where there is no picture.
  fileprivate var inWords: Command? {
    switch self {
    case .view(.panes(.compare)): .query(.sideBySide)
    case .view(.panes(.tree)): .query(.tree)
    case .view(.panes(.model)): .query(.diagram)
    default: nil
    }
  }
}
