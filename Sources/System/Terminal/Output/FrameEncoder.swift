/// Turns the difference between two canvases into bytes for a terminal.
package struct FrameEncoder: Sendable {
  private let profile: TerminalProfile

  package init(profile: TerminalProfile) {
    self.profile = profile
  }

  /// One synchronized update that changes `previous` into `next`; empty if they look the same.
  ///
  /// - Parameter previous: What the screen shows, or `nil` to repaint all of it.
  package func encode(from previous: Canvas?, to next: Canvas, images: [UInt8] = []) -> [UInt8] {
    var frame: FrameBuilder = FrameBuilder()
    var shown: Canvas? = previous
    if previous?.size != next.size {
      frame.append(Escape.resetStyle + Escape.clearScreen)
      shown = nil
    }
    drawChanges(from: shown ?? Canvas(size: next.size), to: next, in: &frame)
    frame.append(opaque: images)
    guard !frame.bytes.isEmpty || previous?.cursor != next.cursor else { return [] }

    frame.use(.plain)
    if let cursor = next.cursor, next.bounds.contains(cursor) {
      frame.move(to: cursor)
      frame.append(Escape.showCursor)
    }
    frame.append(Escape.endFrame)
    return Array((Escape.beginFrame + Escape.hideCursor).utf8) + frame.bytes
  }

  private func drawChanges(from previous: Canvas, to next: Canvas, in frame: inout FrameBuilder) {
    for index in next.cells.indices {
      let old: Cell = previous.cells[index]
      let new: Cell = next.cells[index]
      guard old != new else { continue }

      // Two colours may be one and the same on this terminal.
      let pen: TerminalStyle = TerminalStyle(new.style, depth: profile.colorDepth)
      if old.scalar == new.scalar, pen == TerminalStyle(old.style, depth: profile.colorDepth) {
        continue
      }

      if new.isContinuation, profile.isUnicode { continue }
      frame.move(to: Point(x: index % next.size.width, y: index / next.size.width))
      frame.use(pen)
      if profile.isUnicode {
        frame.print(new.scalar)
        if TextWidth.of(new.scalar) > 1 { frame.forgetPosition() }
      } else {
        frame.print(new.isContinuation ? " " : new.scalar.transliterated)
      }
    }
  }
}
