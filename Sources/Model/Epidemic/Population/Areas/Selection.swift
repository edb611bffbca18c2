/// People gathered for an edit, with a list of the tiles they are in.
final class Selection {
  let people: PeopleSet
  private let planes: Planes
  private let tiling: Tiling
  private var touched: TileSet

  init(_ tiling: Tiling) {
    self.tiling = tiling
    planes = Planes(tiling)
    people = planes.use(.selected)
    touched = TileSet(tiling)
  }

  deinit { removeAll() }

  var tiles: [Tile] { touched.sorted.filter { !people.isEmpty(in: $0) } }

  var bytes: Int { people.bitmapBytes + tiling.capacity * MemoryLayout<UInt>.stride }

  /// Call it before writing to a tile of `people` directly.
  func touch(_ tile: Tile) { touched.insert(tile) }

  @inline(never)
  func insert(_ place: Place) {
    touched.insert(tiling.shapes.tile(holding: place))
    people.insert(place)
  }

  /// Adds so many people. No tile of `people` may have been written to directly.
  @inline(__always)
  func insert(count: Int, _ spot: (Int) -> TileSpot) {
    let people = people
    for index in 0..<count {
      let spot = spot(index)
      if !people.insertIfMixed(spot) { insert(tiling.place(of: spot)) }
    }
  }

  func insert(_ members: inout Bitmap, in tile: Tile) {
    members.withView { members in
      guard !members.isEmpty else { return }
      touched.insert(tile)
      people.update(tile) { $0.formUnion(members) }
    }
  }

  /// Costs time for the tiles that were touched, so that one selection can serve many times.
  func removeAll() {
    touched.forEachTile { people.removeAll(in: $0) }
    touched.removeAll()
  }

  /// Adds a block that lies within the group's bounds. Costs nothing per person in whole tiles.
  func insert(_ block: Block) {
    for tile in tiling.tiles(covering: block) where tiling.shapes.population(of: tile) > 0 {
      touched.insert(tile)
      let corner = tiling.origin(of: tile)
      let rows = block.rows.inTile(from: corner.row)
      let word = Bitmap.word(for: block.columns.inTile(from: corner.column))
      if rows.count == Bitmap.side, word == .max {
        people.insertAll(in: tile)
      } else {
        let shape = tiling.shapes[tile]
        people.update(tile) { for row in rows { $0.rows[row] |= word & shape[row] } }
      }
    }
  }
}
