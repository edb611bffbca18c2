import Commands
import Epidemic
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
    let name: String = isComparing ? controls.state.names.own : viewport.layout.size.people
    let chosen = selection.map { Area.block(rows: $0.rows, columns: $0.columns) }
    drawPane(
      layout.mapPane, of: map, flashes: flashes,
      title: highlight.isEmpty ? name : "bright: " + highlight.text.prefix(24),
      note: chosen?.text ?? (isComparing ? note(on: frame.snapshot.status) : scaleNote), on: &canvas
    )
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
    var area: Rect = layout.grid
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
    let names: [String] = frame.snapshot.status.variants.map(\.name)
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
    let size: String = "\(viewport.layout.rows.grouped) × \(viewport.layout.columns.grouped)"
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
