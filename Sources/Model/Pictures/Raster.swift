import Epidemic

/// An image in memory.
package struct Raster: Equatable, Sendable {
  /// While no more cells than this hold someone sick, each is drawn large enough to see.
  private static let mostMarks: Int = 200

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
    let length = max(abs(end.x - start.x), abs(end.y - start.y), 1)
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
      let glyph = DotFont.glyph(of: character)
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

  /// Draws a square of so many pixels for each of the mosaic's own.
  package mutating func draw(_ shaded: ShadedPicture, side: Int, onLight: Bool, markSize: Int) {
    let colours = MapColours(onLight: onLight, for: shaded.picture)
    let hasOwnStates = !shaded.picture.ownShares.isEmpty
    let (rows, columns, sick) = (
      shaded.window.height, shaded.window.width, DisplayState.sick.rawValue
    )
    // People stand apart where they are large enough, so that they can be counted.
    let gap = shaded.window.scale.side > 1 || side < 6 ? 0 : max(1, side / 10)
    var cases: [Int] = []
    var last: (patch: PixelShares, depth: Int, colour: Colour?) = (.empty, 0, nil)
    let blends = shaded.blends
    for row in 0..<rows {
      var column = 0
      while column < columns {
        let index = row * columns + column
        let (patch, depth) = (blends[index], shaded.depth(at: index))
        if patch != last.patch || depth != last.depth || hasOwnStates {
          last = (patch, depth, colours.colour(at: index, of: shaded))
        }
        // Neighbours who are alike are painted at once.
        var length = 1
        while gap == 0, !hasOwnStates, column + length < columns, blends[index + length] == patch,
          shaded.depth(at: index + length) == depth
        {
          length += 1
        }
        if let colour = last.colour {
          fill(
            x: column * side + gap / 2, y: row * side + gap / 2, width: length * side - gap,
            height: side - gap, with: colour)
        }
        if patch[lane: sick] > 0, !patch.isDimmed, cases.count <= Self.mostMarks {
          cases += index..<index + length
        }
        column += length
      }
    }
    guard side < markSize, cases.count <= Self.mostMarks else { return }
    let overhang = (markSize - side) / 2
    for index in cases {
      fill(
        x: index % columns * side - overhang, y: index / columns * side - overhang, width: markSize,
        height: markSize, with: colours.mark(at: index, of: shaded))
    }
  }
}

/// Capitals of five dots by seven, for the words in a picture.
enum DotFont {
  /// A row to every five bits, from the top.
  private static let glyphs: [Character: [UInt8]] = [
    "a": [14, 17, 17, 31, 17, 17, 17], "b": [30, 17, 17, 30, 17, 17, 30],
    "c": [14, 17, 16, 16, 16, 17, 14], "d": [30, 17, 17, 17, 17, 17, 30],
    "e": [31, 16, 16, 30, 16, 16, 31], "f": [31, 16, 16, 30, 16, 16, 16],
    "g": [14, 17, 16, 23, 17, 17, 15], "h": [17, 17, 17, 31, 17, 17, 17],
    "i": [14, 4, 4, 4, 4, 4, 14], "j": [7, 2, 2, 2, 2, 18, 12],
    "k": [17, 18, 20, 24, 20, 18, 17], "l": [16, 16, 16, 16, 16, 16, 31],
    "m": [17, 27, 21, 21, 17, 17, 17], "n": [17, 25, 25, 21, 19, 19, 17],
    "o": [14, 17, 17, 17, 17, 17, 14], "p": [30, 17, 17, 30, 16, 16, 16],
    "q": [14, 17, 17, 17, 21, 18, 13], "r": [30, 17, 17, 30, 20, 18, 17],
    "s": [15, 16, 16, 14, 1, 1, 30], "t": [31, 4, 4, 4, 4, 4, 4],
    "u": [17, 17, 17, 17, 17, 17, 14], "v": [17, 17, 17, 17, 10, 10, 4],
    "w": [17, 17, 17, 21, 21, 27, 17], "x": [17, 17, 10, 4, 10, 17, 17],
    "y": [17, 17, 10, 4, 4, 4, 4], "z": [31, 1, 2, 4, 8, 16, 31],
    "0": [14, 17, 19, 21, 25, 17, 14], "1": [4, 12, 4, 4, 4, 4, 14],
    "2": [14, 17, 1, 6, 8, 16, 31], "3": [30, 1, 1, 14, 1, 1, 30],
    "4": [2, 6, 10, 18, 31, 2, 2], "5": [31, 16, 30, 1, 1, 17, 14],
    "6": [6, 8, 16, 30, 17, 17, 14], "7": [31, 1, 2, 4, 4, 8, 8],
    "8": [14, 17, 17, 14, 17, 17, 14], "9": [14, 17, 17, 15, 1, 2, 12],
    ",": [0, 0, 0, 0, 4, 4, 8], ".": [0, 0, 0, 0, 0, 4, 4], "-": [0, 0, 0, 14, 0, 0, 0],
    " ": [0, 0, 0, 0, 0, 0, 0],
  ]

  /// A Latin letter loses its accent. Any other character is a question mark.
  static func glyph(of character: Character) -> [UInt8] {
    let name: [Substring] =
      character.unicodeScalars.first?.properties.name?.split(separator: " ") ?? []
    let isLetter = name.count > 3 && name[0] == "LATIN" && name[3].count == 1
    return glyphs[(isLetter ? String(name[3]) : String(character)).lowercased().first ?? " "]
      ?? [14, 17, 1, 2, 4, 0, 4]
  }
}
