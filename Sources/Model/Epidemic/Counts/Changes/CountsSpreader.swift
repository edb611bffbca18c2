/// The spreading half of a step. It draws how many contacts would infect, whose kind each of those hits
/// reaches, and then how many different people they come to.
final class CountsSpreader {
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
  private(set) var caught: [(pool: Pool, variant: Int, people: Row)] = []
  private let pools: Pools
  private let rows: Rows

  init(among pools: Pools) { (self.pools, rows) = (pools, pools.rows) }

  /// Takes those who catch it in a step out of their pools, and lists them in `caught`.
  /// `stocks` has the levels of each run, and passes the same time.
  func findCases(at moment: Moment, stocks: inout [StockLevels], luck: inout Luck) {
    caught.removeAll(keepingCapacity: true)
    guard moment.contactTime > 0 || !stocks.isEmpty else { return }
    catchUp()
    for target in targets.indices {
      rows.clear(sizes[target])
      targets[target].addSize(to: sizes[target])
    }
    let multiplier: Double = pools.scaledRule.commonMultiplier(at: moment)
    for source in sources.indices where moment.contactTime > 0 {
      let spreaders: Row = rows.make()
      sources[source].pool.addSize(to: spreaders)
      if !rows.isEmpty(spreaders) { aim(from: source, spreaders, multiplier: multiplier, &luck) }
      rows.free(spreaders)
    }
    for run in stocks.indices {
      let acting = stocks[run].pass(moment, fed: fed(in: run), under: pools.scaledRule) {
        luck.some(of: $0, withChance: $1, in: run)
      }
      aim(from: acting, in: run, at: moment, &luck)
    }
    for target in targets.indices { land(on: target, &luck) }
  }

  /// Whether a run's sick, or else its stocks, could infect anyone in any season. `least` people are no one.
  func isPossible(in run: Int, above least: Double, byStocks: Bool) -> Bool {
    catchUp()
    let open = targets.filter { $0.size(in: run) > least }
    return byStocks && !open.isEmpty
      || sources.contains { source, _, _ in
        source.size(in: run) > least && open.contains { rate(from: source, to: $0) > 0 }
      }
  }

  func canCatch(_ variant: Int, in pool: Pool) -> Bool {
    openness(of: pool, to: variant).escaping > 0
  }

  /// At which one person infects another in continuous time, in an average season.
  func rate(from source: Pool, to target: Pool) -> Double {
    // In so short a time no chance is capped.
    let instant = 0x1p-60
    let multiplier = instant * pools.scaledRule.multiplierBeforeSeasons
    return pools.rule.contacts.mean(factor: source.values.factor)
      * weight(from: source, to: target, multiplier: multiplier) / instant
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
      guard pool.catches > 0 || isImmune && !pools.rule.escapes.isEmpty else { continue }
      targets.append(pool)
      sizes.append(rows.make())
      for variant in hits.indices { hits[variant].append(rows.make()) }
    }
    poolsSeen = pools.all.count
  }

  private func weight(from source: Pool, to target: Pool, multiplier: Double) -> Double {
    let (catches, escaping) = openness(of: target, to: source.kind.variant)
    return escaping
      * pools.scaledRule.hit(
        from: source.kind.subgroup, toOneOf: target.kind.subgroup,
        chance: source.values.chance * source.spreads * multiplier * target.values.susceptibility
          * catches)
  }

  /// What their state multiplies a chance by, and what an escape does once that has been capped.
  private func openness(of target: Pool, to variant: Int) -> (catches: Double, escaping: Double) {
    let own = target.catches
    let escape = target.kind.canBeEscaped(by: variant) ? pools.scaledRule.escapes[variant] : 0
    return own < 1 && escape > 0 ? (1, own + (1 - own) * escape) : (own, 1)
  }

  private func fed(in run: Int) -> [StockLevels.Part: Double] {
    var fed: [StockLevels.Part: Double] = [:]
    for pool in pools.all {
      for (stock, amount) in pool.feeds.enumerated() where amount > 0 && pool.size(in: run) > 0 {
        let part = StockLevels.Part(
          stock: stock, subgroup: pool.kind.subgroup, variant: pool.kind.variant)
        fed[part, default: 0] += amount * (pool.size(in: run) + pool.fresh[run] / 2)
      }
    }
    return fed
  }

  private func aim(
    from stocks: [(part: StockLevels.Part, units: Double)], in run: Int, at moment: Moment,
    _ luck: inout Luck
  ) {
    for (part, units) in stocks {
      let force = pools.scaledRule.force(of: units, in: part, at: moment)
      for (index, target) in targets.enumerated() where target.kind.subgroup == part.subgroup {
        let (catches, escaping) = openness(of: target, to: part.variant)
        let rate = force * catches * escaping * target.values.susceptibility
        hits[part.variant][index][run] += luck.events(
          atRate: rate, among: sizes[index][run], in: run)
      }
    }
  }

  private func aim(from source: Int, _ spreaders: Row, multiplier: Double, _ luck: inout Luck) {
    let pool: Pool = sources[source].pool
    if sources[source].weights.count != targets.count || sources[source].multiplier != multiplier {
      sources[source].weights = targets.map { weight(from: pool, to: $0, multiplier: multiplier) }
      sources[source].multiplier = multiplier
    }
    let (weights, sizes, hits) = (sources[source].weights, sizes, hits[pool.kind.variant])
    if (source + 1) * targets.count > mostWeights { sources[source].weights = [] }
    let (factor, kind): (Int, Rule.Contacts) = (pool.values.factor, pools.rule.contacts)
    for run in rows.runs where spreaders[run] > 0 {
      var (rest, last): (Double, Int) = (0, 0)
      for target in weights.indices {
        let share: Double = weights[target] * sizes[target][run]
        if share > 0 { (rest, last) = (rest + share, target) }
      }
      // Those who met the sick half-way through the last tick make up for the contacts that they missed.
      let makingUp = 1 + min(1, pool.fresh[run] / spreaders[run]) / 2
      var left = luck.some(
        of: luck.contacts(of: spreaders[run], factor: factor, kind, in: run),
        withChance: rest * makingUp, in: run)
      for target in 0..<last {
        guard left > 0 else { break }
        let share: Double = weights[target] * sizes[target][run]
        let own: Double = luck.some(
          of: left, withChance: share / max(rest, share, .leastNormalMagnitude), in: run)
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
    for run in rows.runs { wanted[run] = luck.reached(by: all[run], among: size[run], in: run) }
    for cohort in pool.cohorts {
      for run in rows.runs {
        let own: Double = luck.overlap(
          taking: wanted[run], from: size[run], marked: cohort.people[run], in: run)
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
        people[run] = luck.overlap(taking: reached[run], from: all[run], marked: own[run], in: run)
        reached[run] -= people[run]
        all[run] -= own[run]
        own[run] = 0
      }
      caught.append((pool, variant, people))
    }
  }
}
