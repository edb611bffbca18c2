/// Finds out whether the sick can still infect anyone, where some contacts are scaled to nothing, never leave a
/// subgroup, or reach the immune. Without this such a run would never be over.
struct Reachability: ~Copyable {
  private let grid: GridReader
  private let rule: ScaledRule
  private let route: PersonRoute = PersonRoute()
  /// What is known so far, by subgroup and variant: whether anyone there can catch it, and whether travel from there can.
  private var isOpen: [SIMD2<Int>: Bool] = [:]
  private var travelInfects: [SIMD2<Int>: Bool] = [:]

  init(in grid: GridReader, under rule: ScaledRule) {
    (self.grid, self.rule) = (grid, rule)
  }

  mutating func canSpread(from tile: Tile) -> Bool {
    var (sick, classes): (Bitmap, [(PersonClass, Bitmap)]) = (grid.sickAtLarge(in: tile), [])
    sick.withView { grid.forEachClass(of: $0, in: tile) { classes.append(($1, $0.copy)) } }
    for (who, people) in classes {
      let values: ScaledRule.Values = rule[who]
      guard values[.chance] > 0, values.factor > 0, rule.rule.chanceMultiplier > 0 else { continue }
      if values[.travel] > 0, canTravel(as: who) { return true }
      guard values.share(.travel) < 1, rule.multiplier(from: who.subgroup, to: who.subgroup) > 0
      else { continue }
      var (spreaders, (grid, rule)) = (people, (grid, rule))
      var frontier: Bitmap = spreaders.withView {
        route.frontier(of: $0, with: who.variant, in: tile, of: grid) {
          Self.keepSusceptible(&$0, in: $1, of: grid, under: rule)
        }
      }
      if frontier.withView({ !$0.isEmpty }) { return true }
    }
    return false
  }

  private mutating func canTravel(as who: PersonClass) -> Bool {
    if let known: Bool = travelInfects[SIMD2(who.subgroup, who.variant)] { return known }
    let blocks: [Block] = grid.layout.boxes?.all.map(\.block) ?? [grid.layout.bounds]
    var found: Bool = false
    for to in blocks.indices
    where !found
      && rule.destinations.chance(from: who.subgroup, toOneOf: to)
        * rule.multiplier(from: who.subgroup, to: to) > 0
    {
      found = isOpen[SIMD2(to, who.variant)] ?? hasTargets(of: who.variant, in: blocks[to])
      isOpen[SIMD2(to, who.variant)] = found
    }
    travelInfects[SIMD2(who.subgroup, who.variant)] = found
    return found
  }

  private func hasTargets(of variant: Int, in block: Block) -> Bool {
    guard !block.isEmpty else { return false }
    for row in block.rows.lowerBound >> 6...(block.rows.upperBound - 1) >> 6 {
      for column in block.columns.lowerBound >> 6...(block.columns.upperBound - 1) >> 6 {
        let tile: Tile = grid.tiling.tile(row: row, column: column)
        guard rule.escapes[variant] > 0 || !grid[.healthy].isEmpty(in: tile) else { continue }
        var (people, inside): (Bitmap, Bitmap) = (
          grid.targets(of: variant, in: tile), grid.tiling.part(of: block, in: tile)
        )
        inside.withView { people.formIntersection($0) }
        Self.keepSusceptible(&people, in: tile, of: grid, under: rule)
        if people.withView({ !$0.isEmpty }) { return true }
      }
    }
    return false
  }

  private static func keepSusceptible(
    _ people: inout Bitmap, in tile: Tile, of grid: GridReader, under rule: ScaledRule
  ) {
    var all: Bitmap = people
    all.withView { all in
      grid.forEachClass(of: all, in: tile) {
        if rule.susceptibility(subgroup: $1.subgroup, tags: $1.tags) == 0 { people.subtract($0) }
      }
    }
  }
}
