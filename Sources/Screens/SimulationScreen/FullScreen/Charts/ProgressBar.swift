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
        ? ("▂", Style(foreground: theme.colour(of: .healthy))) : ("░", theme.faint)
    }
    let isSolid = theme.profile.isUnicode && (theme.hasColour || health == .sick)
    return (
      isSolid ? (theme.hasShades ? "▆" : "█") : theme.glyph(of: DisplayState(health)),
      theme.style(of: DisplayState(health))
    )
  }
}

/// Counts laid end to end along a length, as in a bar.
struct StackedCounts {
  /// The sick come first. The healthy are what is left.
  static let order: [Health] = [.sick, .exposed, .recovered, .dead, .vaccinated]

  private var layers: [(health: Health, end: Int)] = []

  /// Any state with someone in it gets at least one unit, if the length has one left.
  init(census: Census, whole: Int, length: Int) {
    var sum = 0
    for health in Self.order where census[health] > 0 {
      sum += census[health]
      layers.append((health, min(length, max(end + 1, sum * length / max(1, whole)))))
    }
  }

  private var end: Int { layers.last?.end ?? 0 }

  func layer(at position: Int) -> (health: Health, end: Int)? {
    layers.first { position < $0.end }
  }
}
