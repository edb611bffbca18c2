/// How a cell's character is shown.
package struct Style: Hashable, Sendable {
  package struct Attributes: OptionSet, Hashable, Sendable {
    package static let bold: Attributes = Attributes(rawValue: 1 << 0)
    package static let dim: Attributes = Attributes(rawValue: 1 << 1)
    package static let underline: Attributes = Attributes(rawValue: 1 << 2)
    package static let reverse: Attributes = Attributes(rawValue: 1 << 3)

    package let rawValue: UInt8

    package init(rawValue: UInt8) {
      self.rawValue = rawValue
    }
  }

  package static let plain: Style = Style()

  package var foreground: CellColour
  package var background: CellColour
  package var attributes: Attributes

  package init(
    foreground: CellColour = .default, background: CellColour = .default,
    attributes: Attributes = []
  ) {
    self.foreground = foreground
    self.background = background
    self.attributes = attributes
  }
}

/// The terminal's own colour, or a 24-bit one that is reduced at output to what can be shown.
package struct CellColour: Hashable, Sendable {
  /// The sixteen colours that every colour terminal has, in their standard order.
  package enum Basic: UInt8, CaseIterable, Sendable {
    case black, red, green, yellow, blue, magenta, cyan, white
    case brightBlack, brightRed, brightGreen, brightYellow
    case brightBlue, brightMagenta, brightCyan, brightWhite
  }

  package static let `default`: CellColour = CellColour(bits: 0)

  private static let explicitFlag: UInt32 = 1 << 31

  /// From the top: `explicitFlag`, the fallback plus one, red, green and blue. One word keeps
  /// comparing two screens of cells cheap.
  private let bits: UInt32

  private init(bits: UInt32) {
    self.bits = bits
  }

  /// - Parameter fallback: What a 16-colour terminal shows. With none it keeps its own colour.
  package init(hex: UInt32, fallback: Basic? = nil) {
    let fallbackCode: UInt32 = fallback.map { UInt32($0.rawValue) + 1 } ?? 0
    bits = Self.explicitFlag | fallbackCode << 24 | hex & 0xFF_FFFF
  }

  package init(red: UInt8, green: UInt8, blue: UInt8, fallback: Basic? = nil) {
    self.init(hex: UInt32(red) << 16 | UInt32(green) << 8 | UInt32(blue), fallback: fallback)
  }

  package var red: UInt8 { UInt8(truncatingIfNeeded: bits >> 16) }
  package var green: UInt8 { UInt8(truncatingIfNeeded: bits >> 8) }
  package var blue: UInt8 { UInt8(truncatingIfNeeded: bits) }
  package var fallback: Basic? { Basic(rawValue: UInt8(bits >> 24 & 0x1F) &- 1) }

  /// Whether dark text reads better on this colour than light text does.
  package var isLight: Bool { 299 * Int(red) + 587 * Int(green) + 114 * Int(blue) > 127_500 }

  /// The colour `amount` (0 to 1) of the way to `other`, with the nearer end's fallback.
  ///
  /// The default colour has no known value, so a mix with it is simply the nearer end.
  package func mixed(with other: CellColour, amount: Double) -> CellColour {
    let share: Double = amount > 0 ? min(amount, 1) : 0
    let nearer = share < 0.5 ? self : other
    guard self != .default, other != .default else { return nearer }

    func mix(_ start: UInt8, _ end: UInt8) -> UInt8 {
      UInt8(Double(start) + (Double(end) - Double(start)) * share + 0.5)
    }
    return CellColour(
      red: mix(red, other.red), green: mix(green, other.green), blue: mix(blue, other.blue),
      fallback: nearer.fallback)
  }
}
