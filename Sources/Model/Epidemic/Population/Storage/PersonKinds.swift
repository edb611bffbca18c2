/// Tells what kind of person someone is: a bit for each tag that the rule scales. It is a plain
/// value for hot loops, valid until the rule or the tags next change.
struct PersonKinds {
  /// In what the kinds differ, so that work can be left out where they do not.
  struct Traits {
    var differInSpreading: Bool = false
    var differInSusceptibility: Bool = false
    var differInTravel: Bool = false
    /// Whether some cannot pass it on, catch it or travel, though others can.
    var hasBarriers: Bool = false
    var largestFactor: Int = 1
  }

  /// The same for the people of one tile.
  struct InTile {
    fileprivate var members: InlineArray<8, BitmapView>
    fileprivate let tagCount: Int

    @inline(__always)
    subscript(row: Int, column: Int) -> Int {
      var kind = 0
      for bit in 0..<tagCount {
        let word = members[unchecked: bit][row] &>> UInt64(truncatingIfNeeded: column)
        kind |= Int(truncatingIfNeeded: word & 1) &<< bit
      }
      return kind
    }
  }

  let effectiveRules: ZeroedBuffer<EffectiveRule>.Cells
  let sets: ZeroedBuffer<PeopleSet>.Cells
  let tagCount: Int
  let traits: Traits

  @inline(__always)
  subscript(kind: Int) -> EffectiveRule { effectiveRules[kind] }

  @inline(__always)
  func kinds(in tile: Tile, _ shapes: TileShapes) -> InTile {
    var members = InlineArray<8, BitmapView>(repeating: shapes.nobody)
    for bit in 0..<tagCount { members[bit] = sets[bit].view(of: tile) }
    return InTile(members: members, tagCount: tagCount)
  }

  @inline(__always)
  func effectiveRules(at place: Place) -> EffectiveRule { effectiveRules[kind(at: place)] }

  @inline(__always)
  func kind(at place: Place) -> Int {
    var kind = 0
    for bit in 0..<tagCount { kind |= (sets[bit].contains(place) ? 1 : 0) &<< bit }
    return kind
  }

  /// Calls `body` with those of each kind among some people, who must be at least one.
  func split(
    _ people: BitmapView, in tile: Tile, from bit: Int = 0, kind: Int = 0,
    _ body: (BitmapView, Int) -> Void
  ) {
    guard bit < tagCount else { return body(people, kind) }
    people.split(by: sets[bit], in: tile) { part, isIn in
      split(part, in: tile, from: bit + 1, kind: kind | (isIn ? 1 << bit : 0), body)
    }
  }
}

extension PersonKinds.Traits {
  init(of table: [EffectiveRule]) {
    let plain = table[0]
    differInSusceptibility = table.contains { $0.susceptibility != 1 }
    differInTravel = table.contains { $0.travel != plain.travel }
    differInSpreading =
      differInSusceptibility || differInTravel
      || table.contains { $0.factor != plain.factor || $0.infectiousness != plain.infectiousness }
    hasBarriers = table.contains {
      $0.infectiousness == 0 || $0.susceptibility == 0 || $0.travel.isNever != plain.travel.isNever
    }
    largestFactor = table.map(\.factor).max() ?? 1
  }
}

extension BitmapView {
  /// Calls `body` with those who are not in a set and with those who are, unless there are none.
  @inline(__always)
  func split(by set: PeopleSet, in tile: Tile, _ body: (BitmapView, _ isIn: Bool) -> Void) {
    guard set.isMixed(tile) else { return body(self, !set.isEmpty(in: tile)) }
    var (outside, inside): (Bitmap, Bitmap) = (copy, copy)
    outside.subtract(set.view(of: tile))
    inside.formIntersection(set.view(of: tile))
    outside.withView { if !$0.isEmpty { body($0, false) } }
    inside.withView { if !$0.isEmpty { body($0, true) } }
  }
}

/// How `PlainSpreader` treats one kind of person: everyone who has the same scaled tags.
struct EffectiveRule {
  let factor: Int
  let travel: DrawThreshold
  /// The chance that a contact of theirs infects, in billionths, before the other's susceptibility.
  let infectiousness: Double
  let susceptibility: Double
  /// That chance with the most susceptible there can be. Most contacts fail it, and need no more.
  let infectsAtBest: DrawThreshold

  init(_ values: ScaledRule.Values, mostSusceptible: Double) {
    factor = max(1, values.factor)
    travel = DrawThreshold(billionths: values[.travel])
    infectiousness = values.factor == 0 ? 0 : values[.chance]
    susceptibility = values.susceptibility
    infectsAtBest = DrawThreshold(billionths: infectiousness * mostSusceptible)
  }

  @inline(__always)
  func infects(_ other: EffectiveRule, by draw: UInt64) -> Bool {
    Double(Draws.scale(draw, to: Chance.scale)) < infectiousness * other.susceptibility
  }
}
