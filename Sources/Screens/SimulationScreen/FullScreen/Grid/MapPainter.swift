import Epidemic
import Exports
import Pictures
import Terminal
import Widgets

/// Draws a mosaic with two pixels, one above the other, in each cell.
struct MapPainter {
  private let shaded: ShadedPicture
  private let theme: Theme
  private let colours: MapColours

  init(_ shaded: ShadedPicture, theme: Theme) {
    (self.shaded, self.theme) = (shaded, theme)
    colours = MapColours(onLight: theme.profile.isLightBackground)
  }

  func draw(from corner: Point, within area: Rect, on canvas: inout Canvas) {
    for row in stride(from: 0, to: shaded.window.height, by: 2) {
      for column in 0..<shaded.window.width {
        let point = Point(x: corner.x + column, y: corner.y + row / 2)
        guard area.contains(point), shaded[row, column] != nil || shaded[row + 1, column] != nil
        else { continue }
        let cell =
          theme.hasColor && theme.profile.isUnicode ? halves(row, column) : symbol(row, column)
        canvas.put(cell.scalar, at: point, style: cell.style)
      }
    }
  }

  private func halves(_ row: Int, _ column: Int) -> (scalar: Unicode.Scalar, style: Style) {
    let (top, bottom) = (color(row, column), color(row + 1, column))
    // In many fonts the upper half block stops short of the cell's top, so the lower is preferred.
    guard bottom == .default else { return ("▄", Style(foreground: bottom, background: top)) }
    return top == .default ? ("·", theme.faint) : ("▀", Style(foreground: top))
  }

  private func color(_ row: Int, _ column: Int) -> Color {
    theme.color(row: row, column: column, of: shaded, in: colours)
  }

  /// Half a block can show the sick beside the healthy. Any other two pixels must share one
  /// character, which is the upper's unless the lower is thin.
  private func symbol(_ row: Int, _ column: Int) -> (scalar: Unicode.Scalar, style: Style) {
    if shaded.picture[row, column].isDimmed { return (" ", .plain) }
    let pair: [DisplayState] = [row, row + 1].map { shaded[$0, column] ?? .healthy }
    if theme.profile.isUnicode, pair.contains(.sick), pair.contains(.healthy) {
      return (pair[0] == .sick ? "▀" : "▄", theme.style(of: .sick))
    }
    let isLowers: Bool =
      shaded[row, column] == nil
      || shaded.isThin(row: row + 1, column: column) && !shaded.isThin(row: row, column: column)
    let look = (isLowers ? shaded[row + 1, column] : nil) ?? shaded[row, column] ?? .healthy
    guard look != .healthy else { return (theme.symbol("·", ascii: "."), theme.faint) }
    return (
      look == .sick ? theme.symbol("█", ascii: "#") : theme.glyph(of: look), theme.style(of: look)
    )
  }
}
