import HelpScreen
import ParameterScreen
import Simulation
import SimulationScreen
import Terminal

/// Makes a view for each screen, all of one kind. The presenters cannot tell which.
@MainActor
package protocol ViewMaker {
  /// The pacing that suits these views.
  var pacing: Pacing { get }

  func makeParameterView() -> any ParameterView
  func makeSimulationView() -> any SimulationView
  func makeHelpView() -> any HelpView
}

/// Views that share one display and one line editor.
package struct FullScreenViews: ViewMaker {
  package let pacing: Pacing = .realTime

  private let display: any Display
  private let editor: any LineEditing
  private let animates: Bool

  package init(display: any Display, editor: any LineEditing, animates: Bool) {
    self.display = display
    self.editor = editor
    self.animates = animates
  }

  package func makeParameterView() -> any ParameterView {
    FullScreenParameterView(display: display, editor: editor)
  }

  package func makeSimulationView() -> any SimulationView {
    FullScreenSimulationView(display: display, editor: editor, animates: animates)
  }

  package func makeHelpView() -> any HelpView { FullScreenHelpView(display: display) }
}

/// Views that read and write lines.
package struct PlainViews: ViewMaker {
  package let pacing: Pacing = .scripted

  private let input: any LineSource
  private let output: any TextOutput
  private let showsPrompts: Bool

  package init(input: any LineSource, output: any TextOutput, showsPrompts: Bool) {
    self.input = input
    self.output = output
    self.showsPrompts = showsPrompts
  }

  package func makeParameterView() -> any ParameterView {
    PlainParameterView(input: input, output: output, showsPrompts: showsPrompts)
  }

  package func makeSimulationView() -> any SimulationView {
    PlainSimulationView(input: input, output: output, showsPrompts: showsPrompts)
  }

  package func makeHelpView() -> any HelpView { PlainHelpView(output: output) }
}
