/// Finds whom the sick reach in a step. It only reads the people, and each lane has its own.
protocol Spreader: AnyObject {
  /// About a few milliseconds' worth for one lane.
  func tilesPerSlice(in grid: PeopleReader) -> Int
  /// Fills the slots that have these turns among those that wait.
  func spread(
    _ turns: Range<Int>, of step: PendingStep, in grid: PeopleReader,
    by parameters: SpreadParameters, _ draws: StepDraws)
  /// Whether anyone can still be infected. It may take spent tiles off the front.
  func canSpread(among people: People) -> Bool
}

/// The spreader for any rule: it splits a tile's spreaders into classes, and hands each to every route in use.
final class ClassSpreader: Spreader {
  private let routes: [any Route] = Rule.allRoutes.map { $0.init() }
  private let surroundings: Surroundings = Surroundings()
  private let buffers: HitSink.Buffers

  init(for step: PendingStep) {
    buffers = HitSink.Buffers(for: step)
  }

  func tilesPerSlice(in grid: PeopleReader) -> Int {
    let parameters = SpreadParameters(grid.rule)
    if grid.network != nil { return 1 + Int(16 / max(0.25, grid.rule.rateAlongLinks(\.own))) }
    guard grid.scaledRule?.drawsInBulk == true, parameters.travel == .always else {
      return min(64, parameters.tilesPerSlice(isScaled: grid.rule.isScaled))
    }
    return Int(128 / max(0.25, Double(parameters.factor) * parameters.chance.value)) + 1
  }

  func spread(
    _ turns: Range<Int>, of step: PendingStep, in grid: PeopleReader,
    by parameters: SpreadParameters, _ draws: StepDraws
  ) {
    guard let rule = grid.scaledRule else { return }
    var sink = HitSink(buffers, keepsList: grid.needsInfections)
    let multiplier = rule.commonMultiplier(at: grid.next)
    for turn in turns {
      let slot = step.waiting[turn]
      grid.forEachSource(
        in: step.tiles[slot], under: rule, parameters, multiplier: multiplier,
        checksState: sink.keepsList
      ) { sources in
        for number in rule.routeNumbers {
          sink.route = number
          routes[number].spread(from: sources, by: draws, into: &sink)
        }
      }
      step.contacts.update(slot) { $0 = TileContacts() }
      // A season or a tag may change, and so no tile is spent while it has spreaders near anyone healthy.
      let isSpent = !grid.reachesFar && !hasFrontier(in: step.tiles[slot], of: grid)
      step.summaries[slot] = PendingStep.Summary(hasNoSpreaders: isSpent)
    }
    sink.flush()
  }

  func canSpread(among people: People) -> Bool { Self.canInfectAnyone(among: people) }

  /// It is exact where some contacts are scaled to nothing, never leave a subgroup, or reach the immune.
  static func canInfectAnyone(among people: People) -> Bool {
    // While anyone is leaving a state the run goes on in any case, and then the answer only saves a little work.
    guard let rule = people.scaledRule, !people.isAnyoneLeaving else { return true }
    let grid = people.reader
    // New ones, since they remember what they have found.
    let routes = rule.routeNumbers.map { Rule.allRoutes[$0].init() }
    let multiplier = rule.multiplierBeforeSeasons
    let parameters = SpreadParameters(rule.rule)
    return people.front.sorted.contains { tile in
      var isFound = false
      guard grid.mightSpread(from: tile) else { return false }
      grid.forEachSource(
        in: tile, under: rule, parameters, multiplier: multiplier, checksState: true
      ) { sources in
        isFound = isFound || routes.contains { $0.canInfect(from: sources) }
      }
      return isFound
    }
  }

  private func hasFrontier(in tile: Tile, of grid: PeopleReader) -> Bool {
    var isFound = false
    grid.forEachStateThatSpreads(in: tile) { spreaders, _, _ in
      var frontier = surroundings.frontier(of: spreaders, with: 0, in: tile, of: grid)
      isFound = isFound || frontier.withView { !$0.isEmpty }
    }
    return isFound
  }
}

extension PeopleReader {
  /// Leaves out those who have no chance to infect, unless a layer may give them one.
  @inline(__always)
  fileprivate func forEachSource(
    in tile: Tile, under rule: ScaledRule, _ parameters: SpreadParameters, multiplier: Double,
    checksState: Bool, _ body: (Sources) -> Void
  ) {
    forEachStateThatSpreads(in: tile) { everyone, row, worth in
      let multiplier = multiplier * row.spreads * worth
      forEachClass(of: everyone, in: tile) { people, who in
        let contacts = ClassContacts(
          of: who, under: rule, in: self, multiplier: multiplier, checksState: checksState)
        guard contacts.bestChance > 0 || network != nil else { return }
        let state = row.number == Health.sick.rawValue ? 0 : row.number + 1
        let key = (worth > 1 ? 32_768 : 0) + 1_024 * state + 4 * who.tags + who.variant
        splitByQuarantine(people, in: tile) { people, isQuarantined in
          let isAll = people.isSame(as: row.people.view(of: tile))
          body(
            Sources(
              people: people, tile: tile, grid: self, contacts: contacts, parameters: parameters,
              key: (isQuarantined ? 65_536 : 0) + key,
              knownCount: isAll ? row.people.count(in: tile) : nil, isQuarantined: isQuarantined,
              multiplier: multiplier))
        }
      }
    }
  }
}
