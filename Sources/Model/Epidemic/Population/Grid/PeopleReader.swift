/// People who have places, tile by tile, as a read sees them. Nothing here can write.
package struct PeopleReader {
  private let people: People

  init(_ people: People) {
    self.people = people
  }

  var layout: GroupLayout { people.tiling.layout }
  var tiling: Tiling { people.tiling }
  var rule: Rule { people.rule }
  var scaledRule: ScaledRule? { people.scaledRule }
  var states: StateSets { people.states }

  /// The step or tick that is being prepared.
  var next: Moment { people.moment.next(inTicks: people.ticks) }
  var stockLevels: StockLevels { people.totals.stockLevels }
  var census: Census { people.census }
  var totalCases: Int { people.totals.totalCases }
  var neighbours: Rule.Neighbours { people.rule.neighbours }
  var kinds: PersonKinds { people.tags.kinds }
  var isolated: PeopleView { people.isolated.readOnly }
  var variantCount: Int { people.variants.count }
  var variantNames: [String] { people.variants.all.map(\.name) }
  var tagNames: [String] { people.tags.all.map(\.name) }
  var front: TileSet { people.front }
  var canSpread: Bool { people.totals.canSpread }
  var reachesFar: Bool { people.reachesFar }
  var footprint: MemoryEstimate { MemoryEstimate(of: people) }
  var network: Network? { people.network }
  /// `nil` if there are none.
  var quarantined: PeopleView? { people.quarantined?.readOnly }
  var tracingBytes: Int { people.tracing.byteCount }

  subscript(health: Health) -> PeopleView { people[health].readOnly }

  /// For a number from 1.
  subscript(variant variant: Int) -> PeopleView { people.variants[variant].readOnly }

  /// Whether it must know which contact infects whom, and not only who is reached.
  var needsInfections: Bool {
    guard let rule = people.scaledRule else { return false }
    return needsSources || network?.isDrawn == true || variantCount > 0 || rule.escapes != .zero
      || !states.catchesPlainly
      || rule.rule.layers.count > (rule.rule.hasTravel || rule.rule.model.changesTheDisease ? 0 : 1)
  }

  /// Whether `PlainSpreader` would find the same contacts as the routes do.
  var spreadsPlainly: Bool {
    people.scaledRule.map {
      $0.spreadsPlainly && states.spreadsPlainly && !needsInfections && quarantined == nil
    } ?? true
  }

  var needsSources: Bool { people.recorder != nil || people.rule.trace != .never }
  /// Whether those who are found must be marked, for tracing to start from.
  var isTracing: Bool { people.rule.trace != .never || !people.tracing.isEmpty }

  func count(in row: StateSets.Row) -> Int { people.count(in: row) }

  @inline(__always)
  func mightSpread(from tile: Tile) -> Bool { people.mightSpread(from: tile) }

  @inline(__always)
  func forEachClass(of some: BitmapView, in tile: Tile, _ body: (BitmapView, PersonClass) -> Void) {
    people.forEachClass(of: some, in: tile, body)
  }

  @inline(__always)
  func splitByQuarantine(_ some: BitmapView, in tile: Tile, _ body: (BitmapView, Bool) -> Void) {
    guard let members = people.quarantined else { return body(some, false) }
    some.split(by: members, in: tile, body)
  }

  func sickAtLarge(in tile: Tile) -> Bitmap {
    var sick = self[.sick][tile]
    if census.isolated > 0 { sick.subtract(isolated.view(of: tile)) }
    return sick
  }

  /// Calls `body` with those of each state that passes it on, less the isolated, and with how many ticks'
  /// worth they spread. Those who caught it half-way through the last tick make up for the half that they missed.
  @inline(__always)
  func forEachStateThatSpreads(
    in tile: Tile, _ body: (BitmapView, StateSets.Row, _ worth: Double) -> Void
  ) {
    let rows = states.cells
    for number in rows.numbers
    where rows[number].passesItOn && !rows[number].people.isEmpty(in: tile) {
      let row = rows[number]
      guard row.isShared || !isolated.isEmpty(in: tile) || !people.fresh.isEmpty(in: tile) else {
        body(row.people.view(of: tile), row, 1)
        continue
      }
      var spreaders = rows.members(of: row, among: tiling.shapes[tile], in: tile)
      spreaders.subtract(isolated.view(of: tile))
      spreaders.withView { $0.split(by: people.fresh, in: tile) { body($0, row, $1 ? 1.5 : 1) } }
    }
  }

  /// Those who could catch a variant.
  func targets(of variant: Int, in tile: Tile) -> Bitmap {
    var targets = states.catchesPlainly ? self[.healthy][tile] : Bitmap()
    for row in states.catchesPlainly ? [] : states.all where row.catches > 0 {
      var members = states.cells.members(of: row, among: tiling.shapes[tile], in: tile)
      members.withView { targets.formUnion($0) }
    }
    guard scaledRule?.escapes[variant] ?? 0 > 0 else { return targets }
    var recovered = self[.recovered][tile]
    var immune = people.variants.immune(
      to: variant, among: self[.recovered].view(of: tile), in: tile)
    immune.withView { recovered.subtract($0) }
    recovered.withView { targets.formUnion($0) }
    targets.formUnion(self[.vaccinated].view(of: tile))
    return targets
  }

  /// The same, less those whose susceptibility is scaled to nothing.
  func susceptibleTargets(of variant: Int, in tile: Tile) -> Bitmap {
    var all = targets(of: variant, in: tile)
    var susceptible = all
    all.withView { all in
      forEachClass(of: all, in: tile) {
        if scaledRule?.susceptibility(subgroup: $1.subgroup, tags: $1.tags) == 0 {
          susceptible.subtract($0)
        }
      }
    }
    return susceptible
  }

  func immuneFromEarlier(to variant: Int) -> PeopleView? {
    people.variants.earlier.dropFirst(variant).first?.readOnly
  }

  func tag(_ name: String) -> (people: PeopleView, count: Int, tiles: TileSet)? {
    people.tags[name].map { ($0.people.readOnly, $0.count, $0.tiles) }
  }

  func variant(_ name: String) -> (people: PeopleView, count: Int, tiles: TileSet)? {
    people.variants.all.first { $0.name == name }.map { ($0.people.readOnly, $0.count, $0.tiles) }
  }

  func tiles(holding health: Health) -> [Tile] {
    guard health != .healthy else { return tiling.tiles(holding: [self[health]]) }
    return people.pyramid.tiles { $0[health.rawValue] > 0 }.filter { !self[health].isEmpty(in: $0) }
  }

  /// Perhaps with some of their neighbours.
  func tilesHoldingAnyButHealthy() -> [Tile] {
    people.pyramid.tiles { $0[Health.healthy.rawValue] < 0 }
      + tiling.tiles(
        holding: states.all.filter { $0.isOwn && $0.look == .healthy }.map(\.people.readOnly))
  }

  func tilesHoldingIsolated() -> [Tile] {
    people.pyramid.tiles { $0[Census.isolatedLane] > 0 }.filter { !isolated.isEmpty(in: $0) }
  }

  /// Those where someone can change in the next step with no contact: by a timer, a leak, or being found.
  var tilesDue: [[Tile]] {
    let clock = next.clock(in: people.rule.time)
    let leaking = states.hasLeaks ? states.all.filter { $0.leakRate > 0 && count(in: $0) > 0 } : []
    let toIsolate =
      people.rule.isolate == .never
      ? [] : people.pyramid.tiles { $0[Health.sick.rawValue] > $0[Census.isolatedLane] }
    return [
      people.timers.tiles(dueAt: clock), people.symptomTimers.tiles(dueAt: clock),
      toIsolate.filter { self[.sick].count(in: $0) > isolated.count(in: $0) },
    ] + leaking.map { row in tiles(holding: row.look).filter { !row.people.isEmpty(in: $0) } }
  }

  /// The change since everyone was healthy, in a square of tiles.
  @inline(__always)
  func change(atLevel level: Int, row: Int, column: Int) -> SIMD8<Int32> {
    people.pyramid[level: level, row: row, column: column]
  }

  func frozen(after earlier: FrozenPeople?, ledger: FrozenTile.Ledger) -> FrozenPeople {
    FrozenPeople(people, after: earlier, ledger: ledger)
  }
}
