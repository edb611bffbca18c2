import Terminal

/// Each `cut` takes a strip off the rectangle and returns it, never more than there is.
extension Rect {
  package mutating func cutTop(_ rows: Int) -> Rect {
    let strip = Rect(x: x, y: y, width: width, height: rows.clamped(to: 0...max(0, height)))
    y += strip.height
    height -= strip.height
    return strip
  }

  package mutating func cutBottom(_ rows: Int) -> Rect {
    let taken = rows.clamped(to: 0...max(0, height))
    height -= taken
    return Rect(x: x, y: maxY, width: width, height: taken)
  }

  package mutating func cutLeft(_ columns: Int) -> Rect {
    let strip = Rect(x: x, y: y, width: columns.clamped(to: 0...max(0, width)), height: height)
    x += strip.width
    width -= strip.width
    return strip
  }

  package mutating func cutRight(_ columns: Int) -> Rect {
    let taken = columns.clamped(to: 0...max(0, width))
    width -= taken
    return Rect(x: maxX, y: y, width: taken, height: height)
  }

  /// What a border leaves of it.
  package var inside: Rect {
    Rect(x: x + 1, y: y + 1, width: max(0, width - 2), height: max(0, height - 2))
  }

  package func inset(by columns: Int) -> Rect {
    Rect(x: x + columns, y: y, width: max(0, width - 2 * columns), height: height)
  }
}
