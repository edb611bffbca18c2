import Epidemic
import Exports
import Pictures
import Terminal
import Widgets

/// Draws the people in sight, at any zoom.
struct PeoplePainter {
  let shaded: ShadedPicture
  let viewport: Viewport
  let flashes: InfectionFlashes?
  let theme: Theme

  /// Keeps within `area`, since a frame made before a resize may be larger.
  func draw(on canvas: inout Canvas, in area: Rect) {
    let corner = Point(
      x: area.x + viewport.horizontal.cells.lowerBound,
      y: area.y + viewport.vertical.cells.lowerBound)
    guard case .cells(let rows, let columns) = viewport.zoom else {
      return MapPainter(shaded, theme: theme).draw(
        from: corner, within: area, on: &canvas)
    }
    let figures = DisplayState.allCases.map {
      PersonFigure($0, rows: rows, columns: columns, theme: theme)
    }
    let (window, colours) = (shaded.window, MapColours(onLight: theme.profile.isLightBackground))
    for row in 0..<window.height {
      for column in 0..<window.width {
        guard let look = shaded[row, column] else { continue }
        let isDimmed: Bool = shaded.picture[row, column].isDimmed
        if isDimmed, !theme.hasShades { continue }
        let color: Color = theme.color(
          theme.color(row: row, column: column, of: shaded, in: colours),
          glowing: flashes?.glow(row: row, column: column) ?? 0)
        let point = Point(x: corner.x + column * columns, y: corner.y + row * rows)
        figures[look.rawValue].draw(
          at: point, color: color, isDimmed: isDimmed, within: area, on: &canvas)
      }
    }
  }
}
