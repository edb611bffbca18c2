/// Owns the memory of the sets it makes, which last as long as it does.
final class PeopleStore {
  private final class Owned {
    let tags: ZeroedBuffer<UInt>
    let mixedTiles: PeopleSet.Counter = .allocate(capacity: 1)

    init(tiles: Int) {
      tags = ZeroedBuffer(count: tiles)
      mixedTiles.initialize(to: .init(0))
    }

    deinit { mixedTiles.deallocate() }
  }

  private let tiling: Tiling
  private var sets: [(set: PeopleSet, memory: Owned)] = []

  init(_ tiling: Tiling) {
    self.tiling = tiling
  }

  deinit {
    for (set, _) in sets {
      for tile in 0..<tiling.capacity {
        guard set.bitmapBytes > 0 else { break }
        if set.isMixed(tile) { set.removeAll(in: tile) }
      }
    }
  }

  var bitmapBytes: Int { sets.reduce(0) { $0 + $1.set.bitmapBytes } }

  func makeSet(holdingEveryone: Bool = false) -> PeopleSet {
    let memory = Owned(tiles: tiling.capacity)
    let set = PeopleSet(
      tags: memory.tags.cells, mixedTiles: memory.mixedTiles, shapes: tiling.shapes,
      holdingEveryone: holdingEveryone)
    sets.append((set, memory))
    return set
  }
}
