/// Finds the people of some areas under each pixel of a window, so that the rest can be dimmed.
///
/// Its cost does not grow with the group: where there are too many tiles to look at, it looks at an
/// even sample of them.
struct Highlight {
  private static let mostTiles: Int = 4_096

  private enum Members {
    /// Too many to look for, and a picture's own counts tell where they are.
    case healthy
    /// As a census is, pixel by pixel, and whether so few pixels have any that all can be lit.
    case counted([SIMD8<Int32>], isRare: Bool)
    /// Their share, out of 4,096, of one tile for each square of pixels of this side.
    case sampled([Int], side: Int)
  }

  private let window: PictureWindow
  private let members: Members

  init(_ areas: [Area], in grid: PeopleReader, seenThrough window: PictureWindow) {
    self.window = window
    guard areas != [.state(.healthy)] else {
      members = .healthy
      return
    }
    let (region, visible) = (Region(areas, in: grid), window.block.clipped(to: grid.layout.bounds))
    let inSight: Int = (visible.rows.count / 64 + 1) * (visible.columns.count / 64 + 1)
    if inSight <= Self.mostTiles {
      members = Self.count(region, in: grid.tiling.tiles(covering: visible), of: grid, window)
    } else if region.size <= 64 * Self.mostTiles, case let tiles:[Tile] = region.tiles,
      tiles.count <= Self.mostTiles
    {
      members = Self.count(region, in: tiles, of: grid, window)
    } else {
      members = Self.sample(region, of: grid, window)
    }
  }

  /// A pixel shows either those of its people who are highlighted or the rest, in proportion.
  func patch(row: Int, column: Int, of everyone: SIMD8<Int32>) -> PixelShares {
    let draw: UInt64 = Draws(key: UInt64(window.top + row)).branch(1)[window.left + column]
    func choose(_ inside: SIMD8<Int32>, isRare: Bool) -> PixelShares {
      let lit = PixelShares.people(in: inside)
      let all = PixelShares.people(in: everyone)
      let isLit: Bool = lit > 0 && (isRare || Draws.scale(draw, to: all) < lit)
      return PixelShares(census: isLit ? inside : everyone &- inside, isDimmed: !isLit)
    }
    switch members {
    case .healthy:
      var inside: SIMD8<Int32> = .zero
      inside[Health.healthy.rawValue] = everyone[Health.healthy.rawValue]
      return choose(inside, isRare: false)
    case .counted(let counts, let isRare):
      return choose(counts[row * window.width + column], isRare: isRare)
    case .sampled(let shares, let side):
      let share: Int = shares[row / side * ((window.width + side - 1) / side) + column / side]
      return PixelShares(census: everyone, isDimmed: Draws.scale(draw, to: 4_096) >= share)
    }
  }

  private static func count(
    _ region: Region, in tiles: [Tile], of grid: PeopleReader, _ window: PictureWindow
  )
    -> Members
  {
    var counts: [SIMD8<Int32>] = Array(repeating: .zero, count: window.height * window.width)
    func add(_ people: BitmapView, at origin: Place, to lane: Int) {
      func pixels(from start: Int, first: Int, count: Int) -> Range<Int> {
        let all: Range<Int> = window.scale.pixels(holding: start..<start + Bitmap.side)
        return (all.lowerBound - first..<all.upperBound - first).clamped(to: 0..<count)
      }
      for row in pixels(from: origin.row, first: window.top, count: window.height) {
        for column in pixels(from: origin.column, first: window.left, count: window.width) {
          let block: Block = window.block(row: row, column: column)
          let rows = block.rows.inTile(from: origin.row)
          let word = Bitmap.word(for: block.columns.inTile(from: origin.column))
          counts[row * window.width + column][lane] += Int32(
            rows.count == Bitmap.side && word == .max
              ? people.count : rows.reduce(0) { $0 + (people[$1] & word).nonzeroBitCount })
        }
      }
    }
    let sets: [(Int, PeopleView)] = DisplayState.allCases.filter { grid.census.count(of: $0) > 0 }
      .map {
        ($0.rawValue, $0 == .isolated ? grid.isolated : grid[$0.health])
      }
    for tile in tiles where !region.isSurelyEmpty(in: tile) {
      let members: Bitmap = region.members(in: tile)
      for (lane, set) in sets where !set.isEmpty(in: tile) {
        var people: Bitmap = members
        people.formIntersection(set.view(of: tile))
        people.withView { add($0, at: grid.tiling.origin(of: tile), to: lane) }
      }
    }
    return .counted(counts, isRare: counts.count { $0 != .zero } * 20 <= counts.count)
  }

  private static func sample(_ region: Region, of grid: PeopleReader, _ window: PictureWindow)
    -> Members
  {
    let side: Int = (window.height * window.width / (2 * mostTiles)).wholeSquareRoot + 1
    var shares: [Int] = []
    for row in stride(from: 0, to: window.height, by: side) {
      for column in stride(from: 0, to: window.width, by: side) {
        let block: Block = window.block(row: row, column: column).clipped(to: grid.layout.bounds)
        let tile: Tile = grid.tiling.shapes.tile(holding: block.middle)
        let people: Int = block.isEmpty ? 0 : grid.tiling.shapes.population(of: tile)
        shares.append(people == 0 ? 0 : region.count(in: tile) * 4_096 / people)
      }
    }
    return .sampled(shares, side: side)
  }
}
