import Synchronization

/// The rule as it applies to every class of person. Multipliers are taken in a fixed order: tags by name, the
/// subgroup, the variant, everyone's, and the season.
package final class ScaledRule {
  /// The settings of one class. Chances are in billionths, and may be over 100%.
  struct Values {
    let lanes: SIMD8<Double>

    var susceptibility: Double { self[.susceptibility] }
    var factor: Int {
      Int(min(self[.infectionFactor].rounded(), Double(Rule.infectionFactors.upperBound)))
    }

    subscript(trait: Scaling.Trait) -> Double { lanes[trait.lane] }

    /// From 0 to 1.
    func share(_ trait: Scaling.Trait) -> Double { min(1, self[trait] / Double(Chance.scale)) }
  }

  let rule: Rule
  /// Those in use.
  let routeNumbers: [Int]
  /// By the variant's number.
  package let escapes: SIMD4<Double>
  private let replacingVariants: [Bool]
  let mostSusceptible: Double
  /// Whether whom a contact reaches can matter to its chance.
  let differsByTarget: Bool
  /// Whether `PlainSpreader`, which knows only tags and one square, would give the same contacts.
  let spreadsPlainly: Bool
  /// Whether contacts that all travel are drawn in bulk. The first stream is kept where a run could have had it.
  let drawsInBulk: Bool
  /// Whether each trait differs between classes.
  private let differences: SIMDMask<SIMD8<Int64>>
  private let layout: GroupLayout
  private let madeDestinations: AtomicLazyReference<Destinations> = AtomicLazyReference()
  private let subgroupCount: Int
  private let scaledTagNumbers: [Int]
  /// What each mix of tags multiplies a chance by, which a layer needs apart from `chance` itself.
  private let chanceByTags: [Double]
  let byTags: ZeroedBuffer<SIMD8<Double>>
  private let bySubgroup: ZeroedBuffer<SIMD8<Double>>
  private let byVariant: ZeroedBuffer<SIMD8<Double>> = ZeroedBuffer(count: Variants.most + 1)
  /// Row by row, and then each row's highest. Empty if all are 1.
  private let byPair: ZeroedBuffer<Double>

  package init(
    _ rule: Rule, in layout: GroupLayout, tags: [String], variants: [String],
    after earlier: ScaledRule? = nil
  ) {
    let scaledTags: [String] = tags.filter { tag in rule.scalings.contains { $0.tag == tag } }
    let ofTags = rule.values(forMixesOf: scaledTags).map(\.lanes)
    let base = ofTags[0]
    let ofSubgroups: [SIMD8<Double>] =
      layout.subgroups?.members.map { rule.scaled(.one, for: [$0.name]) } ?? [.one]
    // A tag of that name comes first.
    let names: [String] = [tags.contains(Variants.original) ? "" : Variants.original] + variants
    let ofVariants: [SIMD8<Double>] = names.map { rule.scaled(.one, for: [$0]) }
    let pairs: [Double] = layout.subgroups.map { Self.pairs(of: rule, among: $0) } ?? []
    (self.rule, subgroupCount) = (rule, ofSubgroups.count)
    self.layout = layout
    scaledTagNumbers = scaledTags.compactMap(tags.firstIndex)
    routeNumbers = rule.routeNumbers
    chanceByTags =
      rule.layers.isEmpty
      ? [] : rule.values(forMixesOf: scaledTags, from: .one).map { $0[.chance] }
    byTags = ZeroedBuffer(ofTags)
    bySubgroup = ZeroedBuffer(ofSubgroups)
    byPair = ZeroedBuffer(pairs)
    let isSame: Bool = earlier?.rule.meets == rule.meets && earlier?.rule.away == rule.away
    if isSame, let made = earlier?.madeDestinations.load() { _ = madeDestinations.storeIfNil(made) }
    escapes = SIMD4(
      (0..<4).map { names.dropFirst($0).first.flatMap { rule.escapes[$0]?.value } ?? 0 })

    replacingVariants = names.map(rule.replacingVariants.contains)
    let susceptibilities: [[Double]] = [ofTags, ofSubgroups].map {
      $0.map { Values(lanes: $0).susceptibility }
    }
    mostSusceptible = susceptibilities.reduce(1) { $0 * ($1.max() ?? 1) }
    differsByTarget = !pairs.isEmpty || susceptibilities.joined().contains { $0 != 1 }
    differences = (ofSubgroups + ofVariants).reduce(
      ofTags.reduce(base .!= base) { $0 .| ($1 .!= base) }
    ) { $0 .| ($1 .!= .one) }
    drawsInBulk =
      rule.contacts != .atLeastOne
      && (layout.boxes != nil || rule.seasons != .never || !rule.isOfSettingsInSteps)
    spreadsPlainly =
      !(rule.hasTravel && layout.boxes != nil) && pairs.isEmpty && rule.seasons == .never
      && rule.chanceMultiplier == Scaling.unit && escapes == .zero && !rule.hasOtherRoutes
      && rule.isOfSettingsInSteps
      && (ofSubgroups + ofVariants).allSatisfy { $0.lowHalf == .one }
    for (variant, values) in ofVariants.enumerated() { byVariant[variant] = values }
  }

  /// Made when first wanted, and not for each row of a `meets` table that is being typed.
  var destinations: Destinations {
    madeDestinations.load() ?? madeDestinations.storeIfNil(Destinations(under: rule, in: layout))
  }

  @inline(__always)
  subscript(who: PersonClass) -> Values {
    Values(lanes: byTags[who.tags] * bySubgroup[who.subgroup] * byVariant[who.variant])
  }

  /// For whoever knows people only by their class. `tags` has a bit for each tag, scaled or not.
  package func values(subgroup: Int, tags: Int, variant: Int) -> ClassValues {
    let mix = scaledTagNumbers.enumerated().reduce(0) { $0 | (tags >> $1.element & 1) << $1.offset }
    return ClassValues(
      of: PersonClass(subgroup: subgroup, tags: mix, variant: variant), under: self)
  }

  /// The chance that a contact from one subgroup reaches a given person of another, and infects them if it
  /// would otherwise do so with `chance`.
  package func hit(from home: Int, toOneOf other: Int, chance: Double) -> Double {
    destinations.chance(from: home, toOneOf: other)
      * min(1, chance * multiplier(from: home, to: other))
  }

  /// What a class's own chance is multiplied by. There must be a network.
  func chanceScaling(of who: PersonClass) -> Double {
    chanceByTags[who.tags] * bySubgroup[who.subgroup][0] * byVariant[who.variant][0]
  }

  /// In billionths.
  func chance(of who: PersonClass, on number: Int) -> Double {
    let layer = rule.layers[number]
    return Double(rule.chance(on: layer).billionths) * rule.scaling(on: layer.name)
      * chanceScaling(of: who)
  }

  package func replacesImmunity(_ variant: Int) -> Bool { replacingVariants[variant] }

  /// Whether classes differ in who reaches whom.
  var differsInContacts: Bool { (0..<4).contains { differences[$0] } }

  func differs(in trait: Scaling.Trait) -> Bool { differences[trait.lane] }

  /// That of someone who has no variant yet.
  @inline(__always)
  func susceptibility(subgroup: Int, tags: Int) -> Double {
    byTags[tags][1] * bySubgroup[subgroup][1]
  }

  @inline(__always)
  func multiplier(from: Int, to: Int) -> Double {
    byPair.count == 0 ? 1 : byPair[from &* subgroupCount &+ to]
  }

  func highestMultiplier(from: Int) -> Double { multiplier(from: subgroupCount, to: from) }

  package var multiplierBeforeSeasons: Double {
    Double(rule.chanceMultiplier) / Double(Scaling.unit)
  }

  /// What everyone's chance is multiplied by in a step or a tick, for its season and its length.
  package func commonMultiplier(at moment: Moment) -> Double {
    multiplierBeforeSeasons * season(at: moment) * moment.contactTime
  }

  package func season(at moment: Moment) -> Double {
    season(moment.contactsBeforeEnd, beforeEndOf: moment.step)
  }

  package func season(_ part: Double, beforeEndOf step: Int) -> Double {
    guard rule.seasons != .never else { return 1 }
    let time = Double(step % rule.year) - part
    return max(0, 1 + rule.seasons.value * PortableMath.cos(turns: time / Double(rule.year)))
  }

  /// The healthy whom one unit of a stock infects in a step, in an average season.
  package func cases(from part: StockLevels.Part) -> Double {
    let stock = rule.model.stocks[part.stock]
    let own = values(subgroup: part.subgroup, tags: 0, variant: part.variant)
    let sick = rule.contacts.mean(factor: own.factor) * own.chance * multiplierBeforeSeasons
    return stock.cases(besideSick: sick)
      * Double(rule.routeScalings[stock.name] ?? Scaling.unit) / Double(Scaling.unit)
  }

  /// The rate at which some units infect each of the healthy of their subgroup, over a step or a tick.
  package func force(of units: Double, in part: StockLevels.Part, at moment: Moment) -> Double {
    units * cases(from: part) * season(at: moment) * moment.contactTime
      / Double(destinations.size(of: part.subgroup))
  }

  private static func pairs(of rule: Rule, among subgroups: Subgroups) -> [Double] {
    guard !rule.pairScalings.isEmpty else { return [] }
    let count: Int = subgroups.members.count
    var table: [Double] = Array(repeating: 1, count: count * count)
    func ends(_ name: String?) -> Range<Int> {
      name.map { subgroups.index(of: $0).map { $0..<$0 + 1 } ?? 0..<0 } ?? 0..<count
    }
    for pair in SubgroupPair.inOrder(rule.pairScalings.keys) {
      let multiplier: Double =
        Double(rule.pairScalings[pair] ?? Scaling.unit) / Double(Scaling.unit)
      for from in ends(pair.from) {
        for to in ends(pair.to) where from != to || pair.names.count == 2 {
          table[from * count + to] *= multiplier
        }
      }
    }
    return table + (0..<count).map { table[$0 * count..<($0 + 1) * count].max() ?? 1 }
  }
}

/// All that the rule says of one class of person.
package struct ClassValues {
  /// From 0 to 1, but it may be more until all its multipliers are in.
  package let chance: Double
  package let susceptibility: Double
  package let factor: Int
  let who: PersonClass
  private let values: ScaledRule.Values

  init(of who: PersonClass, under rule: ScaledRule) {
    self.who = who
    values = rule[who]
    chance = values[.chance] / Double(Chance.scale)
    susceptibility = rule.susceptibility(subgroup: who.subgroup, tags: who.tags)
    factor = values.factor
  }

  /// From 0 to 1.
  package func share(_ trait: Scaling.Trait) -> Double { values.share(trait) }
}

extension Scaling.Trait {
  /// Its position among `allCases`. The first four decide who reaches whom.
  @inline(__always)
  fileprivate var lane: Int {
    switch self {
    case .chance: 0
    case .susceptibility: 1
    case .infectionFactor: 2
    case .travel: 3
    case .isolate: 4
    case .fatality: 5
    case .silent: 6
    case .trace: 7
    }
  }
}

extension Rule {
  /// For each mix of some tags, by a bit for each.
  fileprivate func values(forMixesOf tags: [String], from start: SIMD8<Double>? = nil)
    -> [ScaledRule.Values]
  {
    let base = start ?? SIMD8(Scaling.Trait.allCases.map(unscaled))
    return (0..<1 << tags.count).map { mix in
      ScaledRule.Values(
        lanes: scaled(base, for: tags.indices.filter { mix >> $0 & 1 == 1 }.map { tags[$0] }))
    }
  }

  fileprivate func scaled(_ start: SIMD8<Double>, for names: [String]) -> SIMD8<Double> {
    scalings.filter { names.contains($0.tag) }.reduce(into: start) {
      $0[$1.trait.lane] *= Double($1.millionths) / Double(Scaling.unit)
    }
  }

  /// A chance is in billionths.
  package func unscaled(_ trait: Scaling.Trait) -> Double {
    switch trait {
    case .chance: Double(chance.billionths)
    case .susceptibility: 1
    case .infectionFactor: Double(infectionFactor)
    case .travel: Double(travel.billionths)
    case .isolate: Double(isolate.billionths)
    case .fatality: Double(fatality.billionths)
    case .silent: Double(silent.billionths)
    case .trace: Double(trace.billionths)
    }
  }
}
