import Epidemic
import Terminal
import Widgets

/// A person with cells of their own: a symbol, or where there is room a block with a face.
struct PersonFigure {
  private var marks: [(offset: Point, scalar: Unicode.Scalar, isFilled: Bool)] = []
  private let look: DisplayState
  private let theme: Theme

  init(_ look: DisplayState, rows: Int, columns: Int, theme: Theme) {
    (self.look, self.theme) = (look, theme)
    guard rows > 1 else {
      marks = [(Point(x: (columns - 1) / 2, y: 0), theme.glyph(of: look), false)]
      return
    }
    // They keep a column and half a row between them.
    let (width, height) = (columns - 1, rows - 1)
    let face = Self.face(of: look, width: width, height: height, theme: theme)
    let isFilled = look == .healthy ? theme.hasShades : theme.hasColor || look == .sick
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

  private static func face(of look: DisplayState, width: Int, height: Int, theme: Theme) -> [String]
  {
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
    at origin: Point, color: Color, isDimmed: Bool, within area: Rect, on canvas: inout Canvas
  ) {
    // The healthy are too near the background for it to draw their features.
    let filled =
      look == .healthy
      ? Style(foreground: theme.dim.foreground, background: color)
      : Style(foreground: color, attributes: .reverse)
    var bare: Style = Style(foreground: color)
    if look == .healthy, marks.count == 1 || !theme.hasShades {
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
