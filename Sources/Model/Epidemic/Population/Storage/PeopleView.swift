/// A `PeopleSet` that can only be read.
struct PeopleView {
  fileprivate let set: PeopleSet

  @inline(__always) subscript(tile: Tile) -> Bitmap { self.set[tile] }
  @inline(__always) func view(of tile: Tile) -> BitmapView { set.view(of: tile) }
  @inline(__always) func isMixed(_ tile: Tile) -> Bool { set.isMixed(tile) }
  @inline(__always) func isEmpty(in tile: Tile) -> Bool { set.isEmpty(in: tile) }
  @inline(__always) func count(in tile: Tile) -> Int { set.count(in: tile) }
  @inline(__always) func contains(_ place: Place) -> Bool { set.contains(place) }
  @inline(__always) func contains(_ spot: TileSpot) -> Bool { set.contains(spot) }

  @inline(__always)
  func count(among people: BitmapView, in tile: Tile) -> Int { set.count(among: people, in: tile) }
}

extension PeopleSet {
  var readOnly: PeopleView { @inline(__always) get { PeopleView(set: self) } }
}
