import Commands
import Epidemic
import ParameterScreen

/// A presenter with one view, and the choices that it has reported.
@MainActor
final class Screen<View: ParameterView> {
  let view: View
  private(set) var presenter: ParameterPresenter!
  private(set) var choices: [ParameterChoice] = []
  /// Behaves like plain help, which returns before the choice has been dealt with.
  var closesHelpAtOnce = false

  init(
    _ view: View, parameters: Parameters = Parameters(), answered: Set<Field> = [],
    seed: UInt64 = 1
  ) {
    self.view = view
    presenter = ParameterPresenter(
      view: view, parameters: parameters, answered: answered, seed: seed
    ) { [unowned self] choice in
      choices.append(choice)
      if choice == .help, closesHelpAtOnce { presenter.appear() }
    }
    presenter.appear()
  }
}

func start(_ size: Int, _ factor: Int, ms: Int, unread: [String] = []) -> ParameterChoice {
  .start(
    Parameters(
      groupSize: size, rule: Rule(infectionFactor: factor), period: Period(microseconds: ms * 1_000)
    ), unread: unread)
}

func parameters(_ flags: String...) throws -> Parameters {
  try Invocation(arguments: flags).options.applied(to: Parameters())
}
