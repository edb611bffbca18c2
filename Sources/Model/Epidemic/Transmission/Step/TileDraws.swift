/// The same draws as `draws[numbering[row, column]]`, with the tile's share of the sum done once.
struct TileDraws {
  private let first: UInt64
  private let perRow: UInt64

  /// Out of line, so that the compiler keeps the two parts apart.
  @inline(never)
  init(_ draws: Draws, _ numbering: Tiling.Numbering) {
    first = draws.key &+ Draws.distance(numbering.first)
    perRow = Draws.distance(numbering.perRow)
  }

  @inline(__always)
  subscript(row: Int, column: Int) -> UInt64 { self[offset(row, column)] }

  @inline(__always)
  subscript(offset: UInt64) -> UInt64 { Draws.mix(first &+ offset) }

  /// It is the same in every series for this tile.
  @inline(__always)
  func offset(_ row: Int, _ column: Int) -> UInt64 {
    UInt64(truncatingIfNeeded: row) &* perRow &+ Draws.distance(column)
  }
}
