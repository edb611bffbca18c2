import Terminal

/// A terminal for tests: it draws on request, and decodes what is typed as the real one does.
@MainActor
package final class RecordingDisplay: Display {
  package var size: Size { didSet { scene?.resized(to: size) } }
  package var profile = TerminalProfile()
  package private(set) var scene: (any Scene)?
  /// Whether a redraw has been asked for since the last `draw()`.
  package private(set) var needsDisplay = false

  package init(width: Int = 80, height: Int = 24) {
    size = Size(width: width, height: height)
  }

  package func show(_ scene: any Scene) {
    self.scene = scene
    scene.resized(to: size)
  }

  package func setNeedsDisplay() { needsDisplay = true }

  package func requestFrame(_ work: @escaping @MainActor () -> Void) { work() }

  package func draw() -> Canvas {
    needsDisplay = false
    return canvas
  }

  package var canvas: Canvas {
    var canvas = Canvas(size: size)
    scene?.draw(on: &canvas)
    return canvas
  }

  package func place(of text: String) -> Point? {
    for (y, line) in canvas.lines.enumerated() {
      if let range = line.firstRange(of: text) {
        return Point(x: TextWidth.of(String(line[..<range.lowerBound])), y: y)
      }
    }
    return nil
  }

  package func shows(_ text: String) -> Bool { place(of: text) != nil }

  package func type(_ text: String) {
    var decoder = InputDecoder()
    for event in decoder.decode(text.utf8) + decoder.pause() { scene?.handle(event) }
  }

  package func press(_ keys: Key.Name...) {
    for key in keys { scene?.handle(.key(Key(key))) }
  }

  package func click(_ point: Point) {
    for action in [MouseEvent.Action.press, .release] {
      scene?.handle(.mouse(MouseEvent(action: action, point: point)))
    }
  }
}
