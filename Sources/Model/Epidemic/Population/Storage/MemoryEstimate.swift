/// Upper bounds on the memory that the people take, and on what a change to them could add.
struct MemoryEstimate {
  private let people: People

  init(of people: People) {
    self.people = people
  }

  var bytes: Int {
    people.planes.bitmapBytes + people.planes.used.count * tableBytes + people.pyramid.byteCount
      + people.allTimers.reduce(0) { $0 + $1.scheduleBytes } + people.tiling.byteCount
      + people.totals.stockLevels.byteCount
  }

  /// Those that a checkpoint copies.
  var bitmapBytes: Int { people.planes.bitmapBytes - people[.healthy].bitmapBytes }

  /// What a checkpoint of them could take.
  var frozenBytes: Int {
    bitmapBytes + bitmapBytes / 8 + people.timers.scheduleBytes * 2 + tableBytes / 2 + 1_024
  }

  /// What the group could take at the very worst.
  var worstCase: Int {
    people.tiling.capacity * (people.rule.isOfSettingsInSteps ? 60 : 160)
      * PeopleSet.bytesPerMixedTile
  }

  /// For a variant that is new, or some people who are traced.
  func growth(ofOneSetIn tiles: Int) -> Int {
    tableBytes + min(tiles, people.tiling.capacity) * PeopleSet.bytesPerMixedTile
  }

  /// `room` saves the exact sum when a quick bound is within it.
  func growth(toStep tiles: [Tile], room: Int) -> Int {
    let rule = people.rule
    let table = people.states.table
    let timers = people.timers
    var looks = table.looks.union(
      Health.allCases.filter {
        people.census[$0] > 0
          && ($0 != .vaccinated || timers.areRunning || !rule.isPlain || rule.lifespan != nil)
      })
    // Timers that an earlier rule started can still end, and lead to any state that this one allows.
    if timers.areRunning { looks.formUnion(table.exits.joined().map { table.rows[$0.to].look }) }
    let sets =
      looks.map { people[$0] } + setsThatFollowState
      + (timers.hasDigits || rule.lifespan != nil || people.states.hasLeaks
        ? [people.infectedBefore] : [])
    let calendar = timers.hasDigits ? listBytes(for: tiles) : 0
    let quickBound = calendar + tiles.count * sets.count * PeopleSet.bytesPerMixedTile
    guard quickBound > room else { return quickBound }

    // A tile whose people are all alike, and cannot catch it, moves on as one.
    let canSplit = table.divides || rule.isolate != .never || rule.lifespan != nil || !rule.isPlain
    let split = tiles.filter { tile in
      canSplit || !people[.healthy].isEmpty(in: tile) || sets.contains { $0.isMixed(tile) }
    }
    return calendar + growth(of: sets, in: split)
  }

  func growth(toTag name: String, in tiles: [Tile], selected: PeopleView) -> Int {
    let members = people.tags[name]?.people
    let split = tiles.count { selected.isMixed($0) && members?.isMixed($0) != true }
    return (members == nil ? tableBytes : 0) + split * PeopleSet.bytesPerMixedTile
  }

  /// The last of `looks` is the one that people are put in. With `isMove` they may pass on from it.
  func growth(toEdit tiles: [Tile], of looks: [Health], isMove: Bool, selected: PeopleView) -> Int {
    let sets =
      looks.map { people[$0] } + (looks.last == .healthy ? [people.infectedBefore] : [])
      + setsThatFollowState
    let stay = looks.last.flatMap { people.states.cells[$0].stay }
    let varies =
      stay?.varies == true || people.planes.isUsed(.silent) || !people.rule.isOfSettingsInSteps
      || isMove && people.states.table.divides
    let split = tiles.filter { varies || selected.isMixed($0) || !isUniform($0) }
    return listBytes(for: tiles) + newTableBytes(for: looks) + growth(of: sets, in: split)
      + (isMove ? growth(toPassOnIn: split) : 0)
  }

  /// What more it takes if people may pass through a stay of 0, and so end in any state.
  private func growth(toPassOnIn tiles: [Tile]) -> Int {
    let sets = Health.allCases.map { people[$0] } + [people.infectedBefore, people.noCase]
    return newTableBytes(for: Health.allCases) + tableBytes + growth(of: sets, in: tiles)
  }

  func growth(toRetime tiles: [Tile], under new: Rule, with table: StateTable) -> Int {
    let varies = table.anyStayVaries || new.silent != .never || !new.isOfSettingsInSteps
    let split = tiles.filter { varies || !isUniform($0) }
    let unseen = new.symptomsAfter * new.time.unitsInAStep
    let newSets =
      max(0, Timers.digitCount(for: table.longestTimer(in: new.time)) - people.timers.sets.count)
      + max(0, Timers.digitCount(for: unseen) - people.symptomTimers.sets.count)
      + (new.silent != .never && !people.planes.isUsed(.silent) ? 1 : 0)
      + (new.time == .steps ? 0 : 2)
    let mayPassOn = !new.isOfSettingsInSteps || new.immuneFor ?? 1 < 1
    return listBytes(for: tiles) + newTableBytes(for: table.looks)
      + growth(of: setsThatFollowState, in: split)
      + newSets * (tableBytes + split.count * PeopleSet.bytesPerMixedTile)
      + (mayPassOn ? growth(toPassOnIn: split) : 0)
  }

  private var setsThatFollowState: [PeopleSet] {
    people.planes.used.filter(\.plane.followsState).map(\.set)
  }

  /// A set's word for each tile.
  private var tableBytes: Int { people.tiling.capacity * MemoryLayout<UInt>.stride }

  private func newTableBytes(for looks: some Sequence<Health>) -> Int {
    looks.count { !people.planes.isUsed(.look($0)) } * tableBytes
  }

  /// A list of tiles with room to grow, and their places in the calendar.
  private func listBytes(for tiles: [Tile]) -> Int { tiles.count * 4 * MemoryLayout<Tile>.stride }

  private func isUniform(_ tile: Tile) -> Bool {
    !Health.allCases.contains { people[$0].isMixed(tile) }
  }

  private func growth(of sets: [PeopleSet], in tiles: [Tile]) -> Int {
    sets.reduce(0) { sum, set in sum + tiles.count { !set.isMixed($0) } }
      * PeopleSet.bytesPerMixedTile
  }
}
