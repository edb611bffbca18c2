import Commands
import HelpScreen
import ParameterScreen
import Scenarios
import Simulation
import SimulationScreen
import Terminal

/// Owns the flow: parameters, then the simulation, then back, with help from either. It builds each
/// screen, and alone decides where a choice leads.
@MainActor
package final class AppCoordinator {
  private let views: ViewMaker
  private let options: Options
  private let services: SimulationServices
  private let onQuit: () -> Void
  // Each screen lies over those before it while it is open. The form stays under the simulation, to
  // be returned to if the scenario that it chose cannot be opened.
  private var form: ParameterPresenter?
  private var live: (presenter: SimulationPresenter, simulation: Simulation)?
  private var help: HelpPresenter?

  package init(
    views: ViewMaker, options: Options, services: SimulationServices,
    onQuit: @escaping () -> Void
  ) {
    self.views = views
    self.options = options
    self.services = services
    self.onQuit = onQuit
  }

  /// Opens on the simulation if a scenario or the flags leave nothing to ask.
  package func start(playing script: Script? = nil) {
    let parameters = script?.parameters ?? (try? options.applied(to: Parameters())) ?? Parameters()
    if script != nil || options.answered.count == Field.allCases.count {
      showSimulation(parameters, opening: script.map { .script($0) })
    } else {
      showParameters(parameters, answered: options.answered)
    }
  }

  /// Whether nothing is under way on another queue.
  package var isAtRest: Bool { live?.simulation.isAtRest ?? true }

  /// Stops a long command, and says whether there was one.
  package func interrupt() -> Bool { live?.simulation.interrupt() ?? false }

  /// Ends the program from outside, keeping any run.
  package func terminate(then done: @escaping () -> Void) {
    if let live { live.simulation.end(then: done) } else { done() }
  }

  private func showParameters(_ parameters: Parameters, answered: Set<Field>, unread: [String] = [])
  {
    let presenter = ParameterPresenter(
      view: views.makeParameterView(), parameters: parameters, answered: answered,
      seed: options.seed ?? services.makeSeed()
    ) { [weak self] in self?.parameterScreenDidChoose($0) }
    form = presenter
    live = nil
    presenter.appear(unread: unread)
  }

  private func showSimulation(
    _ parameters: Parameters, opening: SimulationOpening? = nil, unread: [String] = []
  ) {
    let simulation = Simulation(
      parameters, seed: options.seed ?? services.makeSeed(), pacing: views.pacing,
      isPaused: options.isPaused, opening: opening, services: services)
    let presenter = SimulationPresenter(
      view: views.makeSimulationView(), simulation: simulation, time: services.time
    ) { [weak self] in self?.simulationScreenDidChoose($0) }
    live = (presenter, simulation)
    presenter.appear(unread: unread)
  }

  private func showHelp() {
    let presenter = HelpPresenter(view: views.makeHelpView()) { [weak self] in
      self?.helpScreenDidChoose($0)
    }
    help = presenter
    presenter.appear()
  }

  private func parameterScreenDidChoose(_ choice: ParameterChoice) {
    switch choice {
    case .start(let parameters, let command, let unread):
      showSimulation(parameters, opening: command.map { .command($0) }, unread: unread)
    case .help: showHelp()
    case .quit: quit()
    }
  }

  private func simulationScreenDidChoose(_ choice: SimulationChoice) {
    switch choice {
    case .back(let parameters, let unread): showParameters(parameters, answered: [], unread: unread)
    case .couldNotOpen(let reason, let unread):
      live = nil
      form?.reappear(refusing: reason, skipped: unread)
    case .help: showHelp()
    case .quit: quit()
    }
  }

  private func helpScreenDidChoose(_ choice: HelpChoice) {
    help = nil
    if let live {
      if choice == .quit { live.simulation.quit() }
      live.presenter.appear()
    } else if choice == .quit {
      quit()
    } else {
      form?.appear()
    }
  }

  private func quit() {
    live = nil
    onQuit()
  }
}

/// Makes a view for each screen, all of one kind. The presenters cannot tell which.
@MainActor
package struct ViewMaker {
  /// The pacing that suits these views.
  let pacing: Pacing
  let makeParameterView: () -> any ParameterView
  let makeSimulationView: () -> any SimulationView
  let makeHelpView: () -> any HelpView

  /// Views that share one display and one line editor.
  package static func fullScreen(display: any Display, editor: any LineEditing, animates: Bool)
    -> Self
  {
    ViewMaker(
      pacing: .realTime,
      makeParameterView: { FullScreenParameterView(display: display, editor: editor) },
      makeSimulationView: {
        FullScreenSimulationView(display: display, editor: editor, animates: animates)
      }, makeHelpView: { FullScreenHelpView(display: display) })
  }

  /// Views that read and write lines.
  package static func plain(input: any LineSource, output: any TextOutput, showsPrompts: Bool)
    -> Self
  {
    ViewMaker(
      pacing: .scripted,
      makeParameterView: {
        PlainParameterView(input: input, output: output, showsPrompts: showsPrompts)
      },
      makeSimulationView: {
        PlainSimulationView(input: input, output: output, showsPrompts: showsPrompts)
      }, makeHelpView: { PlainHelpView(output: output) })
  }
}
