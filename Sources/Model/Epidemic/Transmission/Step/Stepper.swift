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
  package func prepare(from grid: GridReader) throws(EpidemicError) -> Bool {
    do {
      if !next.hasBegun { try begin(in: grid) }
      spreadSlice(in: grid)
      if grid.rule.hasTravel { try workspace.requireMemory(in: grid) { _ in 0 } }
      guard next.waiting.isEmpty else { return false }
      try includeAffectedTiles(of: grid)
      try workspace.requireMemory(in: grid) {
        grid.footprint.growth(toStep: next.tiles, under: grid.rule, room: $0)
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
    closeLastStep(of: grid, ending: before)
    dropSpentTiles(of: grid)
    movePeople(of: grid)
    grid.progress.history.reproduction.record(
      cases: grid.progress.totalCases - before.totalCases, from: before.census.spreaders,
      found: grid.progress.totalFound - found, under: grid.progress.rule, at: grid.progress.step)
  }

  private func closeLastStep(of grid: Grid, ending: StepCounts) {
    grid.progress.history.record(ending)
    if grid.reader.isOverCapacity { grid.progress.history.stepsOverCapacity += 1 }
    let isIdle = !grid.reader.isOutbreakAlive && !grid.reader.isIsolating
    grid.progress.idleSteps = isIdle ? grid.progress.idleSteps + 1 : 0
    if grid.progress.step == 0 { grid.progress.startingRule = grid.progress.rule }
    grid.progress.step += 1
    grid.progress.casesBeforeStep = ending.totalCases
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
    workspace.change(next.tiles, of: grid) { slot, tile, change in
      next.contacts.update(slot) { contacts in
        gather(into: &contacts, inSlot: slot, tiling)
        transitions.advance(tile, reached: &contacts.inside, &change)
      }
    }
    grid.people.timers.forget(step: grid.progress.step)
    next.clear()
  }

  /// Passes many steps at once. The run must have been idle for longer than R remembers, and no
  /// plan may act in them.
  func skip(_ count: Int, in grid: Grid) {
    grid.progress.history.record(grid.reader.sample, times: count)
    if grid.reader.isOverCapacity { grid.progress.history.stepsOverCapacity += count }
    grid.progress.step += count
    grid.progress.idleSteps += count
  }

  /// Contacts already found near a changed tile are out of date. Pure draws make redoing them exact.
  func revise(around changed: [Tile], in grid: GridReader, travellersStand: Bool) {
    guard next.hasBegun else { return }
    guard changed.count <= 1_024, next.hasRoom(for: 9 * changed.count),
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

  private func spreadSlice(in grid: GridReader) {
    let (lanes, spread) = (workspace.lanes, SpreadParameters(grid.rule))
    let first = max(0, next.waiting.count - spread.tilesPerSlice(grid.kinds.traits) * lanes.count)
    let count = next.waiting.count - first
    let spreaders = next.spreaders(for: lanes.count)
    let draws = StepDraws(seed: grid.seed, step: grid.step + 1)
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
    ]
    for tiles in lists {
      try makeRoom(forTiles: tiles.count { next.slot(of: $0) == nil }, in: grid)
      for tile in tiles { next.include(tile) }
    }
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
