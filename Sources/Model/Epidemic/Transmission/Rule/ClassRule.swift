/// `ScaledRule` for whoever knows people only by their subgroup, tags and variant.
package struct ClassRule {
  /// Chances are from 0 to 1, but `chance` may be more until all its multipliers are in.
  package struct Values {
    package let chance: Double
    package let susceptibility: Double
    package let factor: Int
    package let travel: Double
    package let isolate: Double
    package let fatality: Double
    package let silent: Double
    package let escape: Double
  }

  let scaled: ScaledRule
  private let destinations: Destinations
  /// The positions of the tags that the rule scales.
  private let scaledTags: [Int]

  package init(
    _ rule: Rule, in layout: GroupLayout, tags: [String], variants: [String],
    after earlier: ClassRule?
  ) {
    scaled = ScaledRule(rule, in: layout, tags: tags, variants: variants, after: earlier?.scaled)
    destinations = scaled.destinations
    scaledTags = tags.indices.filter { tag in rule.scalings.contains { $0.tag == tags[tag] } }
  }

  /// `tags` has a bit for each tag, scaled or not.
  package func values(subgroup: Int, tags: Int, variant: Int) -> Values {
    let mix: Int = scaledTags.indices.reduce(0) { $0 | (tags >> scaledTags[$1] & 1) << $1 }
    return Values(of: PersonClass(subgroup: subgroup, tags: mix, variant: variant), under: scaled)
  }

  package func replacesImmunity(_ variant: Int) -> Bool { scaled.replacesImmunity(variant) }

  /// The chance that a contact from one subgroup reaches a given person of another, and infects them if it
  /// would otherwise do so with `chance`.
  package func hit(from home: Int, toOneOf other: Int, chance: Double) -> Double {
    destinations.chance(from: home, toOneOf: other)
      * min(1, chance * scaled.multiplier(from: home, to: other))
  }

  package func commonMultiplier(at step: Int) -> Double { scaled.commonMultiplier(at: step) }
}

extension ClassRule.Values {
  init(of who: PersonClass, under rule: ScaledRule) {
    let own = rule[who]
    self.init(
      chance: own[.chance] / Double(Chance.scale),
      susceptibility: rule.susceptibility(subgroup: who.subgroup, tags: who.tags),
      factor: own.factor,
      travel: own.share(.travel), isolate: own.share(.isolate), fatality: own.share(.fatality),
      silent: own.share(.silent), escape: rule.escapes[who.variant])
  }
}
