/// What a terminal can show.
package struct TerminalProfile: Equatable, Sendable {
  package enum ColourDepth: CaseIterable, Sendable {
    case trueColour, ansi256, ansi16, none
  }

  /// The user's wish, which beats the environment.
  package enum ColourChoice: String, CaseIterable, Sendable {
    case auto, always, never
  }

  /// Whether to draw real pixels.
  package enum PixelUse: Sendable { case never, ifOffered, always }

  package var pixelUse: PixelUse = .never
  /// The size of a cell in pixels, once real pixels are to be drawn.
  package var cellPixels: Size? = nil
  package var colourDepth: ColourDepth
  package var isUnicode: Bool
  package var isLightBackground: Bool
  /// Whether clicks reach the program.
  package var hasMouse: Bool = true

  /// Reads the conventional variables. An empty one counts as unset.
  package init(
    environment: [String: String], ascii: Bool = false, colour: ColourChoice = .auto,
    pixels: Bool? = nil
  ) {
    let variables: [String: String] = environment.filter { !$0.value.isEmpty }
    colourDepth = Self.colourDepth(variables, choice: colour)
    isUnicode = !ascii && Self.hasUnicodeLocale(variables)
    isLightBackground = Self.hasLightBackground(variables)
    let mayAsk = colourDepth != .none && isUnicode && !Self.mistakesQuestionOnImages(variables)
    pixelUse = pixels.map { $0 ? .always : .never } ?? (mayAsk ? .ifOffered : .never)
  }

  /// tmux and GNU screen would take it for a title, and the others would print it.
  private static func mistakesQuestionOnImages(_ variables: [String: String]) -> Bool {
    variables["TMUX"] != nil || variables["STY"] != nil
      || variables["TERM_PROGRAM"] == "Apple_Terminal"
      || ["screen", "tmux", "linux", "vt"].contains(where: variables["TERM", default: ""].hasPrefix)
  }

  private static func colourDepth(_ variables: [String: String], choice: ColourChoice)
    -> ColourDepth
  {
    let terminal: [Substring] = variables["TERM", default: "dumb"].split(separator: "-")
    let isMonochrome = terminal.contains { ["dumb", "mono", "vt100", "vt220"].contains($0) }
    let declinesColour = variables["NO_COLOR"] != nil || isMonochrome
    if choice == .never || choice == .auto && declinesColour { return .none }

    let claim = variables["COLORTERM", default: ""].lowercased()
    if claim == "truecolor" || claim == "24bit" || terminal.contains("direct") {
      return isGNUScreen(variables) ? .ansi256 : .trueColour
    }
    let hasPalette = terminal.contains {
      ["256color", "kitty", "alacritty", "ghostty", "foot", "wezterm"].contains($0)
    }
    // Stock xterm has 256 colours, though its name admits to eight.
    let isXterm = terminal == ["xterm"] && variables["XTERM_VERSION"] != nil
    return hasPalette || isXterm ? .ansi256 : .ansi16
  }

  /// It passes on the outer terminal's `COLORTERM`, but garbles 24-bit colour. tmux, which does
  /// not, may go by the same name.
  private static func isGNUScreen(_ variables: [String: String]) -> Bool {
    variables["STY"] != nil
      || variables["TERM", default: ""].hasPrefix("screen") && variables["TMUX"] == nil
  }

  private static func hasUnicodeLocale(_ variables: [String: String]) -> Bool {
    let locale = variables["LC_ALL"] ?? variables["LC_CTYPE"] ?? variables["LANG"] ?? "C"
    return locale.lowercased().split { $0 == "." || $0 == "@" }
      .contains { $0 == "utf-8" || $0 == "utf8" }
  }

  /// `COLORFGBG` ends with the background's number among the sixteen basic colours.
  private static func hasLightBackground(_ variables: [String: String]) -> Bool {
    guard let last = variables["COLORFGBG"]?.split(separator: ";").last, let number = Int(last)
    else { return false }
    return number == 7 || (9...15).contains(number)
  }
}
