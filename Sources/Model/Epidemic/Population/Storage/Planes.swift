/// What one bit of each person says.
enum Plane: Hashable {
  case look(Health)
  case ownState(String)
  case isolated, infectedBefore, noCase, silent, fresh
  /// One binary digit of the steps left: in a state, until symptoms show, and in quarantine.
  case timer(Int)
  case symptoms(Int)
  case quarantine(Int)
  case tag(String)
  case variant(String)
  /// Still immune to the variant with this number, though they have since caught another.
  case earlier(Int)
  case selected

  /// Whether it can change when someone changes state, whichever states those are.
  var followsState: Bool {
    switch self {
    case .ownState, .isolated, .noCase, .silent, .fresh, .timer, .symptoms, .variant, .earlier: true
    case .look, .infectedBefore, .tag, .quarantine, .selected: false
    }
  }

  /// Where a census counts it, if it does.
  var lane: Int? {
    if case .look(let health) = self {
      health.rawValue
    } else {
      self == .isolated ? Census.isolatedLane : nil
    }
  }
}

/// Every set of people that a grid has. Checkpoints and memory limits walk it, so a new set needs only a
/// `Plane`. It owns their memory.
final class Planes {
  private final class Entry {
    let plane: Plane
    let set: PeopleSet
    /// One that has never been written to takes no memory.
    var isUsed: Bool = false
    private let tags: ZeroedBuffer<UInt>
    private let mixedTiles: PeopleSet.Counter = .allocate(capacity: 1)

    init(_ plane: Plane, _ tiling: Tiling) {
      let tags = ZeroedBuffer<UInt>(count: tiling.capacity)
      mixedTiles.initialize(to: .init(0))
      set = PeopleSet(
        tags: tags.cells, mixedTiles: mixedTiles, shapes: tiling.shapes,
        holdingEveryone: plane == .look(.healthy))
      self.plane = plane
      self.tags = tags
    }

    deinit { mixedTiles.deallocate() }
  }

  let tiling: Tiling
  private var entries: [Entry] = []

  init(_ tiling: Tiling) {
    self.tiling = tiling
  }

  deinit {
    for entry in entries {
      for tile in 0..<tiling.capacity {
        guard entry.set.bitmapBytes > 0 else { break }
        if entry.set.isMixed(tile) { entry.set.removeAll(in: tile) }
      }
    }
  }

  /// Makes the set if it is new. Call `use` before anyone goes into it.
  subscript(plane: Plane) -> PeopleSet { entry(for: plane).set }

  @discardableResult
  func use(_ plane: Plane) -> PeopleSet {
    let entry = entry(for: plane)
    entry.isUsed = true
    return entry.set
  }

  func isUsed(_ plane: Plane) -> Bool { entries.contains { $0.isUsed && $0.plane == plane } }

  var used: [(plane: Plane, set: PeopleSet)] { entries.filter(\.isUsed).map { ($0.plane, $0.set) } }
  var bitmapBytes: Int { entries.reduce(0) { $0 + $1.set.bitmapBytes } }

  private func entry(for plane: Plane) -> Entry {
    if let known = entries.first(where: { $0.plane == plane }) { return known }
    entries.append(Entry(plane, tiling))
    return entries[entries.count - 1]
  }
}

/// The people who have a tag or a variant.
struct NamedSet {
  let name: String
  let people: PeopleSet
  var count: Int = 0
  /// Every tile that has ever held a member.
  var tiles: TileSet

  var tally: Status.Tag { Status.Tag(name: name, number: Double(count)) }
}
