/// Writes down every infection of a run that is replayed on one lane.
package final class CaseRecorder {
  private var cases: [PackedCase] = []
  /// The steps in which anything was written, in order.
  private var moments: [Int] = []
  /// One more than each person's latest case: by tile where it has many, and else by person.
  private var tables: [UnsafeMutablePointer<UInt32>?]
  private var byPerson: [UInt64: UInt32] = [:]
  private var casesInTile: [Tile: Int] = [:]
  private var tableCount: Int = 0

  /// It takes its memory for so many cases at once.
  package init(expecting count: Int, in layout: GroupLayout) {
    cases.reserveCapacity(count)
    tables = Array(repeating: nil, count: Tiling(layout).capacity)
  }

  deinit { for table in tables { table?.deallocate() } }

  /// Whether more steps have been eventful than a case can count.
  package var hasOverflowed: Bool { moments.count > PackedCase.mostMoments }
  var byteCount: Int {
    cases.capacity * MemoryLayout<PackedCase>.stride + tableCount * 16_384 + byPerson.capacity * 16
      + tables.count * 8
  }

  package func record(of grid: GridReader) -> CaseRecord {
    for table in tables { table?.deallocate() }
    (tables, byPerson) = ([], [:])
    return CaseRecord(cases, moments: moments, of: grid)
  }

  func add(_ infections: [Infection], in people: People) {
    guard !infections.isEmpty else { return }
    let moment = moment(at: people.moment.step)
    let tags = people.tags.all.map(\.people)
    // First, since a source may be catching it again.
    let sources = infections.map { id(at: $0.source) }
    for (infection, source) in zip(infections, sources) {
      let last = Int(id(at: infection.target))
      if last > 0, cases[last - 1].outcome == nil {
        cases[last - 1].end(as: .reinfected, at: moment)
      }
      add(
        infection.target, source: source, route: infection.route + 1,
        variant: infection.variant, tags: tags, moment: moment, people.tiling)
    }
  }

  func addFirstCases(
    _ people: BitmapView, variant: Int, in tile: Tile, of group: People, at step: Int
  ) {
    let (moment, tags): (Int, [PeopleSet]) = (moment(at: step), group.tags.all.map(\.people))
    for row in 0..<Bitmap.side {
      people[row].forEachBit {
        add(
          TileSpot(tile, row: row, column: $0), source: 0, route: 0, variant: variant,
          tags: tags, moment: moment, group.tiling)
      }
    }
  }

  /// For people who are now ill. Whoever met no one and has no case yet gets one, and a relapse opens the last again.
  func open(_ people: BitmapView, isNew: Bool, in tile: Tile, of group: People, at step: Int) {
    var unknown = people.copy
    unknown.keep { row, column in
      let id = Int(id(at: TileSpot(tile, row: row, column: column)))
      if id > 0, !isNew { cases[id - 1].reopen() }
      return id == 0 || cases[id - 1].outcome != nil
    }
    unknown.withView { addFirstCases($0, variant: 0, in: tile, of: group, at: step) }
  }

  /// Tells the latest case of each of some people that something has happened.
  @inline(__always)
  func update(
    _ people: BitmapView, in tile: Tile, at step: Int,
    _ change: (inout PackedCase, _ moment: Int) -> Void
  ) {
    let moment: Int = moment(at: step)
    cases.withUnsafeMutableBufferPointer { cases in
      for row in 0..<Bitmap.side {
        people[row].forEachBit {
          let id = id(at: TileSpot(tile, row: row, column: $0))
          if id > 0 { change(&cases[Int(id) - 1], moment) }
        }
      }
    }
  }

  @inline(__always)
  private func add(
    _ spot: TileSpot, source: UInt32, route: Int, variant: Int, tags: [PeopleSet],
    moment: Int, _ tiling: Tiling
  ) {
    var bits: Int = 0
    for bit in tags.indices where tags[bit].contains(spot) { bits |= 1 << bit }
    cases.append(
      PackedCase(
        place: tiling.index(of: tiling.place(of: spot)), source: source, route: route,
        variant: variant, tags: bits, caught: moment))
    if let table: UnsafeMutablePointer<UInt32> = tables[spot.tile] {
      table[spot.inTile] = UInt32(cases.count)
    } else {
      addToSparseTile(spot)
    }
  }

  /// A table would waste 16 KiB on a tile with a case or two, unless the whole group is small.
  @inline(never)
  private func addToSparseTile(_ spot: TileSpot) {
    casesInTile[spot.tile, default: 0] += 1
    guard
      casesInTile[spot.tile, default: 0] > 256 || tables.count * 512 < cases.capacity
        || tables.count <= 256
    else {
      byPerson[spot.bits] = UInt32(cases.count)
      return
    }
    let table: UnsafeMutablePointer<UInt32> = .allocate(capacity: 4_096)
    table.initialize(repeating: 0, count: 4_096)
    for place in 0..<4_096 where casesInTile[spot.tile, default: 0] > 1 {
      table[place] =
        byPerson.removeValue(forKey: TileSpot(spot.tile, row: place >> 6, column: place).bits) ?? 0
    }
    table[spot.inTile] = UInt32(cases.count)
    (tables[spot.tile], tableCount) = (table, tableCount + 1)
  }

  @inline(__always)
  private func id(at spot: TileSpot) -> UInt32 {
    tables[spot.tile]?[spot.inTile] ?? byPerson[spot.bits] ?? 0
  }

  private func moment(at step: Int) -> Int {
    if moments.last != step { moments.append(step) }
    return min(moments.count, PackedCase.mostMoments)
  }
}

/// A case in 24 bytes. Its times are moments, counted from 1, and 0 until they come.
struct PackedCase: Sendable {
  static var mostMoments: Int { 1 << 21 - 1 }

  /// From the lowest bits: the place's number in 40, the tags in 8, the variant, the route and the outcome in 2, 4 and 3.
  private var facts: UInt64
  /// The source's id, or 0.
  let source: UInt32
  let caught: UInt32
  /// When it fell sick, was found and ended, in 21 bits each.
  private var times: UInt64 = 0

  init(place: Int, source: UInt32, route: Int, variant: Int, tags: Int, caught: Int) {
    facts = UInt64(truncatingIfNeeded: place | tags &<< 40 | variant &<< 48 | route &<< 50)
    (self.source, self.caught) = (source, UInt32(truncatingIfNeeded: caught))
  }

  var place: Int { Int(facts & (1 << 40 - 1)) }
  var tags: Int { Int(facts >> 40 & 255) }
  var variant: Int { Int(facts >> 48 & 3) }
  var route: Int { Int(facts >> 50 & 15) }
  var outcome: CaseRecord.Outcome? { CaseRecord.Outcome(rawValue: Int(facts >> 54)) }
  var sickFrom: Int { Int(times) & Self.mostMoments }
  var found: Int { Int(times >> 21) & Self.mostMoments }
  var ended: Int { Int(times >> 42) }

  /// The first time counts, here and in `find`.
  mutating func fallSick(at moment: Int) { if sickFrom == 0 { times |= UInt64(moment) } }
  mutating func find(at moment: Int) { if found == 0 { times |= UInt64(moment) << 21 } }

  mutating func reopen() {
    times &= 1 << 42 - 1
    facts &= 1 << 54 - 1
  }

  mutating func end(as outcome: CaseRecord.Outcome, at moment: Int) {
    (times, facts) = (times | UInt64(moment) << 42, facts | UInt64(outcome.rawValue) << 54)
  }
}
