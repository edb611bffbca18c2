import Epidemic
import Exports
import Pictures
import Terminal

/// Each state has a shape as well as a colour, which comes from the palette that exports use too.
extension Theme {
  /// For an area. The healthy are only a background.
  package func color(of look: DisplayState) -> Color {
    color(Colour(.look(look), onLight: profile.isLightBackground))
  }

  /// For a line or a symbol.
  package func style(of hue: Hue) -> Style {
    Style(foreground: color(Colour(ofLine: hue, onLight: profile.isLightBackground)))
  }

  package func style(of look: DisplayState) -> Style {
    look == .healthy ? dim : style(of: .look(look))
  }

  /// In ASCII, the letter that text grids use.
  package func glyph(of look: DisplayState) -> Unicode.Scalar {
    guard profile.isUnicode else { return look.letter.unicodeScalars.first ?? "?" }
    return switch look {
    case .healthy: "○"
    case .exposed: "◐"
    case .sick: "●"
    case .recovered: "◇"
    case .vaccinated: "■"
    case .dead: "×"
    case .isolated: "◉"
    }
  }

  package func color(_ colour: Colour) -> Color {
    Color(
      hex: UInt32(profile.colorDepth == .ansi256 ? colour.among256 : colour.rgb),
      fallback: Color.Basic.allCases[colour.among16])
  }
}
