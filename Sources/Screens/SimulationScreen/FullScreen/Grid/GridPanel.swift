import Commands
import Epidemic
import Pictures
import Terminal
import Widgets

/// The people, with their border and rulers. A kept run's are drawn the same way beside them.
struct GridPanel {
  let frame: SimulationFrame
  let layout: ScreenLayout
  let theme: Theme
  let controls: SimulationControls

  private var viewport: Viewport { frame.viewport }

  func draw(
    _ map: MapArtwork, flashes: InfectionFlashes, selection: Block?, on canvas: inout Canvas
  ) {
    let isComparing = !layout.comparePane.isEmpty
    let highlight = controls.viewOptions.highlight
    let name = isComparing ? controls.state.names.own : viewport.layout.size.people
    let chosen = selection.map { Area.block(rows: $0.rows, columns: $0.columns) }
    drawPane(
      layout.mapPane, of: map, flashes: flashes,
      title: highlight.isEmpty ? name : "bright: " + highlight.text.prefix(24),
      note: chosen?.text ?? (isComparing ? note(on: frame.snapshot.status) : scaleNote), on: &canvas
    )
    LinkPainter(viewport: viewport, area: layout.grid, theme: theme)
      .draw(frame.snapshot, on: &canvas)
    if viewport.horizontal.showsAll { drawVariants(on: &canvas) }
    guard let selection else { return }
    let cells = viewport.cells(of: selection, from: layout.grid.origin)
    theme.highlight(cells.intersection(layout.grid), on: &canvas)
  }

  func drawComparison(_ map: MapArtwork?, on canvas: inout Canvas) {
    let pane = layout.comparePane
    guard let comparison = frame.comparison, let map, comparison.problem == nil else {
      let inside = layout.inside(pane).inset(by: 1)
      layout.drawBorder(of: pane, theme: theme, on: &canvas)
      let text = frame.comparison?.problem ?? "No run of this group is kept. 'keep' keeps this one."
      return canvas.write(text, wrappedIn: inside, style: theme.warning)
    }
    let status = comparison.snapshot.status
    let isLevel = status.step == frame.snapshot.status.step
    let lag = status.canChange ? "still at step" : "over at step"
    drawPane(
      pane, of: map, flashes: nil,
      title: controls.state.names.kept.last ?? controls.state.names.previous,
      note: isLevel ? note(on: status) : "\(lag) \(status.step.grouped)", on: &canvas)
  }

  private func drawPane(
    _ pane: Rect, of map: MapArtwork, flashes: InfectionFlashes?, title: String, note: String,
    on canvas: inout Canvas
  ) {
    var area = layout.grid
    area.x += pane.x - layout.mapPane.x
    if layout.isTall {
      theme.drawPanel(pane, on: &canvas)
      if viewport.vertical.cells.lowerBound <= 1 { canvas.fill(area.row(area.y)) }
      StyledText(" \(title) ", theme.strong)
        .draw(on: &canvas, at: Point(x: area.x, y: area.maxY), maxWidth: area.width - 12)
    } else {
      layout.drawBorder(of: pane, title: title, note: note, theme: theme, on: &canvas)
    }
    PeoplePainter(map: MapPainter(map.shaded, theme: theme), viewport: viewport, area: area)
      .draw(under: map.image, flashes: flashes, on: &canvas)
  }

  /// Their colours' legend, in the pane's lower border.
  private func drawVariants(on canvas: inout Canvas) {
    let names = frame.snapshot.status.variants.map(\.name)
    guard !names.isEmpty, layout.hasBorders, theme.hasColour, !layout.isTall else { return }
    let sign = " \(theme.glyph(of: .sick)) "
    let keys = (["original"] + names).enumerated().map {
      StyledText(sign, theme.style(of: .sick(ofVariant: $0))) + StyledText($1)
    }
    (keys.reduce(StyledText(), +) + StyledText(" ")).draw(
      on: &canvas, at: Point(x: layout.grid.x, y: layout.grid.maxY),
      maxWidth: layout.horizontalTrack.width)
  }

  private func note(on status: Status) -> String { "\(status.census[.sick].grouped) sick" }

  private var scaleNote: String {
    let size = "\(viewport.layout.rows.grouped) × \(viewport.layout.columns.grouped)"
    guard case .map(let scale) = viewport.zoom, viewport.imageWindow == nil else { return size }
    let people = Int((scale.side * scale.side).rounded())
    return scale == .one ? "map, 1 a dot" : "map, ≈\(people.abbreviated) a dot"
  }
}

extension Viewport {
  /// The cells in which any of these people are drawn, where the grid's corner is `origin`.
  func cells(of block: Block, from origin: Point) -> Rect {
    Rect(
      columns: horizontal.cells(holding: block.columns), rows: vertical.cells(holding: block.rows),
      from: origin)
  }
}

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

/// Shows how much of one direction is in sight, and turns a click on it into a row or column.
struct ScrollBar {
  let track: Rect
  private let axis: ViewportAxis
  private let isVertical: Bool

  /// `nil` if there is nothing to scroll to, or no room for a bar.
  init?(vertical isVertical: Bool, viewport: Viewport, layout: ScreenLayout) {
    self.isVertical = isVertical
    track = isVertical ? layout.verticalTrack : layout.horizontalTrack
    axis = isVertical ? viewport.vertical : viewport.horizontal
    guard !track.isEmpty, !axis.showsAll else { return nil }
  }

  private var length: Int { isVertical ? track.height : track.width }

  func jump(to point: Point) -> ViewMove {
    let cell = isVertical ? point.y - track.y : point.x - track.x
    let person = axis.person(at: cell, alongTrackOf: length)
    return isVertical ? .jump(row: person, column: nil) : .jump(row: nil, column: person)
  }

  func draw(on canvas: inout Canvas, theme: Theme) {
    let inSight = axis.peopleInSight
    let size = max(1, inSight.count * length / axis.people)
    let start = inSight.lowerBound * (length - size) / (axis.people - inSight.count)
    let thumb =
      isVertical
      ? Rect(x: track.x, y: track.y + start, width: 1, height: size)
      : Rect(x: track.x + start, y: track.y, width: size, height: 1)
    canvas.fill(track, with: isVertical ? "│" : "─", style: theme.faint)
    canvas.fill(thumb, with: theme.symbol(isVertical ? "┃" : "━", ascii: "="), style: theme.accent)
  }
}
