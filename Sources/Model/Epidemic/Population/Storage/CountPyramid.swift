/// Counts for ever larger squares of tiles, so that a zoomed-out picture needs no scan.
///
/// Each holds the change since everyone was healthy, so a new pyramid is all zeros.
final class CountPyramid {
  /// Level `n` sums squares of 2^n × 2^n tiles.
  static var levels: ClosedRange<Int> { 1...5 }

  private let tiling: Tiling
  private let starts: InlineArray<7, Int>
  private let changes: ZeroedBuffer<SIMD8<Int32>>

  init(_ tiling: Tiling) {
    var starts = InlineArray<7, Int>(repeating: 0)
    for level in Self.levels {
      let squares = (tiling.rows >> level + 1) * (tiling.columns >> level + 1)
      starts[level + 1] = starts[level] + squares
    }
    self.tiling = tiling
    self.starts = starts
    changes = ZeroedBuffer(count: starts[Self.levels.upperBound + 1])
  }

  var byteCount: Int { changes.byteCount }

  @inline(__always)
  subscript(level level: Int, row row: Int, column column: Int) -> SIMD8<Int32> {
    changes[index(level: level, row: row, column: column)]
  }

  @inline(__always)
  func add(_ change: SIMD8<Int32>, in tile: Tile) {
    let origin = tiling.origin(of: tile)
    for level in Self.levels {
      let shift = 6 &+ level
      changes[index(level: level, row: origin.row &>> shift, column: origin.column &>> shift)] &+=
        change
    }
  }

  /// The tiles of every smallest square whose counts pass a test. It looks only into larger squares
  /// that pass it too, so it costs time for what it finds and not for the whole group.
  func tiles(where passes: (SIMD8<Int32>) -> Bool) -> [Tile] {
    var tiles: [Tile] = []
    func search(level: Int, rows: Range<Int>, columns: Range<Int>) {
      for row in rows where row << level < tiling.rows {
        for column in columns where column << level < tiling.columns {
          if level == 0 {
            tiles.append(tiling.tile(row: row, column: column))
          } else if passes(self[level: level, row: row, column: column]) {
            search(
              level: level - 1, rows: 2 * row..<2 * row + 2, columns: 2 * column..<2 * column + 2)
          }
        }
      }
    }
    let top = Self.levels.upperBound
    search(level: top, rows: 0..<tiling.rows >> top + 1, columns: 0..<tiling.columns >> top + 1)
    return tiles
  }

  @inline(__always)
  private func index(level: Int, row: Int, column: Int) -> Int {
    starts[level] &+ row &* (tiling.columns &>> level &+ 1) &+ column
  }
}
