/// A colour as one particular terminal is able to show it.
enum TerminalColor: Equatable {
  case standard
  case basic(Color.Basic)
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  init(_ color: Color, depth: TerminalProfile.ColorDepth) {
    switch color == .default ? .none : depth {
    case .none: self = .standard
    case .ansi16: self = .basic(color.fallback ?? Self.nearestBasic(to: color))
    case .ansi256: self = .indexed(Self.nearestIndex(to: color))
    case .trueColor: self = .rgb(color.red, color.green, color.blue)
    }
  }

  /// Goes by hue, because themes disagree about the exact shades, and the nearest by distance
  /// to any muted colour is a grey.
  private static func nearestBasic(to color: Color) -> Color.Basic {
    let high: Int = Int(max(color.red, color.green, color.blue))
    let low: Int = Int(min(color.red, color.green, color.blue))
    guard high - low >= 40 else {
      let greys: [Color.Basic] = [.black, .brightBlack, .white, .brightWhite]
      return greys[(high + low) / 128]
    }

    func bit(_ channel: UInt8) -> Int { 2 * Int(channel) > high + low ? 1 : 0 }
    let hue: Int = bit(color.red) | bit(color.green) << 1 | bit(color.blue) << 2
    return Color.Basic.allCases[high >= 232 ? hue + 8 : hue]
  }

  /// The closer of the 6 × 6 × 6 cube (16 to 231) and the ramp of 24 greys (232 to 255).
  private static func nearestIndex(to color: Color) -> UInt8 {
    let (red, green, blue): (Int, Int, Int) = (Int(color.red), Int(color.green), Int(color.blue))
    func step(_ channel: Int) -> Int { channel < 48 ? 0 : max(1, (channel - 35) / 40) }
    func level(_ channel: Int) -> Int { channel < 48 ? 0 : 55 + 40 * step(channel) }
    func distance(_ r: Int, _ g: Int, _ b: Int) -> Int {
      let (dr, dg, db): (Int, Int, Int) = (r - red, g - green, b - blue)
      return dr * dr + dg * dg + db * db
    }

    let greyStep: Int = min(23, max(0, (red + green + blue) / 3 - 3) / 10)
    let grey: Int = 8 + 10 * greyStep
    if distance(grey, grey, grey) < distance(level(red), level(green), level(blue)) {
      return UInt8(232 + greyStep)
    }
    return UInt8(16 + 36 * step(red) + 6 * step(green) + step(blue))
  }
}

/// A style as one particular terminal is able to show it.
struct TerminalStyle: Equatable {
  let foreground: TerminalColor
  let background: TerminalColor
  let attributes: Style.Attributes

  static let plain: TerminalStyle = TerminalStyle(.plain, depth: .none)

  init(_ style: Style, depth: TerminalProfile.ColorDepth) {
    foreground = TerminalColor(style.foreground, depth: depth)
    background = TerminalColor(style.background, depth: depth)
    attributes = style.attributes
  }
}
