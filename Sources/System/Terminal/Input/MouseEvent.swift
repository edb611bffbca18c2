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

  package init(action: Action, button: Button = .left, modifiers: Modifiers = [], point: Point) {
    self.action = action
    self.button = button
    self.modifiers = modifiers
    self.point = point
  }

  /// Reads a report, which counts from 1 and may lie outside the window. Extra buttons give `nil`.
  init?(code: Int, column: Int, row: Int, isRelease: Bool) {
    guard (0..<128).contains(code) else { return nil }
    let buttons: [Button] = [.left, .middle, .right, .none]
    let isWheel: Bool = code & 64 != 0
    let isMotion: Bool = code & 32 != 0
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
