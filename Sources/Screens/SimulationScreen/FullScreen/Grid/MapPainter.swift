import Epidemic
import Pictures
import Terminal
import Widgets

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
    guard let look = shaded[row, column] else { return .default }
    let index = row * shaded.window.width + column
    let isLight = theme.profile.isLightBackground
    let patch = shaded.blends[index]
    let isInWake = look == .sick && shaded.picture.hasWake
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
    let isLowers =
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

/// Which people have just been infected. They flash and settle, so the front reads as a wave.
struct InfectionFlashes {
  static let duration: Duration = .milliseconds(450)
  /// A few steps of brightness look as smooth as many, and send less to the terminal.
  private static let shades: Double = 6

  private let epoch: ContinuousClock.Instant
  private var picture: ShadedPicture?
  /// When each pixel will have settled, and the time of this frame, in `duration`s from `epoch`.
  private var ends: [Double] = []
  private var time: Double = 0
  private var lastEnd: Double = 0

  init(at now: ContinuousClock.Instant) {
    epoch = now
  }

  var isActive: Bool { lastEnd > time }

  /// A picture of another window has nothing to be compared with, and so starts no flash.
  mutating func advance(to new: ShadedPicture, at now: ContinuousClock.Instant) {
    time = (now - epoch) / Self.duration
    defer { picture = new }
    let window = new.window
    guard let old = picture, old.window == window else {
      ends = Array(repeating: 0, count: window.height * window.width)
      lastEnd = 0
      return
    }
    guard old != new else { return }
    for row in 0..<window.height {
      for column in 0..<window.width {
        let (before, after) = (old[row, column] == .sick, new[row, column] == .sick)
        if after, !before {
          lastEnd = time + 1
          ends[row * window.width + column] = lastEnd
        } else if !after {
          ends[row * window.width + column] = 0
        }
      }
    }
  }

  /// From 1 for a new case down to 0.
  func glow(row: Int, column: Int) -> Double {
    guard isActive, let window = picture?.window, row < window.height else { return 0 }
    let left = ends[row * window.width + column] - time
    return left > 0 ? (left * Self.shades).rounded(.up) / Self.shades : 0
  }
}
