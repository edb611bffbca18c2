import Epidemic

/// The people of an edit's areas, as so many from each cohort.
struct Picks {
  struct Part {
    let pool: Pool
    let cohort: Pool.Cohort
    let chosen: Row
    /// Whether the treatment would change them.
    let isSubject: Bool
  }

  let parts: [Part]
  /// What each `random` area had to choose from, in the first run.
  private var picks: [EditOutcome.Pick] = []
  private let pools: Pools
  private let infects: Bool

  init(for edit: Edit, among pools: Pools, luck: inout Luck) {
    self.pools = pools
    let escaping = edit.escapingVariant(under: pools.rule)
    infects = edit.treatment == .infect
    parts = pools.all.flatMap { (pool: Pool) -> [Part] in
      let isSubject =
        pools.link(edit.treatment.subjects, keeps: pool.kind)
        || escaping.map { pool.kind.canBeEscaped(by: pools.knownNumber(ofVariant: $0)) } == true
      return pool.cohorts.map {
        Part(pool: pool, cohort: $0, chosen: pools.rows.make(), isSubject: isSubject)
      }
    }
    for area in edit.areas { add(area, &luck) }
  }

  var outcome: EditOutcome {
    var found = Census()
    var changed = 0.0
    for part in parts {
      found[infects && part.isSubject ? .healthy : part.pool.kind.health] += part.chosen[0].whole
      if part.isSubject { changed += part.chosen[0] }
    }
    return EditOutcome(found: found, changed: changed.whole, picks: picks)
  }

  private mutating func add(_ area: Area, _ luck: inout Luck) {
    let region: [Part] = parts.filter { pools.area(area, holds: $0.pool.kind) }
    let eligible: [Part] = area.isRandom ? region.filter(\.isSubject) : region
    let chance: Double = area.eachChance?.value ?? 1
    let amount: Amount? = area.randomAmount
    for run in pools.rows.runs {
      var left: Double = eligible.reduce(0) { $0 + $1.cohort.people[run] }
      let whole = region.reduce(0) { $0 + $1.cohort.people[run] }
      var wanted = amount.map { min(left, Double($0.count(inGroupOf: whole.whole))) }
      if luck.usesMeans, case .share(let share) = amount {
        wanted = min(left, share.value * whole)
      } else if run == 0, let amount {
        picks.append(EditOutcome.Pick(amount: amount, whole: whole.whole, eligible: left.whole))
      }
      for part in eligible {
        let size: Double = part.cohort.people[run]
        let own: Double =
          wanted.map { luck.overlap(taking: $0, from: left, marked: size, in: run) }
          ?? luck.some(of: size, withChance: chance, in: run)
        // Someone in two areas counts once.
        part.chosen[run] +=
          own - luck.overlap(taking: own, from: size, marked: part.chosen[run], in: run)
        (wanted, left) = (wanted.map { $0 - own }, left - size)
      }
    }
  }
}
