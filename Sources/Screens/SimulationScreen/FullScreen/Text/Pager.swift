import Terminal
import Widgets

/// Lines shown a page at a time in a place that never grows.
struct Pager {
  /// What the end of a line must leave free for the marks.
  static let markWidth: Int = 5

  let page: Int
  let pageCount: Int
  let area: Rect
  private let lines: ArraySlice<StyledText>

  init(_ all: [StyledText], in area: Rect, page wanted: Int) {
    let rows = max(1, area.height)
    pageCount = max(1, (all.count + rows - 1) / rows)
    page = wanted.clamped(to: 0...pageCount - 1)
    lines = all.dropFirst(page * rows).prefix(rows)
    self.area = area
  }

  /// `nil` if there is none that way.
  func page(turningForward: Bool) -> Int? {
    let next = page + (turningForward ? 1 : -1)
    return (0..<pageCount).contains(next) ? next : nil
  }

  /// The command suggested there.
  func link(at point: Point) -> String? {
    guard area.contains(point) else { return nil }
    return lines.dropFirst(point.y - area.y).first?.link(at: point.x - area.x)
  }

  /// Where the reader is and how to go on, or nothing if there is one page.
  var marks: [String] {
    pageCount > 1 ? [page == pageCount - 1 ? "PgUp" : "PgDn", "\(page + 1)/\(pageCount)"] : []
  }

  func drawLines(on canvas: inout Canvas) { canvas.write(lines, in: area) }

  func drawMarks(on canvas: inout Canvas, theme: Theme) {
    let rows = marks.suffix(area.height)
    for (y, text) in zip((area.maxY - rows.count)..., rows) {
      let mark = StyledText(text, theme.button)
      mark.draw(on: &canvas, at: Point(x: area.maxX - mark.width, y: y))
    }
  }
}
