/// A grid as it once was. The healthy and all sums are left out, since they follow from the rest.
package struct FrozenGrid {
  private enum Role: Hashable {
    case state(Health)
    case isolated, infectedBefore, silent
    case digit(Int)
    case symptomDigit(Int)
    case variant(Int)
    case earlier(Int)
    case tag(String)
  }

  private let progress: RunProgress
  /// What the grid took, and so what thawing it takes.
  package let liveBytes: Int
  private let layout: GroupLayout
  private var sets: [Role: FrozenSet] = [:]
  private let tagNames: [String]
  private let variantNames: [String]
  private let timers: Timers.Schedule
  private let symptomTimers: Timers.Schedule
  private let front: TileSet
  private let usage: People.Usage

  init(
    _ people: People, _ progress: RunProgress, after earlier: FrozenGrid?, ledger: FrozenTile.Ledger
  ) {
    (self.progress, layout, liveBytes) = (
      progress, people.tiling.layout, MemoryEstimate(of: people).bytes
    )
    (timers, front, usage) = (people.timers.schedule(of: people.tiling), people.front, people.usage)
    (tagNames, variantNames) = (people.tags.all.map(\.name), people.variants.all.map(\.name))
    symptomTimers = people.symptomTimers.schedule(of: people.tiling)
    func freeze(_ set: PeopleSet, as role: Role) {
      sets[role] = FrozenSet(set, people.tiling, after: earlier?.sets[role], ledger: ledger)
    }
    for health in Health.allCases where health != .healthy && people.census[health] > 0 {
      freeze(people[health], as: .state(health))
    }
    if people.census.isolated > 0 { freeze(people.isolated, as: .isolated) }
    if people.usage.hasHealed { freeze(people.infectedBefore, as: .infectedBefore) }
    for (position, digit) in people.timers.sets.enumerated() where people.timers.areRunning {
      freeze(digit, as: .digit(position))
    }
    for tag in people.tags.all { freeze(tag.people, as: .tag(tag.name)) }
    if people.usage.hasSilence { freeze(people.silent, as: .silent) }
    for (position, digit) in people.symptomTimers.sets.enumerated() {
      freeze(digit, as: .symptomDigit(position))
    }
    for (number, variant) in zip(1..., people.variants.all) {
      freeze(variant.people, as: .variant(number))
    }
    for (number, set) in people.variants.earlier.enumerated() { freeze(set, as: .earlier(number)) }
  }

  package var step: Int { progress.step }

  package var byteCount: Int {
    sets.values.reduce(1_024) { $0 + $1.byteCount } + timers.byteCount + symptomTimers.byteCount
      + front.byteCount
      + progress.byteCount
  }

  package func thawed() -> Grid {
    let grid = Grid(layout, seed: progress.seed, rule: progress.rule)
    let (people, tiling) = (grid.people, grid.people.tiling)
    (grid.progress, people.usage) = (progress, usage)
    people.timers.resume(timers)
    people.symptomTimers.resume(symptomTimers)
    for name in variantNames { _ = people.variants.number(of: name) }
    for name in tagNames {
      guard let members = people.tags.people(name) else { continue }
      var (count, tiles) = (0, [Tile]())
      sets[.tag(name)]?.thaw(into: members, tiling) { tile, _, more in
        count += more
        tiles.append(tile)
      }
      people.tags.absorb(count, of: name, in: tiles)
    }
    grid.followRule()
    for (role, set) in sets {
      switch role {
      case .state(let health):
        set.thaw(into: people[health], tiling) { tile, members, count in
          people[.healthy].remove(members, count: count, in: tile)
          var change = TileChange()
          change.census[health.rawValue] = Int32(count)
          change.census[Health.healthy.rawValue] = -Int32(count)
          people.absorb(change, in: tile)
        }
      case .isolated:
        set.thaw(into: people.isolated, tiling) { tile, _, count in
          var change = TileChange()
          change.census[Census.isolatedLane] = Int32(count)
          people.absorb(change, in: tile)
        }
      case .infectedBefore: set.thaw(into: people.infectedBefore, tiling)
      case .digit(let position): set.thaw(into: people.timers.sets[position], tiling)
      case .silent: set.thaw(into: people.silent, tiling)
      case .symptomDigit(let position): set.thaw(into: people.symptomTimers.sets[position], tiling)
      case .variant(let number):
        set.thaw(into: people.variants[number], tiling) { tile, _, count in
          var change: SIMD4<Int16> = .zero
          change[number] = Int16(count)
          people.variants.absorb(change, in: tile)
        }
      case .earlier(let number):
        people.variants.makeRoomForEarlier()
        set.thaw(into: people.variants.earlier[number], tiling)
      case .tag: break
      }
    }
    people.front = front
    return grid
  }
}
