import Epidemic
import Exports
import Pictures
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
  func color(row: Int, column: Int, of shaded: ShadedPicture, in colours: MapColours) -> Color {
    guard let look: DisplayState = shaded[row, column] else { return .default }
    let (index, isLight) = (row * shaded.window.width + column, profile.isLightBackground)
    let patch: PixelShares = shaded.blends[index]
    let isInWake: Bool = look == .sick && shaded.picture.hasWake
    guard hasShades else {
      // Sixteen colours have none quiet enough, so there the healthy are the terminal's background.
      if patch.isDimmed || look == .healthy && !shaded.hasHighlight { return .default }
      if look == .healthy { return color(Colour(.neutral, onLight: isLight)) }
      if look == .sick, patch.variant > 0 {
        return color(Colour(.variant(patch.variant), onLight: isLight))
      }
      return isInWake && shaded.depth(at: index) > DistanceFromHealthy.deepest / 3
        ? color(.wake(onLight: isLight)) : color(of: look)
    }
    // The palette's own choice among 256 colours is better than the nearest.
    if patch == PixelShares(look), !isInWake, !shaded.hasHighlight { return color(of: look) }
    return colours.colour(at: index, of: shaded).map(color) ?? .default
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
