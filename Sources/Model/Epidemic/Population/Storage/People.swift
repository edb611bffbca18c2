/// Who is in which state and for how much longer, with the sums and the index that follow from it.
final class People {
  /// Which sets have been written to.
  struct Usage {
    /// A bit for each state.
    fileprivate var states: Int = 1 << Health.healthy.rawValue
    fileprivate(set) var hasIsolation: Bool = false
    fileprivate(set) var hasHealed: Bool = false
    fileprivate(set) var hasSilence: Bool = false
  }

  let tiling: Tiling
  let store: PeopleStore
  /// Those who became healthy again, so that a second infection is not counted as a first.
  let infectedBefore: PeopleSet
  /// Those of the sick who spread no more.
  let isolated: PeopleSet
  let tags: Tags
  let variants: Variants
  /// Those of the sick whom `isolate` never finds.
  let silent: PeopleSet
  let timers: Timers
  /// How much longer the sick cannot be found, for want of symptoms.
  let symptomTimers: Timers
  let pyramid: CountPyramid
  private(set) var census: Census
  /// Every tile where someone can spread, and perhaps a few where no one can any more.
  var front: TileSet
  var usage: Usage = Usage()
  private let states: InlineArray<6, PeopleSet>

  init(_ layout: GroupLayout) {
    tiling = Tiling(layout)
    store = PeopleStore(tiling)
    states = InlineArray { [store] in store.makeSet(holdingEveryone: $0 == Health.healthy.rawValue)
    }
    infectedBefore = store.makeSet()
    isolated = store.makeSet()
    tags = Tags(tiling, store: store)
    timers = Timers(tiling, store: store)
    symptomTimers = Timers(tiling, store: store)
    variants = Variants(tiling, store: store)
    silent = store.makeSet()
    pyramid = CountPyramid(tiling)
    census = Census([.healthy: layout.size])
    front = TileSet(tiling)
  }

  @inline(__always)
  subscript(health: Health) -> PeopleSet { states[health.rawValue] }

  func isUsed(_ health: Health) -> Bool { usage.states >> health.rawValue & 1 == 1 }

  func markUsed(_ health: Health) { usage.states |= 1 << health.rawValue }

  func makeRoom(for rule: Rule) {
    timers.makeRoom(for: rule.longestTimer)
    rule.states.forEach(markUsed)
    symptomTimers.makeRoom(for: rule.symptomsAfter)
    if rule.silent != .never { usage.hasSilence = true }
    if rule.isolate != .never { usage.hasIsolation = true }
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
  func mightSpread(from tile: Tile, travelling: Bool) -> Bool {
    guard !self[.sick].isEmpty(in: tile) else { return false }
    if travelling || !self[.healthy].isEmpty(in: tile) { return true }
    return (0..<9).contains { !self[.healthy].isEmpty(in: tiling.neighbour($0, of: tile)) }
  }

  /// Brings the counts, the front and the calendar in line with a tile that has changed.
  @inline(__always)
  func absorb(_ change: TileChange, in tile: Tile) {
    census.add(change.census)
    pyramid.add(change.census, in: tile)
    if change.touchedTimers { timers.schedule(tile, at: change.timersDue) }
    if change.touchedSymptoms {
      symptomTimers.schedule(tile, at: symptomTimers.nextVisit(to: tile, isBusy: true))
    }
    if change.variants != .zero { variants.absorb(change.variants, in: tile) }
    if change.gainedSick { front.insert(tile) }
    guard change.gainedHealthy else { return }
    usage.hasHealed = true
    for direction in 0..<9 {
      let near = tiling.neighbour(direction, of: tile)
      if !self[.sick].isEmpty(in: near) { front.insert(near) }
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
