/// Draws follow the order of the pools, which is that in which they were first entered. A run that enters them
/// in another order than those beside it no longer goes as it would alone.
final class EntryOrder {
  private let pools: Pools
  private let oldPools: Int
  /// For each run, a bit for each new pool that it has entered, and the sign for having gone astray.
  private var entered: [Int]

  init(among pools: Pools) {
    self.pools = pools
    oldPools = pools.all.count
    entered = pools.rows.runs.map { _ in 0 }
  }

  func isAstray(_ run: Int) -> Bool { entered[run] < 0 }

  func note(_ people: Row, entering pool: Pool) {
    let mayDraw =
      pool.catches > 0 || pool.passesItOn || pool.drains
      || pools.states.timed[pool.kind.state] != nil || !pools.rule.escapes.isEmpty
    guard mayDraw, let place = pools.all[oldPools...].firstIndex(where: { $0 === pool }) else {
      return
    }
    let bit = 1 << min(63, place - oldPools)
    for run in entered.indices where people[run] > 0 && entered[run] & bit == 0 {
      entered[run] |= entered[run] > bit ? .min : bit
    }
  }
}
