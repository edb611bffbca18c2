import Epidemic
import Pictures
import Terminal
import Widgets

/// The whole group in small, with the part that is in sight picked out.
struct Minimap {
  private let picture: Picture
  private let viewport: Viewport
  private let area: Rect

  /// `nil` if the frame has no minimap.
  init?(frame: SimulationFrame, layout: ScreenLayout) {
    let rows = layout.minimapRows
    guard let picture = frame.snapshot.picture(.overview), rows > 0, layout.space != nil,
      let corner = Self.corner(forRows: rows, in: layout.grid, over: frame.viewport)
    else { return nil }
    self.picture = picture
    viewport = frame.viewport
    // Boxes need not make a square.
    let isSquare = viewport.layout.boxes == nil
    area = Rect(
      x: corner.x, y: corner.y, width: isSquare ? 2 * rows : max(2, picture.window.width),
      height: isSquare ? rows : max(2, (picture.window.height + 1) / 2))
  }

  /// It hides neither the person in focus, nor a corner that could not be scrolled out from under it.
  private static func corner(forRows rows: Int, in grid: Rect, over viewport: Viewport) -> Point? {
    let (seen, group) = (viewport.blockInSight, viewport.layout)
    let (left, right) = (grid.x + viewport.rulerWidth + 1, grid.maxX - 2 * rows - 1)
    let (top, bottom) = (grid.y + 2, grid.maxY - rows - 1)
    let focus = viewport.focus.map { viewport.cells(of: Block($0), from: grid.origin) }
    return [(right, top), (right, bottom), (left, bottom), (left, top)].map(Point.init).first {
      let isAtSide =
        $0.x == left ? seen.columns.lowerBound == 0 : seen.columns.upperBound == group.columns
      let isAtEnd = $0.y == top ? seen.rows.lowerBound == 0 : seen.rows.upperBound == group.rows
      let border = Rect(x: $0.x, y: $0.y, width: 2 * rows, height: rows).bordered
      return !(isAtSide && isAtEnd) && focus?.intersection(border).isEmpty != false
    }
  }

  func contains(_ point: Point) -> Bool { area.bordered.contains(point) }

  /// Somewhere in the cell that was clicked; the cells at the edges lead to the very edges.
  func jump(to point: Point) -> ViewMove {
    .jump(
      row: viewport.vertical.person(at: point.y - area.y, alongTrackOf: area.height),
      column: viewport.horizontal.person(at: point.x - area.x, alongTrackOf: area.width))
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    canvas.fill(area.bordered)
    theme.drawPanel(area.bordered, title: StyledText("all", theme.dim), on: &canvas)
    MapPainter(ShadedPicture(picture), theme: theme).draw(
      from: area.origin, within: area, on: &canvas)
    let rows = Self.cells(along: viewport.vertical, in: area.height)
    let columns = Self.cells(along: viewport.horizontal, in: area.width)
    // A small marker needs to be bright to be found; a large one would wash the picture out.
    let strength = rows.count * columns.count <= 4 ? 0.45 : 0.2
    theme.highlight(
      Rect(columns: columns, rows: rows, from: area.origin), strength: strength, on: &canvas)
  }

  /// Those of the people in sight. Rounded outwards, so that there is always at least one.
  private static func cells(along axis: ViewportAxis, in length: Int) -> Range<Int> {
    let (seen, all) = (axis.peopleInSight, axis.people)
    return seen.lowerBound * length / all..<(seen.upperBound * length + all - 1) / all
  }
}
