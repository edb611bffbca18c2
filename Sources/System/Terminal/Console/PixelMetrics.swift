/// Finds out a cell's size in pixels, and has the mouse tell pixels if the terminal is sure to say
/// when it begins to. Reports of cells and of pixels look alike, so a guess would make clicks miss.
struct PixelMetrics {
  private enum Mouse { case inCells, switching, inPixels, refused }

  /// As the terminal told it. Its window's pixels over its cells would count any padding too.
  private(set) var cell: Size?
  private var mouse: Mouse = .inCells

  /// Starts afresh, and returns the questions to send.
  mutating func begin(usesMouse: Bool) -> String {
    mouse = .inCells
    return Escape.askCellSize + (usesMouse ? Escape.mouseInCells + Escape.askMouseUnit : "")
  }

  /// Returns what to send in turn.
  mutating func take(_ reply: TerminalReply) -> String? {
    switch (reply, mouse) {
    case (.cellSize(let size), _):
      cell = size
    case (.mouseUnit(isPixels: false), .inCells) where cell != nil:
      mouse = .switching
      return Escape.mouseInPixels + Escape.askMouseUnit
    case (.mouseUnit(isPixels: false), .switching):
      mouse = .refused
      return Escape.mouseInCells
    case (.mouseUnit(isPixels: true), .switching):
      mouse = .inPixels
    default:
      break
    }
    return nil
  }

  /// A report as a cell of the window. A drag that has left the window stays at its edge.
  func locate(_ report: MouseEvent, in window: Size) -> MouseEvent {
    var event = report
    guard mouse == .inPixels, let cell else {
      event.point = window.nearest(to: report.point)
      return event
    }
    // The decoder took 1 off, but pixels are counted from 0.
    let pixel = Size(width: window.width * cell.width, height: window.height * cell.height)
      .nearest(to: Point(x: report.point.x + 1, y: report.point.y + 1))
    event.point = Point(x: pixel.x / cell.width, y: pixel.y / cell.height)
    event.within =
      (SIMD2(Double(pixel.x % cell.width), Double(pixel.y % cell.height)) + 0.5)
      / SIMD2(Double(cell.width), Double(cell.height))
    return event
  }
}

extension Size {
  fileprivate func nearest(to point: Point) -> Point {
    Point(x: max(0, min(point.x, width - 1)), y: max(0, min(point.y, height - 1)))
  }
}
