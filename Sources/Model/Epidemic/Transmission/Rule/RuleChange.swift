/// A new value for one setting of the rule.
package enum RuleChange: Hashable, Sendable {
  case infectionFactor(Int)
  case neighbours(Rule.Neighbours)
  case contacts(Rule.Contacts)
  case targets(Rule.Targets)
  case chance(Chance)
  case travel(Chance)
  case incubation(Thousandths)
  case sickFor(Thousandths?)
  case fatality(Chance)
  case immuneFor(Thousandths?)
  case durations(Rule.Durations)
  case isolate(Chance)
  case capacity(Amount?, for: String? = nil)
  case away(Chance?)
  case meets(MeetsTable?)
  case chanceMultiplier(Int)
  case pairScaling(SubgroupPair, millionths: Int, isBothWays: Bool)
  case lifespan(Int?)
  case seasons(Chance)
  case year(Int)
  case protectedFor(Thousandths?)
  case symptomsAfter(Int)
  case silent(Chance)
  case trace(Chance)
  case traceDelay(Int)
  case escape(Chance, for: String, isReplacing: Bool = false)
  case r0(Thousandths?, isNominal: Bool = false)
  case scaling(Scaling)
  case mixing(Rule.Mixing)
  case disease(Disease?, isNominal: Bool = false)
  /// Every setting but the infection factor. The `meets` table stays too.
  case defaults

  /// The plain settings that it is short for, or else itself.
  package var parts: [RuleChange] {
    switch self {
    case .disease(let disease, let isNominal): disease?.settings(isNominal: isNominal) ?? []
    case .mixing(.wellMixed): [.contacts(.exactly), .targets(.anyone), .travel(.always)]
    case .mixing(.grid): [.contacts(.upTo), .targets(.healthy), .travel(.never)]
    default: [self]
    }
  }

  package var isShorthand: Bool { parts != [self] }

  /// As a change to how a run starts, in which `r0` keeps `chance` in line.
  package func applied(to old: Rule) -> Rule {
    var rule = plainlyApplied(to: old)
    rule.chance = rule.chanceForR0 ?? rule.chance
    return rule
  }

  /// As a change to a run under way. Only `r0` itself sets `chance`, and it is dropped once it is
  /// no longer so. `nil` if it asks for an R0 that cannot be had.
  package func appliedMidRun(to old: Rule) -> Rule? {
    var rule = plainlyApplied(to: old)
    guard rule.r0 != nil else { return rule }
    if case .r0 = parts.last { return rule.chanceForR0 == nil ? nil : applied(to: old) }
    if rule.chanceForR0 != rule.chance { rule.r0 = nil }
    return rule
  }

  private func plainlyApplied(to old: Rule) -> Rule {
    var rule = old
    switch self {
    case .infectionFactor(let value): rule.infectionFactor = value
    case .neighbours(let value): rule.neighbours = value
    case .contacts(let value): rule.contacts = value
    case .targets(let value): rule.targets = value
    case .chance(let value): (rule.chance, rule.r0) = (value, nil)
    case .travel(let value): rule.travel = value
    case .incubation(let value): rule.incubation = value
    case .sickFor(let value): rule.sickFor = value
    case .fatality(let value): rule.fatality = value
    case .immuneFor(let value): rule.immuneFor = value
    case .durations(let value): rule.durations = value
    case .isolate(let value): rule.isolate = value
    case .capacity(let value, let name):
      (rule.capacity, rule.capacityFor) = (value, value == nil ? nil : name)
    case .away(let value): rule.away = value
    case .meets(let value): rule.meets = value
    case .chanceMultiplier(let value): rule.chanceMultiplier = value
    case .pairScaling(let pair, let value, let isBothWays):
      for way in isBothWays ? [pair, pair.reversed] : [pair] {
        rule.pairScalings[way] = value == Scaling.unit ? nil : value
      }
    case .lifespan(let value): rule.lifespan = value
    case .seasons(let value): rule.seasons = value
    case .year(let value): rule.year = value
    case .protectedFor(let value): rule.protectedFor = value
    case .symptomsAfter(let value): rule.symptomsAfter = value
    case .silent(let value): rule.silent = value
    case .trace(let value): rule.trace = value
    case .traceDelay(let value): rule.traceDelay = value
    case .escape(let value, let name, let isReplacing):
      rule.escapes[name] = value == .never ? nil : value
      rule.replacingVariants.remove(name)
      if isReplacing, value != .never { rule.replacingVariants.insert(name) }
    case .r0(let value, let isNominal):
      rule.isR0Nominal = isNominal
      rule.r0 = value
    case .scaling(let scaling): rule.scale(by: scaling)
    case .mixing, .disease: rule = parts.reduce(old) { $1.plainlyApplied(to: $0) }
    case .defaults:
      rule = Rule(infectionFactor: old.infectionFactor)
      rule.meets = old.meets
      rule.emptySubgroups = old.emptySubgroups
    }
    return rule
  }
}

extension Rule {
  package func with(_ changes: some Sequence<RuleChange>) -> Rule {
    changes.reduce(self) { $1.applied(to: $0) }
  }

  /// The disease whose settings these are, if any.
  package var disease: Disease? {
    Disease.allCases.first { with($0.settings(isNominal: isR0Nominal)) == self }
  }

  package var mixing: Mixing { with([.mixing(.wellMixed)]) == self ? .wellMixed : .grid }
}
