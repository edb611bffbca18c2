import HelpScreen
import ParameterScreen
import SimulationScreen

/// Makes a view for each screen, all of one kind. The presenters cannot tell which.
@MainActor
package protocol ViewMaker {
  func makeParameterView() -> any ParameterView
  func makeSimulationView() -> any SimulationView
  func makeHelpView() -> any HelpView
}
