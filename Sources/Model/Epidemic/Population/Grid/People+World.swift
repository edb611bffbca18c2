extension People: World {
  var figures: Figures {
    var figures = totals
    figures.spreaders = states.spreadsPlainly ? census.spreaders : countAtLarge(in: \.passesItOn)
    let isStocked =
      !totals.stockLevels.isEmpty
      || !states.table.stocks.isEmpty
        && countAtLarge { states.table.feeds($0.number).contains { $0 > 0 } } > 0
    figures.isActive =
      totals.canSpread || isAnyoneLeaving
      || isStocked && (sum(of: \.catches) > 0 || !rule.escapes.isEmpty)
    figures.hasQuarantined = reader.quarantined != nil
    figures.isWaiting = symptomTimers.areRunning || tracing.isWaiting || isStocked
    return figures
  }

  /// Those in some states who are not isolated.
  private func countAtLarge(in isWanted: (StateSets.Row) -> Bool) -> Int {
    states.all.filter(isWanted).reduce(0) { sum, row in
      guard row.look == .sick, census.isolated > 0 else { return sum + count(in: row) }
      let area = Area.chain(.tag(states.table.rows[row.number].name), [.except(.isolated)])
      return sum + ((try? count(of: [area], monitor: WorkMonitor())) ?? 0)
    }
  }

  var tagCounts: [Status.Tag] { tags.all.map(\.tally) }
  var variantCounts: [Status.Tag] { variants.all.map(\.tally) }
  func decimals(of areas: [Area]) -> Decimals? { nil }
  var places: PeopleReader? { reader }

  func copy() -> any World { FrozenPeople(self).thawed() }

  func makeChanger(lanes: Lanes, limit: MemoryLimit) -> any WorldChanger {
    PeopleChanger(of: self, lanes: lanes, limit: limit)
  }

  func count(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Int {
    try Region(areas, in: reader, monitor: monitor).count(monitor: monitor)
  }

  func total(of flow: Flow, in area: Area) -> Int {
    (try? count(of: flow.states.map { .chain(.state($0), [.in(area)]) }, monitor: WorkMonitor()))
      ?? 0
  }

  func census(of areas: [Area], monitor: WorkMonitor) throws(EpidemicError) -> Census {
    let region = Region(areas, in: reader, monitor: monitor)
    var found = Census()
    try region.forEachTile(monitor: monitor) { tile in
      var people = region.members(in: tile)
      people.withView { people in
        for health in Health.allCases {
          found[health] += self[health].count(among: people, in: tile)
        }
        found.isolated += isolated.count(among: people, in: tile)
      }
    }
    return found
  }

  func censusOfSubgroups(monitor: WorkMonitor) throws(EpidemicError) -> [Census] {
    var all = tiling.layout.boxes?.all.map { Census([.healthy: $0.size]) } ?? []
    for health in Health.allCases where health != .healthy && census[health] > 0 && !all.isEmpty {
      for tile in reader.tiles(holding: health) {
        try monitor.check()
        tiling.forEachSubgroup(in: tile) { subgroup, people in
          let count =
            people.map { self[health].count(among: $0, in: tile) } ?? self[health].count(in: tile)
          all[subgroup][health] += count
          all[subgroup][.healthy] -= count
        }
      }
    }
    return all
  }

  /// It costs time for each tile where anyone is tagged, or else is not healthy.
  func nextGeneration(asAtFirst: Bool) -> NextGeneration? {
    guard let rule = scaledRule else { return nil }
    let rows = states.all.filter { $0.catches > 0 || $0.passesItOn }
    let escapable = states.all.filter { $0.look == .recovered || $0.look == .vaccinated }
    let plainCatches = states.cells[.healthy].catches
    func nobody(of who: PersonClass) -> ClassCount {
      ClassCount(
        subgroup: who.subgroup, variant: who.variant, values: ClassValues(of: who, under: rule))
    }
    var counts = tiling.layout.allBoxes.enumerated().map { subgroup, box in
      var count = nobody(of: PersonClass(subgroup: subgroup, tags: 0, variant: 0))
      count.people = Double(box.size)
      count.open = SIMD4(repeating: count.people * plainCatches)
      return count
    }
    var positions: [PersonClass: Int] = [:]
    func position(of who: PersonClass) -> Int {
      guard who.tags != 0 || who.variant != 0 else { return who.subgroup }
      if let known = positions[who] { return known }
      positions[who] = counts.count
      counts.append(nobody(of: who))
      return counts.count - 1
    }
    let changed = asAtFirst ? [] : reader.tilesHoldingAnyButHealthy()
    for tile in tiling.distinct(changed + tags.scaled(by: rule.rule).flatMap(\.tiles.sorted)) {
      let everyone = tiling.shapes[tile]
      forEachClass(of: everyone, in: tile) { members, who in
        let isWhole = members.isSame(as: everyone)
        func count(_ set: PeopleSet) -> Double {
          Double(isWhole ? set.count(in: tile) : set.count(among: members, in: tile))
        }
        let size = Double(isWhole ? tiling.shapes.population(of: tile) : members.count)
        let own = position(
          of: asAtFirst ? PersonClass(subgroup: who.subgroup, tags: who.tags, variant: 0) : who)
        counts[who.subgroup].people -= size
        counts[who.subgroup].open -= size * plainCatches
        counts[own].people += size
        guard !asAtFirst else { return }
        counts[own].exposed += count(self[.exposed])
        for row in rows where !row.people.isEmpty(in: tile) {
          var inState = count(row.people) - (row.look == .sick ? count(isolated) : 0)
          if row.isOwn || row.isShared {
            var some = states.cells.members(of: row, among: members, in: tile)
            some.subtract(isolated.view(of: tile))
            inState = Double(some.withView { $0.count })
          }
          counts[own].add(inState, whoCatch: row.catches, andSpread: row.spreads)
        }
        for variant in 0...variants.count where rule.escapes[variant] > 0 {
          var immune = variants.immune(to: variant, among: members, in: tile)
          for row in escapable where !row.people.isEmpty(in: tile) {
            var open = states.cells.members(of: row, among: members, in: tile)
            if row.look == .recovered { immune.withView { open.subtract($0) } }
            let escape = rule.escapes[variant] * max(0, 1 - row.catches)
            counts[own].open[variant] += escape * Double(open.withView { $0.count })
          }
        }
      }
    }
    return NextGeneration(among: counts, under: rule, in: tiling.layout)
  }
}
