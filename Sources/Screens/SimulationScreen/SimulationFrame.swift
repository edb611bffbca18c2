import Commands
import Epidemic
import Exports
import Scenarios
import Simulation
import Widgets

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
  /// With no curves chosen, it has the sick and the model's own counts.
  package var chart: ChartChoice = ChartChoice()
  package var highlight: [Area] = []

  func chartDescription(under rule: Rule) -> String {
    let curves = chart.curves ?? [.state(.sick)] + rule.model.counts
    return "The chart shows \(curves.map(\.name).listed(joinedBy: "and")), on a "
      + (chart.isLogarithmic ? "log scale." : "linear scale.")
  }

  mutating func follow(_ command: ViewCommand) {
    switch command {
    case .brush(let new): brush = new
    case .panes(let new): panes = new
    case .highlight(let areas): highlight = areas
    case .chart: chart.follow(command)
    case .scroll, .zoom, .settingsPanel, .lessonPicker: break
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
      curves: viewOptions.chart.curves,
      isLogarithmic: viewOptions.chart.isLogarithmic, looks: [.sick])
  }
}
