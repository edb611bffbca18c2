/// Upper bounds on the memory that the people take, and on what a change to them could add.
struct MemoryEstimate {
  private let people: People

  init(of people: People) {
    self.people = people
  }

  var bytes: Int {
    let tables =
      Health.allCases.count(where: people.isUsed) + 1 + people.timers.sets.count
      + people.tags.all.count + (people.usage.hasIsolation ? 1 : 0) + caseSets.count
    return people.store.bitmapBytes + tables * tableBytes + people.pyramid.byteCount
      + people.timers.scheduleBytes + people.symptomTimers.scheduleBytes + people.tiling.byteCount
  }

  /// Those that say more of a case than its state.
  private var caseSets: [PeopleSet] {
    people.symptomTimers.sets + people.variants.all.map(\.people) + people.variants.earlier
      + (people.usage.hasSilence ? [people.silent] : [])
  }

  /// For a variant that is new, or some people who are traced.
  func growth(ofOneSetIn tiles: Int) -> Int {
    tableBytes + min(tiles, people.tiling.capacity) * PeopleSet.bytesPerMixedTile
  }

  /// Those that a checkpoint copies.
  var bitmapBytes: Int { people.store.bitmapBytes - people[.healthy].bitmapBytes }

  /// What a checkpoint of them could take.
  var frozenBytes: Int {
    bitmapBytes + bitmapBytes / 8 + people.timers.scheduleBytes * 2 + tableBytes / 2 + 1_024
  }

  /// What the group could take at the very worst.
  var worstCase: Int { people.tiling.capacity * 60 * PeopleSet.bytesPerMixedTile }

  /// `room` saves the exact sum when a quick bound is within it.
  func growth(toStep tiles: [Tile], under rule: Rule, room: Int) -> Int {
    let timers = people.timers
    // Timers that an earlier rule started can still end, and lead to any state the rule allows.
    var states = Set(
      Health.allCases.filter {
        people.census[$0] > 0
          && ($0 != .vaccinated || timers.areRunning || !rule.isPlain || rule.lifespan != nil)
      })
    states.formUnion(rule.states)
    if timers.areRunning { states.insert(rule.stateOnRecovering) }
    if timers.areRunning, rule.fatality != .never { states.insert(.dead) }
    let sets =
      states.map { people[$0] } + caseSets
      + (timers.sets.isEmpty && rule.lifespan == nil ? [] : [people.infectedBefore] + timers.sets)
      + (people.usage.hasIsolation ? [people.isolated] : [])
    let calendar = timers.sets.isEmpty ? 0 : listBytes(for: tiles)
    let quickBound = calendar + tiles.count * sets.count * PeopleSet.bytesPerMixedTile
    guard quickBound > room else { return quickBound }
    // A tile whose people are all alike, and cannot catch it, moves on as one.
    let canSplit = rule.sendsPeopleDifferentWays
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

  func growth(
    toEdit tiles: [Tile], between states: [Health], under rule: Rule, selected: PeopleView
  ) -> Int {
    let isCure = states.last == .healthy
    let sets =
      states.map { people[$0] } + (isCure ? [people.infectedBefore] : []) + people.timers.sets
      + caseSets
      + (isCure && people.census.isolated > 0 ? [people.isolated] : [])
    let varies =
      states.last.flatMap(rule.stay).map { $0.common == nil } ?? false || !caseSets.isEmpty
    let split = tiles.filter { varies || selected.isMixed($0) || !isUniform($0) }
    let newTables = states.count { !people.isUsed($0) }
    return listBytes(for: tiles) + newTables * tableBytes + growth(of: sets, in: split)
  }

  func growth(toRetime tiles: [Tile], under new: Rule) -> Int {
    let varies = new.stays.contains { $0.common == nil } || new.silent != .never
    let split = tiles.filter { varies || !isUniform($0) }
    let newDigits =
      max(0, Timers.digitCount(for: new.longestTimer) - people.timers.sets.count)
      + max(0, Timers.digitCount(for: new.symptomsAfter) - people.symptomTimers.sets.count)
      + (new.silent != .never && !people.usage.hasSilence ? 1 : 0)
    let sets =
      people.timers.sets + caseSets
      + (new.immuneFor ?? 1 < 1
        ? [people[.healthy], people[.recovered], people.infectedBefore] : [])
    let newTables = newDigits + new.states.count { !people.isUsed($0) }
    return listBytes(for: tiles) + newTables * tableBytes + growth(of: sets, in: split)
      + newDigits * split.count * PeopleSet.bytesPerMixedTile
  }

  /// A set's word for each tile.
  private var tableBytes: Int { people.tiling.capacity * MemoryLayout<UInt>.stride }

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
