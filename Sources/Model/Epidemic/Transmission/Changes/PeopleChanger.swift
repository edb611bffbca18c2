/// Makes the changes to people who are followed, with what no reader sees: the lanes, and the step being
/// worked out. One thread uses it at a time.
///
/// Every change asks first for the most memory it could take, so a refusal leaves the people whole.
final class PeopleChanger: WorldChanger {
  let lanes: Lanes
  let nextStep: PendingStep
  private let people: People
  private let limit: MemoryLimit
  private var selection: Selection?
  /// Where lanes leave what they changed.
  private let changes: ZeroedBuffer<TileChange>

  init(of people: People, lanes: Lanes, limit: MemoryLimit) {
    self.people = people
    self.lanes = lanes
    self.limit = limit
    nextStep = PendingStep(people.tiling)
    changes = ZeroedBuffer(count: min(people.tiling.capacity, 8_192))
  }

  var isWorthSharing: Bool { nextStep.isWorthSharing }

  var memoryInUse: Int {
    people.reader.footprint.bytes + nextStep.byteCount + (selection?.bytes ?? 0)
      + people.tracing.byteCount
      + (people.recorder?.byteCount ?? 0)
  }

  func prepareStep(monitor: WorkMonitor) throws(EpidemicError) -> Bool {
    try Stepper(self).prepare(from: people.reader, monitor: monitor)
  }

  func commitStep() { Stepper(self).commit(to: people) }

  func prepare(_ edit: Edit, draws: Draws, monitor: WorkMonitor) throws(EpidemicError) -> () ->
    EditOutcome
  {
    let editor = PeopleEditor(self)
    let prepared = try editor.prepare(edit, draws: draws, in: people.reader, monitor: monitor)
    return { [people] in
      editor.commit(prepared, to: people)
      return prepared.outcome
    }
  }

  func follow(_ rule: Rule, with table: StateTable) throws(EpidemicError) {
    try PeopleEditor(self).setRule(rule, with: table, of: people)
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
    people.canSpread =
      people.rule.chance != .never && (people.census.spreaders > 0 || !people.states.spreadsPlainly)
      && nextStep.spreaders(for: people.reader, lanes: 1)[0].canSpread(among: people)
  }
}
