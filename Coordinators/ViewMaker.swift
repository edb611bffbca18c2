import HelpScreen
import ParameterScreen
import Simulation
import SimulationScreen
import Terminal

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
