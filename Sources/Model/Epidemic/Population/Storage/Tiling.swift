/// A tile's position in a `Tiling`.
typealias Tile = Int

/// Cuts a group into 64 × 64 tiles, ringed by empty ones so that every tile has eight neighbours.
final class Tiling {
  let layout: GroupLayout
  let rows: Int
  let columns: Int
  /// A row of tiles takes a power of two of positions, so finding a tile's place needs no division.
  private let rowShift: Int
  let shapes: TileShapes
  /// The layout's, kept apart since reading that counts references.
  private let placesPerRow: Int
  private let shapeBitmaps: ZeroedBuffer<Bitmap>
  private let populations: ZeroedBuffer<Int>
  private let shapeOfRow: ZeroedBuffer<UInt32>
  private let shapeOfColumn: ZeroedBuffer<UInt32>
  /// With subgroups: each shape's pieces, from its start up to the next shape's.
  private let pieces: ZeroedBuffer<(subgroup: Int, people: Bitmap)>
  private let pieceStarts: ZeroedBuffer<Int>

  init(_ layout: GroupLayout) {
    (self.layout, placesPerRow) = (layout, layout.columns)
    let rows: Int = (layout.rows + Bitmap.side - 1) / Bitmap.side
    let columns: Int = (layout.columns + Bitmap.side - 1) / Bitmap.side
    let rowShift: Int = Int.bitWidth - (columns + 1).leadingZeroBitCount
    let ofColumn = ZeroedBuffer<UInt32>(count: (layout.boxes == nil ? 1 : rows + 2) << rowShift)
    let cells: ZeroedBuffer<UInt32>.Cells = ofColumn.cells
    let boxed: [[BoxShapes.Piece]] =
      layout.boxes.map { BoxShapes($0, rowShift: rowShift, ofTile: cells).pieces } ?? []
    (self.rows, self.columns, self.rowShift) = (rows, columns, rowShift)
    shapeOfColumn = ofColumn
    shapeOfRow = ZeroedBuffer(count: rows + 2)
    shapeBitmaps = ZeroedBuffer(count: max(3 * 5, boxed.count))
    populations = ZeroedBuffer(count: max(3 * 5, boxed.count))
    pieces = ZeroedBuffer(count: boxed.reduce(0) { $0 + $1.count })
    pieceStarts = ZeroedBuffer(count: boxed.isEmpty ? 0 : boxed.count + 1)
    shapes = TileShapes(
      bitmaps: shapeBitmaps.cells, populations: populations.cells, ofRow: shapeOfRow.cells,
      ofColumn: cells, rowShift: rowShift, columnMask: boxed.isEmpty ? 1 << rowShift - 1 : -1)
    if boxed.isEmpty { drawSquare() } else { draw(boxed) }
  }

  private func drawSquare() {
    let shortRowEnd = layout.lastRowLength / Bitmap.side
    for row in 0..<rows { shapeOfRow[row + 1] = row == rows - 1 ? 10 : 5 }
    for column in 0..<columns {
      shapeOfColumn[column + 1] =
        column == columns - 1 ? 4 : UInt32(2 + (column - shortRowEnd).signum())
    }
    for row in [0, rows - 1] {
      for column in [0, shortRowEnd, shortRowEnd + 1, columns - 1] where column < columns {
        drawShape(of: tile(row: row, column: column))
      }
    }
  }

  private func draw(_ boxed: [[BoxShapes.Piece]]) {
    for (shape, parts) in boxed.enumerated() {
      for (index, part) in zip(pieceStarts[shape]..., parts) {
        var people: Bitmap = part.people
        pieces[index] = (part.subgroup, people)
        people.withView { people in
          shapeBitmaps.update(shape) { $0.formUnion(people) }
          populations[shape] += people.count
        }
      }
      pieceStarts[shape + 1] = pieceStarts[shape] + parts.count
    }
  }

  /// What its tables take, beyond the few shapes of a plain square.
  var byteCount: Int {
    pieces.count == 0 ? 0 : shapeOfColumn.byteCount + shapeBitmaps.byteCount + pieces.byteCount
  }

  /// Calls `body` with each subgroup in a tile and its people there, or with `nil` if it has them all. With
  /// no subgroups everyone is in number 0.
  @inline(__always)
  func forEachSubgroup(in tile: Tile, _ body: (Int, BitmapView?) -> Void) {
    guard pieces.count > 0 else { return body(0, nil) }
    let shape: Int = shapes.index(of: tile)
    let range: Range<Int> = pieceStarts[shape]..<pieceStarts[shape + 1]
    for index in range {
      body(
        pieces[index].subgroup,
        range.count == 1
          ? nil : BitmapView(pieces.cells.address(of: index) + MemoryLayout<Int>.stride))
    }
  }

  func subgroup(at place: Place) -> Int {
    var found: Int = 0
    forEachSubgroup(in: shapes.tile(holding: place)) { subgroup, people in
      if people.map({ $0[place.row & 63] &>> UInt64(place.column & 63) & 1 == 1 }) ?? true {
        found = subgroup
      }
    }
    return found
  }

  /// One more than the highest tile position.
  var capacity: Int { (rows + 2) << rowShift }

  /// What to add to a tile to reach the one below.
  var down: Int { 1 &<< rowShift }

  func tile(row: Int, column: Int) -> Tile { (row &+ 1) &<< rowShift &+ column &+ 1 }

  /// The tile's top left place.
  @inline(__always)
  func origin(of tile: Tile) -> Place {
    Place(row: (tile &>> rowShift &- 1) &* 64, column: (tile & (down &- 1) &- 1) &* 64)
  }

  /// The tile at a position, 0 to 8 in reading order, of the 3 × 3 tiles around another.
  @inline(__always)
  func neighbour(_ direction: Int, of tile: Tile) -> Tile {
    tile &+ (direction / 3 &- 1) &* down &+ direction % 3 &- 1
  }

  /// Numbers the people of a tile as `GroupLayout.index(of:)` does, from their row and column in it.
  @inline(__always)
  func numbering(in tile: Tile) -> Numbering {
    Numbering(first: index(of: origin(of: tile)), perRow: placesPerRow)
  }

  @inline(__always)
  func index(of place: Place) -> Int {
    place.row &* placesPerRow &+ place.column
  }

  func forEachTile(_ body: (Tile) -> Void) {
    for row in 0..<rows {
      for column in 0..<columns { body(tile(row: row, column: column)) }
    }
  }

  /// The tiles with a member of any of these sets, in reading order.
  func tiles(holding sets: [PeopleView]) -> [Tile] {
    guard !sets.isEmpty else { return [] }
    var tiles: [Tile] = []
    forEachTile { tile in
      if sets.contains(where: { !$0.isEmpty(in: tile) }) { tiles.append(tile) }
    }
    return tiles
  }

  /// The block must lie within the group's bounds.
  func tiles(covering block: Block) -> [Tile] {
    guard !block.isEmpty else { return [] }
    return (block.rows.lowerBound >> 6...(block.rows.upperBound - 1) >> 6).flatMap { row in
      (block.columns.lowerBound >> 6...(block.columns.upperBound - 1) >> 6).map {
        tile(row: row, column: $0)
      }
    }
  }

  /// These tiles and those next to them, each once.
  func tiles(around tiles: [Tile]) -> [Tile] {
    distinct(tiles.flatMap { tile in (0..<9).map { neighbour($0, of: tile) } })
      .filter { shapes.population(of: $0) > 0 }
  }

  func distinct(_ tiles: [Tile]) -> [Tile] {
    var set = TileSet(self)
    for tile in tiles { set.insert(tile) }
    return set.sorted
  }

  func overlaps(_ block: Block, _ tile: Tile) -> Bool {
    let corner: Place = origin(of: tile)
    return block.rows.overlaps(corner.row..<corner.row + 64)
      && block.columns.overlaps(corner.column..<corner.column + 64)
  }

  /// The people of a tile who are in a block.
  func part(of block: Block, in tile: Tile) -> Bitmap {
    let (corner, shape) = (origin(of: tile), shapes[tile])
    var people = Bitmap()
    let word = Bitmap.word(for: block.columns.inTile(from: corner.column))
    for row in block.rows.inTile(from: corner.row) { people.rows[row] = word & shape[row] }
    return people
  }

  private func drawShape(of tile: Tile) {
    let origin = origin(of: tile)
    var shape = Bitmap()
    for offset in 0..<Bitmap.side {
      let row = origin.row + offset
      let length = row < layout.rows - 1 ? layout.columns : layout.lastRowLength
      let width = row < layout.rows ? max(0, min(Bitmap.side, length - origin.column)) : 0
      shape.rows[offset] = Bitmap.word(for: 0..<width)
    }
    shapeBitmaps[shapes.index(of: tile)] = shape
    populations[shapes.index(of: tile)] = shapes[tile].count
  }

  struct Numbering {
    let first: Int
    let perRow: Int

    subscript(row: Int, column: Int) -> Int { first &+ row &* perRow &+ column }
  }
}

extension Range<Int> {
  /// Those of some rows or columns that fall in a tile, counted from its edge.
  @inline(__always)
  func inTile(from edge: Int) -> Range<Int> {
    (lowerBound - edge..<upperBound - edge).clamped(to: 0..<Bitmap.side)
  }
}

/// Which places of each tile hold people. Only tiles at an edge differ, so a few shapes serve them all.
/// It is valid for as long as the `Tiling` that made it.
struct TileShapes {
  let bitmaps: ZeroedBuffer<Bitmap>.Cells
  let populations: ZeroedBuffer<Int>.Cells
  /// A tile's shape is the sum of its row's number and its column's. Shape 0 is empty. Among boxes every
  /// tile is a column of its own, by way of `columnMask`.
  let ofRow: ZeroedBuffer<UInt32>.Cells
  let ofColumn: ZeroedBuffer<UInt32>.Cells
  let rowShift: Int
  let columnMask: Int

  var nobody: BitmapView { BitmapView(bitmaps.address(of: 0)) }

  subscript(tile: Tile) -> BitmapView { BitmapView(bitmaps.address(of: index(of: tile))) }

  func population(of tile: Tile) -> Int { populations[index(of: tile)] }

  func index(of tile: Tile) -> Int { Int(ofRow[tile &>> rowShift] &+ ofColumn[tile & columnMask]) }

  @inline(__always)
  func tile(holding place: Place) -> Tile {
    (place.row &>> 6 &+ 1) &<< rowShift &+ place.column &>> 6 &+ 1
  }
}
