/// Those of one cohort who are in an edit's areas.
struct Pick {
  let pool: Pool
  let cohort: Pool.Cohort
  let chosen: Row
  /// Whether the treatment would change them.
  let isSubject: Bool
}

extension Pools {
  /// The people of an edit, and what it comes to in the first run.
  func pick(for edit: Edit, luck: inout Luck) -> (parts: [Pick], outcome: EditOutcome) {
    let escaping = edit.escapingVariant(under: rule)
    let parts = all.flatMap { pool in
      let isSubject =
        link(edit.treatment.subjects, keeps: pool.kind)
        || escaping.map { pool.kind.canBeEscaped(by: knownNumber(ofVariant: $0)) } == true
      return pool.cohorts.map {
        Pick(pool: pool, cohort: $0, chosen: rows.make(), isSubject: isSubject)
      }
    }
    let random = edit.areas.compactMap { choose($0, from: parts, &luck) }

    var found = Census()
    var changed = 0.0
    for part in parts {
      let isInfected = edit.treatment == .infect && part.isSubject
      found[isInfected ? .healthy : part.pool.kind.health] += part.chosen[0].whole
      if part.isSubject { changed += part.chosen[0] }
    }
    return (parts, EditOutcome(found: found, changed: changed.whole, picks: random))
  }

  /// Returns what a `random` area had to choose from.
  private func choose(_ area: Area, from parts: [Pick], _ luck: inout Luck) -> EditOutcome.Pick? {
    let region = parts.filter { self.area(area, holds: $0.pool.kind) }
    let eligible = area.isRandom ? region.filter(\.isSubject) : region
    var asked: EditOutcome.Pick?
    let chance = area.eachChance?.value ?? 1
    let amount = area.randomAmount
    for run in rows.runs {
      var left = eligible.reduce(0) { $0 + $1.cohort.people[run] }
      let whole = region.reduce(0) { $0 + $1.cohort.people[run] }
      var wanted = amount.map { min(left, Double($0.count(inGroupOf: whole.whole))) }
      if luck.usesMeans, case .share(let share) = amount {
        wanted = min(left, share.value * whole)
      } else if run == 0, let amount {
        asked = EditOutcome.Pick(amount: amount, whole: whole.whole, eligible: left.whole)
      }
      for part in eligible {
        let size = part.cohort.people[run]
        let own =
          wanted.map { luck.overlap(taking: $0, from: left, marked: size, in: run) }
          ?? luck.some(of: size, withChance: chance, in: run)
        // Someone in two areas counts once.
        part.chosen[run] +=
          own - luck.overlap(taking: own, from: size, marked: part.chosen[run], in: run)
        wanted? -= own
        left -= size
      }
    }
    return asked
  }
}
