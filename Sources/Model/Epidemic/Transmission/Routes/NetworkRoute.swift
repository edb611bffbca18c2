/// The links of a network's layers, which take the place of the grid's neighbours.
final class NetworkRoute: Route {
  static let name: RouteName = RouteName(word: "network", phrase: "by a link")

  private let places: PlaceQueue = PlaceQueue()
  /// For each of `places`, its first end and how many it has.
  private let ends: ZeroedBuffer<SIMD2<Int>> = ZeroedBuffer(count: Bitmap.side * Bitmap.side)

  static func reach(under rule: Rule) -> Reach { rule.layers.isEmpty ? .nowhere : .anywhere }

  /// The same few are met again and again, so R0 is no product of contacts. `NetworkGrowth` has it.
  static func meanContacts(of person: Contacting, under rule: Rule) -> Double { 0 }

  func canInfect(from sources: Sources) -> Bool {
    guard let network = sources.grid.network else { return false }
    let count = places.list(sources.people)
    let first = Self.numbering(of: sources)
    return network.layers.enumerated().contains { layer, links in
      let contacts = sources.contacts(on: layer)
      return contacts.bestChance > 0
        && (0..<count).contains { turn in
          let person = first[places.places[turn].row, places.places[turn].column]
          return links.partners(of: person).map(sources.grid.layout.seat).contains {
            contacts.chance(at: $0.place, in: $0.subgroup) > 0
          }
        }
    }
  }

  func spread(from sources: Sources, by draws: StepDraws, into sink: inout HitSink) {
    guard let network = sources.grid.network else { return }
    let count = places.list(sources.people)
    let corner = sources.grid.tiling.numbering(in: sources.tile).first
    let series = draws.own.branch(sink.route).branch(corner).branch(sources.contacts.who.subgroup)
      .branch(sources.key)
    for (layer, links) in network.layers.enumerated() {
      sink.route = RouteName.number(ofLayer: layer)
      // Named, so that the loop is compiled for the kind that has the most ends.
      if let links = links as? PairedLinks {
        spread(along: links, layer, from: sources, count: count, series.branch(layer), into: &sink)
      } else {
        spread(along: links, layer, from: sources, count: count, series.branch(layer), into: &sink)
      }
    }
  }

  /// Goes from one end that passes the best chance to the next, so that the rest cost nothing.
  private func spread(
    along links: some Links, _ layer: Int, from sources: Sources, count: Int, _ series: Draws,
    into shared: inout HitSink
  ) {
    let contacts = sources.contacts(on: layer)
    let isRate = sources.grid.rule.time == .continuous
    func chance(_ billionths: Double) -> Double {
      let value = billionths / Double(Chance.scale)
      return isRate ? -PortableMath.expLessOne(-value) : min(1, value)
    }
    let best = chance(contacts.bestChance)
    guard best > 0 else { return }
    let layout = sources.grid.layout
    let first = Self.numbering(of: sources)
    let (places, ends) = (places.places.cells, ends.cells)
    for turn in 0..<count {
      let own = links.ends(of: first[places[turn].row, places[turn].column])
      ends[turn] = SIMD2(own.lowerBound, own.upperBound &- own.lowerBound)
    }
    var sink = shared
    defer { shared = sink }
    let gaps = GeometricGaps(chance: best)
    var stream = DrawStream(series)
    var gap = gaps[stream.next()]
    for turn in 0..<count {
      while gap < ends[turn].y {
        let end = ends[turn].x &+ gap
        let draw = stream.next()
        gap &+= 1 &+ gaps[draw]
        let source = places[turn]
        let person = first[source.row, source.column]
        let partner = links.partner(of: person, at: end)
        let (subgroup, place) = layout.seat(of: partner)
        guard partner != person,
          contacts.isSameForAll
            || PortableMath.uniform(Draws(key: draw)[0]) * best
              < chance(contacts.chance(at: place, in: subgroup))
        else { continue }
        sink.add(
          contacts.shapes.spot(of: place),
          by: TileSpot(sources.tile, row: source.row, column: source.column),
          variant: contacts.who.variant, ticket: Draws(key: draw)[1])
      }
      gap &-= ends[turn].y
    }
  }

  /// Gives people's numbers from their row and column in the tile.
  private static func numbering(of sources: Sources) -> Tiling.Numbering {
    let box = sources.grid.layout.box(sources.contacts.who.subgroup)
    return Tiling.Numbering(
      first: box.person(at: sources.grid.tiling.origin(of: sources.tile)), perRow: box.columns)
  }
}
