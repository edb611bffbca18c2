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

  var shaded: ShadedPicture { map.shaded }
  var theme: Theme { map.theme }
  var cells: Rect {
    Rect(columns: viewport.horizontal.cells, rows: viewport.vertical.cells, from: area.origin)
  }

  func drawPeople(flashes: InfectionFlashes?, on canvas: inout Canvas) {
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
        let isDimmed: Bool = shaded.picture[row, column].isDimmed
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
      marks = [
        (Point(x: (columns - 1) / 2, y: 0), own.map(theme.glyph) ?? theme.glyph(of: look), false)
      ]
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

/// Draws a mosaic with two pixels, one above the other, in each cell.
struct MapPainter {
  let shaded: ShadedPicture
  let theme: Theme
  let colours: MapColours

  init(_ shaded: ShadedPicture, theme: Theme) {
    self.shaded = shaded
    self.theme = theme
    colours = MapColours(onLight: theme.profile.isLightBackground, for: shaded.picture)
  }

  func draw(from corner: Point, within area: Rect, on canvas: inout Canvas) {
    for row in stride(from: 0, to: shaded.window.height, by: 2) {
      for column in 0..<shaded.window.width {
        let point = Point(x: corner.x + column, y: corner.y + row / 2)
        guard area.contains(point), shaded[row, column] != nil || shaded[row + 1, column] != nil
        else { continue }
        let cell =
          theme.hasColour && theme.profile.isUnicode ? halves(row, column) : symbol(row, column)
        canvas.put(cell.scalar, at: point, style: cell.style)
      }
    }
  }

  private func halves(_ row: Int, _ column: Int) -> (scalar: Unicode.Scalar, style: Style) {
    let top = colour(row, column)
    let bottom = colour(row + 1, column)
    // In many fonts the upper half block stops short of the cell's top, so the lower is preferred.
    guard bottom == .default else { return ("▄", Style(foreground: bottom, background: top)) }
    return top == .default ? ("·", theme.faint) : ("▀", Style(foreground: top))
  }

  /// A pixel's blend of its people, or among 16 colours the one of them that noise has picked.
  func colour(_ row: Int, _ column: Int) -> CellColour {
    guard let look: DisplayState = shaded[row, column] else { return .default }
    let index = row * shaded.window.width + column
    let isLight = theme.profile.isLightBackground
    let patch: PixelShares = shaded.blends[index]
    let isInWake: Bool = look == .sick && shaded.picture.hasWake
    guard theme.hasShades else {
      // Sixteen colours have none quiet enough, so there the healthy are the terminal's background.
      if patch.isDimmed || look == .healthy && !shaded.hasHighlight { return .default }
      if look == .healthy { return theme.colour(Colour(.neutral, onLight: isLight)) }
      if look == .sick, patch.variant > 0 {
        return theme.colour(Colour(.variant(patch.variant), onLight: isLight))
      }
      return isInWake && shaded.depth(at: index) > DistanceFromHealthy.deepest / 3
        ? theme.colour(.wake(onLight: isLight)) : theme.colour(of: look)
    }
    // The palette's own choice among 256 colours is better than the nearest.
    let isPlain = shaded.picture.ownShares.isEmpty || shaded.picture.ownShares[index] == .zero
    if patch == PixelShares(look), isPlain, !isInWake, !shaded.hasHighlight {
      return theme.colour(of: look)
    }
    return colours.colour(at: index, of: shaded).map(theme.colour) ?? .default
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

extension Theme {
  /// A colour on its way back from the flash of infection, which never makes it another state's.
  /// `glow` runs from 1 down to 0.
  func colour(_ colour: CellColour, glowing glow: Double) -> CellColour {
    guard glow > 0 else { return colour }
    return colour.mixed(
      with: CellColour(hex: profile.isLightBackground ? 0xFF2A10 : 0xFFB060), amount: 0.6 * glow)
  }

  /// Marks what is already drawn in an area as chosen.
  func highlight(_ area: Rect, strength: Double = 0.2, on canvas: inout Canvas) {
    guard !area.isEmpty else { return }
    for y in area.y..<area.maxY {
      for x in area.x..<area.maxX {
        let point = Point(x: x, y: y)
        var style = canvas[point].style
        if hasShades {
          let background = style.background == .default ? paper : style.background
          style.foreground = style.foreground.mixed(with: ink, amount: strength)
          style.background = background.mixed(with: ink, amount: strength)
        } else {
          style.attributes.formSymmetricDifference(.reverse)
        }
        canvas.put(canvas[point].scalar, at: point, style: style)
      }
    }
  }
}
