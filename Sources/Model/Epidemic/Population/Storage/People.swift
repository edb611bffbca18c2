/// The world of the `people` engine: who is in which state and for how much longer, with the sums and the
/// index that follow from it.
final class People {
  let tiling: Tiling
  let planes: Planes
  /// Those who became healthy again, so that a second infection is not counted as a first.
  let infectedBefore: PeopleSet
  /// Those of the sick who spread no more.
  let isolated: PeopleSet
  /// Those of the sick whom `isolate` never finds.
  let silent: PeopleSet
  /// Those of the recovered or the dead who went there without falling ill, and so were no case.
  let noCase: PeopleSet
  /// Those whom the last tick's contacts put in a state that passes it on.
  let fresh: PeopleSet
  let tags: Tags
  let variants: Variants
  let timers: Timers
  /// How much longer the sick cannot be found, for want of symptoms.
  let symptomTimers: Timers
  let quarantineTimers: Timers
  let pyramid: CountPyramid
  let network: Network?
  /// Set where a run is replayed to learn who infected whom.
  let recorder: CaseRecorder?

  var moment: Moment = Moment()
  private(set) var rule: Rule
  private(set) var states: StateSets
  /// The rule for each class of person, once there is more to it than a plain rule on one square.
  private(set) var scaledRule: ScaledRule?
  /// Whether the sick can do anything but infect healthy neighbours.
  private(set) var reachesFar: Bool = false
  /// How many ticks a step has. `nil` in whole steps.
  private(set) var ticks: Int?
  var totals: Figures = Figures()
  var tracing: ContactTracing = ContactTracing()
  /// Every tile where someone can spread, and perhaps a few where no one can any more.
  var front: TileSet
  private let looks: InlineArray<6, PeopleSet>

  /// Everyone healthy. Costs nothing per person, and only among boxes anything per tile.
  init(
    _ tiling: Tiling, rule: Rule, network: Network?, recorder: CaseRecorder?,
    like earlier: ScaledRule? = nil
  ) {
    self.tiling = tiling
    self.network = network
    scaledRule = earlier
    let planes = Planes(tiling)
    self.planes = planes
    looks = InlineArray { planes[.look(Health.allCases[$0])] }
    infectedBefore = planes.use(.infectedBefore)
    isolated = planes[.isolated]
    silent = planes[.silent]
    noCase = planes[.noCase]
    fresh = planes[.fresh]
    tags = Tags(planes: planes)
    variants = Variants(planes: planes)
    timers = Timers(tiling) { planes.use(.timer($0)) }
    symptomTimers = Timers(tiling) { planes.use(.symptoms($0)) }
    quarantineTimers = Timers(tiling) { planes.use(.quarantine($0)) }
    pyramid = CountPyramid(tiling)
    self.recorder = recorder
    self.rule = rule
    states = StateSets(rule.stateTable, in: planes)
    front = TileSet(tiling)
    totals.census[.healthy] = tiling.layout.size
    followRule()
  }

  subscript(health: Health) -> PeopleSet { looks[health.rawValue] }

  var allTimers: [Timers] { [timers, symptomTimers, quarantineTimers] }
  var census: Census { totals.census }
  var reader: PeopleReader { PeopleReader(self) }
  var clock: Int { moment.clock(in: rule.time) }

  func count(in row: StateSets.Row) -> Int {
    guard !row.isOwn else { return totals.ownCounts[row.ownNumber] }
    let rows = states.cells
    return rows.numbers.reduce(census[row.look]) {
      $0 - (rows[$1].isOwn && rows[$1].look == row.look ? totals.ownCounts[rows[$1].ownNumber] : 0)
    }
  }

  /// Adds up some value of each person's state.
  func sum(of value: (StateSets.Row) -> Double) -> Double {
    let rows = states.cells
    return rows.numbers.reduce(0) { $0 + value(rows[$1]) * Double(count(in: rows[$1])) }
  }

  /// Whether anyone is to leave a state with no contact, or to leave quarantine.
  var isAnyoneLeaving: Bool {
    timers.areRunning || states.hasLeaks && sum(of: \.leakRate) > 0 || quarantineTimers.areRunning
  }

  func adopt(_ new: Rule, with table: StateTable) {
    rule = new
    states = StateSets(table, in: planes)
    followRule()
  }

  /// Call it as a step begins. Where all mix alike and catch it once, it can grow only as fast as the healthy allow.
  func countTicks() {
    let isUniform =
      rule.mixesEveryone && tiling.layout.boxes == nil && rule.scalings.isEmpty
      && rule.escapes.isEmpty
      && states.catchesPlainly && !states.table.canGoOnForever
    let open = isUniform ? Double(census[.healthy]) / Double(tiling.layout.size) : 1
    ticks = rule.ticks(for: states.table, open: open)
  }

  /// Call it when a tag or a variant is new.
  func followRule() {
    countTicks()

    timers.makeRoom(for: states.table.longestTimer(in: rule.time))
    symptomTimers.makeRoom(
      for: rule.symptomsAfter * (ticks == nil ? 1 : rule.time.unitsInAStep + 1))
    for look in states.table.looks { planes.use(.look(look)) }
    if ticks != nil { planes.use(.fresh) }
    if !rule.model.isEmpty { planes.use(.noCase) }
    if rule.silent != .never { planes.use(.silent) }
    if rule.isolate != .never { planes.use(.isolated) }
    if variants.count > 0,
      rule.escapes.count > rule.replacingVariants.count || !variants.earlier.isEmpty
        || !states.catchesPlainly
    {
      variants.makeRoomForEarlier()
    }
    tags.follow(rule)
    reachesFar =
      !rule.escapes.isEmpty || !states.catchesPlainly
      || rule.routes.contains { $0.reach(under: rule) == .anywhere }

    let isPlain =
      rule.isPlain && states.spreadsPlainly && states.catchesPlainly && variants.count == 0
      && !quarantineTimers.hasDigits
    guard !isPlain || scaledRule != nil || recorder != nil || tiling.layout.boxes != nil else {
      return
    }
    scaledRule = ScaledRule(
      rule, in: tiling.layout, tags: tags.all.map(\.name), variants: variants.all.map(\.name),
      after: scaledRule)
  }

  /// Calls `body` with those among some people who share a subgroup, scaled tags and a variant.
  @inline(__always)
  func forEachClass(of some: BitmapView, in tile: Tile, _ body: (BitmapView, PersonClass) -> Void) {
    let kinds: PersonKinds = tags.kinds
    func byVariant(_ people: BitmapView, _ who: PersonClass, from variant: Int) {
      guard variant <= variants.count else { return body(people, who) }
      people.split(by: variants[variant], in: tile) { part, isIn in
        if isIn {
          body(part, PersonClass(subgroup: who.subgroup, tags: who.tags, variant: variant))
        } else {
          byVariant(part, who, from: variant + 1)
        }
      }
    }
    tiling.forEachSubgroup(in: tile) { subgroup, box in
      func byTags(_ people: BitmapView) {
        guard !people.isEmpty else { return }
        kinds.split(people, in: tile) {
          byVariant($0, PersonClass(subgroup: subgroup, tags: $1, variant: 0), from: 1)
        }
      }
      guard let box else { return byTags(some) }
      var people: Bitmap = some.copy
      people.formIntersection(box)
      people.withView(byTags)
    }
  }

  func personClass(at place: Place) -> PersonClass {
    PersonClass(
      subgroup: tiling.subgroup(at: place), tags: tags.kinds.kind(at: place),
      variant: variants.variant(at: place))
  }

  /// A quick test that never wrongly says no.
  @inline(__always)
  func mightSpread(from tile: Tile) -> Bool {
    guard mayHoldSpreaders(tile) else { return false }
    if reachesFar || !self[.healthy].isEmpty(in: tile) { return true }
    return (0..<9).contains { !self[.healthy].isEmpty(in: tiling.neighbour($0, of: tile)) }
  }

  @inline(__always)
  private func mayHoldSpreaders(_ tile: Tile) -> Bool {
    guard !states.spreadsPlainly else { return !self[.sick].isEmpty(in: tile) }
    let rows = states.cells
    return rows.numbers.contains { rows[$0].spreads > 0 && !rows[$0].people.isEmpty(in: tile) }
  }

  /// Notes the routes of a step's or a tick's new cases. With no list of them, the one layer is the only route.
  func noteRoutes(of infections: [Infection]?, cases: Int) {
    if moment.tick?.number ?? 0 == 0 { (totals.newOnLayers, totals.carried) = (.zero, []) }
    var new = SIMD4(infections == nil ? cases : 0, 0, 0, 0)
    for infection in infections ?? [] {
      let layer = infection.route - RouteName.number(ofLayer: 0)
      guard new.indices.contains(layer) else { continue }
      new[layer] += 1
      guard network?.isDrawn == true else { continue }
      totals.carried.append([infection.source, infection.target].map(tiling.place))
    }
    totals.newOnLayers &+= new
    totals.totalOnLayers &+= new
  }

  /// Brings the counts, the front and the calendar in line with a tile that has changed.
  @inline(__always)
  func absorb(_ change: TileChange, in tile: Tile) {
    totals.census.add(change.census)
    totals.totalCases += Int(change.cases)
    totals.everInfected += Int(change.firstCases)
    totals.totalFound += Int(change.found)
    totals.totalOnsets += Int(change.onsets)
    totals.refilledDead += Int(change.refilledDead)
    pyramid.add(change.census, in: tile)
    if change.touchedTimers { timers.schedule(tile, at: change.timersDue) }
    if change.touchedSymptoms {
      symptomTimers.schedule(tile, at: symptomTimers.nextVisit(to: tile, isBusy: true))
    }
    if change.ownStates != .zero {
      totals.ownCounts &+= SIMD16(truncatingIfNeeded: change.ownStates)
    }
    if change.variants != .zero { variants.absorb(change.variants, in: tile) }
    if change.gainedSpreaders { front.insert(tile) }
    guard change.gainedTargets else { return }
    for direction in 0..<9 {
      let near = tiling.neighbour(direction, of: tile)
      if mayHoldSpreaders(near) { front.insert(near) }
    }
  }
}

/// People whom the rule treats alike.
struct PersonClass: Hashable {
  var subgroup: Int
  /// A bit for each tag that the rule scales.
  var tags: Int
  var variant: Int
}

/// What moving people between states in one tile changes for the whole grid.
struct TileChange {
  var census: SIMD8<Int32> = .zero
  /// By the variant's number.
  var variants: SIMD4<Int16> = .zero
  var ownStates: SIMD16<Int16> = .zero
  var cases: Int16 = 0
  var firstCases: Int16 = 0
  var onsets: Int16 = 0
  /// Newly isolated.
  var found: Int16 = 0
  var refilledDead: Int16 = 0
  var touchedSymptoms: Bool = false
  var gainedSpreaders: Bool = false
  var gainedTargets: Bool = false
  var touchedTimers: Bool = false
  var timersDue: Int = 0
}
