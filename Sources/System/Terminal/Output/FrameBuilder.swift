/// Collects a frame's bytes, leaving out the moves and style changes that would do nothing.
struct FrameBuilder {
  private typealias Code = Escape.StyleCode

  private(set) var bytes: [UInt8] = []
  private var position: Point?
  private var pen: TerminalStyle = .plain

  mutating func append(_ sequence: String) {
    bytes.append(contentsOf: sequence.utf8)
  }

  /// Bytes that may move the cursor.
  mutating func append(opaque more: [UInt8]) {
    guard !more.isEmpty else { return }
    bytes += more
    forgetPosition()
  }

  /// Prints a scalar in the current cell, and counts that one cell as done.
  mutating func print(_ scalar: Unicode.Scalar) {
    UTF8.encode(scalar) { bytes.append($0) }
    position?.x += 1
  }

  /// Terminals disagree about wide characters, so the next move after one must be absolute.
  mutating func forgetPosition() {
    position = nil
  }

  mutating func move(to point: Point) {
    guard point != position else { return }
    append(Escape.introducer)
    if let position, position.y == point.y, position.x < point.x {
      parameter(point.x - position.x)
      end(.moveRight)
    } else {
      parameter(point.y + 1)
      parameter(point.x + 1)
      end(.moveTo)
    }
    position = point
  }

  mutating func use(_ next: TerminalStyle) {
    guard next != pen else { return }
    append(Escape.introducer)
    if next.attributes != pen.attributes || next == .plain {
      parameter(Code.reset)
      pen = .plain
      for (attribute, code) in Code.attributes where next.attributes.contains(attribute) {
        parameter(code)
      }
    }
    if next.foreground != pen.foreground { parameters(next.foreground, layer: Code.foreground) }
    if next.background != pen.background { parameters(next.background, layer: Code.background) }
    end(.setStyle)
    pen = next
  }

  private mutating func parameters(_ ink: TerminalColor, layer: Int) {
    switch ink {
    case .standard:
      parameter(layer + Code.standard)
    case .basic(let color):
      parameter(layer + Int(color.rawValue % 8) + (color.rawValue < 8 ? 0 : Code.bright))
    case .indexed(let index):
      parameter(layer + Code.extended)
      parameter(Code.indexed)
      parameter(Int(index))
    case .rgb(let red, let green, let blue):
      parameter(layer + Code.extended)
      parameter(Code.rgb)
      parameter(Int(red))
      parameter(Int(green))
      parameter(Int(blue))
    }
  }

  private mutating func parameter(_ number: Int) {
    digits(number)
    bytes.append(UInt8(ascii: ";"))
  }

  private mutating func digits(_ number: Int) {
    if number >= 10 { digits(number / 10) }
    bytes.append(UInt8(ascii: "0") + UInt8(number % 10))
  }

  /// The command takes the place of the last parameter's separator.
  private mutating func end(_ command: Escape.Command) {
    bytes[bytes.count - 1] = UInt8(ascii: command.rawValue)
  }
}
