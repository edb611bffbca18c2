/// Makes the changes to people who are followed, with what no reader sees: the lanes, and the step being
/// worked out. One thread uses it at a time.
///
/// Every change asks first for the most memory it could take, so a refusal leaves the people whole.
final class PeopleChanger: WorldChanger {
  let lanes: Lanes
  let nextStep: PendingStep
  /// Those whom readers see.
  private var settled: People
  /// A copy that takes the ticks of a step, so that readers never see half of one, and an edit can cut in.
  private var ticking: People?
  private let limit: MemoryLimit
  private var selection: Selection?
  /// Where lanes leave what they changed.
  private let changes: ZeroedBuffer<TileChange>

  init(of people: People, lanes: Lanes, limit: MemoryLimit) {
    settled = people
    self.lanes = lanes
    self.limit = limit
    nextStep = PendingStep(people.tiling)
    changes = ZeroedBuffer(count: min(people.tiling.capacity, 8_192))
  }

  private var people: People { ticking ?? settled }
  var world: any World { settled }
  var isWorthSharing: Bool { nextStep.isWorthSharing }

  var memoryInUse: Int {
    people.reader.footprint.bytes + nextStep.byteCount + (selection?.bytes ?? 0)
      + people.tracing.byteCount
      + (people.recorder?.byteCount ?? 0) + (ticking == nil ? 0 : settled.reader.footprint.bytes)
  }

  func prepareStep(monitor: WorkMonitor) throws(EpidemicError) -> Bool {
    guard settled.ticks != nil else {
      return try Stepper(self).prepare(from: settled.reader, monitor: monitor)
    }
    do {
      if ticking == nil { try copyForTicks() }
      guard try Stepper(self).prepare(from: people.reader, monitor: monitor) else { return false }
      people.moment = people.reader.next
      Stepper(self).commit(to: people)
      return people.moment.endsAStep
    } catch {
      ticking = nil
      throw error
    }
  }

  func commitStep() {
    guard let done = ticking else { return Stepper(self).commit(to: settled) }
    done.moment = settled.moment
    settled = done
    ticking = nil
  }

  private func copyForTicks() throws(EpidemicError) {
    try requireMemory { _ in settled.reader.footprint.bytes + settled.reader.footprint.frozenBytes }
    let copy = FrozenPeople(settled).thawed(recorder: settled.recorder)
    copy.moment = settled.moment
    copy.countTicks()
    ticking = copy
  }

  /// A change belongs to the last whole step.
  private func dropTicks() {
    if ticking.take() != nil { nextStep.discard() }
  }

  func prepare(_ edit: Edit, draws: Draws, monitor: WorkMonitor) throws(EpidemicError) -> () ->
    EditOutcome
  {
    dropTicks()
    let editor = PeopleEditor(changer: self)
    let prepared = try editor.prepare(edit, draws: draws, in: people.reader, monitor: monitor)
    return { [people] in
      editor.commit(prepared, to: people)
      return prepared.outcome
    }
  }

  func follow(_ rule: Rule, with table: StateTable) throws(EpidemicError) {
    dropTicks()
    try PeopleEditor(changer: self).setRule(rule, with: table, of: people)
  }

  /// One serves every edit, since making one costs time for each tile of the group.
  func emptySelection() -> Selection {
    let empty = selection ?? Selection(people.tiling)
    empty.removeAll()
    selection = empty
    return empty
  }

  /// `extra` is given the room that is left. All but the largest groups are spared the sums.
  func requireMemory(_ extra: (_ room: Int) -> Int = { _ in 0 }) throws(EpidemicError) {
    guard people.reader.footprint.worstCase >= limit.bytes / 2 || people.reader.needsInfections
    else { return }
    try limit.require(beyond: memoryInUse, extra)
  }

  /// Updates tiles side by side, then brings the rest in line. `body` gets each tile's position in the
  /// list, and must write to that tile alone.
  @inline(__always)
  func change(_ tiles: [Tile], _ body: (Int, Tile, inout TileChange) -> Void) {
    let people = people
    for start in stride(from: 0, to: tiles.count, by: changes.count) {
      let count = min(changes.count, tiles.count - start)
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
      for index in 0..<count { people.absorb(changes[index], in: tiles[start + index]) }
    }
    people.totals.canSpread =
      (people.rule.chance != .never || people.network != nil)
      && (people.census.spreaders > 0 || !people.states.spreadsPlainly)
      && nextStep.spreaders(for: people.reader, lanes: 1)[0].canSpread(among: people)
  }
}
