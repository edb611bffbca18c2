/// How `Spreader` treats one kind of person: everyone who has the same scaled tags.
struct EffectiveRule {
  let factor: Int
  let travel: DrawThreshold
  /// The chance that a contact of theirs infects, in billionths, before the other's susceptibility.
  let infectiousness: Double
  let susceptibility: Double
  /// That chance with the most susceptible there can be. Most contacts fail it, and need no more.
  let infectsAtBest: DrawThreshold

  init(under rule: Rule, having tags: [String], mostSusceptible: Double = 1) {
    func scaled(_ value: Int, _ trait: Scaling.Trait) -> Double {
      rule.scaled(Double(value), trait, for: tags)
    }
    let contacts = scaled(rule.infectionFactor, .infectionFactor).rounded()
    factor = Int(max(1, min(contacts, Double(Rule.infectionFactors.upperBound))))
    travel = DrawThreshold(billionths: scaled(rule.travel.billionths, .travel))
    infectiousness = contacts == 0 ? 0 : scaled(rule.chance.billionths, .chance)
    susceptibility = scaled(1, .susceptibility)
    infectsAtBest = DrawThreshold(billionths: infectiousness * mostSusceptible)
  }

  @inline(__always)
  func infects(_ other: EffectiveRule, by draw: UInt64) -> Bool {
    Double(Draws.scale(draw, to: Chance.scale)) < infectiousness * other.susceptibility
  }
}

extension Rule {
  func scaled(_ value: Double, _ trait: Scaling.Trait, for tags: [String]) -> Double {
    scalings.reduce(value) {
      $1.trait == trait && tags.contains($1.tag)
        ? $0 * (Double($1.millionths) / Double(Scaling.unit)) : $0
    }
  }
}
