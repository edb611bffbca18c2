/// One whole thing that the user did, or that the terminal said.
package enum InputEvent: Equatable, Sendable {
  case key(Key)
  case mouse(MouseEvent)

  /// Pasted text, with every kind of line break turned into `\n`.
  case paste(String)

  /// A paste of more than `InputDecoder.pasteLimit` bytes, all of which was dropped.
  case pasteOverflow

  case reply(TerminalReply)

  /// Ctrl-C.
  package static let interrupt: InputEvent = .key(Key(byte: ASCII.interrupt))
}

/// The keys held down with an arrow or a mouse button.
package struct Modifiers: OptionSet, Hashable, Sendable {
  // The values are those of the terminal's own encoding.
  package static let shift: Modifiers = Modifiers(rawValue: 1)
  package static let alt: Modifiers = Modifiers(rawValue: 2)
  package static let control: Modifiers = Modifiers(rawValue: 4)

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue & 7
  }
}

/// The way an arrow points or a wheel turns.
package enum Direction: String, CaseIterable, Sendable {
  case up, down, left, right
}

/// One key press.
package struct Key: Equatable, Sendable {
  package enum Name: Hashable, Sendable {
    case character(Character)
    case enter, tab, shiftTab, escape, backspace
    case home, end, pageUp, pageDown
    case arrow(Direction, Modifiers)

    /// Ctrl with a lower-case letter.
    case control(Character)

    /// Function keys, Alt with a character and so on, which the user's inputrc may bind.
    case other
  }

  package let name: Name

  /// What the terminal sent, for readline.
  package let bytes: [UInt8]

  package init(name: Name, bytes: [UInt8]) {
    self.name = name
    self.bytes = bytes
  }

  /// Whether the key arrives as ESC followed by more.
  var isEscapeSequence: Bool { bytes.count > 1 && bytes[0] == ASCII.escape }
}

/// Something done with the mouse.
package struct MouseEvent: Equatable, Sendable {
  package enum Action: Equatable, Sendable {
    case press, drag, release
    /// A move with no button down.
    case hover
    case wheel(Direction)
  }

  package enum Button: Sendable {
    case left, middle, right

    /// For the wheel and hovering, and for a release on an old terminal, which does not say.
    case none
  }

  package var action: Action
  package var button: Button
  package var modifiers: Modifiers
  package var point: Point
  /// How far across and down its cell the pointer is, from 0 to 1, if the terminal tells pixels.
  package var within: SIMD2<Double>? = nil

  /// Reads a report, which counts from 1 and may lie outside the window. Extra buttons give `nil`.
  package init?(code: Int, column: Int, row: Int, isRelease: Bool) {
    guard (0..<128).contains(code) else { return nil }
    let buttons: [Button] = [.left, .middle, .right, .none]
    let isWheel = code & 64 != 0
    let isMotion = code & 32 != 0
    button = isWheel ? .none : buttons[code & 3]
    modifiers = Modifiers(rawValue: code >> 2)
    point = Point(x: column - 1, y: row - 1)

    if isWheel {
      guard !isRelease else { return nil }
      action = .wheel(Direction.allCases[code & 3])
    } else if isMotion, !isRelease {
      action = button == .none ? .hover : .drag
    } else {
      action = isRelease || button == .none ? .release : .press
    }
  }
}

/// The terminal's answer to a question.
package enum TerminalReply: Equatable, Sendable {
  /// Everything sent before a status request has been shown.
  case ready
  case background(CellColour)
  /// It speaks the kitty graphics protocol.
  case drawsImages
  /// In pixels.
  case cellSize(Size)
  /// What the mouse's reports count from here on.
  case mouseUnit(isPixels: Bool)
  case other

  /// Reads a string after its ESC: an OSC such as `]11;rgb:ffff/ffff/dddd`, or an APC such as `_Gi=1;OK`.
  init(string: ArraySlice<UInt8>) {
    let text = String(decoding: string, as: UTF8.self)
    let channels = text.split { ";:/".contains($0) }.dropFirst(2).compactMap(Self.channel)
    if text.hasPrefix("]11;rgb"), channels.count >= 3 {
      self = .background(CellColour(red: channels[0], green: channels[1], blue: channels[2]))
    } else {
      self = text == "_Gi=\(Escape.Images.probeID);OK" ? .drawsImages : .other
    }
  }

  /// Scales one to four hexadecimal digits to eight bits.
  private static func channel(_ digits: Substring) -> UInt8? {
    guard digits.count <= 4, let value = UInt16(digits, radix: 16) else { return nil }
    let highest = 1 << (4 * digits.count) - 1
    return UInt8(Int(value) * 255 / highest)
  }
}
