import Dispatch

/// Which contact infects whom in a step. Lanes hand theirs in by the batch.
final class StepInfections {
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.infections")
  /// Read them only while no lane is spreading. After `settle` there is one for each person, by tile and place.
  private(set) var all: [Infection] = []
  private(set) var tiles: TileSet
  private var ranges: [Range<Int>] = []
  private var byTile: ZeroedBuffer<Infection> = ZeroedBuffer(count: 0)
  private let least: ZeroedBuffer<Infection> = ZeroedBuffer(count: Bitmap.side * Bitmap.side)

  init(_ tiling: Tiling) {
    tiles = TileSet(tiling)
  }

  /// With room for the list to double, and for its sorted copy.
  var byteCount: Int {
    (all.capacity * 2 + max(byTile.count, all.count * 2)) * MemoryLayout<Infection>.stride
  }

  func add(_ batch: ZeroedBuffer<Infection>.Cells, count: Int) {
    guard count > 0 else { return }
    queue.sync {
      for index in 0..<count { tiles.insert(batch[index].target.tile) }
      all += UnsafeBufferPointer(
        start: batch.address(of: 0).assumingMemoryBound(to: Infection.self), count: count)
    }
  }

  /// Keeps the least of those that reach one person. Each of `tiles` must have a slot.
  func settle(slots: Int, slot: (Tile) -> Int) {
    var ends: [Int] = Array(repeating: 0, count: slots)
    for infection in all { ends[slot(infection.target.tile)] &+= 1 }
    let order: [Int] = tiles.sorted.map(slot)
    var total: Int = 0
    for slot in order { (ends[slot], total) = (total, total + ends[slot]) }
    if byTile.count < total { byTile = ZeroedBuffer(count: 2 * total) }
    let (byTile, least) = (byTile.cells, least.cells)
    for infection in all {
      let slot: Int = slot(infection.target.tile)
      byTile[ends[slot]] = infection
      ends[slot] &+= 1
    }
    ranges = Array(repeating: 0..<0, count: slots)
    var (start, kept): (Int, Int) = (0, 0)
    all.withUnsafeMutableBufferPointer { all in
      for slot in order {
        var (seen, rows, first): (Bitmap, UInt64, Int) = (Bitmap(), 0, kept)
        for index in start..<ends[slot] {
          let (infection, target): (Infection, TileSpot) = (byTile[index], byTile[index].target)
          let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: target.column)
          if seen.rows[target.row] & bit == 0 || infection < least[target.inTile] {
            least[target.inTile] = infection
          }
          seen.rows[target.row] |= bit
          rows |= 1 &<< UInt64(truncatingIfNeeded: target.row)
        }
        rows.forEachBit { row in
          seen.rows[row].forEachBit {
            all[kept] = least[row &* 64 &+ $0]
            kept &+= 1
          }
        }
        (ranges[slot], start, first) = (first..<kept, ends[slot], kept)
      }
    }
    all.removeLast(all.count - kept)
  }

  /// Calls `body` with those in a slot's tile.
  @inline(__always)
  func forEach(inSlot slot: Int, _ body: (Infection) -> Void) {
    for index in ranges[slot] { body(all[index]) }
  }

  func clear() {
    all.removeAll(keepingCapacity: true)
    tiles.removeAll()
  }
}
