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
    guard let picture: Picture = frame.snapshot.picture(.overview), layout.minimapRows > 0,
      layout.space != nil
    else { return nil }
    (self.picture, viewport) = (picture, frame.viewport)
    let (grid, rows, seen) = (layout.grid, layout.minimapRows, frame.viewport.blockInSight)
    let group = viewport.layout
    let (left, right) = (grid.x + viewport.rulerWidth + 1, grid.maxX - 2 * rows - 1)
    let (top, bottom) = (grid.y + 2, grid.maxY - rows - 1)
    let focus = viewport.focus.map { frame.viewport.cells(of: Block($0), from: grid.origin) }
    // It hides neither the person in focus, nor a corner that could not be scrolled out from under it.
    let corner: Point? = [(right, top), (right, bottom), (left, bottom), (left, top)].map(
      Point.init
    ).first {
      let isAtSide: Bool =
        $0.x == left ? seen.columns.lowerBound == 0 : seen.columns.upperBound == group.columns
      let isAtEnd = $0.y == top ? seen.rows.lowerBound == 0 : seen.rows.upperBound == group.rows
      let border = Rect(x: $0.x, y: $0.y, width: 2 * rows, height: rows).bordered
      return !(isAtSide && isAtEnd) && focus?.intersection(border).isEmpty != false
    }
    guard let corner else { return nil }
    // Boxes need not make a square.
    let isSquare: Bool = viewport.layout.boxes == nil
    area = Rect(
      x: corner.x, y: corner.y, width: isSquare ? 2 * rows : max(2, picture.window.width),
      height: isSquare ? rows : max(2, (picture.window.height + 1) / 2))
  }

  func contains(_ point: Point) -> Bool { area.bordered.contains(point) }

  /// Somewhere in the cell that was clicked; the cells at the edges lead to the very edges.
  func jump(to point: Point) -> ViewMove {
    let down: Int = (point.y - area.y).clamped(to: 0...area.height - 1)
    let across: Int = (point.x - area.x).clamped(to: 0...area.width - 1)
    return .jump(
      row: down * (extent.rows - 1) / (area.height - 1),
      column: across * (extent.columns - 1) / (area.width - 1))
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    canvas.fill(area.bordered)
    theme.drawPanel(area.bordered, title: StyledText("all", theme.dim), on: &canvas)
    MapPainter(ShadedPicture(picture), theme: theme).draw(
      from: area.origin, within: area, on: &canvas)
    let rows = Self.cells(of: viewport.blockInSight.rows, outOf: extent.rows, in: area.height)
    let columns = Self.cells(
      of: viewport.blockInSight.columns, outOf: extent.columns, in: area.width)
    // A small marker needs to be bright to be found; a large one would wash the picture out.
    let strength = rows.count * columns.count <= 4 ? 0.45 : 0.2
    theme.highlight(
      Rect(columns: columns, rows: rows, from: area.origin), strength: strength, on: &canvas)
  }

  private var extent: GroupLayout { viewport.layout }

  /// Rounded outwards, so that there is always at least one.
  private static func cells(of people: Range<Int>, outOf all: Int, in length: Int) -> Range<Int> {
    people.lowerBound * length / all..<(people.upperBound * length + all - 1) / all
  }
}
