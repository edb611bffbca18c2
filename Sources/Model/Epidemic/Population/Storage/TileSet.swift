/// A set of tiles, a bit each. It lists them in reading order, which keeps a lane's tiles together.
struct TileSet: Sendable {
  private var words: [UInt64]

  init(_ tiling: Tiling) {
    words = Array(repeating: 0, count: tiling.capacity / 64 + 1)
  }

  func contains(_ tile: Tile) -> Bool { words[tile &>> 6] &>> UInt64(tile & 63) & 1 == 1 }

  mutating func insert(_ tile: Tile) { words[tile &>> 6] |= 1 &<< UInt64(tile & 63) }

  mutating func remove(_ tile: Tile) { words[tile &>> 6] &= ~(1 &<< UInt64(tile & 63)) }

  @inline(__always)
  func forEachTile(_ body: (Tile) -> Void) {
    for (index, word) in words.enumerated() {
      word.forEachBit { body(index &* 64 &+ $0) }
    }
  }

  var byteCount: Int { words.count * MemoryLayout<UInt64>.stride }

  mutating func removeAll() {
    for index in words.indices { words[index] = 0 }
  }

  var sorted: [Tile] {
    var tiles: [Tile] = []
    forEachTile { tiles.append($0) }
    return tiles
  }

  /// Removes tiles from the start until one passes the test, and says whether one did.
  mutating func dropFirst(until isKept: (Tile) -> Bool) -> Bool {
    for index in words.indices {
      while words[index] != 0 {
        if isKept(index * 64 + words[index].trailingZeroBitCount) { return true }
        words[index] &= words[index] - 1
      }
    }
    return false
  }
}
