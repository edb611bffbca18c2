import Commands
import Epidemic
import Exports
import Runs
import Scenarios
import Simulation
import Widgets

/// The logic of the simulation screen. It turns the view's input into commands, and the
/// simulation's snapshots into frames. It never waits, and cannot tell which view it has.
@MainActor
package final class SimulationPresenter: SimulationViewDelegate {
  private let view: any SimulationView
  private let simulation: Simulation
  private let onChoice: (SimulationChoice) -> Void
  private let frames: FramePuller
  private var viewOptions: ViewOptions = ViewOptions()
  private var dialog: Dialog?
  /// The step being gone to, and the latest that a drag has asked for since.
  private var scrub: (going: Int, wanted: Int)?
  private var isPointingAtCase: Bool = false
  private var shownSnapshot: Snapshot?
  private var shownControls: SimulationControls?

  package init(
    view: any SimulationView, simulation: Simulation, time: any Timekeeper,
    onChoice: @escaping (SimulationChoice) -> Void
  ) {
    self.view = view
    self.simulation = simulation
    self.onChoice = onChoice
    frames = FramePuller(from: simulation, for: view, time: time)
    view.delegate = self
    simulation.onEvent = { [weak self] in self?.handle($0) }
    frames.onSnapshot = { [weak self] in self?.show($0, beside: $1, in: $2) }
  }

  /// Takes over the screen: at first, and again after help. `unread` was pasted on another screen.
  package func appear(unread: [String] = []) {
    view.appear()
    frames.refresh()
    if !unread.isEmpty { simulation.send(unread) }
    simulation.open()
  }

  // MARK: From the view

  package func handle(_ input: SimulationInput) {
    switch input {
    case .entered(let lines): simulation.send(lines)
    case .pressed(let control): press(control)
    case .usedMenu(let input):
      let (hasEdits, seed) = (simulation.hasEdits, simulation.status.seed)
      guard let commands = dialog?.take(input, hasEdits: hasEdits, seed: seed) else { break }
      dialog = nil
      simulation.send(commands: commands)
    case .touched(let area, let continuing):
      simulation.touch(Edit(viewOptions.brush, [area]), continuing: continuing)
      // They are in sight, so nothing moves, but the next zoom closes in on them.
      if case .person(let place) = area { frames.viewport.apply(.follow(Block(place))) }
    case .scrubbed(let step): if scrub == nil { go(to: step) } else { scrub?.wanted = step }
    case .moved(let move): frames.viewport.apply(move)
    case .painted: frames.didPaint()
    case .pointedAtCase(let isOnOne): isPointingAtCase = isOnOne
    case .interrupted(let hasText):
      scrub = nil
      guard !simulation.interrupt() else { break }
      if hasText {
        view.clearPrompt()
      } else if dialog.take() == nil {
        simulation.send(.screen(.quit))
      }
    case .ranOut: simulation.inputRanOut()
    case .ended: simulation.inputEnded()
    }
    showControls()
  }

  package func suggestions(after text: String, word: String) -> Suggestions {
    Suggestions(
      after: text, word: word, scenarioNames: ScenarioStore.names, tags: simulation.status.names)
  }

  private func press(_ control: SimulationControl) {
    switch control {
    case .playButton: simulation.send(.screen(simulation.state.isPaused ? .resume : .pause))
    case .replayButton: simulation.send(commands: [.run(.rerun(Rerun())), .screen(.resume)])
    case .stepButton: simulation.send(.run(.step(1)))
    case .resetButton: simulation.send(.run(.reset(seed: nil)))
    case .rerunButton: simulation.send(.run(.rerun(Rerun())))
    case .plus: frames.viewport.apply(.zoom(.closer))
    case .minus: frames.viewport.apply(.zoom(.further))
    case .fitButton: frames.viewport.apply(.zoom(.fit))
    case .brushButton: obey(.brush(Treatment.allCases.following(viewOptions.brush)))
    case .viewButton where dialog?.menu.isAdjustable == true:
      view.show(Reply(.result, "The people stay in sight while the settings are open."))
    case .viewButton: obey(.panes(offeredPanes.following(viewOptions.panes)))
    case .settingsButton: obey(.settingsPanel)
    case .lessonsButton: obey(.lessonPicker)
    case .backButton: simulation.send(.screen(.back))
    case .helpButton: simulation.send(.screen(.help(topic: nil)))
    }
  }

  // MARK: From the simulation

  private func handle(_ event: SimulationEvent) {
    switch event {
    case .changed: frames.refresh()
    case .moment(let snapshot):
      show(snapshot, beside: nil, in: Viewport(layout: snapshot.status.layout))
    case .settled: showControls()
    case .ready:
      if let (going, wanted) = scrub.take(), wanted != going { go(to: wanted) }
      view.didBecomeReady()
    case .said(let reply): view.show(reply)
    case .restarted(let layout):
      view.show(Reply(.narration, lines: []))
      // A scenario may bring a group of another size.
      if layout != frames.viewport.layout { frames.viewport.replaceGroup(with: layout) }
    case .focusHint(.edited(let block)): frames.viewport.apply(.follow(block))
    case .focusHint(.shown(let block)): frames.viewport.apply(.show(block))
    case .focusHint(.opened(let isWhole, let commands)):
      viewOptions.highlight = []
      if [.compare, .tree].contains(viewOptions.panes) { viewOptions.panes = .both }
      if isWhole { frames.viewport.apply(.open) }
      for command in commands { viewOptions.follow(command) }
    case .view(let command): obey(command)
    case .chose(let choice): onChoice(choice)
    }
  }

  private func obey(_ command: ViewCommand) {
    viewOptions.follow(command)
    switch command {
    case .scroll(let heading, let people): move(.scroll(heading, people: people))
    case .zoom(let change): move(.zoom(change))
    case .brush(let brush):
      view.show(Reply(.result, "A click or a drag will \(brush.rawValue)."))
    case .highlight, .panes(.model): break
    case .panes(.map): echo(["'show AREA' prints any part of the map."])
    case .panes: echoChart()
    case .chart:
      let chart = simulation.state.chart
      let curves = chart.curves ?? [.state(.sick)] + simulation.status.rule.model.counts
      let names = curves.map(\.name).listed(joinedBy: "and")
      let scale = chart.isLogarithmic ? "log" : "linear"
      view.show(Reply(.result, "The chart shows \(names), on a \(scale) scale."))
      echoChart()
    case .settingsPanel:
      dialog = Dialog(settingsOf: simulation.parameters, wasPlaying: pauseForDialog())
      echo(Setting.listing(rule: simulation.status.rule, period: simulation.state.period))
    case .lessonPicker:
      dialog = Dialog(settingsOf: nil, wasPlaying: pauseForDialog())
      echo(Lesson.listing)
    }
  }

  private var offeredPanes: [Panes] {
    let compared = try? simulation.state.comparisons.runToCompare(in: simulation.status.layout)
    return Panes.allCases.filter { $0 != .compare || compared != nil }
  }

  /// Returns whether the run was playing before any dialog was open.
  private func pauseForDialog() -> Bool {
    guard !simulation.state.isPaused else { return dialog?.wasPlaying ?? false }
    simulation.send(.screen(.pause))
    return true
  }

  /// One at a time, so that a drag never queues up steps that it has already left.
  private func go(to step: Int) {
    scrub = (step, step)
    simulation.send(.run(.goTo(step)))
  }

  private func move(_ move: ViewMove) {
    frames.viewport.apply(move)
    echo(["Plain mode has no view to move. 'show AREA' prints any part."])
  }

  // MARK: To the view

  private func show(_ snapshot: Snapshot, beside comparison: Comparison?, in viewport: Viewport) {
    let status = snapshot.status
    shownSnapshot = snapshot
    view.show(
      SimulationFrame(
        snapshot: snapshot, viewport: viewport, comparison: comparison,
        summary: status.summary(comparedWith: simulation.state.comparisons.previous),
        conclusion: status.canAdvance ? nil : simulation.state.conclusion,
        changedSettings: status.withR0InForce(Setting.changed(in: status.rule))))
    showControls()
  }

  private var controls: SimulationControls {
    SimulationControls(state: simulation.state, viewOptions: viewOptions, menu: dialog?.menu)
  }

  private func showControls() {
    dialog?.follow(simulation.parameters)
    // A lesson's highlight shows who is who. At its end it would dim half of the answer.
    if simulation.state.conclusion != nil, shownControls?.state.conclusion == nil {
      viewOptions.highlight = []
    }
    let controls = controls
    (frames.isComparing, frames.highlight) = (controls.panes == .compare, viewOptions.highlight)
    simulation.wantsCases = controls.panes == .tree || isPointingAtCase
    guard controls != shownControls else { return }
    if controls.state.conclusion != shownControls?.state.conclusion { frames.refresh() }
    shownControls = controls
    view.show(controls)
  }

  private func echo(_ lines: [String]) { view.show(Reply(.echo, lines: lines)) }

  private func echoChart() {
    guard let chart = shownSnapshot.map(controls.chart)?.chart else { return }
    echo(TextChart(chart, pen: .ascii).lines(width: 72, height: 15) + chart.peaks)
  }
}
