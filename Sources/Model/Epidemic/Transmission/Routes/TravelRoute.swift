/// The contacts that travel, which go wherever `Destinations` sends them.
final class TravelRoute: Route {
  static let name: RouteName = RouteName(word: "travel", phrase: "by travel")

  private let surroundings: Surroundings = Surroundings()
  private let places: PlaceQueue = PlaceQueue()
  private let inBulk: BulkJourneys = BulkJourneys()
  /// What `canInfect` has found, by subgroup and variant: whether anyone there can catch it, and whether travel from there can.
  private var isOpen: [SIMD2<Int>: Bool] = [:]
  private var infects: [SIMD2<Int>: Bool] = [:]

  static func reach(under rule: Rule) -> Reach { rule.hasTravel ? .anywhere : .nowhere }

  static func meanContacts(of person: Contacting, under rule: Rule) -> Double {
    rule.drawnContacts(factor: person.factor) * person.travel
  }

  static func usedShare(under rule: Rule) -> Double { rule.usedShare(without: rule.emptySubgroups) }

  static func mean(of sums: [Double], total: Double, from home: Int, under rule: ScaledRule)
    -> Double
  {
    rule.destinations.mean(of: sums, total: total, from: home)
  }

  func canInfect(from sources: Sources) -> Bool {
    let grid = sources.grid
    let who = sources.contacts.who
    guard sources.contacts.travel > 0, sources.makesContacts else { return false }
    if let known = infects[SIMD2(who.subgroup, who.variant)] { return known }
    let blocks = grid.layout.allBoxes.map(\.block)
    let isFound = blocks.indices.contains { to in
      guard sources.contacts.rule.hit(from: who.subgroup, toOneOf: to, chance: 1) > 0 else {
        return false
      }
      let key = SIMD2(to, who.variant)
      isOpen[key] = isOpen[key] ?? Self.hasTargets(of: who.variant, in: blocks[to], of: grid)
      return isOpen[key] == true
    }
    infects[SIMD2(who.subgroup, who.variant)] = isFound
    return isFound
  }

  func spread(from sources: Sources, by draws: StepDraws, into sink: inout HitSink) {
    guard sources.contacts.travel > 0, sources.makesContacts else { return }
    guard sources.contacts.alwaysTravels, sources.grid.scaledRule?.drawsInBulk == true else {
      return spreadByPerson(from: sources, by: draws, into: &sink)
    }
    let corner = sources.grid.tiling.numbering(in: sources.tile).first
    let series = draws.bulk.branch(corner).branch(sources.contacts.who.subgroup).branch(sources.key)
    inBulk.spread(
      from: sources.knownCount ?? sources.people.count,
      sources.grid.needsSources ? sources.people : nil,
      in: sources.tile, by: sources.contacts, isExactly: sources.parameters.contacts == .exactly,
      series, into: &sink)
  }

  @inline(never)
  private func spreadByPerson(
    from sources: Sources, by draws: StepDraws, into shared: inout HitSink
  ) {
    let contacts = sources.contacts
    let parameters = sources.parameters
    // On a network no neighbour is ever taken.
    let allFree = sources.grid.network.map { _ in parameters.neighbours.mask }
    if parameters.contacts == .atLeastOne { _ = surroundings.load(around: sources) }
    let tile = sources.tile
    let numbering = sources.grid.tiling.numbering(in: tile)
    let own = draws.narrowed(to: numbering)
    let tickets = TileDraws(draws.source, numbering)
    let travel = DrawThreshold(billionths: contacts.travel)
    let best = DrawThreshold(billionths: contacts.bestChance)
    var sink = shared
    defer { shared = sink }
    _ = places.visit(sources.people) { row, column in
      let offset = own.contacts.offset(row, column)
      var draw = own.contacts[offset]
      let count = parameters.contacts.count(from: &draw, factor: contacts.factor) {
        allFree ?? surroundings.eligible(row: row, column: column, by: parameters)
      }
      let trips = Draws(key: own.travel[offset])
      for first in stride(from: 0, to: count, by: 64) {
        Self.sift(first..<min(first &+ 64, count), of: trips, travel: travel, best: best).forEachBit
        { bit in
          let trip = first &+ bit
          let aim = trips[3 &* trip &+ 2]
          guard
            contacts.usedShare == 1 || PortableMath.uniform(Draws(key: aim)[2]) < contacts.usedShare
          else { return }
          let (subgroup, place) = contacts.destinations.target(from: contacts.who.subgroup, by: aim)
          guard contacts.infects(place, in: subgroup, by: trips[3 &* trip &+ 1]) else { return }
          sink.add(
            contacts.shapes.spot(of: place), by: TileSpot(tile, row: row, column: column),
            variant: contacts.who.variant, ticket: Draws(key: tickets[offset])[9 &+ trip])
        }
      }
    }
  }

  /// A bit for each of up to 64 contacts that travels and then passes the best chance. It has no
  /// branch on a draw, since that could not be predicted.
  @inline(__always)
  private static func sift(
    _ contacts: Range<Int>, of trips: Draws, travel: DrawThreshold, best: DrawThreshold
  ) -> UInt64 {
    func passing(_ threshold: DrawThreshold, at offset: Int) -> UInt64 {
      var bits: UInt64 = 0
      var trip = contacts.upperBound
      while trip > contacts.lowerBound {
        trip &-= 1
        bits = bits &+ bits &+ (threshold.happens(trips[3 &* trip &+ offset]) ? 1 : 0)
      }
      return bits
    }
    guard travel != .always else { return passing(best, at: 1) }
    let travelling = passing(travel, at: 0)
    return travelling == 0 ? 0 : travelling & passing(best, at: 1)
  }

  private static func hasTargets(of variant: Int, in block: Block, of grid: PeopleReader) -> Bool {
    let needsHealthy = grid.states.catchesPlainly && grid.scaledRule?.escapes[variant] == 0
    return grid.tiling.tiles(covering: block).contains { tile in
      if needsHealthy, grid[.healthy].isEmpty(in: tile) { return false }
      var targets = grid.susceptibleTargets(of: variant, in: tile)
      var inside = grid.tiling.part(of: block, in: tile)
      inside.withView { targets.formIntersection($0) }
      return targets.withView { !$0.isEmpty }
    }
  }
}
