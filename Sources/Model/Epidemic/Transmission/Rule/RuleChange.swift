/// A change to the rule: a new value for one of its properties, or one of the few that are more.
package enum RuleChange: Hashable, Sendable {
  package struct Assignment: Hashable, Sendable {
    package let path: any PartialKeyPath<Rule> & Sendable
    fileprivate let value: any Hashable & Sendable
    fileprivate let write: @Sendable (inout Rule) -> Void

    package static func == (one: Assignment, two: Assignment) -> Bool {
      one.path == two.path && AnyHashable(one.value) == AnyHashable(two.value)
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(path as AnyKeyPath) }
  }

  indirect case assignment(Assignment)
  case capacity(Amount?, for: String? = nil)
  case r0(Thousandths?, isNominal: Bool = false)
  case scaling(Scaling)
  case pairScaling(SubgroupPair, millionths: Int, isBothWays: Bool)
  case escape(Chance, for: String, isReplacing: Bool = false)
  case routeScaling(String, millionths: Int)
  /// `nil` gives a layer `chance` again.
  case routeChance(String, Chance?)
  /// It is only ever a change to how a run starts.
  indirect case model(OwnModel.Line)
  case mixing(Rule.Mixing)
  case disease(Disease?, isNominal: Bool = false)
  /// Every setting but the infection factor. The `meets` table and the model stay too.
  case defaults

  package static func assign<Value: Hashable & Sendable>(
    _ path: any WritableKeyPath<Rule, Value> & Sendable, _ value: Value
  ) -> RuleChange {
    .assignment(Assignment(path: path, value: value) { $0[keyPath: path] = value })
  }

  /// The property that it assigns to, if that is all that it does.
  package var path: PartialKeyPath<Rule>? {
    if case .assignment(let assignment) = self { assignment.path } else { nil }
  }

  /// The plain settings that it is short for, or else itself.
  package var parts: [RuleChange] {
    switch self {
    case .disease(let disease, let isNominal): disease?.settings(isNominal: isNominal) ?? []
    case .mixing(.wellMixed):
      [.assign(\.contacts, .exactly), .assign(\.targets, .anyone), .assign(\.travel, .always)]
    case .mixing(.grid):
      [.assign(\.contacts, .upTo), .assign(\.targets, .healthy), .assign(\.travel, .never)]
    case .model(let line): line.parts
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
  /// no longer so. `nil` if it asks for an R0 that cannot be had, or for a loop that takes no time.
  package func appliedMidRun(to old: Rule) -> Rule? {
    var rule = plainlyApplied(to: old)
    // Timers that are running count in the units of the time that they began in.
    rule.time = old.time
    guard rule.model.isEmpty || rule.stateTable.emptyLoop.isEmpty else { return nil }
    guard rule.r0 != nil else { return rule }
    if case .r0 = parts.last { return rule.chanceForR0 == nil ? nil : applied(to: old) }
    if rule.chanceForR0 != rule.chance { rule.r0 = nil }
    return rule
  }

  private func plainlyApplied(to old: Rule) -> Rule {
    var rule = old
    switch self {
    case .assignment(let assignment):
      assignment.write(&rule)
      if path == \Rule.chance { rule.r0 = nil }
    case .capacity(let value, let name):
      rule.capacity = value
      rule.capacityFor = value == nil ? nil : name
    case .pairScaling(let pair, let value, let isBothWays):
      for way in isBothWays ? [pair, pair.reversed] : [pair] {
        rule.pairScalings[way] = value == Scaling.unit ? nil : value
      }
    case .escape(let value, let name, let isReplacing):
      rule.escapes[name] = value == .never ? nil : value
      rule.replacingVariants.remove(name)
      if isReplacing, value != .never { rule.replacingVariants.insert(name) }
    case .r0(let value, let isNominal):
      rule.isR0Nominal = isNominal
      rule.r0 = value
    case .scaling(let scaling): rule.scale(by: scaling)
    case .routeScaling(let name, let value):
      rule.routeScalings[name] = value == Scaling.unit ? nil : value
    case .routeChance(let name, let value): rule.routeChances[name] = value
    case .model(let line) where !isShorthand:
      rule.model.add(line)
      let gone = Set(old.model.routeNames).subtracting(rule.model.routeNames)
      rule.routeChances = old.routeChances.filter { !gone.contains($0.key) }
      rule.routeScalings = old.routeScalings.filter { !gone.contains($0.key) }
    case .mixing, .disease, .model: rule = parts.reduce(old) { $1.plainlyApplied(to: $0) }
    case .defaults:
      rule = Rule(infectionFactor: old.infectionFactor)
      rule.meets = old.meets
      rule.model = old.model
      rule.groupSize = old.groupSize
      rule.emptySubgroups = old.emptySubgroups
    }
    if old.keepsTime {
      rule.keepsTime = true
      rule.time = .continuous
    }
    return rule
  }
}

extension Rule {
  package func with(_ changes: some Sequence<RuleChange>) -> Rule {
    changes.reduce(self) { $1.applied(to: $0) }
  }

  /// As the equations have it. `r0` keeps `chance` in line.
  package var keepingTimeContinuous: Rule {
    var rule = time == .continuous ? self : with([.assign(\.time, .continuous)])
    rule.keepsTime = true
    return rule
  }

  /// The disease whose settings these are, if any.
  package var disease: Disease? {
    Disease.allCases.first { with($0.settings(isNominal: isR0Nominal)) == self }
  }

  package var mixing: Mixing { with([.mixing(.wellMixed)]) == self ? .wellMixed : .grid }
}
