import Terminal

extension TerminalProfile {
  package init(
    colourDepth: ColourDepth = .trueColour, isUnicode: Bool = true, isLightBackground: Bool = false
  ) {
    self.init(environment: [:])
    self.colourDepth = colourDepth
    self.isUnicode = isUnicode
    self.isLightBackground = isLightBackground
  }
}

extension Canvas {
  /// Each row's text, without trailing spaces.
  package var lines: [String] {
    (0..<size.height).map { y in
      var row = (0..<size.width).map { self[Point(x: $0, y: y)] }
      while row.last?.scalar == " " { row.removeLast() }
      return String(String.UnicodeScalarView(row.filter { !$0.isContinuation }.map(\.scalar)))
    }
  }
}

extension MouseEvent {
  package init(action: Action, button: Button = .left, modifiers: Modifiers = [], point: Point) {
    self.init(code: 0, column: 1, row: 1, isRelease: false)!
    self.action = action
    self.button = button
    self.modifiers = modifiers
    self.point = point
  }
}

extension Key {
  /// The key as xterm sends it.
  package init(_ name: Name) {
    self.init(name: name, bytes: Array(name.xtermText.utf8))
  }
}

extension Key.Name {
  fileprivate var xtermText: String {
    switch self {
    case .character(let character): return String(character)
    case .enter: return "\r"
    case .tab: return "\t"
    case .shiftTab: return "\u{1B}[Z"
    case .escape: return "\u{1B}"
    case .backspace: return "\u{7F}"
    case .home: return "\u{1B}[H"
    case .end: return "\u{1B}[F"
    case .pageUp: return "\u{1B}[5~"
    case .pageDown: return "\u{1B}[6~"
    case .control(let letter): return String(Unicode.Scalar((letter.asciiValue ?? 0) & 0x1F))
    case .other: return ""
    case .arrow(let direction, let modifiers):
      let letters: [Direction: String] = [.up: "A", .down: "B", .right: "C", .left: "D"]
      let parameters: String = modifiers.isEmpty ? "" : "1;\(modifiers.rawValue + 1)"
      return "\u{1B}[" + parameters + letters[direction, default: ""]
    }
  }
}
