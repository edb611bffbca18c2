/// A screenful of cells for a scene to draw on.
///
/// All drawing is clipped. No cell ever holds a control character or half of a wide one.
package struct Canvas: Equatable, Sendable {
  package let size: Size

  /// Where the terminal's cursor is shown; `nil` hides it.
  package var cursor: Point?

  /// Row by row.
  private(set) var cells: [Cell]
  private(set) var images: [Image.Placement] = []

  package init(size: Size) {
    self.size = Size(width: max(0, size.width), height: max(0, size.height))
    cells = Array(repeating: .blank, count: self.size.width * self.size.height)
  }

  package var bounds: Rect { size.bounds }

  /// The cell at a point; blank outside the canvas.
  package subscript(point: Point) -> Cell {
    bounds.contains(point) ? cells[point.y * size.width + point.x] : .blank
  }

  /// Lays an image over what has been drawn, which shows wherever the image cannot.
  package mutating func cover(from corner: Point, with image: Image) {
    let area = image.cells.bounds.moved(by: corner)
    guard !area.isEmpty, area.intersection(bounds) == area else { return }
    images.append(Image.Placement(image: image, area: area))
  }

  /// Draws a frame on the images, just inside a square of the window's pixels.
  package mutating func outline(pixels square: Rect, cell: Size, with pixel: UInt32) {
    for index in images.indices { images[index].outline(square, cell: cell, with: pixel) }
  }

  mutating func takeImages() -> [Image.Placement] {
    defer { images = [] }
    return images
  }

  /// Takes a row from a canvas of the same size, and returns how many cells that changed.
  @discardableResult
  mutating func copyRow(_ y: Int, from other: Canvas) -> Int {
    let row = y * size.width..<(y + 1) * size.width
    defer { cells[row] = other.cells[row] }
    return row.count { cells[$0] != other.cells[$0] }
  }

  /// Draws one scalar. One of zero width is dropped, since a cell has no room for it.
  package mutating func put(_ scalar: Unicode.Scalar, at point: Point, style: Style = .plain) {
    guard bounds.contains(point) else { return }
    switch TextWidth.of(scalar) {
    case 0:
      break
    case 1:
      store(scalar.printable, at: point, style: style)
    case _ where point.x + 1 == size.width:
      store(" ", at: point, style: style)
    default:
      store(" ", at: Point(x: point.x + 1, y: point.y), style: style)
      store(scalar, at: point, style: style)
      cells[point.y * size.width + point.x + 1].scalar = Cell.continuation
    }
  }

  /// Draws text on one row, up to `maxWidth` columns or the right edge.
  ///
  /// - Returns: The columns used.
  @discardableResult
  package mutating func write(
    _ text: String, at point: Point, style: Style = .plain, maxWidth: Int = .max
  ) -> Int {
    var used = 0
    for scalar in text.unicodeScalars {
      let end = used + TextWidth.of(scalar)
      guard end <= maxWidth, point.x <= size.width - end else { break }
      put(scalar, at: Point(x: point.x + used, y: point.y), style: style)
      used = end
    }
    return used
  }

  package mutating func fill(_ rect: Rect, with scalar: Unicode.Scalar = " ", style: Style = .plain)
  {
    let area = rect.intersection(bounds)
    let step = max(1, TextWidth.of(scalar))
    for y in area.y..<area.maxY {
      for x in stride(from: area.x, through: area.maxX - step, by: step) {
        put(scalar, at: Point(x: x, y: y), style: style)
      }
    }
  }

  /// Replaces one cell, and blanks the other half of any wide character that it was part of.
  private mutating func store(_ scalar: Unicode.Scalar, at point: Point, style: Style) {
    let index = point.y * size.width + point.x
    if cells[index].isContinuation {
      cells[index - 1].scalar = " "
    } else if point.x + 1 < size.width, cells[index + 1].isContinuation {
      cells[index + 1].scalar = " "
    }
    cells[index] = Cell(scalar: scalar, style: style)
    for layer in images.indices where images[layer].area.contains(point) {
      images[layer].holes.append(point)
    }
  }
}

/// One place on the screen. It holds no references, so a screenful copies as plain memory.
package struct Cell: Equatable, Sendable {
  package static let blank: Cell = Cell(scalar: " ", style: .plain)

  /// Marks the right half of a wide character. A canvas never stores a real control character.
  static let continuation: Unicode.Scalar = "\0"

  package var scalar: Unicode.Scalar
  package var style: Style

  package var isContinuation: Bool { scalar == Self.continuation }
}
