/// Finds out whether the infection can get past tags that are scaled to nothing: people who pass it
/// to no one, cannot catch it or never travel. Without this such a run would never be over.
struct Reachability {
  private let grid: GridReader
  private let kinds: PersonKinds

  init(in grid: GridReader) {
    (self.grid, kinds) = (grid, grid.kinds)
  }

  var canBePassed: Bool {
    lazy var isAnyoneOpen = grid.tiles(holding: .healthy).contains { tile in
      var people = open(in: tile)
      return people.withView { !$0.isEmpty }
    }
    let paddedTile = PaddedTile()
    let around = ZeroedBuffer<Bitmap>(count: 9)
    return grid.front.sorted.contains { tile in
      var spreaders = grid.sickAtLarge(in: tile)
      kinds.keep(&spreaders, in: tile) { $0.infectiousness > 0 }
      guard spreaders.withView({ !$0.isEmpty }) else { return false }

      var travellers = spreaders
      kinds.keep(&travellers, in: tile) { !$0.travel.isNever }
      if travellers.withView({ !$0.isEmpty }) { return isAnyoneOpen }

      let tiles = (0..<9).map { grid.tiling.neighbour($0, of: tile) }
      for direction in 0..<9 { around[direction] = open(in: tiles[direction]) }
      paddedTile.load(around: tile, down: grid.tiling.down) {
        BitmapView(around.cells.address(of: tiles.firstIndex(of: $0) ?? 4))
      }
      var frontier = Bitmap()
      spreaders.withView {
        paddedTile.find($0, touchingThrough: grid.neighbours, into: &frontier)
      }
      return frontier.withView { !$0.isEmpty }
    }
  }

  private func open(in tile: Tile) -> Bitmap {
    var people = grid[.healthy][tile]
    kinds.keep(&people, in: tile) { $0.susceptibility > 0 }
    return people
  }
}
