/// The step being worked out. It is kept apart from the grid until it is whole.
///
/// Each tile that takes part has a slot. Lanes fill different slots side by side.
final class PendingStep {
  struct Summary {
    var spillDirections: UInt16 = 0
    var receivesFrom: UInt16 = 0
    var hasNoSpreaders: Bool = false
    var isWaiting: Bool = false
  }

  static var bytesPerSlot: Int { MemoryLayout<TileContacts>.stride + 32 }

  let travellers: TravelTargets
  /// These three are made when a run first needs them: who infects whom, who is replaced by a birth, and who is found.
  private(set) var infections: StepInfections?
  private(set) var born: Selection?
  private(set) var found: Selection?
  private(set) var hasBegun: Bool = false
  private(set) var tiles: [Tile] = []
  private var lastTileCount: Int = 0
  /// Tiles on the front where no one could spread when the step began.
  var idle: [Tile] = []
  /// The slots whose contacts are still to be found.
  private(set) var waiting: [Int] = []
  private(set) var contacts: ZeroedBuffer<TileContacts> = ZeroedBuffer(count: 0)
  private(set) var summaries: ZeroedBuffer<Summary> = ZeroedBuffer(count: 0)
  /// One more than each tile's slot, so that zero is none.
  private let slotNumbers: ZeroedBuffer<Int32>
  private var spreaders: [Spreader] = []

  private var classSpreaders: [ClassSpreader] = []
  private let tiling: Tiling

  init(_ tiling: Tiling) {
    self.tiling = tiling
    travellers = TravelTargets(tiling)
    slotNumbers = ZeroedBuffer(count: tiling.capacity)
  }

  /// Whether the last step had enough tiles to keep several lanes busy.
  var isWorthSharing: Bool { lastTileCount > 2 * Lanes.grain }

  var byteCount: Int {
    slotNumbers.byteCount + contacts.count * Self.bytesPerSlot + (travellers.reached?.bytes ?? 0)
      + (infections?.byteCount ?? 0) + (born?.bytes ?? 0) + (found?.bytes ?? 0)
  }

  /// What making room for this many slots would add to `byteCount`.
  func growth(toHold slots: Int) -> Int {
    slots > contacts.count ? Self.capacity(for: slots) * Self.bytesPerSlot : 0
  }

  func spreaders(for lanes: Int) -> [Spreader] {
    while spreaders.count < lanes { spreaders.append(Spreader(travellers)) }
    return spreaders
  }

  func classSpreaders(for lanes: Int) -> [ClassSpreader] {
    while classSpreaders.count < lanes { classSpreaders.append(ClassSpreader(for: self)) }
    return classSpreaders
  }

  func makeLists(for grid: GridReader) {
    infections = grid.needsInfections ? infections ?? StepInfections(tiling) : nil
    born = grid.hasBirths ? born ?? Selection(tiling) : nil
    found = grid.isTracing ? found ?? Selection(tiling) : nil
  }

  @inline(__always)
  func slot(of tile: Tile) -> Int? { slotNumbers[tile] == 0 ? nil : Int(slotNumbers[tile]) &- 1 }

  func begin(with front: [Tile]) {
    hasBegun = true
    if front.count > contacts.count || Self.capacity(for: front.count) * 4 < contacts.count {
      resize(for: front.count)
    }
    for tile in front { include(tile, spreading: true) }
  }

  /// Gives a tile a slot if it has none. If it is `spreading`, its contacts are found (again).
  @inline(__always) @discardableResult
  func include(_ tile: Tile, spreading: Bool = false) -> Int {
    let slot = slot(of: tile) ?? addSlot(for: tile, cleared: !spreading)
    if spreading, !summaries[slot].isWaiting {
      summaries[slot].isWaiting = true
      waiting.append(slot)
    }
    return slot
  }

  @inline(__always)
  func hasRoom(for more: Int) -> Bool { tiles.count &+ more <= contacts.count }

  func resize(for slots: Int) {
    contacts = contacts.resized(to: Self.capacity(for: slots), keeping: tiles.count)
    summaries = summaries.resized(to: Self.capacity(for: slots), keeping: tiles.count)
  }

  func stopWaiting(forLast count: Int) { waiting.removeLast(count) }

  func clear() {
    lastTileCount = tiles.count
    for tile in tiles { slotNumbers[tile] = 0 }
    tiles.removeAll(keepingCapacity: true)
    waiting.removeAll(keepingCapacity: true)
    idle.removeAll(keepingCapacity: true)
    travellers.clear()
    infections?.clear()
    born?.removeAll()
    found?.removeAll()
    hasBegun = false
  }

  /// Clears the step and gives its memory back.
  func discard() {
    clear()
    travellers.discard()
    (infections, born, found) = (nil, nil, nil)
    resize(for: 0)
  }

  @inline(__always)
  private func addSlot(for tile: Tile, cleared: Bool) -> Int {
    let slot = tiles.count
    precondition(slot < contacts.count, "Room is made first, within the memory limit.")
    tiles.append(tile)
    slotNumbers[tile] = Int32(slot + 1)
    summaries[slot] = Summary()
    if cleared { contacts[slot] = TileContacts() }
    return slot
  }

  private static func capacity(for slots: Int) -> Int { slots == 0 ? 0 : slots + slots / 4 + 32 }
}
