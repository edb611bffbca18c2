import Epidemic

/// Moves counted people between states, as the table of states has it. A row that is handed
/// to a method has left its pool, and is taken over.
final class Illness {
  let everInfected: Row
  let found: Row
  let refilledDead: Row
  var luck: Luck
  var step: Int = 0

  private let pools: Pools
  private let rows: Rows
  private var leavers: [(pool: Pool, people: Row)] = []

  init(of pools: Pools, luck: Luck, after earlier: Illness? = nil) {
    let rows: Rows = pools.rows
    (self.pools, self.rows, self.luck) = (pools, rows, luck)
    func row(_ old: Row?) -> Row { old.map(rows.copy) ?? rows.make() }
    (everInfected, found, refilledDead) = (
      row(earlier?.everInfected), row(earlier?.found), row(earlier?.refilledDead)
    )
    step = earlier?.step ?? 0
  }

  /// `skipsIncubation` is for `infect`.
  func infect(_ people: Row, from old: Pool, with variant: Int, skipsIncubation: Bool = false) {
    guard !rows.isEmpty(people) else { return rows.free(people) }
    let state = skipsIncubation ? Health.sick.rawValue : pools.states.caught
    let pool: Pool
    if variant == old.kind.variant, old.kind.health != .recovered {
      pool = pools.pool(after: old, entering: state)
    } else {
      var kind: Kind = pools.kind(old.kind, entering: state)
      kind.variant = variant
      if old.kind.health == .recovered {
        kind.earlier =
          pools.scaledRule.replacesImmunity(variant) ? 0 : kind.earlier | 1 << old.kind.variant
      }
      pool = pools[kind]
    }
    rows.add(people, to: pool.cases)
    if !old.kind.wasInfected { rows.add(people, to: everInfected) }
    admit(people, to: pool)
  }

  func move(_ people: Row, from old: Pool, to state: Int) {
    guard !rows.isEmpty(people) else { return rows.free(people) }
    let pool = pools.pool(after: old, entering: state)
    guard pool.kind.health != old.kind.health else {
      return startTimer(for: people, in: pool, findable: 0)
    }
    admit(people, to: pool)
  }

  /// Isolation, and then the timers. All leave before any arrive, so that no one moves twice.
  func passTime() {
    if pools.rule.isolate != .never { pools.all.forEach(isolateSome) }
    for pool in pools.all where !pool.cohorts.isEmpty {
      if pool.kind.leaving > 0 {
        let people: Row = rows.make()
        for cohort in pool.cohorts {
          luck.move(from: cohort.people, to: people, withChance: pool.kind.leaving, in: rows)
        }
        leavers.append((pool, people))
      }
      while pool.cohorts.first?.timers.due ?? .max <= step {
        leavers.append((pool, pool.cohorts.removeFirst().people))
      }
      if pool.cohorts.last?.timers.findable ?? 0 > 0 { joinTheFindable(in: pool) }
    }
    for (pool, people) in leavers { moveOn(people, from: pool) }
    leavers.removeAll(keepingCapacity: true)
  }

  func replaceByBirths() {
    guard let lifespan: Int = pools.rule.lifespan else { return }
    for pool in pools.all where pool.kind.state != Health.healthy.rawValue {
      let born: Row = rows.make()
      for cohort in pool.cohorts {
        luck.move(from: cohort.people, to: born, withChance: 1 / Double(lifespan), in: rows)
      }
      if pool.kind.health == .dead { rows.add(born, to: refilledDead) }
      move(born, from: pool, to: Health.healthy.rawValue)
    }
  }

  /// After a change of the rule, those with no timer start counting. At step 0 everyone starts afresh.
  func restartTimers() {
    let restarting: [(pool: Pool, cohorts: [Pool.Cohort])] = pools.all.compactMap { pool in
      let isUntimed: Bool = pool.kind.leaving == 0 && pools.stay(in: pool.kind.state) != nil
      guard pool.kind.state != Health.healthy.rawValue, step == 0 || isUntimed else { return nil }
      return (pool, pool.remove { step == 0 || $0.due == .max })
    }
    for (pool, cohorts) in restarting {
      var kind: Kind = pool.kind
      (kind.leaving, kind.isSilent) = (
        pools.leavingChance(from: kind.state), kind.isSilent && step > 0
      )
      for cohort in cohorts {
        if step == 0 {
          begin(cohort.people, in: pools[kind])
        } else {
          startTimer(for: cohort.people, in: pools[kind], findable: cohort.timers.findable)
        }
      }
    }
  }

  private func admit(_ people: Row, to pool: Pool) {
    rows.add(people, to: pool.arrivals)
    begin(people, in: pool)
  }

  private func begin(_ people: Row, in pool: Pool) {
    guard pool.kind.health == .sick else { return startTimer(for: people, in: pool, findable: 0) }
    let findable: Int = pools.rule.symptomsAfter > 0 ? step + pools.rule.symptomsAfter + 1 : 0
    if pool.values.share(.silent) > 0 {
      var kind: Kind = pool.kind
      kind.isSilent = true
      startTimer(
        for: luck.take(from: people, withChance: pool.values.share(.silent), in: rows),
        in: pools[kind],
        findable: 0)
    }
    startTimer(for: people, in: pool, findable: findable)
  }

  private func startTimer(for people: Row, in pool: Pool, findable: Int) {
    guard pool.kind.leaving == 0, let stay: Thousandths = pools.stay(in: pool.kind.state) else {
      return pool.add(people, Pool.Timers(findable: findable), in: rows)
    }
    let (whole, fraction): (Int, Int) = stay.count.quotientAndRemainder(dividingBy: 1_000)
    if fraction > 0 {
      let longer: Row = luck.take(from: people, withChance: Double(fraction) / 1_000, in: rows)
      pool.add(longer, Pool.Timers(due: step + whole + 1, findable: findable), in: rows)
    }
    guard whole > 0 else { return moveOn(people, from: pool) }
    pool.add(people, Pool.Timers(due: step + whole, findable: findable), in: rows)
  }

  private func moveOn(_ people: Row, from pool: Pool) {
    let exits = pools.states.exits[pool.kind.state]
    for exit in exits.dropLast() {
      let chance = exit.trait.map(pool.values.share) ?? exit.chance.value
      if chance > 0 {
        move(luck.take(from: people, withChance: chance, in: rows), from: pool, to: exit.to)
      }
    }
    guard let last = exits.last else { return pool.add(people, .none, in: rows) }
    move(people, from: pool, to: last.to)
  }

  private func isolateSome(in pool: Pool) {
    guard pool.kind.health == .sick, !pool.kind.isIsolated, !pool.kind.isSilent,
      !pool.cohorts.isEmpty
    else { return }
    var kind: Kind = pool.kind
    kind.isIsolated = true
    let isolated: Pool = pools[kind]
    for cohort in pool.cohorts where cohort.timers.findable <= step {
      let people: Row = luck.take(
        from: cohort.people, withChance: pool.values.share(.isolate), in: rows)
      rows.add(people, to: found)
      isolated.add(people, Pool.Timers(due: cohort.timers.due), in: rows)
    }
  }

  /// Those with no other timer would otherwise stay apart for ever.
  private func joinTheFindable(in pool: Pool) {
    for cohort in pool.remove(where: { $0.due == .max && (1...step).contains($0.findable) }) {
      pool.add(cohort.people, .none, in: rows)
    }
  }
}
