/// Takes a step in two phases: a long read that finds who reaches whom, and one short write.
struct Stepper {
  private let changer: PeopleChanger
  private let next: PendingStep

  init(_ changer: PeopleChanger) {
    self.changer = changer
    next = changer.nextStep
  }

  /// The read phase: finds the next step's contacts for a few milliseconds' worth of tiles, and
  /// says whether it is ready to commit. Edits may come between calls.
  func prepare(from grid: PeopleReader, monitor: WorkMonitor)
    throws(EpidemicError) -> Bool
  {
    do {
      if !next.hasBegun { try begin(in: grid) }
      spreadSlice(in: grid)
      if !grid.spreadsPlainly || grid.rule.hasTravel {
        try changer.requireMemory()
      }
      guard next.waiting.isEmpty else { return false }
      try includeStocks(of: grid, monitor: monitor)
      try includeAffectedTiles(of: grid)
      try includeBirths(in: grid, monitor: monitor)
      next.infections?.settle(slots: next.tiles.count) { next.slot(of: $0) ?? 0 }
      try changer.requireMemory {
        grid.footprint.growth(toStep: next.tiles, room: $0)
          + growthToTrace(in: grid)
      }
      return true
    } catch {
      // Whatever the user tries next will need the room.
      next.discard()
      throw error
    }
  }

  /// The write phase. Call it right after `prepare` says that the step is ready.
  func commit(to people: People) {
    dropSpentTiles(of: people)
    if let infections: StepInfections = next.infections {
      people.recorder?.add(infections.all, in: people)
    }
    if people.moment.tick?.number ?? 0 > 0 {
      people.tiling.tiles(holding: [people.fresh.readOnly]).forEach(people.fresh.removeAll)
    }
    people.totals.stockLevels = next.stockLevels ?? people.totals.stockLevels
    if people.moment.endsAStep { people.endQuarantines() }
    let cases = people.totals.totalCases
    movePeople(of: people)
    if people.network != nil {
      people.noteRoutes(of: next.infections?.all, cases: people.totals.totalCases - cases)
    }
    trace(in: people)
    next.clear()
  }

  private func growthToTrace(in grid: PeopleReader) -> Int {
    guard next.found != nil else { return 0 }
    let links = (next.infections?.all.count ?? 0) + grid.tracingBytes / ContactTracing.bytesPerLink
    return links * ContactTracing.bytesPerLink + 3
      * grid.footprint.growth(ofOneSetIn: links + next.tiles.count)
  }

  /// Finds those whom the people found in this step, or an earlier one, have infected.
  private func trace(in people: People) {
    guard let found: Selection = next.found else { return }
    if people.rule.trace != .never { people.tracing.add(next.infections?.all ?? []) }
    let traced: Selection = changer.emptySelection()
    var tracing = exchange(&people.tracing, with: ContactTracing())
    let (spreaders, atOnset): (Int, Int) = tracing.follow(found: found, adding: traced, in: people)
    people.tracing = tracing
    guard spreaders + atOnset > 0 else { return }
    let transitions: StateTransitions = StateTransitions(in: people)
    changer.change(traced.tiles) { _, tile, change in
      transitions.isolate(traced.people.view(of: tile), in: tile, &change)
    }
    traced.removeAll()
    people.totals.tracedSpreaders += spreaders
    people.totals.tracedAtOnset += atOnset
  }

  private func dropSpentTiles(of people: People) {
    for tile in next.idle where !people.reader.mightSpread(from: tile) {
      people.front.remove(tile)
    }
    for (slot, tile) in next.tiles.enumerated() where next.summaries[slot].hasNoSpreaders {
      people.front.remove(tile)
    }
  }

  /// `StateTransitions.advance` has the phases of one tile.
  private func movePeople(of people: People) {
    let (transitions, tiling) = (StateTransitions(in: people), people.tiling)
    let (infections, born, found) = (next.infections, next.born?.people, next.found?.people)
    if let marks: Selection = next.found { next.tiles.forEach(marks.touch) }
    changer.change(next.tiles) { slot, tile, change in
      if let infections {
        transitions.advance(tile, slot: slot, infections: infections, marking: found, &change)
      } else {
        next.contacts.update(slot) { contacts in
          gather(into: &contacts, inSlot: slot, tiling)
          transitions.advance(tile, reached: &contacts.inside, marking: found, &change)
        }
      }
      if let born, !born.isEmpty(in: tile) { transitions.replace(born, in: tile, &change) }
    }
    people.timers.forget(step: people.clock)
    people.symptomTimers.forget(step: people.clock)
  }

  /// Contacts already found near a changed tile are out of date. Pure draws make redoing them exact.
  func revise(around changed: [Tile], in grid: PeopleReader, travellersStand: Bool) {
    guard next.hasBegun else { return }
    guard changed.count <= 1_024, grid.spreadsPlainly, next.hasRoom(for: 9 * changed.count),
      travellersStand || !grid.rule.hasTravel
    else {
      return next.discard()
    }
    let front = grid.front
    for tile in changed {
      for direction in 0..<9 {
        let near = grid.tiling.neighbour(direction, of: tile)
        if front.contains(near) || next.slot(of: near) != nil {
          next.include(near, spreading: true)
        }
      }
    }
  }

  private func begin(in grid: PeopleReader) throws(EpidemicError) {
    // A step of timers alone may have left its tiles here, if an edit came before its commit.
    if !next.tiles.isEmpty { next.clear() }
    next.makeLists(for: grid)
    // With no one to spread, nothing is begun: an edit may yet change that.
    guard grid.canSpread, grid.next.contactTime > 0 else { return }
    var tiles: [Tile] = []
    tiles.reserveCapacity(next.contacts.count)
    grid.front.forEachTile {
      if grid.mightSpread(from: $0) { tiles.append($0) } else { next.idle.append($0) }
    }
    try changer.requireMemory { _ in next.growth(toHold: tiles.count) }
    next.begin(with: tiles)
  }

  private func spreadSlice(in grid: PeopleReader) {
    let lanes = changer.lanes
    let spreaders = next.spreaders(for: grid, lanes: lanes.count)
    let count = min(next.waiting.count, spreaders[0].tilesPerSlice(in: grid) * lanes.count)
    let first = next.waiting.count - count
    let draws = StepDraws(at: grid.next)
    let parameters = SpreadParameters(grid.rule)
    lanes.share(count) { part, lane in
      let turns = first + part.lowerBound..<first + part.upperBound
      spreaders[lane].spread(turns, of: next, in: grid, by: parameters, draws)
    }
    next.stopWaiting(forLast: count)
  }

  private func includeStocks(of grid: PeopleReader, monitor: WorkMonitor) throws(EpidemicError) {
    guard let route = StockRoute(in: grid) else { return }
    let buffers = HitSink.Buffers(for: next)
    defer { withExtendedLifetime(buffers) {} }
    var sink = HitSink(buffers, keepsList: grid.needsInfections)
    next.stockLevels = try route.spread(into: &sink) { () throws(EpidemicError) in
      try monitor.check()
      try changer.requireMemory()
    }
  }

  /// Gives a slot to each tile that is reached from outside, has a timer due or has sick to isolate.
  private func includeAffectedTiles(of grid: PeopleReader) throws(EpidemicError) {
    let (spreading, tiling) = (next.tiles.count, grid.tiling)
    for slot in 0..<spreading { next.summaries[slot].receivesFrom = 0 }
    for slot in 0..<spreading {
      try makeRoom(forTiles: 8, in: grid)
      next.summaries[slot].spillDirections.forEachBit { direction in
        let target = next.include(tiling.neighbour(direction, of: next.tiles[slot]))
        next.summaries[target].receivesFrom |= 1 &<< UInt16(direction)
      }
    }
    for tiles in grid.tilesDue + [
      next.travellers.reached?.tiles ?? [], next.infections?.tiles.sorted ?? [],
    ] {
      try makeRoom(forTiles: tiles.count { next.slot(of: $0) == nil }, in: grid)
      for tile in tiles { next.include(tile) }
    }
  }

  /// From one birth to the next, so that the cost follows the births. Most of the healthy need no visit.
  private func includeBirths(in grid: PeopleReader, monitor: WorkMonitor) throws(EpidemicError) {
    guard let born: Selection = next.born, let lifespan: Int = grid.rule.lifespan else { return }
    let chance = grid.next.chance(atRate: 1 / Double(lifespan))
    let gaps = GeometricGaps(chance: chance)
    let draws = grid.next.draws(.birth)
    let meanGap = Int(1 / chance + 0.5)
    let layout = grid.layout
    let healthy = grid[.healthy]
    let isPlain = grid.rule.model.isEmpty
    var (person, count): (Int, Int) = (gaps[draws[0]], 1)
    var stretches =
      (isPlain ? stretchesThatBirthsChange(in: grid, meanGap: meanGap) : [0..<layout.size])[...]
    while let stretch = stretches.first {
      guard person < stretch.upperBound else {
        stretches.removeFirst()
        continue
      }
      // Each birth's place follows from the last one's, so those before a stretch must still be added up.
      while stretch.lowerBound - person > 2_048 * meanGap {
        let passed = gaps.trials(for: count..<count + 1_024, of: draws)
        guard person + passed < stretch.lowerBound else { break }
        person += passed
        count += 1_024
        try monitor.check()
      }
      let place: Place = layout.place(ofPerson: person)
      let tile = grid.tiling.shapes.tile(holding: place)
      if next.slot(of: tile) != nil || !healthy.contains(place) || !isPlain {
        try makeRoom(forTiles: 1, in: grid)
        next.include(tile)
        born.insert(place)
      }
      if count.isMultiple(of: 8_192) {
        try monitor.check()
        try changer.requireMemory()
      }
      (person, count) = (person + 1 + gaps[draws[count]], count + 1)
    }
  }

  /// Ranges of people's numbers, in order of their start. Outside them everyone stays healthy in this step.
  private func stretchesThatBirthsChange(in grid: PeopleReader, meanGap: Int) -> [Range<Int>] {
    let layout = grid.layout
    guard grid.census[.healthy] < layout.size || !next.tiles.isEmpty else { return [] }
    guard layout.size / meanGap > 100_000 else { return [0..<layout.size] }
    let boxes = layout.allBoxes
    var stretches: Set<Range<Int>> = []
    for tile in next.tiles + grid.tilesHoldingAnyButHealthy()
    where grid.tiling.shapes.population(of: tile) > 0 {
      grid.tiling.forEachSubgroup(in: tile) { subgroup, _ in
        let box = boxes[subgroup]
        let start = box.first + (grid.tiling.origin(of: tile).row - box.top) * box.columns
        stretches.insert(
          (start..<start + Bitmap.side * box.columns).clamped(to: box.first..<box.first + box.size))
      }
    }
    return stretches.sorted { $0.lowerBound < $1.lowerBound }
  }

  @inline(__always)
  private func makeRoom(forTiles more: Int, in grid: PeopleReader) throws(EpidemicError) {
    guard !next.hasRoom(for: more) else { return }
    try changer.requireMemory { _ in next.growth(toHold: next.tiles.count + more) }
    next.resize(for: next.tiles.count + more)
  }

  /// Adds those in a tile who were reached from other tiles.
  @inline(__always)
  private func gather(into contacts: inout TileContacts, inSlot slot: Int, _ tiling: Tiling) {
    let tile = next.tiles[slot]
    next.summaries[slot].receivesFrom.forEachBit { direction in
      guard let source = next.slot(of: tiling.neighbour(8 - direction, of: tile)) else { return }
      contacts.receive(next.contacts[source].margin[direction], sentTowards: direction)
    }
    if let reached = next.travellers.reached {
      contacts.inside.formUnion(reached.people.view(of: tile))
    }
  }
}
