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
    let (isComparing, highlight) = (!layout.comparePane.isEmpty, controls.viewOptions.highlight)
    let name: String = isComparing ? controls.state.names.own : viewport.layout.size.people
    drawPane(
      layout.mapPane, of: map, flashes: flashes,
      title: highlight.isEmpty ? name : "bright: " + highlight.text.prefix(24),
      note: selection.map(Self.note) ?? (isComparing ? note(on: frame.snapshot.status) : scaleNote),
      on: &canvas)
    if viewport.horizontal.showsAll { drawVariants(on: &canvas) }
    if let selection { theme.highlight(cells(of: selection), on: &canvas) }
  }

  func drawComparison(_ map: MapArtwork?, on canvas: inout Canvas) {
    let pane = layout.comparePane
    guard let comparison = frame.comparison, let map,
      comparison.problem == nil
    else {
      let inside = layout.inside(pane).inset(by: 1)
      if layout.hasBorders { Panel(pane).draw(on: &canvas, theme: theme) }
      let text = frame.comparison?.problem ?? "No run of this group is kept. 'keep' keeps this one."
      for (y, line) in zip(inside.y..<inside.maxY, text.wrapped(to: inside.width)) {
        canvas.write(line, at: Point(x: inside.x, y: y), style: theme.warning)
      }
      return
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
      Panel(pane).draw(on: &canvas, theme: theme)
      if viewport.vertical.cells.lowerBound <= 1 {
        canvas.fill(Rect(x: area.x, y: area.y, width: area.width, height: 1))
      }
      StyledText(" \(title) ", theme.strong)
        .draw(on: &canvas, at: Point(x: area.x, y: area.maxY), maxWidth: area.width - 12)
    } else if layout.hasBorders {
      Panel(pane).draw(
        on: &canvas, theme: theme, title: StyledText(title, theme.strong),
        note: StyledText(note, theme.dim))
    }
    PeoplePainter(shaded: map.shaded, viewport: viewport, flashes: flashes, theme: theme)
      .draw(on: &canvas, in: area)
    Rulers(viewport: viewport, theme: theme).draw(on: &canvas, in: area)
    let cells: Rect = Rect(
      columns: viewport.horizontal.cells, rows: viewport.vertical.cells, from: area.origin)
    if let image: Image = map.image, cells.intersection(area) == cells {
      canvas.cover(from: cells.origin, with: image)
    }
    BoxNames(shaded: map.shaded, viewport: viewport, theme: theme).draw(on: &canvas, in: area)
  }

  /// Their colours' legend, in the pane's lower border.
  private func drawVariants(on canvas: inout Canvas) {
    let names: [String] = frame.snapshot.status.variants.map(\.name)
    guard !names.isEmpty, layout.hasBorders, theme.hasColor, !layout.isTall else { return }
    let keys: [StyledText] = (["original"] + names).enumerated().map { (index: Int, name: String) in
      StyledText(
        " \(theme.glyph(of: .sick)) ", theme.style(of: index == 0 ? .look(.sick) : .variant(index)))
        + StyledText(name)
    }
    (keys.reduce(StyledText(), +) + StyledText(" ")).draw(
      on: &canvas, at: Point(x: layout.grid.x, y: layout.grid.maxY),
      maxWidth: layout.horizontalTrack.width)
  }

  private func note(on status: Status) -> String { "\(status.census[.sick].grouped) sick" }

  private static func note(on selection: Block) -> String {
    [selection.rows, selection.columns].map { "\($0.lowerBound + 1)-\($0.upperBound)" }
      .joined(separator: ",")
  }

  private var scaleNote: String {
    let size: String = "\(viewport.layout.rows.grouped) × \(viewport.layout.columns.grouped)"
    guard case .map(let scale) = viewport.zoom, viewport.imageWindow == nil else { return size }
    let people: Int = Int((scale.side * scale.side).rounded())
    return scale == .one ? "map, 1 a dot" : "map, ≈\(people.abbreviated) a dot"
  }

  private func cells(of block: Block) -> Rect {
    let (down, across) = (viewport.vertical, viewport.horizontal)
    return Rect(
      columns: across.cells(of: across.pixels(holding: block.columns)),
      rows: down.cells(of: down.pixels(holding: block.rows)), from: layout.grid.origin
    ).intersection(layout.grid)
  }
}
