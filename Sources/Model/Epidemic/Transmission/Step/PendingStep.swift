import Dispatch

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
  /// As the step will leave them, if it changes them.
  var stockLevels: StockLevels?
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
  private var spreaders: [any Spreader] = []
  private var spreadsPlainly: Bool = true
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

  /// One for each lane, of the quickest kind that knows all that the people differ in.
  func spreaders(for grid: PeopleReader, lanes: Int) -> [any Spreader] {
    if grid.spreadsPlainly != spreadsPlainly {
      spreadsPlainly.toggle()
      spreaders = []
    }
    while spreaders.count < lanes {
      spreaders.append(spreadsPlainly ? PlainSpreader(travellers) : ClassSpreader(for: self))
    }
    return spreaders
  }

  func makeLists(for grid: PeopleReader) {
    infections = grid.needsInfections ? infections ?? StepInfections(tiling) : nil
    born = grid.rule.lifespan != nil ? born ?? Selection(tiling) : nil
    found = grid.isTracing ? found ?? Selection(tiling) : nil
  }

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
    stockLevels = nil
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

/// The neighbours whom one tile's sick reach in a step.
struct TileContacts {
  var inside: Bitmap = Bitmap()
  /// Those just outside, by direction in reading order: a row, a column or one corner bit.
  var margin: InlineArray<9, UInt64> = InlineArray(repeating: 0)

  /// The directions in which someone outside was reached, a bit each.
  @inline(__always)
  mutating func spillDirections() -> Int {
    var directions = 0
    for direction in 0..<9 { directions |= (margin[direction] == 0 ? 0 : 1) &<< direction }
    return directions
  }

  /// Takes in the part of a neighbouring tile's margin that lies in `direction` from that tile.
  @inline(__always)
  mutating func receive(_ word: UInt64, sentTowards direction: Int) {
    let row = direction < 3 ? 63 : 0
    let column = direction % 3 == 0 ? 63 : 0
    switch direction {
    case 1, 7: inside.rows[row] |= word
    case 3, 5: word.forEachBit { inside.insert(row: $0, column: column) }
    default: inside.insert(row: row, column: column)
    }
  }
}

/// The people whom travelling contacts reach in a step. Lanes hand them in by the batch.
final class TravelTargets {
  private let tiling: Tiling
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.travellers")
  /// Read it only while no lane is spreading.
  private(set) var reached: Selection?

  init(_ tiling: Tiling) {
    self.tiling = tiling
  }

  func land(_ add: (Selection) -> Void) {
    queue.sync {
      let selection = reached ?? Selection(tiling)
      add(selection)
      reached = selection
    }
  }

  func clear() { reached?.removeAll() }

  /// Gives the memory back too.
  func discard() { reached = nil }
}
