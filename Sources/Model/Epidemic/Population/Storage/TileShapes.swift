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

  @inline(__always)
  subscript(tile: Tile) -> BitmapView { BitmapView(bitmaps.address(of: index(of: tile))) }

  @inline(__always)
  func population(of tile: Tile) -> Int { populations[index(of: tile)] }

  @inline(__always)
  func index(of tile: Tile) -> Int { Int(ofRow[tile &>> rowShift] &+ ofColumn[tile & columnMask]) }

  @inline(__always)
  func tile(holding place: Place) -> Tile {
    (place.row &>> 6 &+ 1) &<< rowShift &+ place.column &>> 6 &+ 1
  }
}
