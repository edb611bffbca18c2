/// Turns the difference between two canvases into bytes for a terminal, leaving out the moves and
/// style changes that would do nothing.
struct FrameEncoder {
  private typealias Code = Escape.StyleCode

  let profile: TerminalProfile
  private(set) var bytes: [UInt8] = []
  /// Where the terminal's cursor is, if that is certain.
  private(set) var position: Point?
  private(set) var pen: TerminalStyle = .plain

  /// One synchronized update that changes `previous` into `next`; empty if they look the same.
  ///
  /// - Parameter previous: What the screen shows, or `nil` to repaint all of it.
  static func encode(
    from previous: Canvas?, to next: Canvas, images: [UInt8] = [], for profile: TerminalProfile
  ) -> [UInt8] {
    var frame = FrameEncoder(profile: profile)
    let shown = previous?.size == next.size ? previous : nil
    if shown == nil { frame.bytes += (Escape.resetStyle + Escape.clearScreen).utf8 }
    frame.drawChanges(from: shown ?? Canvas(size: next.size), to: next)
    frame.bytes += images
    if !images.isEmpty { frame.position = nil }
    guard !frame.bytes.isEmpty || previous?.cursor != next.cursor else { return [] }

    frame.use(.plain)
    if let cursor = next.cursor, next.bounds.contains(cursor) {
      frame.move(to: cursor)
      frame.bytes += Escape.showCursor.utf8
    }
    return Array((Escape.beginFrame + Escape.hideCursor).utf8) + frame.bytes + Escape.endFrame.utf8
  }

  private mutating func drawChanges(from previous: Canvas, to next: Canvas) {
    for index in next.cells.indices {
      let old = previous.cells[index]
      let new = next.cells[index]
      guard old != new else { continue }

      // Two colours may be one and the same on this terminal.
      let style = TerminalStyle(new.style, depth: profile.colourDepth)
      if old.scalar == new.scalar, style == TerminalStyle(old.style, depth: profile.colourDepth) {
        continue
      }

      if new.isContinuation, profile.isUnicode { continue }
      move(to: Point(x: index % next.size.width, y: index / next.size.width))
      use(style)
      let scalar =
        profile.isUnicode ? new.scalar : new.isContinuation ? " " : new.scalar.transliterated
      UTF8.encode(scalar) { bytes.append($0) }
      // Terminals disagree about wide characters, so the next move after one must be absolute.
      if TextWidth.of(scalar) > 1 { position = nil } else { position?.x += 1 }
    }
  }

  private mutating func move(to point: Point) {
    guard point != position else { return }
    bytes += Escape.introducer.utf8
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

  private mutating func use(_ next: TerminalStyle) {
    guard next != pen else { return }
    bytes += Escape.introducer.utf8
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

  private mutating func parameters(_ ink: TerminalColour, layer: Int) {
    switch ink {
    case .standard:
      parameter(layer + Code.standard)
    case .basic(let colour):
      parameter(layer + Int(colour.rawValue % 8) + (colour.rawValue < 8 ? 0 : Code.bright))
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

/// A colour as one particular terminal is able to show it.
enum TerminalColour: Equatable {
  case standard
  case basic(CellColour.Basic)
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  init(_ colour: CellColour, depth: TerminalProfile.ColourDepth) {
    switch colour == .default ? .none : depth {
    case .none: self = .standard
    case .ansi16: self = colour.fallback.map(Self.basic) ?? .standard
    case .ansi256: self = .indexed(Self.nearestIndex(to: colour))
    case .trueColour: self = .rgb(colour.red, colour.green, colour.blue)
    }
  }

  /// The closer of the 6 × 6 × 6 cube (16 to 231) and the ramp of 24 greys (232 to 255).
  private static func nearestIndex(to colour: CellColour) -> UInt8 {
    let red = Int(colour.red)
    let green = Int(colour.green)
    let blue = Int(colour.blue)
    func step(_ channel: Int) -> Int { channel < 48 ? 0 : max(1, (channel - 35) / 40) }
    func level(_ channel: Int) -> Int { channel < 48 ? 0 : 55 + 40 * step(channel) }
    func distance(_ r: Int, _ g: Int, _ b: Int) -> Int {
      let dr = r - red
      let dg = g - green
      let db = b - blue
      return dr * dr + dg * dg + db * db
    }

    let greyStep = min(23, max(0, (red + green + blue) / 3 - 3) / 10)
    let grey = 8 + 10 * greyStep
    if distance(grey, grey, grey) < distance(level(red), level(green), level(blue)) {
      return UInt8(232 + greyStep)
    }
    return UInt8(16 + 36 * step(red) + 6 * step(green) + step(blue))
  }
}

/// A style as one particular terminal is able to show it.
struct TerminalStyle: Equatable {
  let foreground: TerminalColour
  let background: TerminalColour
  let attributes: Style.Attributes

  static let plain: TerminalStyle = TerminalStyle(.plain, depth: .none)

  init(_ style: Style, depth: TerminalProfile.ColourDepth) {
    foreground = TerminalColour(style.foreground, depth: depth)
    background = TerminalColour(style.background, depth: depth)
    attributes = style.attributes
  }
}
