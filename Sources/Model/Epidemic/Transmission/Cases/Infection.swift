import Dispatch

/// A place by its tile, in one word.
struct TileSpot {
  /// In the ring of empty tiles.
  static var nobody: TileSpot { TileSpot(bits: 0) }

  let bits: UInt64

  init(bits: UInt64) { self.bits = bits }

  @inline(__always)
  init(_ tile: Tile, row: Int, column: Int) {
    bits = UInt64(truncatingIfNeeded: tile &<< 12 | (row & 63) &<< 6 | column & 63)
  }

  var tile: Tile { @inline(__always) get { Int(truncatingIfNeeded: bits &>> 12) } }
  var inTile: Int { @inline(__always) get { Int(truncatingIfNeeded: bits & 4_095) } }
  var row: Int { @inline(__always) get { inTile &>> 6 } }
  var column: Int { @inline(__always) get { inTile & 63 } }
}

/// A contact that would infect. Of several that reach one person, the least does.
struct Infection: Comparable {
  /// The target, and under it 24 bits of a draw.
  private let high: UInt64
  /// The variant, the route and the source.
  private let low: UInt64

  @inline(__always)
  init(of target: TileSpot, by source: TileSpot, variant: Int, route: Int, ticket: UInt64) {
    high = target.bits &<< 24 | ticket &>> 40
    low = UInt64(truncatingIfNeeded: variant &* 16 &+ route) &<< 40 | source.bits
  }

  var target: TileSpot { @inline(__always) get { TileSpot(bits: high &>> 24) } }
  var source: TileSpot { @inline(__always) get { TileSpot(bits: low & (1 &<< 40 - 1)) } }
  var variant: Int { @inline(__always) get { Int(truncatingIfNeeded: low &>> 44) } }
  var route: Int { Int(truncatingIfNeeded: low &>> 40 & 15) }

  @inline(__always)
  static func < (one: Infection, two: Infection) -> Bool {
    (one.high, one.low) < (two.high, two.low)
  }
}

extension Tiling {
  @inline(__always)
  func place(of spot: TileSpot) -> Place {
    let corner: Place = origin(of: spot.tile)
    return Place(row: corner.row &+ spot.row, column: corner.column &+ spot.column)
  }

  func person(at spot: TileSpot) -> Int {
    let place = place(of: spot)
    return layout.box(subgroup(at: place)).person(at: place)
  }
}

extension TileShapes {
  @inline(__always)
  func spot(of place: Place) -> TileSpot {
    TileSpot(tile(holding: place), row: place.row, column: place.column)
  }
}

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
