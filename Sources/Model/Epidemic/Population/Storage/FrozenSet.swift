/// One tile's members as they once were. Checkpoints share it for as long as it does not change.
package final class FrozenTile {
  /// Counts the tiles that are alive, on the one thread that uses them.
  package final class Ledger {
    fileprivate var tiles: Int = 0

    package init() {}

    package var bytes: Int { tiles * (MemoryLayout<Bitmap>.stride + 48) }
  }

  private var bitmap: Bitmap
  private let ledger: Ledger

  init(_ members: BitmapView, ledger: Ledger) {
    (bitmap, self.ledger) = (members.copy, ledger)
    ledger.tiles += 1
  }

  deinit { ledger.tiles -= 1 }

  func withView<Result>(_ body: (BitmapView) -> Result) -> Result { bitmap.withView(body) }

  func equals(_ other: BitmapView) -> Bool {
    withView { mine in (0..<Bitmap.side).allSatisfy { mine[$0] == other[$0] } }
  }
}

/// A set of people as it once was.
struct FrozenSet {
  private var whole: TileSet?
  private var mixed: [(tile: Tile, members: FrozenTile)] = []

  init() {}

  init(_ set: PeopleSet, _ tiling: Tiling, after earlier: FrozenSet?, ledger: FrozenTile.Ledger) {
    var older = (earlier?.mixed ?? [])[...]
    var (whole, hasWhole) = (TileSet(tiling), false)
    mixed.reserveCapacity(set.bitmapBytes / PeopleSet.bytesPerMixedTile)
    tiling.forEachTile { tile in
      guard !set.isEmpty(in: tile) else { return }
      guard set.isMixed(tile) else {
        hasWhole = true
        return whole.insert(tile)
      }
      while let first = older.first, first.tile < tile { older.removeFirst() }
      if let first = older.first, first.tile == tile, first.members.equals(set.view(of: tile)) {
        mixed.append(first)
      } else {
        mixed.append((tile, FrozenTile(set.view(of: tile), ledger: ledger)))
      }
    }
    self.whole = hasWhole ? whole : nil
  }

  /// Without the tiles, which the ledger counts.
  var byteCount: Int { (whole?.byteCount ?? 0) + mixed.capacity * 16 }

  /// Fills an empty set, and shows `visit` each tile's members and their number.
  @inline(__always)
  func thaw(
    into set: PeopleSet, _ tiling: Tiling, visit: (Tile, BitmapView, Int) -> Void = { _, _, _ in }
  ) {
    whole?.forEachTile { tile in
      set.insertAll(in: tile)
      visit(tile, tiling.shapes[tile], tiling.shapes.population(of: tile))
    }
    for (tile, members) in mixed {
      members.withView { members in
        guard case let count = members.count, count > 0 else { return }
        set.insert(members, count: count, in: tile)
        visit(tile, members, count)
      }
    }
  }
}
