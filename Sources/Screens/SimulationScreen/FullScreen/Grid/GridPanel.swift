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
    let name: String = isComparing ? controls.state.names.own : viewport.layout.size.people
    drawPane(
      layout.mapPane, of: map, flashes: flashes,
      title: highlight.isEmpty ? name : "bright: " + highlight.text.prefix(24),
      note: selection.map(Self.note) ?? (isComparing ? note(on: frame.snapshot.status) : scaleNote),
      on: &canvas)
    if viewport.horizontal.showsAll { drawVariants(on: &canvas) }
    guard let selection else { return }
    let cells = viewport.cells(of: selection, from: layout.grid.origin)
    theme.highlight(cells.intersection(layout.grid), on: &canvas)
  }

  func drawComparison(_ map: MapArtwork?, on canvas: inout Canvas) {
    let pane = layout.comparePane
    guard let comparison = frame.comparison, let map,
      comparison.problem == nil
    else {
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
    PeoplePainter(shaded: map.shaded, viewport: viewport, flashes: flashes, theme: theme)
      .draw(on: &canvas, in: area)
    Rulers(viewport: viewport, theme: theme).draw(on: &canvas, in: area)
    let cells = Rect(
      columns: viewport.horizontal.cells, rows: viewport.vertical.cells, from: area.origin)
    if let image: Image = map.image, cells.intersection(area) == cells {
      canvas.cover(from: cells.origin, with: image)
    }
    BoxNames(shaded: map.shaded, viewport: viewport, theme: theme).draw(on: &canvas, in: area)
  }

  /// Their colours' legend, in the pane's lower border.
  private func drawVariants(on canvas: inout Canvas) {
    let names: [String] = frame.snapshot.status.variants.map(\.name)
    guard !names.isEmpty, layout.hasBorders, theme.hasColour, !layout.isTall else { return }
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
    let people = Int((scale.side * scale.side).rounded())
    return scale == .one ? "map, 1 a dot" : "map, ≈\(people.abbreviated) a dot"
  }
}

extension Viewport {
  /// The cells in which any of these people are drawn, where the grid's corner is `origin`.
  func cells(of block: Block, from origin: Point) -> Rect {
    Rect(
      columns: horizontal.cells(of: horizontal.pixels(holding: block.columns)),
      rows: vertical.cells(of: vertical.pixels(holding: block.rows)), from: origin)
  }
}

/// Row and column numbers, counted from 1, along the people in sight.
struct Rulers {
  private static let intervals: [Int] = [1, 10, 100, 1_000, 10_000, 100_000].flatMap {
    [$0, 2 * $0, 5 * $0]
  }

  let viewport: Viewport
  let theme: Theme

  func draw(on canvas: inout Canvas, in area: Rect) {
    let down = viewport.vertical
    let across = viewport.horizontal
    let zoom = viewport.zoom
    let isMap = zoom.halfRows == 1

    for (number, cells) in marks(along: down, cellsApart: isMap ? 3 : 1) {
      let label = String(number)
      let y = cells.lowerBound + (cells.count - 1) / 3
      write(label, x: across.cells.lowerBound - 1 - label.count, y: y, in: area, on: &canvas)
    }
    let digits = String(across.peopleInSight.upperBound).count
    var free = 0
    for (number, cells) in marks(along: across, cellsApart: digits + (isMap ? 2 : 1)) {
      let label = String(number)
      let x = cells.lowerBound + max(0, cells.count - label.count) / 2
      guard x >= free else { continue }
      write(label, x: x, y: down.cells.lowerBound - 1, in: area, on: &canvas)
      free = x + label.count + 1
    }
  }

  /// Round numbers, as many as can stand so far apart, and the cells of their people.
  private func marks(along axis: ViewportAxis, cellsApart: Int) -> [(
    number: Int, cells: Range<Int>
  )] {
    let people = axis.peopleInSight
    let cells = axis.cells.count
    let least = (cellsApart * people.count + cells - 1) / cells
    let interval = Self.intervals.first { $0 >= least } ?? least
    let first = (people.lowerBound / interval + 1) * interval
    var numbers = Array(stride(from: first, through: people.upperBound, by: interval))
    if people.lowerBound == 0 && interval > 2 || numbers.isEmpty {
      numbers.insert(people.lowerBound + 1, at: 0)
    }
    return numbers.map { ($0, axis.cells(of: axis.pixels(holding: $0 - 1..<$0))) }
  }

  private func write(_ label: String, x: Int, y: Int, in area: Rect, on canvas: inout Canvas) {
    guard y < area.height, x + label.count <= area.width else { return }
    canvas.write(label, at: Point(x: area.x + x, y: area.y + y), style: theme.dim)
  }
}

/// The subgroups' names: on their boxes on a map, and over them where each person has a cell.
struct BoxNames {
  let shaded: ShadedPicture
  let viewport: Viewport
  let theme: Theme

  /// The largest come first, and no name touches another.
  func draw(on canvas: inout Canvas, in area: Rect) {
    guard let boxes: SubgroupBoxes = viewport.layout.boxes else { return }
    let inSight: Block = viewport.blockInSight
    var taken: [Rect] = []
    for (box, member) in zip(boxes.all, boxes.subgroups.members).sorted(by: {
      $0.0.size > $1.0.size
    }) {
      guard case let block = box.block.clipped(to: inSight), !block.isEmpty else { continue }
      let cells = viewport.cells(of: block, from: area.origin).intersection(area)
      let names: [String] = [member.name, member.code?.uppercased()].compactMap { $0 }
      // With no code, the start of a name is better than none.
      let start: String? = cells.width >= 5 ? member.name.prefix(cells.width - 1) + "." : nil
      guard let name: String = names.first(where: { TextWidth.of($0) <= cells.width }) ?? start
      else { continue }
      let width: Int = TextWidth.of(name)
      let place = Rect(
        x: cells.x + (cells.width - width) / 2, y: row(for: cells, in: area, on: canvas),
        width: width, height: 1)
      guard place.intersection(area) == place, taken.allSatisfy({ $0.intersection(place).isEmpty })
      else { continue }
      taken.append(Rect(x: place.x - 1, y: place.y, width: width + 2, height: 1))
      write(name, at: place, in: area, on: &canvas)
    }
  }

  private func write(_ name: String, at place: Rect, in area: Rect, on canvas: inout Canvas) {
    let grounds: [Colour?] = (place.x..<place.maxX).map {
      colour(behind: Point(x: $0, y: place.y), in: area)
    }
    let ink: Colour? = Colour.ink(on: grounds.compactMap { $0 })
    var used: Int = 0
    for letter in name.map(String.init) where used < grounds.count {
      let style: Style? = grounds[used].map {
        Style(foreground: theme.colour(ink ?? $0.contrasting), background: theme.colour($0))
      }
      canvas.write(letter, at: Point(x: place.x + used, y: place.y), style: style ?? theme.strong)
      used += TextWidth.of(letter)
    }
  }

  /// People who have cells of their own are never hidden: the name takes a gap, or else the ruler.
  private func row(for box: Rect, in area: Rect, on canvas: Canvas) -> Int {
    guard case .cells = viewport.zoom else { return box.y + (box.height - 1) / 2 }
    let free: Int? = [box.y - 1, box.maxY].first { (y: Int) -> Bool in
      (area.y..<area.maxY).contains(y)
        && (box.x..<box.maxX).allSatisfy { canvas[Point(x: $0, y: y)] == .blank }
    }
    return free ?? box.y - 1
  }

  /// A letter on a map keeps the colour of the sicker of its two dots behind it.
  private func colour(behind point: Point, in area: Rect) -> Colour? {
    guard case .map = viewport.zoom, theme.hasShades else { return nil }
    let row: Int = 2 * (point.y - area.y - viewport.vertical.cells.lowerBound)
    let column: Int = point.x - area.x - viewport.horizontal.cells.lowerBound
    func sickness(_ row: Int) -> Int {
      shaded.picture.index(row, column).map { shaded.blends[$0] }.map {
        $0.isEmpty ? -1 : $0[.sick]
      } ?? -1
    }
    return shaded.picture.index(
      sickness(row + 1) > sickness(row) ? row + 1 : row, column
    )
    .flatMap { MapColours(onLight: theme.profile.isLightBackground).colour(at: $0, of: shaded) }
  }
}
