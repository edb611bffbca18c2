/// What the contacts of one class of the sick can do in one step. It is a plain value for hot loops.
struct ClassContacts {
  let who: PersonClass
  let factor: Int
  /// In billionths, here and below.
  let travel: Double
  /// The chance with the most susceptible there can be.
  let bestChance: Double
  /// The share of those that travel which a `meets` table does not waste.
  let usedShare: Double
  let destinations: Destinations.Chooser
  let shapes: TileShapes
  /// Whether every contact that passes `bestChance` is a hit.
  let isSameForAll: Bool
  private let chance: Double
  private let escape: Double
  private let differsByTarget: Bool
  let checksState: Bool
  /// Those whom quarantine keeps from these contacts, if there are any.
  private let kept: PeopleView?
  unowned(unsafe) let rule: ScaledRule
  private let kinds: PersonKinds
  private let healthy: PeopleView
  private let vaccinated: PeopleView
  private let recovered: PeopleView
  /// For the original, those who have any other variant. For another, those who have that one.
  private var carriers: InlineArray<3, PeopleView?> = InlineArray(repeating: nil)
  private let immuneFromEarlier: PeopleView?
  /// Set where not only the healthy catch it.
  private let states: StateSets.Cells?

  init(
    of who: PersonClass, on layer: Int? = nil, under rule: ScaledRule, in reader: PeopleReader,
    multiplier: Double, checksState: Bool, heedsQuarantine: Bool = true
  ) {
    let values: ScaledRule.Values = rule[who]
    (self.who, self.rule, factor, travel) = (who, rule, values.factor, values[.travel])
    chance =
      (layer.map { rule.chance(of: who, on: $0) } ?? (values.factor == 0 ? 0 : values[.chance]))
      * multiplier
    kept = heedsQuarantine ? reader.quarantined : nil
    bestChance = min(
      Double(Chance.scale),
      chance * rule.highestMultiplier(from: who.subgroup) * rule.mostSusceptible
        * reader.states.mostCatching)
    usedShare = rule.destinations.usedShare(from: who.subgroup)
    destinations = rule.destinations.chooser
    (escape, differsByTarget, self.checksState) = (
      rule.escapes[who.variant], rule.differsByTarget, checksState
    )
    kinds = reader.kinds
    shapes = reader.tiling.shapes
    isSameForAll = !differsByTarget && !checksState && kept == nil
    (healthy, vaccinated, recovered) = (reader[.healthy], reader[.vaccinated], reader[.recovered])
    states = reader.states.catchesPlainly ? nil : reader.states.cells
    immuneFromEarlier = escape > 0 ? reader.immuneFromEarlier(to: who.variant) : nil
    for index in 0..<reader.variantCount
    where escape > 0 && (who.variant == 0 || who.variant == index + 1) {
      carriers[index] = reader[variant: index + 1]
    }
  }

  var dependsOnMoreThanHealth: Bool {
    differsByTarget || escape > 0 || states != nil || kept != nil
  }
  var alwaysTravels: Bool { travel >= Double(Chance.scale) }

  /// The chance that a contact with this person infects. A bitmap leaves out those who cannot catch it later,
  /// so only a list needs their state.
  @inline(__always)
  func chance(at place: Place, in subgroup: Int) -> Double {
    let (catches, escaping) = openness(at: place)
    guard catches > 0 else { return 0 }
    guard differsByTarget || states != nil else { return bestChance * escaping }
    let scaled: Double =
      chance * rule.multiplier(from: who.subgroup, to: subgroup)
      * susceptibility(at: place, in: subgroup)
    return min(Double(Chance.scale), scaled * catches) * escaping
  }

  /// What their state multiplies a chance by, and what is left of it once that has been capped. An escape
  /// overcomes its share of whatever protection the state gives.
  @inline(__always)
  func openness(at place: Place) -> (catches: Double, escaping: Double) {
    if kept?.contains(place) == true { return (0, 1) }
    let own = states?.row(at: place).catches ?? (!checksState || healthy.contains(place) ? 1 : 0)
    return own < 1 && escape > 0 && canEscape(into: place)
      ? (1, own + (1 - own) * escape) : (own, 1)
  }

  @inline(__always)
  func susceptibility(at place: Place, in subgroup: Int) -> Double {
    rule.susceptibility(subgroup: subgroup, tags: kinds.kind(at: place))
  }

  /// Whether a contact that has passed `bestChance` with a draw passes this person's own.
  @inline(__always)
  func infects(_ place: Place, in subgroup: Int, by draw: UInt64) -> Bool {
    isSameForAll || Double(Draws.scale(draw, to: Chance.scale)) < chance(at: place, in: subgroup)
  }

  @inline(__always)
  private func canEscape(into place: Place) -> Bool {
    guard recovered.contains(place) else { return vaccinated.contains(place) }
    guard immuneFromEarlier?.contains(place) != true else { return false }
    return (0..<3).contains { carriers[$0]?.contains(place) == true } == (who.variant == 0)
  }
}
