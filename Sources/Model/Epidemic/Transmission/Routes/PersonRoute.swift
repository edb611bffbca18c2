/// Contacts person by person, with neighbours and by travel. Its draws are `Spreader`'s, which is quicker but
/// knows only tags and one square, and cannot tell who reached whom.
struct PersonRoute: ~Copyable {
  private let open: PaddedTile = PaddedTile()
  private let everyone: PaddedTile = PaddedTile()
  private let around: ZeroedBuffer<Bitmap> = ZeroedBuffer(count: 9)
  private let places: PlaceQueue = PlaceQueue()

  /// Those of some people who have a neighbour whom their variant could infect, and who passes a test.
  func frontier(
    of people: BitmapView, with variant: Int, in tile: Tile, of grid: GridReader,
    where narrow: ((inout Bitmap, Tile) -> Void)? = nil
  ) -> Bitmap {
    let (down, healthy): (Int, PeopleView) = (grid.tiling.down, grid[.healthy])
    if narrow == nil, grid.scaledRule?.escapes[variant] ?? 0 == 0 {
      open.load(around: tile, down: down) { healthy.view(of: $0) }
    } else {
      for direction in 0..<9 {
        let near: Tile = grid.tiling.neighbour(direction, of: tile)
        var targets: Bitmap = grid.targets(of: variant, in: near)
        narrow?(&targets, near)
        around[direction] = targets
      }
      open.load(around: tile, down: down) { near in
        let row: Int = (near - tile + down + 1) / down
        return BitmapView(around.cells.address(of: 3 * row + near - tile - (row - 1) * down + 1))
      }
    }
    var frontier: Bitmap = Bitmap()
    open.find(people, touchingThrough: grid.neighbours, into: &frontier)
    return frontier
  }

  /// How many of up to 64 contacts travel, and a bit for each that then passes the best chance. It has no
  /// branch on a draw, since that could not be predicted.
  @inline(__always)
  private static func sift(
    _ contacts: Range<Int>, of trips: Draws, travel: DrawThreshold, best: DrawThreshold
  )
    -> (Int, UInt64)
  {
    func passing(_ threshold: DrawThreshold, at offset: Int) -> UInt64 {
      var (bits, trip): (UInt64, Int) = (0, contacts.upperBound)
      while trip > contacts.lowerBound {
        trip &-= 1
        bits = bits &+ bits &+ (threshold.happens(trips[3 &* trip &+ offset]) ? 1 : 0)
      }
      return bits
    }
    guard travel != .always else { return (contacts.count, passing(best, at: 1)) }
    let travelling: UInt64 = passing(travel, at: 0)
    return (travelling.nonzeroBitCount, travelling == 0 ? 0 : travelling & passing(best, at: 1))
  }

  /// Returns whether any of the people has such a neighbour.
  @inline(never)
  func spread(
    from people: BitmapView, in tile: Tile, of grid: GridReader, by contacts: ClassContacts,
    _ spread: SpreadParameters, _ draws: StepDraws, into shared: inout HitSink
  ) -> Bool {
    let tiling: Tiling = grid.tiling
    var frontier: Bitmap = frontier(of: people, with: contacts.who.variant, in: tile, of: grid)
    if spread.targets == .anyone {
      everyone.load(around: tile, down: tiling.down) { tiling.shapes[$0] }
    }
    let (corner, numbering): (Place, Tiling.Numbering) = (
      tiling.origin(of: tile), tiling.numbering(in: tile)
    )
    let (own, tickets): (StepDraws.InTile, TileDraws) = (
      draws.narrowed(to: numbering), TileDraws(draws.source, numbering)
    )
    let (travel, best): (DrawThreshold, DrawThreshold) = (
      DrawThreshold(billionths: contacts.travel), DrawThreshold(billionths: contacts.bestChance)
    )
    let (choices, neighbourhood, home): (NeighbourChoices, NeighbourMask, Int) = (
      .shared, spread.neighbours.mask, contacts.who.subgroup
    )
    // A neighbour who was chosen from the healthy needs no second look.
    let isSure: Bool =
      best == .always && spread.targets == .healthy && !contacts.dependsOnMoreThanHealth
    var sink: HitSink = shared
    defer { shared = sink }
    return frontier.withView { frontier in
      _ = places.visit(travel.isNever ? frontier : people) { row, column in
        let offset: UInt64 = own.contacts.offset(row, column)
        let eligible: NeighbourMask =
          neighbourhood
          & (spread.targets == .anyone
            ? everyone.neighbours(row: row, column: column)
            : open.neighbours(row: row, column: column))
        var draw: UInt64 = own.contacts[offset]
        var count: Int = spread.contacts.count(from: &draw, factor: contacts.factor) { eligible }
        @inline(__always) func hit(_ place: Place, number: Int) {
          let target: TileSpot = contacts.shapes.spot(of: place)
          sink.add(
            target,
            as: Infection(
              of: target, by: TileSpot(tile, row: row, column: column),
              variant: contacts.who.variant,
              isTravel: number > 8, ticket: Draws(key: tickets[offset])[number]))
        }
        @inline(__always) func infects(_ place: Place, in subgroup: Int, by draw: UInt64) -> Bool {
          contacts.isSameForAll
            || Double(Draws.scale(draw, to: Chance.scale))
              < contacts.chance(at: place, in: subgroup)
        }
        if !travel.isNever {
          let (trips, all): (Draws, Int) = (Draws(key: own.travel[offset]), count)
          for first in stride(from: 0, to: count, by: 64) {
            let (journeys, hopeful): (Int, UInt64) = Self.sift(
              first..<min(first &+ 64, all), of: trips, travel: travel, best: best)
            count &-= journeys
            hopeful.forEachBit { bit in
              let trip: Int = first &+ bit
              guard case let aim = trips[3 &* trip &+ 2],
                contacts.usedShare == 1
                  || PortableMath.uniform(Draws(key: aim)[2]) < contacts.usedShare
              else { return }
              let (subgroup, place) = contacts.destinations.target(from: home, by: aim)
              if infects(place, in: subgroup, by: trips[3 &* trip &+ 1]) {
                hit(place, number: 9 &+ trip)
              }
            }
          }
          guard count > 0, frontier[row] &>> UInt64(truncatingIfNeeded: column) & 1 == 1 else {
            return
          }
        }
        let attempts: Draws = Draws(key: isSure ? 0 : own.chance[offset])
        choices.mask(of: count, among: eligible, by: draw).forEachBit { direction in
          let down: Int = (direction &* 11) &>> 5
          let place: Place = Place(
            row: corner.row &+ row &+ down &- 1,
            column: corner.column &+ column &+ direction &- 3 &* down &- 1)
          if isSure
            || best.happens(attempts[direction])
              && infects(place, in: home, by: attempts[direction])
          {
            hit(place, number: direction)
          }
        }
      }
      return !frontier.isEmpty
    }
  }
}
