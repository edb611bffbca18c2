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

  /// Adds people by their number. No tile of `people` may have been written to directly.
  @inline(never)
  func insert(_ numbers: ZeroedBuffer<UInt64>.Cells, count: Int) {
    let (places, people) = (PlaceFinder(tiling.layout), people)
    for index in 0..<count {
      let place = places[numbers[index]]
      if !people.insertIfMixed(place) { insert(place) }
    }
  }

  /// The same by the bits of their `TileSpot`s.
  @inline(never)
  func insert(spots: ZeroedBuffer<UInt64>.Cells, count: Int) {
    let people: PeopleSet = people
    for index in 0..<count {
      let spot: TileSpot = TileSpot(bits: spots[index])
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
    let side = Bitmap.side
    for tileRow in block.rows.lowerBound / side...(block.rows.upperBound - 1) / side {
      let rows = Self.part(of: block.rows, inTile: tileRow)
      for tileColumn in block.columns.lowerBound / side...(block.columns.upperBound - 1) / side {
        let columns = Self.part(of: block.columns, inTile: tileColumn)
        let tile = tiling.tile(row: tileRow, column: tileColumn)
        guard tiling.shapes.population(of: tile) > 0 else { continue }
        touched.insert(tile)
        if rows.count == side, columns.count == side {
          people.insertAll(in: tile)
        } else {
          let (word, shape) = (Bitmap.word(for: columns), tiling.shapes[tile])
          people.update(tile) { for row in rows { $0.rows[row] |= word & shape[row] } }
        }
      }
    }
  }

  /// The rows or columns of a range that fall in a tile, counted from the tile's edge.
  @inline(__always)
  static func part(of range: Range<Int>, inTile index: Int) -> Range<Int> {
    let start = index * Bitmap.side
    return max(range.lowerBound - start, 0)..<min(range.upperBound - start, Bitmap.side)
  }
}
