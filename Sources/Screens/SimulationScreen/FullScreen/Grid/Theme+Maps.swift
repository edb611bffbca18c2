import Epidemic
import Exports
import Terminal
import Widgets

extension Theme {
  /// A colour on its way back from the flash of infection, which never makes it another state's.
  /// `glow` runs from 1 down to 0.
  func color(_ color: Color, glowing glow: Double) -> Color {
    guard glow > 0 else { return color }
    return color.mixed(
      with: Color(hex: profile.isLightBackground ? 0xFF2A10 : 0xFFB060), amount: 0.6 * glow)
  }

  /// A pixel's blend of its people, or among 16 colours the one of them that noise has picked.
  func color(row: Int, column: Int, of mosaic: Mosaic, in colours: MapColours) -> Color {
    guard let look: Look = mosaic[row, column] else { return .default }
    let (index, isLight) = (row * mosaic.window.width + column, profile.isLightBackground)
    let patch: Patch = mosaic.blends[index]
    let isInWake: Bool = look == .sick && mosaic.picture.hasWake
    guard hasShades else {
      // Sixteen colours have none quiet enough, so there the healthy are the terminal's background.
      if patch.isDimmed || look == .healthy && !mosaic.hasHighlight { return .default }
      if look == .healthy { return color(Colour(.neutral, onLight: isLight)) }
      return isInWake && mosaic.depth(at: index) > Wake.deepest / 3
        ? color(.wake(onLight: isLight)) : color(of: look)
    }
    // The palette's own choice among 256 colours is better than the nearest.
    if patch[look] == 255, !isInWake, !mosaic.hasHighlight { return color(of: look) }
    return colours.colour(at: index, of: mosaic).map(color) ?? .default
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
