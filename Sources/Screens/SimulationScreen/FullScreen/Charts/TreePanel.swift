import Commands
import Epidemic
import Exports
import Simulation
import Terminal
import Widgets

/// Who infected whom, in the chart's pane.
struct TreePanel {
  let cases: KnownCases
  let status: Status
  let layout: ScreenLayout
  let theme: Theme

  func draw(on canvas: inout Canvas) {
    let inside: Rect = layout.inside(layout.chartPane).inset(by: 1)
    let tree: TextTree? = cases.record.map {
      TextTree(
        of: $0, width: inside.width, height: inside.height, isUnicode: theme.profile.isUnicode)
    }
    if layout.hasBorders {
      // A replay may be behind the run, and then says how far it has got.
      let lag: String? = cases.record.flatMap {
        $0.step < status.step ? "to step \($0.step.grouped)" : nil
      }
      Panel(layout.chartPane).draw(
        on: &canvas, theme: theme,
        title: StyledText(
          lag.map { "Cases \($0)" } ?? tree?.title ?? "Who infected whom", theme.strong))
    }
    guard let tree else {
      let style = cases.problem == nil ? theme.dim : theme.warning
      return canvas.write(cases.problem ?? "Working it out.", wrappedIn: inside, style: style)
    }
    theme.draw(tree.cells, at: inside.origin, on: &canvas)
  }
}
