/// Takes a step in two phases: a long read that finds who reaches whom, and one short write.
package struct Stepper {
  private let workspace: ChangeBuffers
  private let next: PendingStep

  package init(_ workspace: ChangeBuffers) {
    self.workspace = workspace
    next = workspace.nextStep
  }

  /// The read phase: finds the next step's contacts for a few milliseconds' worth of tiles, and
  /// says whether it is ready to commit. Edits may come between calls.
  package func prepare(from grid: GridReader, monitor: WorkMonitor = WorkMonitor())
    throws(EpidemicError) -> Bool
  {
    do {
      if !next.hasBegun { try begin(in: grid) }
      spreadSlice(in: grid)
      if !grid.spreadsPlainly || grid.rule.hasTravel {
        try workspace.requireMemory(in: grid) { _ in 0 }
      }
      guard next.waiting.isEmpty else { return false }
      try includeAffectedTiles(of: grid)
      try includeBirths(in: grid, monitor: monitor)
      next.infections?.settle(slots: next.tiles.count) { next.slot(of: $0) ?? 0 }
      try workspace.requireMemory(in: grid) {
        grid.footprint.growth(toStep: next.tiles, under: grid.rule, room: $0)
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
  package func commit(to grid: Grid) {
    let (before, found): (StepCounts, Int) = (grid.reader.sample, grid.progress.totalFound)
    grid.beginStep(after: before)
    dropSpentTiles(of: grid)
    if let infections: StepInfections = next.infections {
      grid.recorder?.add(infections.all, in: grid)
    }
    movePeople(of: grid)
    grid.progress.history.reproduction.record(
      cases: grid.progress.totalCases - before.totalCases, from: before.census.spreaders,
      found: grid.progress.totalFound - found,
      onsets: grid.progress.totalOnsets - before.totalOnsets, under: grid.progress.rule,
      at: grid.progress.step)
    trace(in: grid)
    next.clear()
  }

  private func growthToTrace(in grid: GridReader) -> Int {
    guard next.found != nil else { return 0 }
    let links: Int =
      (next.infections?.all.count ?? 0) + grid.tracingBytes / ContactTracing.bytesPerLink
    return links * ContactTracing.bytesPerLink + 3
      * grid.footprint.growth(ofOneSetIn: links + next.tiles.count)
  }

  /// Finds those whom the people found in this step, or an earlier one, have infected.
  private func trace(in grid: Grid) {
    guard let found: Selection = next.found else { return }
    if grid.progress.rule.trace != .never { grid.progress.tracing.add(next.infections?.all ?? []) }
    let traced: Selection = workspace.emptySelection(for: grid.reader)
    var tracing: ContactTracing = ContactTracing()
    swap(&tracing, &grid.progress.tracing)
    let (spreaders, atOnset): (Int, Int) = tracing.follow(found: found, adding: traced, in: grid)
    grid.progress.tracing = tracing
    guard spreaders + atOnset > 0 else { return }
    let transitions: StateTransitions = StateTransitions(in: grid)
    workspace.change(traced.tiles, of: grid) { _, tile, change in
      transitions.isolate(traced.people.view(of: tile), in: tile, &change)
    }
    traced.removeAll()
    grid.progress.history.reproduction.recordStopped(spreaders, beforeSpreading: atOnset)
  }

  private func dropSpentTiles(of grid: Grid) {
    for tile in next.idle where !grid.reader.mightSpread(from: tile) {
      grid.people.front.remove(tile)
    }
    for (slot, tile) in next.tiles.enumerated() where next.summaries[slot].hasNoSpreaders {
      grid.people.front.remove(tile)
    }
  }

  /// `StateTransitions.advance` has the phases of one tile.
  private func movePeople(of grid: Grid) {
    let (transitions, tiling) = (StateTransitions(in: grid), grid.people.tiling)
    let (infections, born, found) = (next.infections, next.born?.people, next.found?.people)
    if let marks: Selection = next.found { next.tiles.forEach(marks.touch) }
    workspace.change(next.tiles, of: grid) { slot, tile, change in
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
    grid.people.timers.forget(step: grid.progress.step)
    grid.people.symptomTimers.forget(step: grid.progress.step)
  }

  /// Contacts already found near a changed tile are out of date. Pure draws make redoing them exact.
  func revise(around changed: [Tile], in grid: GridReader, travellersStand: Bool) {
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

  private func begin(in grid: GridReader) throws(EpidemicError) {
    // A step of timers alone may have left its tiles here, if an edit came before its commit.
    if !next.tiles.isEmpty { next.clear() }
    next.makeLists(for: grid)
    // With no one to spread, nothing is begun: an edit may yet change that.
    guard grid.canSpread else { return }
    var tiles: [Tile] = []
    tiles.reserveCapacity(next.contacts.count)
    grid.front.forEachTile {
      if grid.mightSpread(from: $0) { tiles.append($0) } else { next.idle.append($0) }
    }
    try workspace.requireMemory(in: grid) { _ in next.growth(toHold: tiles.count) }
    next.begin(with: tiles)
  }

  private func spreadSliceByClass(in grid: GridReader, under rule: ScaledRule) {
    let (lanes, spread): (Lanes, SpreadParameters) = (workspace.lanes, SpreadParameters(grid.rule))
    let hits: Double = Double(spread.factor) * spread.chance.value
    let tiles: Int =
      rule.drawsInBulk && spread.travel == .always
      ? Int(128 / max(0.25, hits)) + 1 : min(64, spread.tilesPerSlice(grid.kinds.traits))
    let first: Int = max(0, next.waiting.count - tiles * lanes.count)
    let (spreaders, draws) = (
      next.classSpreaders(for: lanes.count), StepDraws(seed: grid.seed, step: grid.step + 1)
    )
    lanes.share(next.waiting.count - first) { part, lane in
      let slots = part.lazy.map {
        (position: next.waiting[first + $0], tile: next.tiles[next.waiting[first + $0]])
      }
      spreaders[lane].spread(from: slots, in: grid, under: rule, by: spread, draws) {
        slot, canSpread in
        next.contacts.update(slot) { $0 = TileContacts() }
        next.summaries[slot] = PendingStep.Summary(hasNoSpreaders: !canSpread)
      }
    }
    next.stopWaiting(forLast: next.waiting.count - first)
  }

  private func spreadSlice(in grid: GridReader) {
    if !grid.spreadsPlainly, let rule: ScaledRule = grid.scaledRule {
      return spreadSliceByClass(in: grid, under: rule)
    }
    let (lanes, spread) = (workspace.lanes, SpreadParameters(grid.rule))
    let first = max(0, next.waiting.count - spread.tilesPerSlice(grid.kinds.traits) * lanes.count)
    let count = next.waiting.count - first
    let draws = StepDraws(seed: grid.seed, step: grid.step + 1)
    let spreaders = next.spreaders(for: lanes.count)
    lanes.share(count) { part, lane in
      let spreader = spreaders[lane]
      for index in part {
        let slot = next.waiting[first + index]
        next.summaries[slot] = next.contacts.update(slot) { contacts in
          let hasSpreaders = spreader.spread(
            from: next.tiles[slot], in: grid, by: spread, draws: draws, into: &contacts)
          return PendingStep.Summary(
            spillDirections: UInt16(contacts.spillDirections()), hasNoSpreaders: !hasSpreaders)
        }
      }
    }
    next.stopWaiting(forLast: count)
  }

  /// Gives a slot to each tile that is reached from outside, has a timer due or has sick to isolate.
  private func includeAffectedTiles(of grid: GridReader) throws(EpidemicError) {
    let (spreading, tiling) = (next.tiles.count, grid.tiling)
    for slot in 0..<spreading { next.summaries[slot].receivesFrom = 0 }
    for slot in 0..<spreading {
      try makeRoom(forTiles: 8, in: grid)
      next.summaries[slot].spillDirections.forEachBit { direction in
        let target = next.include(tiling.neighbour(direction, of: next.tiles[slot]))
        next.summaries[target].receivesFrom |= 1 &<< UInt16(direction)
      }
    }
    let lists = [
      grid.tiles(dueAt: grid.step + 1), next.travellers.reached?.tiles ?? [],
      grid.isIsolating ? grid.tilesHoldingSickAtLarge() : [],
      grid.tiles(showingSymptomsAt: grid.step + 1), next.infections?.tiles.sorted ?? [],
    ]
    for tiles in lists {
      try makeRoom(forTiles: tiles.count { next.slot(of: $0) == nil }, in: grid)
      for tile in tiles { next.include(tile) }
    }
  }

  /// From one birth to the next, so that the cost follows the births. Most of the healthy need no visit.
  private func includeBirths(in grid: GridReader, monitor: WorkMonitor) throws(EpidemicError) {
    guard let born: Selection = next.born, let lifespan: Int = grid.rule.lifespan else { return }
    let (gaps, draws) = (
      GeometricGaps(chance: 1 / Double(lifespan)), Draws(seed: grid.seed, .birth, at: grid.step + 1)
    )
    let (layout, shapes, healthy): (GroupLayout, TileShapes, PeopleView) = (
      grid.layout, grid.tiling.shapes, grid[.healthy]
    )
    var (person, count): (Int, Int) = (gaps[draws[0]], 1)
    var stretches = stretchesThatBirthsChange(in: grid, lifespan: lifespan)[...]
    while let stretch = stretches.first {
      guard person < stretch.upperBound else {
        stretches.removeFirst()
        continue
      }
      // Each birth's place follows from the last one's, so those before a stretch must still be added up.
      while stretch.lowerBound - person > 2_048 * lifespan {
        let passed = gaps.trials(for: count..<count + 1_024, of: draws)
        guard person + passed < stretch.lowerBound else { break }
        person += passed
        count += 1_024
        try monitor.check()
      }
      let place: Place = layout.place(ofPerson: person)
      let tile: Tile = shapes.tile(holding: place)
      if next.slot(of: tile) != nil || !healthy.contains(place) {
        try makeRoom(forTiles: 1, in: grid)
        next.include(tile)
        born.insert(place)
      }
      if count.isMultiple(of: 8_192) {
        try monitor.check()
        try workspace.requireMemory(in: grid) { _ in 0 }
      }
      (person, count) = (person + 1 + gaps[draws[count]], count + 1)
    }
  }

  /// Ranges of people's numbers, in order of their start. Outside them everyone stays healthy in this step.
  private func stretchesThatBirthsChange(in grid: GridReader, lifespan: Int) -> [Range<Int>] {
    let layout = grid.layout
    guard grid.census[.healthy] < layout.size || !next.tiles.isEmpty else { return [] }
    guard layout.size / lifespan > 100_000 else { return [0..<layout.size] }
    let square = SubgroupBoxes.Box(
      size: layout.size, top: 0, left: 0, columns: layout.columns, first: 0)
    var stretches: Set<Range<Int>> = []
    for tile in next.tiles + grid.tilesHoldingAnyButHealthy()
    where grid.tiling.shapes.population(of: tile) > 0 {
      grid.tiling.forEachSubgroup(in: tile) { subgroup, _ in
        let box = layout.boxes?.all[subgroup] ?? square
        let start = box.first + (grid.tiling.origin(of: tile).row - box.top) * box.columns
        stretches.insert(
          (start..<start + Bitmap.side * box.columns).clamped(to: box.first..<box.first + box.size))
      }
    }
    return stretches.sorted { $0.lowerBound < $1.lowerBound }
  }

  @inline(__always)
  private func makeRoom(forTiles more: Int, in grid: GridReader) throws(EpidemicError) {
    guard !next.hasRoom(for: more) else { return }
    try workspace.requireMemory(in: grid) { _ in next.growth(toHold: next.tiles.count + more) }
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
