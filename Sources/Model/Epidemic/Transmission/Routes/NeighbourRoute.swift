/// The contacts that do not travel, which go to those who stand next to the sick.
final class NeighbourRoute: Route {
  static let name: RouteName = RouteName(word: "neighbour", phrase: "a neighbour")

  private let surroundings: Surroundings = Surroundings()
  private let places: PlaceQueue = PlaceQueue()

  static func reach(under rule: Rule) -> Reach { rule.layers.isEmpty ? .neighbours : .nowhere }

  static func meanContacts(of person: Contacting, under rule: Rule) -> Double {
    rule.contactsMade(factor: person.factor, travel: person.travel)
      - TravelRoute.meanContacts(of: person, under: rule)
  }

  func canInfect(from sources: Sources) -> Bool {
    let who = sources.contacts.who
    guard !sources.contacts.alwaysTravels, sources.makesContacts,
      sources.grid.scaledRule?.multiplier(from: who.subgroup, to: who.subgroup) != 0
    else { return false }
    var frontier = surroundings.frontier(
      of: sources.people, with: who.variant, in: sources.tile, of: sources.grid, ifSusceptible: true
    )
    return frontier.withView { !$0.isEmpty }
  }

  func spread(from sources: Sources, by draws: StepDraws, into shared: inout HitSink) {
    let contacts = sources.contacts
    guard !contacts.alwaysTravels, sources.makesContacts else { return }
    var frontier = surroundings.load(around: sources)
    let parameters = sources.parameters
    let tile = sources.tile
    let corner = sources.grid.tiling.origin(of: tile)
    let numbering = sources.grid.tiling.numbering(in: tile)
    let own = draws.narrowed(to: numbering)
    let tickets = TileDraws(draws.source, numbering)
    let travel = DrawThreshold(billionths: contacts.travel)
    let best = DrawThreshold(billionths: contacts.bestChance)
    let choices = NeighbourChoices.shared
    // A neighbour who was chosen from the healthy needs no second look.
    let isSure =
      best == .always && parameters.targets == .healthy && !contacts.dependsOnMoreThanHealth
    var sink = shared
    defer { shared = sink }
    frontier.withView { frontier in
      _ = places.visit(frontier) { row, column in
        let offset = own.contacts.offset(row, column)
        let eligible = surroundings.eligible(row: row, column: column, by: parameters)
        var draw = own.contacts[offset]
        var count = parameters.contacts.count(from: &draw, factor: contacts.factor) { eligible }
        if !travel.isNever {
          let trips = Draws(key: own.travel[offset])
          for trip in 0..<count { count &-= travel.hits(trips[3 &* trip]) }
        }
        let attempts = Draws(key: isSure ? 0 : own.chance[offset])
        choices.mask(of: count, among: eligible, by: draw).forEachBit { direction in
          let down = (direction &* 11) &>> 5
          let place = Place(
            row: corner.row &+ row &+ down &- 1,
            column: corner.column &+ column &+ direction &- 3 &* down &- 1)
          guard
            isSure
              || best.happens(attempts[direction])
                && contacts.infects(place, in: contacts.who.subgroup, by: attempts[direction])
          else { return }
          sink.add(
            contacts.shapes.spot(of: place), by: TileSpot(tile, row: row, column: column),
            variant: contacts.who.variant, ticket: Draws(key: tickets[offset])[direction])
        }
      }
    }
  }
}

/// Who stands around the people of one tile.
struct Surroundings: ~Copyable {
  private let open: PaddedTile = PaddedTile()
  private let everyone: PaddedTile = PaddedTile()
  private let around: ZeroedBuffer<Bitmap> = ZeroedBuffer(count: 9)

  /// Those of some people who have a neighbour whom their variant could infect.
  func frontier(
    of people: BitmapView, with variant: Int, in tile: Tile, of grid: PeopleReader,
    ifSusceptible: Bool = false
  ) -> Bitmap {
    let down = grid.tiling.down
    let healthy = grid[.healthy]
    if !ifSusceptible, grid.states.catchesPlainly, grid.scaledRule?.escapes[variant] ?? 0 == 0 {
      open.load(around: tile, down: down) { healthy.view(of: $0) }
    } else {
      for direction in 0..<9 {
        let near = grid.tiling.neighbour(direction, of: tile)
        around[direction] =
          ifSusceptible
          ? grid.susceptibleTargets(of: variant, in: near) : grid.targets(of: variant, in: near)
      }
      open.load(around: tile, down: down) { near in
        let row = (near - tile + down + 1) / down
        return BitmapView(around.cells.address(of: 3 * row + near - tile - (row - 1) * down + 1))
      }
    }
    var frontier = Bitmap()
    open.find(people, touchingThrough: grid.neighbours, into: &frontier)
    return frontier
  }

  /// Gets ready for `eligible`, and returns the sources' frontier.
  func load(around sources: Sources) -> Bitmap {
    let tiling = sources.grid.tiling
    if sources.parameters.targets == .anyone {
      everyone.load(around: sources.tile, down: tiling.down) { tiling.shapes[$0] }
    }
    return frontier(
      of: sources.people, with: sources.contacts.who.variant, in: sources.tile, of: sources.grid)
  }

  /// The neighbours whom someone's contacts may go to.
  @inline(__always)
  func eligible(row: Int, column: Int, by parameters: SpreadParameters) -> NeighbourMask {
    parameters.neighbours.mask
      & (parameters.targets == .anyone
        ? everyone.neighbours(row: row, column: column) : open.neighbours(row: row, column: column))
  }
}
