import Commands
import Epidemic
import Exports
import Scenarios
import Simulation
import Widgets

/// The simulation screen, as its presenter sees it. A view reports what the user did, and shows
/// what it is given in its own way. It never decides what happens to the run.
@MainActor
package protocol SimulationView: AnyObject {
  var delegate: (any SimulationViewDelegate)? { get set }

  /// Takes over the screen and the input: at first, and again after help.
  func appear()

  /// Runs `work` once, when the view can take another frame. A view of lines never asks for one.
  func requestFrame(_ work: @escaping @MainActor () -> Void)

  func show(_ frame: SimulationFrame)
  func show(_ controls: SimulationControls)
  func show(_ reply: Reply)

  func clearPrompt()

  /// Everything that was entered has been carried out.
  func didBecomeReady()
}

@MainActor
package protocol SimulationViewDelegate: AnyObject {
  func handle(_ input: SimulationInput)

  func suggestions(after text: String, word: String) -> Suggestions
}

/// What the user did.
package enum SimulationInput: Equatable, Sendable {
  /// Lines that arrived together, typed or pasted.
  case entered([String])
  case pressed(SimulationControl)
  case usedMenu(Menu.Input)
  /// A gesture covered some people. It is `continuing` for each stretch of a drag after the first.
  case touched(Area, continuing: Bool)
  /// A step was pointed at on the chart.
  case scrubbed(to: Int)
  /// A wheel, a scroll bar or a scrolling key was used, or the window changed.
  case moved(ViewMove)
  /// Whether the pointer is on someone who has caught it.
  case pointedAtCase(Bool)
  /// The image of the last frame is ready.
  case painted
  /// Ctrl-C, with or without text at the prompt.
  case interrupted(hasText: Bool)
  /// For views that read a line at a time: none is ready.
  case ranOut
  case ended
}

/// A button or its key, with the words that explain it.
package enum SimulationControl: String, Sendable {
  case playButton = "Starts or stops the clock, as Space does"
  case replayButton = "Plays this outbreak again"
  case stepButton = "Takes one step"
  case resetButton = "Makes everyone healthy"
  case rerunButton = "Goes back to step 0, with the same edits to come"
  case brushButton = "Changes what a click or a drag does"
  case viewButton = "Shows the map, the chart, both, who infected whom, or the model"
  case settingsButton = "Changes how it spreads, and T"
  case lessonsButton = "Lists the lessons"
  case backButton = "Returns to the three values"
  case helpButton = "Lists the commands, keys and gestures"
  case plus = "Zooms in"
  case minus = "Zooms out"
  case fitButton = "Shows everyone"
}

/// One moment of the run, ready to draw.
package struct SimulationFrame: Sendable {
  /// Its pictures are those of `viewport.windows`, in order.
  package var snapshot: Snapshot
  package var viewport: Viewport
  package var comparison: Comparison? = nil
  /// How the outbreak went, once it is over: phrases to be set one after another.
  package var summary: [String]
  /// A lesson's own words for that.
  package var conclusion: LessonConclusion? = nil
  /// The what-if settings that differ from their defaults, such as `sick-for 5`.
  package var changedSettings: [String]
}

/// How the user has chosen to look at the run.
package struct ViewOptions: Equatable, Sendable {
  package var brush: Treatment = .infect
  package var panes: Panes = .both
  package var highlight: [Area] = []

  mutating func follow(_ command: ViewCommand) {
    switch command {
    case .brush(let new): brush = new
    case .panes(let new): panes = new
    case .highlight(let areas): highlight = areas
    case .chart, .scroll, .zoom, .settingsPanel, .lessonPicker: break
    }
  }
}

/// What the screen shows apart from the grid's own figures.
package struct SimulationControls: Equatable, Sendable {
  package var state: SimulationState = SimulationState()
  package var viewOptions: ViewOptions = ViewOptions()
  /// The settings panel or the list of lessons, if one is open.
  package var menu: Menu? = nil

  /// The settings are about the people, who stay in sight beside them.
  var panes: Panes { menu?.isAdjustable == true ? .both : viewOptions.panes }

  func chart(of snapshot: Snapshot) -> RunChart {
    RunChart(
      snapshot, comparisons: state.comparisons, names: state.names,
      curves: state.chart.curves, isLogarithmic: state.chart.isLogarithmic, looks: [.sick])
  }
}
