/// A grid as it once was.
package struct FrozenGrid {
  let progress: RunProgress
  let people: FrozenPeople

  package var step: Int { progress.step }
  /// What the grid took, and so what thawing it takes.
  package var liveBytes: Int { people.liveBytes }
  package var byteCount: Int { people.byteCount + progress.byteCount }

  package func thawed() -> Grid { Grid(people.tiling.layout, progress, world: people.thawed()) }
}

/// The healthy and the sums over tiles are left out, since they follow from the rest.
struct FrozenPeople {
  let tiling: Tiling
  let liveBytes: Int
  private let rule: Rule
  private let scaledRule: ScaledRule?
  private let totals: Figures
  private let tracing: ContactTracing
  private let front: TileSet
  private let schedules: [Timers.Schedule]
  private let network: Network?
  /// In the order made, which numbers the tags and variants.
  private let sets: [(plane: Plane, set: FrozenSet)]

  /// It shares what has not changed with an `earlier` one.
  init(
    _ people: People, after earlier: FrozenPeople? = nil,
    ledger: FrozenTile.Ledger = FrozenTile.Ledger()
  ) {
    tiling = people.tiling
    scaledRule = people.scaledRule
    liveBytes = MemoryEstimate(of: people).bytes
    rule = people.rule
    totals = people.totals
    tracing = people.tracing
    front = people.front
    schedules = people.allTimers.map { $0.schedule(of: people.tiling) }
    network = people.network
    sets = people.planes.used.filter { $0.plane != .look(.healthy) }.map { plane, set in
      let before = earlier?.sets.first { $0.plane == plane }?.set
      return (plane, FrozenSet(set, people.tiling, after: before, ledger: ledger))
    }
  }

  var byteCount: Int {
    sets.reduce(1_024) { $0 + $1.set.byteCount } + schedules.reduce(0) { $0 + $1.byteCount }
      + front.byteCount + tracing.byteCount + totals.stockLevels.byteCount
  }

  func thawed(recorder: CaseRecorder? = nil) -> People {
    let people = People(tiling, rule: rule, network: network, recorder: recorder, like: scaledRule)
    for (timers, schedule) in zip(people.allTimers, schedules) { timers.resume(schedule) }
    for (plane, set) in sets {
      let addUp = people.sums(of: plane)
      set.thaw(into: people.planes.use(plane), people.tiling, visit: addUp)
    }
    people.followRule()
    people.totals = totals
    people.tracing = tracing
    people.front = front
    return people
  }
}

extension People {
  /// What to do with each tile's members as a plane is filled, for the sums that follow from it.
  fileprivate func sums(of plane: Plane) -> (Tile, BitmapView, _ count: Int) -> Void {
    switch plane {
    case .tag(let name):
      _ = tags.people(name)
      return { [self] tile, _, count in tags.absorb(count, of: name, in: [tile]) }
    case .variant(let name):
      let number = variants.number(of: name)
      return { [self] tile, _, count in
        var change = SIMD4<Int16>.zero
        change[number] = Int16(count)
        variants.absorb(change, in: tile)
      }
    case .earlier: variants.makeRoomForEarlier()
    default: break
    }
    guard let lane = plane.lane else { return { _, _, _ in } }
    return { [self] tile, members, count in
      var change = SIMD8<Int32>.zero
      change[lane] = Int32(count)
      if lane != Census.isolatedLane {
        self[.healthy].remove(members, count: count, in: tile)
        change[Health.healthy.rawValue] = -Int32(count)
      }
      pyramid.add(change, in: tile)
    }
  }
}

/// One tile's members as they once were. Checkpoints share it for as long as it does not change.
package final class FrozenTile {
  /// Counts the tiles that are alive, on the one thread that uses them.
  package final class Ledger {
    fileprivate var tiles: Int = 0

    package init() {}

    package var bytes: Int { tiles * (MemoryLayout<Bitmap>.stride + 48) }
  }

  private var bitmap: Bitmap
  private let ledger: Ledger

  init(_ members: BitmapView, ledger: Ledger) {
    (bitmap, self.ledger) = (members.copy, ledger)
    ledger.tiles += 1
  }

  deinit { ledger.tiles -= 1 }

  func withView<Result>(_ body: (BitmapView) -> Result) -> Result { bitmap.withView(body) }

  func equals(_ other: BitmapView) -> Bool {
    withView { mine in (0..<Bitmap.side).allSatisfy { mine[$0] == other[$0] } }
  }
}

/// A set of people as it once was.
struct FrozenSet {
  private var whole: TileSet?
  private var mixed: [(tile: Tile, members: FrozenTile)] = []

  init(_ set: PeopleSet, _ tiling: Tiling, after earlier: FrozenSet?, ledger: FrozenTile.Ledger) {
    var older = (earlier?.mixed ?? [])[...]
    var (whole, hasWhole) = (TileSet(tiling), false)
    mixed.reserveCapacity(set.bitmapBytes / PeopleSet.bytesPerMixedTile)
    tiling.forEachTile { tile in
      guard !set.isEmpty(in: tile) else { return }
      guard set.isMixed(tile) else {
        hasWhole = true
        return whole.insert(tile)
      }
      while let first = older.first, first.tile < tile { older.removeFirst() }
      if let first = older.first, first.tile == tile, first.members.equals(set.view(of: tile)) {
        mixed.append(first)
      } else {
        mixed.append((tile, FrozenTile(set.view(of: tile), ledger: ledger)))
      }
    }
    self.whole = hasWhole ? whole : nil
  }

  /// Without the tiles, which the ledger counts.
  var byteCount: Int { (whole?.byteCount ?? 0) + mixed.capacity * 16 }

  /// Fills an empty set, and shows `visit` each tile's members and their number.
  @inline(__always)
  func thaw(
    into set: PeopleSet, _ tiling: Tiling, visit: (Tile, BitmapView, Int) -> Void
  ) {
    whole?.forEachTile { tile in
      set.insertAll(in: tile)
      visit(tile, tiling.shapes[tile], tiling.shapes.population(of: tile))
    }
    for (tile, members) in mixed {
      members.withView { members in
        guard case let count = members.count, count > 0 else { return }
        set.insert(members, count: count, in: tile)
        visit(tile, members, count)
      }
    }
  }
}
