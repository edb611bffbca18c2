/// Every kind of person that there has been in some runs, with the rule and the names that they share.
final class Pools {
  let layout: GroupLayout
  let rows: Rows
  private(set) var rule: Rule
  private(set) var scaledRule: ScaledRule
  private(set) var states: StateTable
  private(set) var all: [Pool] = []
  private(set) var tagNames: [String] = []
  /// A variant's number is one more than its position.
  private(set) var variantNames: [String] = []
  /// Changes whenever the rule for anyone might have.
  private(set) var edition: Int = 0
  private var positions: [Kind: Int] = [:]

  /// Everyone healthy.
  init(_ layout: GroupLayout, rule: Rule, width: Int) {
    (self.layout, rows, self.rule) = (layout, Rows(width: width), rule)
    scaledRule = ScaledRule(rule, in: layout, tags: [], variants: [], after: nil)
    states = rule.stateTable
    for (subgroup, size) in layout.allBoxes.map(\.size).enumerated() where size > 0 {
      let people: Row = rows.make()
      for run in rows.runs { people[run] = Double(size) }
      self[Kind(subgroup: subgroup)].add(people, .none)
    }
  }

  init(copying other: Pools) {
    (layout, rows, rule, scaledRule) = (
      other.layout, Rows(width: other.rows.width), other.rule, other.scaledRule
    )
    (tagNames, variantNames, positions) = (other.tagNames, other.variantNames, other.positions)
    states = other.states
    all = other.all.map { Pool($0.kind, values: $0.values, in: rows, like: $0) }
    all.forEach(applyRule)
  }

  /// With each pool's own record, and its place in the index.
  var byteCount: Int { rows.byteCount + 512 * all.count }

  /// Makes the pool if it is new.
  subscript(kind: Kind) -> Pool { all[position(of: kind)] }

  /// The one in which a pool's people enter a state.
  @inline(__always)
  func pool(after old: Pool, entering state: Int) -> Pool {
    if old.next[state] < 0 {
      old.next[state] = Int32(position(of: kind(old.kind, entering: state)))
    }
    return all[Int(old.next[state])]
  }

  /// The same people as they enter another state.
  func kind(_ old: Kind, entering state: Int) -> Kind {
    let new = states.rows[state].look
    let isInfected = !new.isUninfected
    return Kind(
      subgroup: old.subgroup, tags: old.tags, variant: isInfected ? old.variant : 0,
      earlier: isInfected ? old.earlier : 0, state: state, health: new,
      isIsolated: old.isIsolated && new == old.health, isSilent: old.isSilent && new == old.health,
      wasInfected: old.wasInfected || new.isIll, leaving: leavingChance(from: state))
  }

  /// 0 unless the stay is geometric.
  func leavingChance(from state: Int) -> Double {
    guard rule.durations == .random, let mean = states.timed[state], mean > 1 else { return 0 }
    return 1 / mean.value
  }

  func follow(_ new: Rule, with table: StateTable) {
    rule = new
    states = table
    scaledRule = ScaledRule(
      rule, in: layout, tags: tagNames, variants: variantNames, after: scaledRule)
    all.forEach(applyRule)
    edition += 1
  }

  /// Makes the tag if it is new. 0 if there is no room for it.
  func bit(ofTag name: String) -> Int {
    if !tagNames.contains(name), tagNames.count < Scaling.mostTags {
      tagNames.append(name)
      follow(rule, with: states)
    }
    return tagNames.firstIndex(of: name).map { 1 << $0 } ?? 0
  }

  /// Makes the variant if it is new. Where there is no room for it, it is the original.
  func number(ofVariant name: String) -> Int {
    if !variantNames.contains(name), name != Variants.original, variantNames.count < Variants.most {
      variantNames.append(name)
      follow(rule, with: states)
    }
    return knownNumber(ofVariant: name) ?? 0
  }

  func knownNumber(ofVariant name: String) -> Int? {
    name == Variants.original ? 0 : variantNames.firstIndex(of: name).map { $0 + 1 }
  }

  /// A `random` or an `each` holds everyone that it could pick from, and a place holds no one.
  func area(_ area: Area, holds kind: Kind) -> Bool {
    switch area {
    case .all, .random, .each: true
    case .state(let health): kind.health == health
    case .isolated: kind.isIsolated
    case .tag(let name): isNamed(kind, name)
    case .chain(let first, let links):
      self.area(first, holds: kind) && links.allSatisfy { link($0, keeps: kind) }
    case .person, .block, .center, .line, .circle, .ring, .within, .hubs, .friends: false
    }
  }

  func link(_ link: Area.Link, keeps kind: Kind) -> Bool {
    switch link {
    case .in(let form): area(form, holds: kind)
    case .except(let form): !area(form, holds: kind)
    }
  }

  private func isNamed(_ kind: Kind, _ name: String) -> Bool {
    if let tag: Int = tagNames.firstIndex(of: name) { return kind.tags >> tag & 1 == 1 }
    if let variant: Int = variantNames.firstIndex(of: name) { return kind.variant == variant + 1 }
    if let subgroup: Int = layout.subgroups?.index(of: name) { return kind.subgroup == subgroup }
    if name == states.rows[kind.state].name { return true }
    return name == Variants.original && kind.variant == 0 && Flow.cases.states.contains(kind.health)
  }

  private func values(for kind: Kind) -> ClassValues {
    scaledRule.values(subgroup: kind.subgroup, tags: kind.tags, variant: kind.variant)
  }

  private func applyRule(to pool: Pool) {
    pool.values = values(for: pool.kind)
    pool.catches = states.rows[pool.kind.state].catches
    pool.spreads = pool.kind.isIsolated ? 0 : states.rows[pool.kind.state].spreads
    pool.feeds = pool.kind.isIsolated ? [] : states.feeds(pool.kind.state)
    pool.passesItOn = pool.spreads > 0 || pool.feeds.contains(1)
    pool.drains = pool.kind.leaving > 0 || !states.leaks[pool.kind.state].isEmpty
    pool.next = Array(repeating: -1, count: states.rows.count)
  }

  private func position(of kind: Kind) -> Int {
    if let known: Int = positions[kind] { return known }
    positions[kind] = all.count
    all.append(Pool(kind, values: values(for: kind), in: rows))
    applyRule(to: all[all.count - 1])
    return all.count - 1
  }
}
