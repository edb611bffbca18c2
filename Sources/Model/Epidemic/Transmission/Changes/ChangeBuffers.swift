/// What belongs to whoever changes a grid, and no reader sees: the lanes, the step being worked
/// out, and the memory limit. One thread uses it at a time, always with the same grid.
///
/// Every change asks first for the most memory it could take, so a refusal leaves the grid whole.
package final class ChangeBuffers {
  let lanes: Lanes
  let nextStep: PendingStep
  var memoryLimit: Int
  var share: MemoryShare = MemoryShare()
  var onMemoryShortage: (_ room: Int) -> Void = { _ in }
  private var selection: Selection?
  /// Where lanes leave what they changed.
  private let changes: ZeroedBuffer<TileChange>

  package init(for grid: GridReader, lanes: Lanes = .single, memoryLimit: Int = .max) {
    self.lanes = lanes
    self.memoryLimit = memoryLimit
    nextStep = PendingStep(grid.tiling)
    changes = ZeroedBuffer(count: min(grid.tiling.capacity, 8_192))
  }

  /// An upper bound on what the grid and this hold now.
  func memoryInUse(with grid: GridReader) -> Int {
    grid.footprint.bytes + nextStep.byteCount + (selection?.bytes ?? 0) + grid.tracingBytes
      + grid.recorderBytes
  }

  func spareMemory(with grid: GridReader) -> Int {
    memoryLimit - memoryInUse(with: grid) - share.takenByOther
  }

  /// One serves every edit, since making one costs time for each tile of the group.
  func emptySelection(for grid: GridReader) -> Selection {
    let empty = selection ?? Selection(grid.tiling)
    empty.removeAll()
    selection = empty
    return empty
  }

  /// `extra` is given the room that is left. All but the largest groups are spared the sums.
  func requireMemory(in grid: GridReader, _ extra: (_ room: Int) -> Int) throws(EpidemicError) {
    guard grid.footprint.worstCase >= memoryLimit / 2 || grid.needsInfections else { return }
    let used = memoryInUse(with: grid)
    let mine = used + extra(memoryLimit - used - share.takenByOther)
    share.claim(mine)
    let needed = mine + share.takenByOther
    guard needed > memoryLimit else {
      onMemoryShortage(memoryLimit - needed)
      return
    }
    share.claim(used)
    throw .outOfMemory(needed: needed)
  }

  /// Updates tiles side by side, then brings the rest of the grid in line. `body` gets each tile's
  /// position in the list, and must write to that tile alone.
  @inline(__always)
  func change(_ tiles: [Tile], of grid: Grid, _ body: (Int, Tile, inout TileChange) -> Void) {
    let (people, batchSize) = (grid.people, changes.count)
    for start in stride(from: 0, to: tiles.count, by: batchSize) {
      let count = min(batchSize, tiles.count - start)
      lanes.share(count) { part, _ in
        for index in part {
          let tile = tiles[start + index]
          var change = TileChange()
          body(start + index, tile, &change)
          if change.touchedTimers {
            change.timersDue = people.timers.nextVisit(to: tile, isBusy: change.cases > 8)
          }
          changes[index] = change
        }
      }
      for index in 0..<count {
        people.absorb(changes[index], in: tiles[start + index])
        grid.progress.totalCases += Int(changes[index].cases)
        grid.progress.everInfected += Int(changes[index].firstCases)
        grid.progress.totalFound += Int(changes[index].found)
        grid.progress.totalOnsets += Int(changes[index].onsets)
        grid.progress.refilledDead += Int(changes[index].refilledDead)
      }
    }
    grid.progress.history.notice(people.census, at: grid.progress.step)
    grid.progress.canSpread = canSpread(in: grid)
  }

  /// Takes spent tiles off the front until it finds a sick person who can reach a healthy one.
  private func canSpread(in grid: Grid) -> Bool {
    let (reader, census) = (grid.reader, grid.people.census)
    guard grid.progress.rule.chance != .never, census.spreaders > 0 else { return false }
    if let rule: ScaledRule = grid.scaledRule,
      !rule.spreadsPlainly || reader.kinds.traits.hasBarriers
    {
      // The run goes on in any case, and then the answer only saves a little work.
      guard !grid.people.timers.areRunning else { return true }
      var search: Reachability = Reachability(in: reader, under: rule)
      return grid.people.front.contains {
        reader.mightSpread(from: $0) && search.canSpread(from: $0)
      }
    }
    guard census[.healthy] > 0 else { return false }
    let spreader = nextStep.spreaders(for: 1)[0]
    return grid.progress.rule.hasTravel
      || grid.people.front.dropFirst {
        reader.mightSpread(from: $0) && spreader.hasFrontier(in: $0, of: reader)
      }
  }
}
