import Epidemic
import Terminal
import Widgets

/// Stacked columns that rise in eighths of a row.
struct Plot {
  private static let eighths: [Unicode.Scalar] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]

  let area: Rect
  /// The count that reaches the top.
  let top: Int
  let theme: Theme

  static func dot(in theme: Theme) -> Unicode.Scalar { theme.symbol("•", ascii: "'") }

  /// - Parameter marks: A count for each column, drawn over it as a dim dot.
  func draw(_ columns: [Census], marks: [Int], on canvas: inout Canvas) {
    guard !area.isEmpty else { return }
    for (x, census) in zip(area.x..<area.maxX, columns) {
      let stack = Stack(census: census, whole: top, length: 8 * area.height)
      for row in 0..<(stack.end + 7) / 8 {
        draw(stack, from: 8 * row, at: Point(x: x, y: area.maxY - 1 - row), on: &canvas)
      }
    }
    for (x, count) in zip(area.x..<area.maxX, marks) where count > 0 {
      let row = min(area.height - 1, count * area.height / max(1, top))
      drawMark(at: Point(x: x, y: area.maxY - 1 - row), on: &canvas)
    }
  }

  /// A cell has two colours, so it shows its lowest layer and its highest.
  private func draw(_ stack: Stack, from base: Int, at point: Point, on canvas: inout Canvas) {
    guard let lower = stack.layer(at: base) else { return }
    guard theme.profile.isUnicode, theme.hasColor || lower.health == .sick else {
      let health = stack.layer(at: base + 3)?.health
      let scalar = health.map(theme.glyph) ?? "_"
      return canvas.put(scalar, at: point, style: theme.style(of: health ?? lower.health))
    }
    var style = theme.style(of: lower.health)
    var height = min(8, stack.end - base)
    if let upper = stack.layer(at: base + 7), upper.health != lower.health {
      style.background = theme.color(of: upper.health)
      height = lower.end - base
    }
    canvas.put(Self.eighths[height], at: point, style: style)
  }

  private func drawMark(at point: Point, on canvas: inout Canvas) {
    let under = canvas[point]
    var style = theme.dim
    if theme.hasColor, Self.eighths[5...].contains(under.scalar) {
      style = Style(foreground: theme.ink, background: under.style.foreground)
    } else if under.style.background != .default {
      style = Style(foreground: theme.ink, background: under.style.background)
    }
    canvas.put(Self.dot(in: theme), at: point, style: style)
  }
}
