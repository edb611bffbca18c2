import Epidemic
import Exports
import Pictures
import Terminal
import Widgets

/// Draws the people in sight, at any zoom, and their labels.
struct PeoplePainter {
  let map: MapPainter
  let viewport: Viewport
  /// It keeps within this, since a frame made before a resize may be larger.
  let area: Rect

  private var shaded: ShadedPicture { map.shaded }
  private var theme: Theme { map.theme }
  private var cells: Rect {
    Rect(columns: viewport.horizontal.cells, rows: viewport.vertical.cells, from: area.origin)
  }

  func draw(under image: Image?, flashes: InfectionFlashes?, on canvas: inout Canvas) {
    drawPeople(flashes: flashes, on: &canvas)
    drawRulers(on: &canvas)
    if let image, cells.intersection(area) == cells {
      canvas.cover(from: cells.origin, with: image)
    }
    drawNames(on: &canvas)
  }

  private func drawPeople(flashes: InfectionFlashes?, on canvas: inout Canvas) {
    let corner = cells.origin
    guard case .cells(let rows, let columns) = viewport.zoom else {
      return map.draw(from: corner, within: area, on: &canvas)
    }
    let figures = DisplayState.allCases.map {
      PersonFigure($0, rows: rows, columns: columns, theme: theme)
    }
    let own = shaded.picture.ownStates.keys.map {
      PersonFigure($0.look ?? .sick, own: $0, rows: rows, columns: columns, theme: theme)
    }
    let window = shaded.window
    for row in 0..<window.height {
      for column in 0..<window.width {
        guard let look = shaded[row, column] else { continue }
        let isDimmed = shaded.picture[row, column].isDimmed
        if isDimmed, !theme.hasShades { continue }
        let glow = flashes?.glow(row: row, column: column) ?? 0
        let colour = theme.colour(map.colour(row, column), glowing: glow)
        let point = Point(x: corner.x + column * columns, y: corner.y + row * rows)
        let state = look == .isolated ? nil : shaded.picture.ownState(row: row, column: column)
        (state.map { own[$0] } ?? figures[look.rawValue]).draw(
          at: point, colour: colour, isDimmed: isDimmed, within: area, on: &canvas)
      }
    }
  }

  /// Row and column numbers, counted from 1, along the people in sight.
  private func drawRulers(on canvas: inout Canvas) {
    let down = viewport.vertical
    let across = viewport.horizontal
    let isMap = viewport.zoom.halfRows == 1

    for (number, cells) in marks(along: down, cellsApart: isMap ? 3 : 1) {
      let label = String(number)
      let y = cells.lowerBound + (cells.count - 1) / 3
      write(label, x: across.cells.lowerBound - 1 - label.count, y: y, on: &canvas)
    }
    let digits = String(across.peopleInSight.upperBound).count
    var free = 0
    for (number, cells) in marks(along: across, cellsApart: digits + (isMap ? 2 : 1)) {
      let label = String(number)
      let x = cells.lowerBound + max(0, cells.count - label.count) / 2
      guard x >= free else { continue }
      write(label, x: x, y: down.cells.lowerBound - 1, on: &canvas)
      free = x + label.count + 1
    }
  }

  /// Round numbers, as many as can stand so far apart, and the cells of their people.
  private func marks(along axis: ViewportAxis, cellsApart: Int) -> [(Int, Range<Int>)] {
    let people = axis.peopleInSight
    let cells = axis.cells.count
    let least = (cellsApart * people.count + cells - 1) / cells
    let interval = Int(ChartAxis.roundNumber(atLeast: Double(max(1, least))))
    let first = (people.lowerBound / interval + 1) * interval
    var numbers = Array(stride(from: first, through: people.upperBound, by: interval))
    if people.lowerBound == 0 && interval > 2 || numbers.isEmpty {
      numbers.insert(people.lowerBound + 1, at: 0)
    }
    return numbers.map { ($0, axis.cells(holding: $0 - 1..<$0)) }
  }

  private func write(_ label: String, x: Int, y: Int, on canvas: inout Canvas) {
    guard y < area.height, x + label.count <= area.width else { return }
    canvas.write(label, at: Point(x: area.x + x, y: area.y + y), style: theme.dim)
  }

  /// The subgroups' names: on their boxes on a map, and over them where each person has a cell.
  /// The largest come first, and no name touches another.
  private func drawNames(on canvas: inout Canvas) {
    guard let boxes = viewport.layout.boxes else { return }
    let inSight = viewport.blockInSight
    var taken: [Rect] = []
    let members = zip(boxes.all, boxes.subgroups.members).sorted { $0.0.size > $1.0.size }
    for (box, member) in members {
      guard case let block = box.block.clipped(to: inSight), !block.isEmpty else { continue }
      let cells = viewport.cells(of: block, from: area.origin).intersection(area)
      let names: [String] = [member.name, member.code?.uppercased()].compactMap { $0 }
      // With no code, the start of a name is better than none.
      let start: String? = cells.width >= 5 ? member.name.prefix(cells.width - 1) + "." : nil
      guard let name = names.first(where: { TextWidth.of($0) <= cells.width }) ?? start
      else { continue }
      let width = TextWidth.of(name)
      let place = Rect(
        x: cells.x + (cells.width - width) / 2, y: row(for: cells, on: canvas),
        width: width, height: 1)
      guard place.intersection(area) == place, taken.allSatisfy({ $0.intersection(place).isEmpty })
      else { continue }
      taken.append(Rect(x: place.x - 1, y: place.y, width: width + 2, height: 1))
      write(name, at: place, on: &canvas)
    }
  }

  private func write(_ name: String, at place: Rect, on canvas: inout Canvas) {
    let grounds = (place.x..<place.maxX).map { colour(behind: Point(x: $0, y: place.y)) }
    let ink: Colour? = Colour.ink(on: grounds.compactMap { $0 })
    var used = 0
    for letter in name.map(String.init) where used < grounds.count {
      let style: Style? = grounds[used].map {
        Style(foreground: theme.colour(ink ?? $0.contrasting), background: theme.colour($0))
      }
      canvas.write(letter, at: Point(x: place.x + used, y: place.y), style: style ?? theme.strong)
      used += TextWidth.of(letter)
    }
  }

  /// People who have cells of their own are never hidden: the name takes a gap, or else the ruler.
  private func row(for box: Rect, on canvas: Canvas) -> Int {
    guard case .cells = viewport.zoom else { return box.y + (box.height - 1) / 2 }
    let free: Int? = [box.y - 1, box.maxY].first { (y: Int) -> Bool in
      (area.y..<area.maxY).contains(y)
        && (box.x..<box.maxX).allSatisfy { canvas[Point(x: $0, y: y)] == .blank }
    }
    return free ?? box.y - 1
  }

  /// A letter on a map keeps the colour of the sicker of its two dots behind it.
  private func colour(behind point: Point) -> Colour? {
    guard case .map = viewport.zoom, theme.hasShades else { return nil }
    let row = 2 * (point.y - cells.y)
    let column = point.x - cells.x
    func sickness(_ row: Int) -> Int {
      let blend = shaded.picture.index(row, column).map { shaded.blends[$0] }
      return blend.map { $0.isEmpty ? -1 : $0[.sick] } ?? -1
    }
    return shaded.picture.index(sickness(row + 1) > sickness(row) ? row + 1 : row, column)
      .flatMap { map.colours.colour(at: $0, of: shaded) }
  }
}

/// A person with cells of their own: a symbol, or where there is room a block with a face.
struct PersonFigure {
  private var marks: [(offset: Point, scalar: Unicode.Scalar, isFilled: Bool)] = []
  private let isPlainHealthy: Bool
  private let theme: Theme

  init(_ look: DisplayState, own: LegendKey? = nil, rows: Int, columns: Int, theme: Theme) {
    isPlainHealthy = look == .healthy && own == nil
    self.theme = theme
    guard rows > 1 else {
      let glyph = own.map(theme.glyph) ?? theme.glyph(of: look)
      marks = [(Point(x: (columns - 1) / 2, y: 0), glyph, false)]
      return
    }
    // They keep a column and half a row between them.
    let width = columns - 1
    let height = rows - 1
    let letter = theme.hasShades ? nil : own?.letter
    let face = letter.map { [String($0)] } ?? Self.face(of: look, height: height, theme: theme)
    let isFilled = look == .healthy ? theme.hasShades : theme.hasColour || look == .sick
    // With no colour to fill them, the others get a texture or an outline.
    let skin: Unicode.Scalar = isFilled || !theme.profile.isUnicode || width < 3 ? " " : "░"
    for y in 0..<height {
      let line = y - (height - face.count + 1) / 2
      let features = face.indices.contains(line) ? Array(face[line].unicodeScalars) : []
      for x in 0..<width {
        let index = x - (width - features.count) / 2
        marks.append(
          (Point(x: x, y: y), features.indices.contains(index) ? features[index] : skin, isFilled))
      }
    }
    guard isFilled, theme.profile.isUnicode else { return }
    marks += (0..<width).map { (Point(x: $0, y: height), "▀", false) }
  }

  private static func face(of look: DisplayState, height: Int, theme: Theme) -> [String] {
    // The small face, then the wide mouth.
    let parts: String =
      switch look {
      case .healthy: theme.symbol("•◡•╰─╯", ascii: "ouo\\_/")
      case .exposed: theme.symbol("o_o ─ ", ascii: "o_o - ")
      case .sick: theme.symbol(">~<╭─╮", ascii: ">~<~~~")
      case .isolated: theme.symbol("[~]╞═╡", ascii: "[~]===")
      case .recovered: theme.symbol("^◡^╰─╯", ascii: "^u^\\_/")
      case .vaccinated: theme.symbol("■◡■╰─╯", ascii: "+u+\\_/")
      case .dead: theme.symbol("×_×───", ascii: "x_x---")
      }
    let small = Array(parts.prefix(3))
    return height == 1 ? [String(small)] : ["\(small[0]) \(small[2])", String(parts.suffix(3))]
  }

  func draw(
    at origin: Point, colour: CellColour, isDimmed: Bool, within area: Rect, on canvas: inout Canvas
  ) {
    // The healthy are too near the background for it to draw their features.
    let filled =
      isPlainHealthy
      ? Style(foreground: theme.dim.foreground, background: colour)
      : Style(foreground: colour, attributes: .reverse)
    var bare = Style(foreground: colour)
    if isPlainHealthy, marks.count == 1 || !theme.hasShades {
      bare = isDimmed ? theme.faint : .plain
    }
    for mark in marks {
      let point = Point(x: origin.x + mark.offset.x, y: origin.y + mark.offset.y)
      if area.contains(point) {
        canvas.put(mark.scalar, at: point, style: mark.isFilled ? filled : bare)
      }
    }
  }
}
