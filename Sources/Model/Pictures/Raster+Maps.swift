import Epidemic

extension Raster {
  /// While no more cells than this hold someone sick, each is drawn large enough to see.
  private static let mostMarks: Int = 200

  /// Draws a square of so many pixels for each of the mosaic's own.
  package mutating func draw(_ shaded: ShadedPicture, side: Int, onLight: Bool, markSize: Int) {
    let colours = MapColours(onLight: onLight, for: shaded.picture)
    let hasOwnStates = !shaded.picture.ownShares.isEmpty
    let (rows, columns, sick) = (
      shaded.window.height, shaded.window.width, DisplayState.sick.rawValue
    )
    // People stand apart where they are large enough, so that they can be counted.
    let gap: Int = shaded.window.scale.side > 1 || side < 6 ? 0 : max(1, side / 10)
    var cases: [Int] = []
    var last: (patch: PixelShares, depth: Int, colour: Colour?) = (.empty, 0, nil)
    let blends: [PixelShares] = shaded.blends
    for row in 0..<rows {
      var column: Int = 0
      while column < columns {
        let index: Int = row * columns + column
        let (patch, depth): (PixelShares, Int) = (blends[index], shaded.depth(at: index))
        if patch != last.patch || depth != last.depth || hasOwnStates {
          last = (patch, depth, colours.colour(at: index, of: shaded))
        }
        // Neighbours who are alike are painted at once.
        var length: Int = 1
        while gap == 0, !hasOwnStates, column + length < columns, blends[index + length] == patch,
          shaded.depth(at: index + length) == depth
        {
          length += 1
        }
        if let colour: Colour = last.colour {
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
    let overhang: Int = (markSize - side) / 2
    for index in cases {
      fill(
        x: index % columns * side - overhang, y: index / columns * side - overhang, width: markSize,
        height: markSize, with: colours.mark(at: index, of: shaded))
    }
  }
}
