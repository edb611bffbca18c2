/// Moves counted people between states, as the table of states has it. A row that is handed
/// to a method has left its pool, and is taken over.
final class Illness {
  let everInfected: Row
  let found: Row
  let refilledDead: Row
  var luck: Luck
  var moment: Moment = Moment()
  /// Set while those who have met the sick in a tick are moved.
  var isMeeting: Bool = false
  var order: EntryOrder?

  private let pools: Pools
  private let rows: Rows
  /// Those whose stay has ended, or with a `state` who have leaked to that.
  private var leavers: [(pool: Pool, people: Row, findable: Int, state: Int?)] = []

  var clock: Int { moment.clock(in: pools.rule.time) }

  init(of pools: Pools, luck: Luck, after earlier: Illness? = nil) {
    let rows: Rows = pools.rows
    (self.pools, self.rows, self.luck) = (pools, rows, luck)
    func row(_ old: Row?) -> Row { old.map(rows.copy) ?? rows.make() }
    (everInfected, found, refilledDead) = (
      row(earlier?.everInfected), row(earlier?.found), row(earlier?.refilledDead)
    )
    moment = earlier?.moment ?? Moment()
  }

  /// `skipsIncubation` is for `infect`.
  func infect(_ people: Row, from old: Pool, with variant: Int, skipsIncubation: Bool = false) {
    guard !rows.isEmpty(people) else { return rows.free(people) }
    let state = skipsIncubation ? pools.states.first : pools.states.caught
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

  func move(_ people: Row, from old: Pool, to state: Int, findable: Int = 0) {
    guard !rows.isEmpty(people) else { return rows.free(people) }
    let pool = pools.pool(after: old, entering: state)
    guard pool.kind.health != old.kind.health else {
      return startTimer(for: people, in: pool, findable: findable)
    }
    if old.kind.health.isUninfected, pool.kind.health.isIll {
      rows.add(people, to: pool.cases)
      if !old.kind.wasInfected { rows.add(people, to: everInfected) }
    }
    admit(people, to: pool)
  }

  /// Isolation, leaks, and then the timers. All leave before any arrive, so that no one moves twice.
  func passStep() {
    if pools.rule.isolate != .never { pools.all.forEach(isolateSome) }
    for pool in pools.all where !pool.cohorts.isEmpty {
      leak(from: pool)
      endStays(in: pool)
    }
    moveLeavers()
  }

  /// Each kind of move has its turn, in an order that alternates.
  func passTick() {
    func endAllStays() {
      pools.all.forEach(endStays)
      moveLeavers()
    }
    let isolates = pools.rule.isolate != .never
    let states = pools.states.leaks.indices.filter { !pools.states.leaks[$0].isEmpty }
    if clock & 1 == 1 { endAllStays() }
    if isolates, moment.isReversed { pools.all.forEach(isolateSome) }
    for state in moment.isReversed ? states.reversed() : states {
      for pool in pools.all where pool.kind.state == state { leak(from: pool) }
      moveLeavers()
    }
    if isolates, !moment.isReversed { pools.all.forEach(isolateSome) }
    if clock & 1 == 0 { endAllStays() }
  }

  private func leak(from pool: Pool) {
    let leaks = pools.states.leaks[pool.kind.state]
    guard !leaks.isEmpty else { return }
    let total = leaks.reduce(0) { $0 + $1.rate }
    for cohort in pool.cohorts {
      let leaving = take(from: cohort.people, withChance: moment.chance(atRate: total))
      var rest = total
      for (index, leak) in leaks.enumerated() {
        let isLast = index == leaks.count - 1
        let people = isLast ? leaving : take(from: leaving, withChance: leak.rate / rest)
        rest -= leak.rate
        // A timer that began under fixed durations still says when its stay ends.
        if leak.to == nil, cohort.timers.due < .max {
          pool.add(people, cohort.timers)
        } else {
          leavers.append((pool, people, cohort.timers.findable, leak.to))
        }
      }
    }
  }

  private func endStays(in pool: Pool) {
    for cohort in pool.cohorts where pool.kind.leaving > 0 {
      let people = take(from: cohort.people, withChance: pool.kind.leaving)
      leavers.append((pool, people, cohort.timers.findable, nil))
    }
    let clock = clock
    while pool.cohorts.first?.timers.due ?? .max <= clock {
      let cohort = pool.cohorts.removeFirst()
      leavers.append((pool, cohort.people, cohort.timers.findable, nil))
    }
    if pool.cohorts.last?.timers.findable ?? 0 > 0 { joinTheFindable(in: pool) }
  }

  private func moveLeavers() {
    for (pool, people, findable, state) in leavers {
      send(people, from: pool, to: state, findable: findable)
    }
    leavers.removeAll(keepingCapacity: true)
  }

  /// With no `state`, their stay has ended.
  private func send(_ people: Row, from pool: Pool, to state: Int?, findable: Int) {
    guard let state else { return moveOn(people, from: pool, findable: findable) }
    move(people, from: pool, to: state, findable: findable)
  }

  func replaceByBirths() {
    guard let lifespan: Int = pools.rule.lifespan else { return }
    let healthy = Health.healthy.rawValue
    let chance = moment.chance(atRate: 1 / Double(lifespan))
    for pool in pools.all where pool.kind.state != healthy || !pools.states.exits[healthy].isEmpty {
      let born: Row = rows.make()
      for cohort in pool.cohorts {
        luck.move(from: cohort.people, to: born, withChance: chance, in: rows)
      }
      leavers.append((refill(born, of: pool), born, 0, nil))
    }
    moveLeavers()
  }

  /// Returns the plain healthy, whose exits say what newborns are.
  private func refill(_ places: Row, of pool: Pool) -> Pool {
    if pool.kind.health == .dead { rows.add(places, to: refilledDead) }
    return pools.pool(after: pool, entering: Health.healthy.rawValue)
  }

  /// For the equations: the rate of each way out of a pool that needs no timer, and what becomes of those
  /// who take it.
  func waysOut(of pool: Pool) -> [(rate: Double, move: (Row) -> Void)] {
    var ways: [(rate: Double, move: (Row) -> Void)] = pools.states.leaks[pool.kind.state].map {
      leak in
      (leak.rate, { [self] in send($0, from: pool, to: leak.to, findable: 0) })
    }
    if pools.rule.isolate != .never, let isolated = poolOfIsolated(from: pool) {
      ways.append((pool.values.share(.isolate), { [self] in isolate($0, due: .max, in: isolated) }))
    }
    guard let lifespan = pools.rule.lifespan else { return ways }
    return ways + [
      (1 / Double(lifespan), { [self] in moveOn($0, from: refill($0, of: pool), findable: 0) })
    ]
  }

  /// After a change of the rule, those with no timer start counting. At step 0 everyone starts afresh.
  func restartTimers() {
    let step = moment.step
    let restarting: [(pool: Pool, cohorts: [Pool.Cohort])] = pools.all.compactMap { pool in
      let isUntimed: Bool = pool.kind.leaving == 0 && pools.states.timed[pool.kind.state] != nil
      guard pool.kind.state != Health.healthy.rawValue, step == 0 || isUntimed else { return nil }
      return (pool, pool.remove { step == 0 || $0.due == .max })
    }
    for (pool, cohorts) in restarting {
      var kind: Kind = pool.kind
      kind.leaving = pools.leavingChance(from: kind.state)
      kind.isSilent = kind.isSilent && step > 0
      for cohort in cohorts {
        if step == 0 {
          begin(cohort.people, in: pools[kind])
        } else {
          startTimer(for: cohort.people, in: pools[kind], findable: cohort.timers.findable)
        }
      }
    }
  }

  /// Moves some of a row's people to a new one, each with a chance.
  private func take(from people: Row, withChance chance: Double) -> Row {
    let taken = rows.make()
    luck.move(from: people, to: taken, withChance: chance, in: rows)
    return taken
  }

  private func admit(_ people: Row, to pool: Pool) {
    rows.add(people, to: pool.arrivals)
    begin(people, in: pool)
  }

  private func begin(_ people: Row, in pool: Pool) {
    guard pool.kind.health == .sick else { return startTimer(for: people, in: pool, findable: 0) }
    // In a whole step people are sought before time passes for them.
    let unseen = moment.units(inSteps: pools.rule.symptomsAfter, of: pools.rule.time)
    let findable = unseen > 0 ? clock + unseen + (pools.rule.time == .steps ? 1 : 0) : 0
    if pool.values.share(.silent) > 0 {
      var kind: Kind = pool.kind
      kind.isSilent = true
      let silent = take(from: people, withChance: pool.values.share(.silent))
      startTimer(for: silent, in: pools[kind], findable: 0)
    }
    startTimer(for: people, in: pool, findable: findable)
  }

  private func startTimer(for people: Row, in pool: Pool, findable: Int) {
    order?.note(people, entering: pool)
    if isMeeting, pools.states.timed[pool.kind.state] != 0 { rows.add(people, to: pool.fresh) }
    guard pool.kind.leaving == 0, let stay: Thousandths = pools.states.timed[pool.kind.state] else {
      return pool.add(people, Pool.Timers(findable: findable))
    }
    let timer = StateDuration(stay, from: moment, in: pools.rule.time, afterMeeting: isMeeting)
    let whole = timer.whole
    if timer.fraction > 0 {
      let longer = take(from: people, withChance: Double(timer.fraction) / 1_000)
      if timer.further > 0 {
        let longest = take(from: longer, withChance: Double(timer.further) / Double(timer.fraction))
        pool.add(longest, Pool.Timers(due: clock + whole + 2, findable: findable))
      }
      pool.add(longer, Pool.Timers(due: clock + whole + 1, findable: findable))
    }
    guard whole > 0 else { return moveOn(people, from: pool, findable: findable) }
    pool.add(people, Pool.Timers(due: clock + whole, findable: findable))
  }

  private func moveOn(_ people: Row, from pool: Pool, findable: Int) {
    let exits = pools.states.exits[pool.kind.state]
    for exit in exits.dropLast() {
      let chance = exit.trait.map(pool.values.share) ?? exit.chance.value
      guard chance > 0 else { continue }
      move(take(from: people, withChance: chance), from: pool, to: exit.to, findable: findable)
    }
    guard let last = exits.last else { return pool.add(people, .none) }
    move(people, from: pool, to: last.to, findable: findable)
  }

  private func poolOfIsolated(from pool: Pool) -> Pool? {
    guard pool.kind.health == .sick, !pool.kind.isIsolated, !pool.kind.isSilent else { return nil }
    var kind = pool.kind
    kind.isIsolated = true
    return pools[kind]
  }

  private func isolate(_ people: Row, due: Int, in isolated: Pool) {
    rows.add(people, to: found)
    isolated.add(people, Pool.Timers(due: due))
  }

  private func isolateSome(in pool: Pool) {
    guard !pool.cohorts.isEmpty, let isolated = poolOfIsolated(from: pool) else { return }
    for cohort in pool.cohorts where cohort.timers.findable <= clock {
      let people = take(
        from: cohort.people, withChance: moment.chance(atRate: pool.values.share(.isolate)))
      isolate(people, due: cohort.timers.due, in: isolated)
    }
  }

  /// Those with no other timer would otherwise stay apart for ever.
  private func joinTheFindable(in pool: Pool) {
    for cohort in pool.remove(where: { $0.due == .max && $0.findable > 0 && $0.findable <= clock })
    {
      pool.add(cohort.people, .none)
    }
  }
}
