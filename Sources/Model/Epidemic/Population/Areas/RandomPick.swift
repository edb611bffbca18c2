/// Chooses an exact number of people, each choice equally likely, from those in a region.
///
/// Which of the two methods is used is part of the saved format: see docs/formats.md.
struct RandomPick {
  private typealias Ticket = (draw: UInt64, person: Int)

  let region: Region
  /// How many people the region has.
  let eligible: Int
  let grid: PeopleReader
  let changer: PeopleChanger
  let draws: Draws

  func add(
    _ count: Int, to selection: Selection, monitor: WorkMonitor
  ) throws(EpidemicError) {
    let wanted = min(count, eligible)
    guard wanted > 0 else { return }
    if wanted * (grid.layout.size / eligible + 1) <= eligible / 256 {
      try throwDarts(for: wanted, into: selection, monitor: monitor)
    } else {
      try holdLottery(for: wanted, into: selection, monitor: monitor)
    }
  }

  /// For a few among many: names people at random until enough eligible ones are found.
  private func throwDarts(
    for wanted: Int, into selection: Selection, monitor: WorkMonitor
  ) throws(EpidemicError) {
    let chosen = Selection(grid.tiling)
    var (found, dart) = (0, 0)
    while found < wanted {
      if dart.isMultiple(of: 4_096) {
        try monitor.report(Double(found) / Double(wanted))
        try changer.requireMemory { _ in chosen.bytes }
      }
      let place = grid.layout.place(ofPerson: Draws.scale(draws[dart], to: grid.layout.size))
      dart += 1
      let tile = grid.tiling.shapes.tile(holding: place)
      guard !chosen.people.contains(place), region.contains(place, in: tile) else { continue }
      chosen.insert(place)
      selection.insert(place)
      found += 1
    }
  }

  /// For many: everyone eligible draws a ticket and the lowest win. Only tickets near the
  /// expected cut need sorting; those well below it win as they are drawn.
  private func holdLottery(
    for wanted: Int, into selection: Selection, monitor: WorkMonitor
  ) throws(EpidemicError) {
    let tiles = region.tiles.filter { !region.isSurelyEmpty(in: $0) }
    // A lower bound, to refuse early: the edit asks again when it knows its exact need.
    let split = wanted < eligible ? min(tiles.count, wanted) : 0
    try changer.requireMemory { _ in split * PeopleSet.bytesPerMixedTile }
    for tile in tiles { selection.touch(tile) }
    guard wanted < eligible else {
      for tile in tiles {
        var members = region.members(in: tile)
        selection.insert(&members, in: tile)
      }
      return
    }

    // The count below a cut strays this far from its mean less than once in 10^20 lotteries.
    let margin = 10 * (min(wanted, eligible - wanted).wholeSquareRoot + 10)
    let perPerson = UInt64.max / UInt64(eligible)
    let sureBelow = UInt64(max(0, wanted - margin)) * perPerson
    let hopelessAbove = wanted + margin < eligible ? UInt64(wanted + margin) * perPerson : .max
    var (winners, close) = (0, [Ticket]())
    let batchSize = 256 * changer.lanes.count
    for start in stride(from: 0, to: tiles.count, by: batchSize) {
      try monitor.report(Double(start) / Double(tiles.count))
      let batch = Array(tiles[start..<min(start + batchSize, tiles.count)])
      let results = changer.lanes.map(batch) {
        drawTickets(in: $0, sureBelow: sureBelow, hopelessAbove: hopelessAbove, into: selection)
      }
      for result in results {
        winners += result.winners
        close += result.close
      }
    }
    close.sort { $0 < $1 }
    for ticket in close.prefix(max(0, wanted - winners)) {
      selection.insert(grid.layout.place(at: ticket.person))
    }
  }

  private func drawTickets(
    in tile: Tile, sureBelow: UInt64, hopelessAbove: UInt64, into selection: Selection
  ) -> (winners: Int, close: [Ticket]) {
    let (numbering, draws) = (grid.tiling.numbering(in: tile), draws)
    var close: [Ticket] = []
    var winners = region.members(in: tile)
    winners.keep { row, column in
      let draw = draws[numbering[row, column]]
      if draw &- sureBelow <= hopelessAbove &- sureBelow {
        close.append((draw, numbering[row, column]))
      }
      return draw < sureBelow
    }
    return winners.withView { winners in
      selection.people.update(tile) { $0.formUnion(winners) }
      return (winners.count, close)
    }
  }
}

extension Bitmap {
  /// Keeps each person with the same chance, whoever else is kept. See docs/formats.md.
  mutating func keepEach(withChance chance: Chance, inTileAt origin: Place, _ draws: Draws) {
    let gaps = GeometricGaps(chance: chance.value)
    var stream = DrawStream(draws.branch(origin.row).branch(origin.column))
    var taken = Bitmap()
    var place = gaps[stream.next()]
    while place < Self.side * Self.side {
      taken.insert(row: place >> 6, column: place & 63)
      place += 1 + gaps[stream.next()]
    }
    taken.withView { formIntersection($0) }
  }
}
