import Epidemic

/// The spreading half of a step. It draws how many contacts would infect, whose kind each of those hits
/// reaches, and then how many different people they come to.
final class CountsSpreader {
  struct Caught {
    let pool: Pool
    let variant: Int
    let people: Row
  }

  /// Each pool that someone could infect, with its size and its hits by variant in the step under way.
  private var targets: [Pool] = []
  private var sizes: [Row] = []
  private var hits: [[Row]] = []
  /// For each pool that spreads, the chance that one contact hits a given person of each target.
  private var sources: [(pool: Pool, weights: [Double], multiplier: Double)] = []

  private var poolsSeen: Int = 0
  private var edition: Int = -1

  /// Sources keep their weights from step to step while they come to no more than this.
  var mostWeights: Int = .max
  private(set) var caught: [Caught] = []
  private let pools: Pools
  private let rows: Rows

  init(among pools: Pools) { (self.pools, rows) = (pools, pools.rows) }

  /// Takes those who catch it in a step out of their pools, and lists them in `caught`.
  func findCases(at step: Int, luck: inout Luck) {
    caught.removeAll(keepingCapacity: true)
    catchUp()
    for target in targets.indices {
      rows.clear(sizes[target])
      targets[target].addSize(to: sizes[target], in: rows)
    }
    let multiplier: Double = pools.scaledRule.commonMultiplier(at: step)
    for source in sources.indices {
      let spreaders: Row = rows.make()
      sources[source].pool.addSize(to: spreaders, in: rows)
      if !rows.isEmpty(spreaders) { aim(from: source, spreaders, multiplier: multiplier, &luck) }
      rows.free(spreaders)
    }
    for target in targets.indices { land(on: target, &luck) }
  }

  /// Whether the sick of a run could infect anyone, in any season.
  func isPossible(in run: Int) -> Bool {
    catchUp()
    let open: [Pool] = targets.filter { $0.size(in: run) > 0 }
    return sources.contains { source, _, _ in
      source.values.factor > 0 && source.size(in: run) > 0
        && open.contains {
          weight(from: source, to: $0, multiplier: Double(pools.rule.chanceMultiplier)) > 0
        }
    }
  }

  private func catchUp() {
    if edition != pools.edition {
      (sizes + hits.joined()).forEach(rows.free)
      (targets, sizes, sources, poolsSeen, edition) = ([], [], [], 0, pools.edition)
      hits = Array(repeating: [], count: pools.variantNames.count + 1)
    }
    guard poolsSeen < pools.all.count else { return }
    for pool in pools.all[poolsSeen...] {
      if pool.spreads > 0 { sources.append((pool, [], 0)) }
      let isImmune: Bool = pool.kind.health == .recovered || pool.kind.health == .vaccinated
      guard pool.catches > 0 || isImmune && !pools.rule.escapes.isEmpty else {
        continue
      }
      targets.append(pool)
      sizes.append(rows.make())
      for variant in hits.indices { hits[variant].append(rows.make()) }
    }
    poolsSeen = pools.all.count
  }

  private func weight(from source: Pool, to target: Pool, multiplier: Double) -> Double {
    let escape = target.kind.canBeEscaped(by: source.kind.variant) ? source.values.escape : 0
    let share = target.catches > 0 ? target.catches : escape
    return share
      * pools.scaledRule.hit(
        from: source.kind.subgroup, toOneOf: target.kind.subgroup,
        chance: source.values.chance * source.spreads * multiplier * target.values.susceptibility)
  }

  private func aim(from source: Int, _ spreaders: Row, multiplier: Double, _ luck: inout Luck) {
    let pool: Pool = sources[source].pool
    if sources[source].weights.count != targets.count || sources[source].multiplier != multiplier {
      sources[source] = (
        pool, targets.map { weight(from: pool, to: $0, multiplier: multiplier) }, multiplier
      )
    }
    let (weights, sizes, hits): ([Double], [Row], [Row]) = (
      sources[source].weights, sizes, hits[pool.kind.variant]
    )
    if (source + 1) * targets.count > mostWeights { sources[source].weights = [] }
    let (factor, kind): (Int, Rule.Contacts) = (pool.values.factor, pools.rule.contacts)
    for run in rows.runs where spreaders[run] > 0 {
      var (rest, last): (Double, Int) = (0, 0)
      for target in weights.indices {
        let share: Double = weights[target] * sizes[target][run]
        if share > 0 { (rest, last) = (rest + share, target) }
      }
      var left: Double = luck.some(
        of: luck.contacts(of: spreaders[run], factor: factor, kind), withChance: rest)
      for target in 0..<last {
        guard left > 0 else { break }
        let share: Double = weights[target] * sizes[target][run]
        let own: Double = luck.some(
          of: left, withChance: share / max(rest, share, .leastNormalMagnitude))
        hits[target][run] += own
        (left, rest) = (left - own, rest - share)
      }
      if left > 0 { hits[last][run] += left }
    }
  }

  /// Of the hits on one person any is as likely to give its variant, so those that do are a random pick of all.
  private func land(on target: Int, _ luck: inout Luck) {
    let (all, reached): (Row, Row) = (rows.make(), rows.make())
    defer { (_, _) = (rows.free(all), rows.free(reached)) }
    for variant in hits.indices { rows.add(hits[variant][target], to: all) }
    guard !rows.isEmpty(all) else { return }

    let (pool, size): (Pool, Row) = (targets[target], sizes[target])
    let wanted: Row = rows.make()
    for run in rows.runs { wanted[run] = luck.reached(by: all[run], among: size[run]) }
    for cohort in pool.cohorts {
      for run in rows.runs {
        let own: Double = luck.overlap(
          taking: wanted[run], from: size[run], marked: cohort.people[run])
        size[run] -= cohort.people[run]
        cohort.people[run] -= own
        wanted[run] -= own
        reached[run] += own
      }
    }
    rows.free(wanted)

    for variant in hits.indices {
      let (own, people): (Row, Row) = (hits[variant][target], rows.make())
      for run in rows.runs {
        people[run] = luck.overlap(taking: reached[run], from: all[run], marked: own[run])
        reached[run] -= people[run]
        all[run] -= own[run]
        own[run] = 0
      }
      caught.append(Caught(pool: pool, variant: variant, people: people))
    }
  }
}
