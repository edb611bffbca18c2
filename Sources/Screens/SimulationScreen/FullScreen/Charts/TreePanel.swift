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
    // A replay may be behind the run, and then says how far it has got.
    let reached = cases.record?.step ?? status.step
    let title =
      reached < status.step
      ? "Cases to step \(reached.grouped)" : tree?.title ?? "Who infected whom"
    layout.drawBorder(of: layout.chartPane, title: title, theme: theme, on: &canvas)
    guard let tree else {
      let style = cases.problem == nil ? theme.dim : theme.warning
      return canvas.write(cases.problem ?? "Working it out.", wrappedIn: inside, style: style)
    }
    theme.draw(tree.cells, at: inside.origin, on: &canvas)
  }
}
