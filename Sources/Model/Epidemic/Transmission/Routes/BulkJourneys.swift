/// Contacts that all travel, for a whole class in a tile at once. It draws how many would infect, and then only
/// whom those reach: see docs/formats.md.
struct BulkJourneys: ~Copyable {
  /// The class's people in reading order, and how many of its contacts each has left.
  private let places: ZeroedBuffer<TilePlace> = ZeroedBuffer(count: Bitmap.side * Bitmap.side)
  private let contactsLeft: ZeroedBuffer<UInt16> = ZeroedBuffer(count: Bitmap.side * Bitmap.side)

  /// `people` is given only if sources are wanted.
  @inline(never)
  func spread(
    from count: Int, _ people: BitmapView?, in tile: Tile, by contacts: ClassContacts,
    isExactly: Bool, _ series: Draws, into shared: inout HitSink
  ) {
    var total: Int = count * contacts.factor
    if !isExactly || people != nil {
      let (draws, left) = (series.branch(0), contactsLeft.cells)
      total = 0
      for person in 0..<count {
        let own: Int =
          isExactly ? contacts.factor : Draws.scale(draws[person], to: contacts.factor &+ 1)
        left[person] = UInt16(truncatingIfNeeded: own)
        total &+= own
      }
    }
    var stream: DrawStream = DrawStream(series.branch(1))
    let hits: Int = stream.binomial(
      total, contacts.bestChance / Double(Chance.scale) * contacts.usedShare)
    guard hits > 0 else { return }
    let (aims, home): (Draws, Int) = (series.branch(2), contacts.who.subgroup)
    var sink: HitSink = shared
    defer { shared = sink }
    guard !contacts.isSameForAll else {
      let (destinations, shapes) = (contacts.destinations, contacts.shapes)
      for hit in 0..<hits {
        sink.add(shapes.spot(of: destinations.target(from: home, by: aims[hit]).place))
      }
      return
    }
    if let people { list(people) }
    let (attempts, tickets): (Draws, Draws) = (series.branch(3), series.branch(4))
    var sources: DrawStream = DrawStream(series.branch(5))
    for hit in 0..<hits {
      let (subgroup, place) = contacts.destinations.target(from: home, by: aims[hit])
      let chance: Double = contacts.chance(at: place, in: subgroup)
      guard chance > 0,
        chance >= contacts.bestChance
          || PortableMath.uniform(attempts[hit]) * contacts.bestChance < chance
      else { continue }
      let target: TileSpot = contacts.shapes.spot(of: place)
      let source: TilePlace =
        people == nil
        ? TilePlace(row: 0, column: 0)
        : takeContact(among: count, factor: contacts.factor, &sources)
      sink.add(
        target, by: TileSpot(tile, row: source.row, column: source.column),
        variant: contacts.who.variant, ticket: tickets[hit])
    }
  }

  private func list(_ people: BitmapView) {
    var count: Int = 0
    for row in 0..<Bitmap.side {
      people[row].forEachBit {
        places[count] = TilePlace(row: row, column: $0)
        count &+= 1
      }
    }
  }

  /// Whose it is, with every contact that is left equally likely.
  @inline(__always)
  private func takeContact(among count: Int, factor: Int, _ stream: inout DrawStream) -> TilePlace {
    while true {
      var draw: UInt64 = stream.next()
      let person: Int = Draws.take(from: &draw, below: count)
      let left: UInt16 = contactsLeft[person]
      guard Draws.scale(draw, to: factor) < left else { continue }
      // With `-=`, Swift 6.3 crashes when it compiles for Thread Sanitizer.
      contactsLeft[person] = left - 1
      return places[person]
    }
  }
}
