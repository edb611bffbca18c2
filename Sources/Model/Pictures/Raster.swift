/// An image in memory.
package struct Raster: Equatable, Sendable {
  package let width: Int
  package let height: Int
  /// Row by row, with red in the lowest byte and opacity in the highest.
  package private(set) var pixels: [UInt32]

  /// With no colour it is clear.
  package init(width: Int, height: Int, colour: Colour? = nil) {
    self.width = width
    self.height = height
    pixels = Array(repeating: colour.map(Self.pixel) ?? 0, count: width * height)
  }

  package var bytes: [UInt8] { pixels.withUnsafeBytes(Array.init) }

  /// What lies outside the image is left out.
  @inline(__always)
  package mutating func fill(x: Int, y: Int, width: Int, height: Int, with colour: Colour) {
    let pixel = Self.pixel(colour)
    let rows = (y..<y + height).clamped(to: 0..<self.height)
    let columns = (x..<x + width).clamped(to: 0..<self.width)
    let pitch = self.width
    pixels.withUnsafeMutableBufferPointer { pixels in
      for row in rows {
        for column in columns { pixels[row &* pitch &+ column] = pixel }
      }
    }
  }

  package mutating func line(
    from start: (x: Int, y: Int), to end: (x: Int, y: Int), width: Int, colour: Colour
  ) {
    let length: Int = max(abs(end.x - start.x), abs(end.y - start.y), 1)
    for part in 0...length {
      fill(
        x: start.x + (end.x - start.x) * part / length - width / 2,
        y: start.y + (end.y - start.y) * part / length - width / 2, width: width, height: width,
        with: colour)
    }
  }

  /// Each character is 6 dots wide and 7 high.
  package mutating func write(_ text: String, x: Int, y: Int, dot: Int, colour: Colour) {
    for (offset, character) in text.enumerated() {
      let glyph: [UInt8] = DotFont.glyph(of: character)
      for row in 0..<7 {
        for column in 0..<5 where glyph[row] >> (4 - column) & 1 == 1 {
          fill(
            x: x + (6 * offset + column) * dot, y: y + row * dot, width: dot, height: dot,
            with: colour)
        }
      }
    }
  }

  @inline(__always)
  package static func pixel(_ colour: Colour) -> UInt32 {
    (UInt32(truncatingIfNeeded: colour.rgb) << 8 | 0xFF).bigEndian
  }
}
