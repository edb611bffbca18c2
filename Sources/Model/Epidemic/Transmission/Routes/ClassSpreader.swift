/// The spreading half of the rule for any world: it splits a tile's sick into classes, and hands each to a route.
/// It only reads the grid, and each lane has its own.
final class ClassSpreader {
  private let byPerson: PersonRoute = PersonRoute()
  private let inBulk: BulkRoute = BulkRoute()
  private let buffers: HitSink.Buffers

  init(for step: PendingStep) {
    buffers = HitSink.Buffers(for: step)
  }

  /// Tells `report` of each tile, by its position, whether anyone there could spread at all.
  func spread(
    from tiles: some Sequence<(position: Int, tile: Tile)>, in grid: GridReader,
    under rule: ScaledRule,
    by spread: SpreadParameters, _ draws: StepDraws, report: (Int, Bool) -> Void
  ) {
    var sink: HitSink = HitSink(buffers, keepsList: grid.needsInfections)
    let (multiplier, needsSources): (Double, Bool) = (
      rule.commonMultiplier(at: grid.step + 1), grid.needsSources
    )
    let (sick, isolated, tiling): (PeopleView, PeopleView, Tiling) = (
      grid[.sick], grid.isolated, grid.tiling
    )
    let staysOnFront: Bool = rule.rule.reachesBeyondHealthyNeighbours
    for (position, tile) in tiles {
      var (atLarge, canSpread): (Bitmap, Bool) = (grid.sickAtLarge(in: tile), false)
      atLarge.withView { everyone in
        grid.forEachClass(of: everyone, in: tile) { people, who in
          let contacts: ClassContacts = ClassContacts(
            of: who, under: rule, in: grid, multiplier: multiplier, checksState: sink.keepsList)
          // A season or a tag may change, and then they spread again.
          if staysOnFront || contacts.bestChance == 0 { canSpread = true }
          guard contacts.bestChance > 0 else { return }
          if rule.drawsInBulk, contacts.alwaysTravels {
            let count: Int =
              people.isSame(as: everyone)
              ? sick.count(in: tile) - isolated.count(in: tile) : people.count
            let series: Draws = draws.bulk.branch(tiling.numbering(in: tile).first).branch(
              who.subgroup
            ).branch(4 * who.tags + who.variant)
            inBulk.spread(
              from: count, needsSources ? people : nil, in: tile, by: contacts,
              isExactly: spread.contacts == .exactly, series, into: &sink)
          } else if byPerson.spread(
            from: people, in: tile, of: grid, by: contacts, spread, draws, into: &sink)
          {
            canSpread = true
          }
        }
      }
      report(position, canSpread)
    }
    sink.flush()
  }
}
