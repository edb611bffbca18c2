/// Some of a tile's sick, on their way through a step's draws.
///
/// What a draw gives cannot be predicted. So each stage is a short loop of its own that never
/// branches on one, and keeps only those who still matter.
struct ContactBatch: ~Copyable {
  /// Few enough to stay in the nearest cache.
  static var capacity: Int { 512 }

  struct Entry {
    /// How far they are into any of the tile's series of draws.
    var offset: UInt64
    /// What is left of their draw for contacts, and later the key of their draws for chance.
    var draw: UInt64
    var place: TilePlace
    /// How many they have left, and later which neighbours those are.
    var contacts: UInt16
  }

  /// A contact that has passed the test of chance, at least for the most susceptible.
  struct Hit {
    var draw: UInt64
    var place: TilePlace
    var direction: UInt8
  }

  let entries: ZeroedBuffer<Entry> = ZeroedBuffer(count: capacity + 1)
  let hits: ZeroedBuffer<Hit> = ZeroedBuffer(count: capacity + 1)

  /// Draws the number of contacts of each, and returns how many of them have any.
  @inline(never)
  func call(
    _ places: ZeroedBuffer<TilePlace>.Cells, _ range: Range<Int>, by spread: SpreadParameters,
    factor: Int, among candidates: borrowing PaddedTile, _ draws: TileDraws
  ) -> Int {
    let (entries, neighbourhood) = (entries.cells, spread.neighbours.mask)
    @inline(__always) func call(_ contacts: Rule.Contacts) -> Int {
      var kept = 0
      for index in range {
        let place = places[index]
        let offset = draws.offset(place.row, place.column)
        var draw = draws[offset]
        let count = contacts.count(from: &draw, factor: factor) {
          candidates.neighbours(row: place.row, column: place.column) & neighbourhood
        }
        entries[kept] = Entry(
          offset: offset, draw: draw, place: place, contacts: UInt16(truncatingIfNeeded: count))
        kept &+= count.isPositiveBit
      }
      return kept
    }
    return switch spread.contacts {
    case .upTo: call(.upTo)
    case .exactly: call(.exactly)
    case .atLeastOne: call(.atLeastOne)
    }
  }

  /// Chooses the neighbours whom each meets, and returns how many of them meet any.
  @inline(never)
  func choose(
    for count: Int, among candidates: borrowing PaddedTile, _ neighbourhood: NeighbourMask,
    _ chanceDraws: TileDraws
  ) -> Int {
    let (entries, choices) = (entries.cells, NeighbourChoices.shared)
    var kept = 0
    for index in 0..<count {
      var entry = entries[index]
      let eligible = candidates.neighbours(row: entry.place.row, column: entry.place.column)
      entry.contacts = choices.mask(
        of: Int(entry.contacts), among: eligible & neighbourhood, by: entry.draw)
      entry.draw = chanceDraws[entry.offset]
      entries[kept] = entry
      kept &+= Int(entry.contacts).isPositiveBit
    }
    return kept
  }

  /// Tests the next contact of each. Returns how many hit, and leaves in `count` those with more.
  @inline(never)
  func attempt(for count: inout Int, _ chance: DrawThreshold) -> Int {
    let (entries, hits) = (entries.cells, hits.cells)
    var (kept, found) = (0, 0)
    for index in 0..<count {
      var entry = entries[index]
      let direction = (UInt32(entry.contacts) | 1 &<< 16).trailingZeroBitCount
      let draw = Draws(key: entry.draw)[direction]
      hits[found] = Hit(
        draw: draw, place: entry.place, direction: UInt8(truncatingIfNeeded: direction))
      found &+= chance.hits(draw)
      entry.contacts &= entry.contacts &- 1
      entries[kept] = entry
      kept &+= Int(entry.contacts).isPositiveBit
    }
    count = kept
    return found
  }
}

extension Int {
  /// 1 or 0 for a number that is not negative, in a form that the compiler makes no branch of.
  fileprivate var isPositiveBit: Int { Int(bitPattern: UInt(bitPattern: 0 &- self) &>> 63) }
}
