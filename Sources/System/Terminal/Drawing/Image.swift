import Platform

/// Real pixels, to be stretched over a block of cells. It is cut into tiles, so that only what changes
/// is sent. Packing those takes a while, so make one away from the main queue.
package struct Image: Equatable, Sendable {
  package let cells: Size
  let pixels: Size
  let tiles: [Tile]

  /// Takes the pixels row by row, with red in the lowest byte and opacity in the highest. Tiles that
  /// `earlier` has too are shared with it.
  package init(pixels: [UInt32], size: Size, over cells: Size, after earlier: Image? = nil) {
    self.cells = cells
    self.pixels = size
    // At most 64, since each has ids of its own in the terminal.
    let width = max(8, (cells.width + 7) / 8)
    let height = max(4, (cells.height + 7) / 8)
    var tiles: [Tile] = []
    for y in stride(from: 0, to: cells.height, by: height) {
      for x in stride(from: 0, to: cells.width, by: width) {
        let area = Rect(x: x, y: y, width: width, height: height).intersection(cells.bounds)
        let inner = area.scaled(from: cells, to: size)
        let outer = inner.bordered.intersection(size.bounds)
        var own: [UInt32] = []
        own.reserveCapacity(outer.width * outer.height)
        for row in outer.y..<outer.maxY {
          own += pixels[row * size.width + outer.x..<row * size.width + outer.maxX]
        }
        let content = Tile.Content(cells: area, inner: inner, outer: outer, pixels: own)
        let old = earlier?.tiles.dropFirst(tiles.count).first
        tiles.append(old.flatMap { $0.content == content ? $0 : nil } ?? Tile(content))
      }
    }
    self.tiles = tiles
  }
}

extension Image {
  /// Two are equal only if they are one and the same.
  final class Tile: Equatable, Sendable {
    struct Content: Equatable {
      /// These three count from the image's corner.
      let cells: Rect
      /// The pixels that are shown.
      let inner: Rect
      /// With a rim of the neighbours' pixels, or a terminal that smooths would show the seams.
      let outer: Rect
      var pixels: [UInt32]

      mutating func repaint(_ area: Rect, _ change: (UInt32) -> UInt32) {
        let area = area.intersection(outer)
        for y in area.y..<area.maxY {
          for x in area.x..<area.maxX {
            let index = (y - outer.y) * outer.width + x - outer.x
            pixels[index] = change(pixels[index])
          }
        }
      }

      var packed: [UInt8] { pixels.withUnsafeBytes { Zlib.compress($0, effort: .least) }.base64 }
    }

    let content: Content
    let packed: [UInt8]

    init(_ content: Content) {
      self.content = content
      packed = content.packed
    }

    static func == (one: Tile, other: Tile) -> Bool { one === other }
  }

  struct Stroke: Equatable, Sendable {
    /// In the image's pixels.
    let area: Rect
    let pixel: UInt32
  }

  /// An image on a canvas, with a hole for each cell that was drawn after it. Images under the text
  /// would need none, but not every terminal draws those properly.
  struct Placement: Equatable, Sendable {
    let image: Image
    let area: Rect
    var holes: [Point] = []
    var strokes: [Stroke] = []

    var tiles: [PlacedTile] {
      image.tiles.map { tile in
        let cells = tile.content.cells.moved(by: area.origin)
        return PlacedTile(
          tile: tile, area: cells, holes: Set(holes.filter(cells.contains)),
          strokes: strokes.filter { !$0.area.intersection(tile.content.outer).isEmpty })
      }
    }

    /// Adds a frame just inside a square of the window's pixels.
    mutating func outline(_ square: Rect, cell: Size, with pixel: UInt32) {
      let corner = Point(x: -area.x * cell.width, y: -area.y * cell.height)
      let shown = Size(width: area.width * cell.width, height: area.height * cell.height)
      let box = square.moved(by: corner).scaled(from: shown, to: image.pixels)
      let thickness = max(1, (4 * image.pixels.width / shown.width + 1) / 2)
      strokes += [
        Rect(x: box.x, y: box.y, width: box.width, height: thickness),
        Rect(x: box.x, y: box.maxY - thickness, width: box.width, height: thickness),
        Rect(x: box.x, y: box.y, width: thickness, height: box.height),
        Rect(x: box.maxX - thickness, y: box.y, width: thickness, height: box.height),
      ].map { Stroke(area: $0, pixel: pixel) }
    }
  }

  /// What the terminal knows as one image.
  struct PlacedTile: Equatable {
    let tile: Tile
    let area: Rect
    let holes: Set<Point>
    let strokes: [Stroke]

    var packed: [UInt8] {
      guard !holes.isEmpty || !strokes.isEmpty else { return tile.packed }
      var content = tile.content
      for hole in holes {
        let cell = Rect(x: hole.x - area.x, y: hole.y - area.y, width: 1, height: 1)
        let pixels = cell.scaled(from: area.size, to: content.inner.size)
        // The colour stays, since smoothing would mix black into the hole's edge.
        content.repaint(pixels.moved(by: content.inner.origin)) { $0 & 0xFF_FFFF }
      }
      for stroke in strokes { content.repaint(stroke.area) { _ in stroke.pixel } }
      return content.packed
    }
  }
}

extension Rect {
  /// The same part of a space of another size. It is never empty.
  fileprivate func scaled(from old: Size, to new: Size) -> Rect {
    let left = x * new.width / old.width
    let top = y * new.height / old.height
    return Rect(
      x: left, y: top, width: max(1, maxX * new.width / old.width - left),
      height: max(1, maxY * new.height / old.height - top))
  }
}

extension [UInt8] {
  fileprivate var base64: [UInt8] {
    let digits = [UInt8]("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    var text: [UInt8] = []
    text.reserveCapacity(count / 3 * 4 + 4)
    for start in stride(from: 0, to: count, by: 3) {
      let length = Swift.min(3, count - start)
      var bits = 0
      for offset in 0..<3 { bits = bits << 8 | (offset < length ? Int(self[start + offset]) : 0) }
      for digit in 0..<4 {
        text.append(digit <= length ? digits[bits >> (18 - 6 * digit) & 63] : UInt8(ascii: "="))
      }
    }
    return text
  }
}
