import Epidemic
import Terminal
import Widgets

/// The whole group as one bar, which fills as people stop being healthy.
struct ProgressBar {
  /// The sick come first. The healthy are what is left.
  private static let order: [Health] = [.sick, .exposed, .recovered, .dead, .vaccinated]

  let census: Census
  let theme: Theme

  /// Any state with someone in it gets at least one cell, if the bar has one left.
  func draw(on canvas: inout Canvas, in area: Rect) {
    var rest = area
    var sum = 0
    for health in Self.order where census[health] > 0 {
      sum += census[health]
      let end = area.x + sum * area.width / census.total
      let look = DisplayState(health)
      let isSolid = theme.profile.isUnicode && (theme.hasColour || health == .sick)
      let scalar = isSolid ? (theme.hasShades ? "▆" : "█") : theme.glyph(of: look)
      canvas.fill(rest.cutLeft(max(1, end - rest.x)), with: scalar, style: theme.style(of: look))
    }
    if theme.hasShades, theme.profile.isUnicode {
      canvas.fill(rest, with: "▂", style: Style(foreground: theme.colour(of: .healthy)))
    } else {
      canvas.fill(rest, with: "░", style: theme.faint)
    }
  }
}
