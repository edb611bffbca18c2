import Epidemic
import Pictures
import Terminal

/// The colours and styles of every screen, for one kind of terminal.
///
/// Text keeps the terminal's own foreground and background, so that any colour scheme works.
package struct Theme: Equatable, Sendable {
  package let profile: TerminalProfile

  package init(profile: TerminalProfile) {
    self.profile = profile
  }

  package var hasColour: Bool { profile.colourDepth != .none }

  /// Whether colours can be mixed. Sixteen are too few for that.
  package var hasShades: Bool {
    profile.colourDepth == .trueColour || profile.colourDepth == .ansi256
  }

  /// A guess at the terminal's background, for fading other colours into.
  package var paper: CellColour { pick(dark: 0x16181D, .black, light: 0xFFFFFF, .brightWhite) }

  /// A guess at the terminal's foreground.
  package var ink: CellColour { pick(dark: 0xFFFFFF, .brightWhite, light: 0x000000, .black) }

  package var strong: Style { Style(attributes: .bold) }

  package var accent: Style { emphasis(dark: 0x56B4E9, .brightCyan, light: 0x005FAF, .blue) }

  /// A command that can be clicked.
  package var link: Style { Style(foreground: accent.foreground, attributes: .underline) }

  /// Hints, rulers and other text of second rank.
  package var dim: Style {
    hasShades ? Style(foreground: pick(dark: 0xA3AAB5, light: 0x5B626D)) : .plain
  }

  /// Borders and tracks.
  package var faint: Style {
    hasShades ? Style(foreground: pick(dark: 0x484E58, light: 0xBFC4CC)) : Style(attributes: .dim)
  }

  package var error: Style { emphasis(dark: 0xFF8A6B, .brightMagenta, light: 0xB20B1D, .red) }

  package var warning: Style { emphasis(dark: 0xE69F00, .yellow, light: 0x875F00, .magenta) }

  package var success: Style { emphasis(dark: 0x2FC79B, .green, light: 0x006B4F, .blue) }

  /// Selected text, and the control that has the keyboard.
  package var selection: Style {
    Style(foreground: accent.foreground, attributes: [.reverse, .bold])
  }

  package var mainButton: Style {
    Style(foreground: success.foreground, attributes: [.reverse, .bold])
  }

  /// A button at rest. Without shades it has no background, and brackets mark it instead.
  package var button: Style {
    guard hasShades else { return .plain }
    return Style(
      foreground: pick(dark: 0xE2E5EA, light: 0x22262C),
      background: pick(dark: 0x353A43, light: 0xE0E3E8))
  }

  /// A stretch of background that is a little off the paper.
  package var shade: CellColour { hasShades ? pick(dark: 0x262A32, light: 0xEEF0F3) : .default }

  /// One of two characters or texts, by whether the terminal has UTF-8.
  package func symbol<Symbol>(_ unicode: Symbol, ascii: Symbol) -> Symbol {
    profile.isUnicode ? unicode : ascii
  }

  /// Among 16 colours bold means brighter, which on white is fainter.
  private func emphasis(
    dark: UInt32, _ darkBasic: CellColour.Basic, light: UInt32, _ lightBasic: CellColour.Basic
  ) -> Style {
    let colour = pick(dark: dark, darkBasic, light: light, lightBasic)
    let wouldFade = profile.colourDepth == .ansi16 && profile.isLightBackground
    return Style(foreground: colour, attributes: wouldFade ? [] : .bold)
  }

  private func pick(
    dark: UInt32, _ darkFallback: CellColour.Basic? = nil,
    light: UInt32, _ lightFallback: CellColour.Basic? = nil
  ) -> CellColour {
    profile.isLightBackground
      ? CellColour(hex: light, fallback: lightFallback)
      : CellColour(hex: dark, fallback: darkFallback)
  }
}

/// Each state has a shape as well as a colour, which comes from the palette that exports use too.
extension Theme {
  /// For an area. The healthy are only a background.
  package func colour(of look: DisplayState) -> CellColour {
    colour(Colour(.look(look), onLight: profile.isLightBackground))
  }

  /// For a line or a symbol.
  package func style(of hue: Hue) -> Style {
    Style(foreground: colour(Colour(ofLine: hue, onLight: profile.isLightBackground)))
  }

  package func style(of look: DisplayState) -> Style {
    look == .healthy ? dim : style(of: .look(look))
  }

  package func style(of key: LegendKey) -> Style {
    key.hue == .look(.healthy) ? dim : style(of: key.hue)
  }

  /// An own state has that of its look, where a shade can tell them apart.
  package func glyph(of key: LegendKey) -> Unicode.Scalar {
    (hasShades ? nil : key.letter) ?? key.look.map(glyph) ?? "~"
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

  package func colour(_ colour: Colour) -> CellColour {
    CellColour(
      hex: UInt32(profile.colourDepth == .ansi256 ? colour.among256 : colour.rgb),
      fallback: CellColour.Basic.allCases[colour.among16])
  }
}

/// Parts that every screen has.
extension Theme {
  /// As many keys as fit on one line, each with what it does.
  package func legend(
    ofKeys keys: [(name: String, effect: String)], separator: String = " · ", width: Int
  ) -> StyledText {
    let parts = keys.map { StyledText($0.name, strong) + StyledText(" " + $0.effect, dim) }
    return StyledText.flow(parts, separator: StyledText(separator, faint), width: width).first
      ?? StyledText()
  }

  /// A rounded border with a title at its top left, and a note at its top right if both fit.
  package func drawPanel(
    _ frame: Rect, title: StyledText = StyledText(), note: StyledText = StyledText(),
    on canvas: inout Canvas
  ) {
    guard frame.width >= 2, frame.height >= 2 else { return }
    let right = frame.maxX - 1
    let bottom = frame.maxY - 1
    for y in [frame.y, bottom] { canvas.fill(frame.row(y), with: "─", style: faint) }
    for x in [frame.x, right] {
      canvas.fill(Rect(x: x, y: frame.y, width: 1, height: frame.height), with: "│", style: faint)
    }
    canvas.put("╭", at: frame.origin, style: faint)
    canvas.put("╮", at: Point(x: right, y: frame.y), style: faint)
    canvas.put("╰", at: Point(x: frame.x, y: bottom), style: faint)
    canvas.put("╯", at: Point(x: right, y: bottom), style: faint)

    let space = StyledText(" ")
    if title.width > 0 { canvas.write([space + title + space], in: frame.inset(by: 1)) }
    if note.width > 0, title.width + note.width + 7 <= frame.width {
      (space + note + space).draw(on: &canvas, at: Point(x: right - note.width - 2, y: frame.y))
    }
  }
}

/// What every screen shows when the window is too small for it.
package enum SmallWindowNotice {
  private static let smallestSize: Size = Size(width: 40, height: 12)

  package static func isNeeded(for size: Size) -> Bool {
    size.width < smallestSize.width || size.height < smallestSize.height
  }

  /// Keeps the editor's prompt on the last row, so that the user can still type `quit`.
  @MainActor
  package static func draw(on canvas: inout Canvas, theme: Theme, editor: (any LineEditing)?) {
    let size = canvas.size
    let needed = "\(smallestSize.width)×\(smallestSize.height)"
    let request = "Please make this window at least \(needed)."
    let advice =
      "It is \(size.width)×\(size.height). "
      + (editor == nil ? "Ctrl-C leaves." : "Type quit to leave.")
    let lines =
      request.wrapped(to: size.width).map { StyledText($0, theme.strong) }
      + advice.wrapped(to: size.width).map { StyledText($0, theme.dim) }

    let room = Size(width: size.width, height: size.height - (editor == nil ? 0 : 1))
    canvas.write(lines, centredIn: room.bounds)
    editor?.draw(prompt: "> ", in: size.bounds.row(size.height - 1), style: .plain, on: &canvas)
  }
}
