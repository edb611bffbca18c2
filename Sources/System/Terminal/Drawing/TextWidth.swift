import CTerminal
import Platform

/// Measures text in columns, exactly as a `Canvas` draws it.
package enum TextWidth {
  package static func of(_ text: String) -> Int {
    text.unicodeScalars.reduce(0) { $0 + of($1) }
  }

  /// 0, 1 or 2. A control character is drawn as a stand-in of one column.
  package static func of(_ scalar: Unicode.Scalar) -> Int {
    switch scalar.value {
    // ASCII, boxes, blocks, shapes and braille make up nearly every frame.
    case 0x20..<0x7F, 0x2500...0x25FC, 0x2800...0x28FF:
      return 1
    default:
      let width = scalar.isControl ? 1 : Int(terminal_scalar_width(scalar.value))
      return width < 0 ? 1 : width
    }
  }
}

extension Unicode.Scalar {
  /// Whether a terminal would obey this scalar rather than show it: C0, C1, line separators
  /// and the marks that reorder text.
  var isControl: Bool {
    switch value {
    case 0..<0x20, 0x7F...0x9F, 0x061C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069: true
    default: false
    }
  }

  /// This scalar, or a harmless stand-in if it is a control character or a stray byte.
  var printable: Unicode.Scalar {
    guard isControl || strayByte != nil else { return self }
    return self == "\t" ? " " : "\u{FFFD}"
  }

  /// The one ASCII character that looks most like this scalar, or `?`.
  var transliterated: Unicode.Scalar {
    switch self {
    case "\0"..."\u{7F}": self
    case "\u{A0}", "\u{2000}"..."\u{200A}", "\u{202F}": " "
    case "×", "✗", "✘", "✕": "x"
    case "·", "•", "‐"..."―", "−", "─", "━", "╌": "-"
    case "═": "="
    case "…", "░", "┄": "."
    case "┆": ":"
    case "✓", "✔", "┌"..."╋", "╭"..."╰": "+"
    case "‘", "’", "′": "'"
    case "“", "”", "″": "\""
    case "│", "┃", "║", "▏": "|"
    case "←", "‹", "«", "◀", "≤": "<"
    case "→", "›", "»", "▶", "▸", "≥": ">"
    case "↑", "▲": "^"
    case "↓", "▼": "v"
    case "█", "▓", "■", "●": "#"
    case "○": "o"
    case "≈": "~"
    case "µ", "μ": "u"
    case "²": "2"
    default: "?"
    }
  }
}
