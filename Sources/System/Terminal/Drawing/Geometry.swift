/// A cell's place, counted from 0 at the top left.
package struct Point: Hashable, Sendable {
  package var x: Int
  package var y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }
}

/// An extent in cells.
package struct Size: Hashable, Sendable {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  package var bounds: Rect { Rect(x: 0, y: 0, width: width, height: height) }
}

/// A block of cells. `maxX` and `maxY` lie just outside it.
package struct Rect: Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(columns: Range<Int>, rows: Range<Int>, from origin: Point) {
    self.init(
      x: origin.x + columns.lowerBound, y: origin.y + rows.lowerBound, width: columns.count,
      height: rows.count)
  }

  package var origin: Point { Point(x: x, y: y) }
  package var size: Size { Size(width: width, height: height) }
  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
  package var isEmpty: Bool { width <= 0 || height <= 0 }

  package func contains(_ point: Point) -> Bool {
    point.x >= x && point.x < maxX && point.y >= y && point.y < maxY
  }

  package func moved(by offset: Point) -> Rect {
    Rect(x: x + offset.x, y: y + offset.y, width: width, height: height)
  }

  /// Its columns, on one row of the screen.
  package func row(_ y: Int) -> Rect { Rect(x: x, y: y, width: width, height: 1) }

  /// With a border of one cell round it.
  package var bordered: Rect { Rect(x: x - 1, y: y - 1, width: width + 2, height: height + 2) }

  /// The cells that lie in both; its width and height are never negative.
  package func intersection(_ other: Rect) -> Rect {
    let left = max(x, other.x)
    let top = max(y, other.y)
    return Rect(
      x: left, y: top,
      width: max(0, min(maxX, other.maxX) - left), height: max(0, min(maxY, other.maxY) - top))
  }
}
