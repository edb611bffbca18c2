import Epidemic
import Terminal
import Widgets

/// The whole group as one bar, which fills as people stop being healthy.
struct ProgressBar {
  let census: Census
  let theme: Theme

  func draw(on canvas: inout Canvas, in area: Rect) {
    let stack = StackedCounts(census: census, whole: census.total, length: area.width)
    for column in 0..<area.width {
      let cell = cell(for: stack.layer(at: column)?.health)
      canvas.put(cell.scalar, at: Point(x: area.x + column, y: area.y), style: cell.style)
    }
  }

  private func cell(for health: Health?) -> (scalar: Unicode.Scalar, style: Style) {
    guard let health else {
      return theme.hasShades && theme.profile.isUnicode
        ? ("▂", Style(foreground: theme.color(of: .healthy))) : ("░", theme.faint)
    }
    let isSolid = theme.profile.isUnicode && (theme.hasColor || health == .sick)
    return (
      isSolid ? (theme.hasShades ? "▆" : "█") : theme.glyph(of: DisplayState(health)),
      theme.style(of: DisplayState(health))
    )
  }
}
