/// The differential equations of a model that has no timers and no stocks. Their unknowns are the numbers
/// of one run of means. It learns what each move does to those by having `Illness` make it for one person.
final class Equations {
  /// People leave a pool at a rate, which for an infection is the season times a sum of `terms`.
  private struct Move {
    let from: Int
    let rate: Double
    let terms: Range<Int>
    let changes: Range<Int>
  }

  private typealias Term = (unknown: Int, weight: Double)

  /// The error allowed in one stride, as a share of each unknown.
  private static var tolerance: Double { 1e-4 }
  private static var shortestStride: Double { 0x1p-12 }

  private let pools: Pools
  private let edition: Int
  /// The totals of `Illness`, and then each pool's people, arrivals and cases.
  private var unknowns: [Row]
  private var moves: [Move] = []
  private var terms: [Term] = []
  private var changes: [Term] = []
  private var stride: Double = 1

  /// `nil` if anyone has a timer or may get one, or there is no room.
  init?(of pools: Pools, _ illness: Illness, _ spread: CountsSpreader) {
    guard pools.rule.symptomsAfter == 0, pools.states.stocks.isEmpty,
      pools.states.timed.allSatisfy({ $0 ?? 0 == 0 }),
      pools.all.allSatisfy({ $0.cohorts.allSatisfy { $0.timers == .none } })
    else { return nil }
    self.pools = pools
    edition = pools.edition
    unknowns = [illness.everInfected, illness.found, illness.refilledDead]
    takeInNewPools()
    let before = unknowns.map { exchange(&$0[0], with: 0) }
    defer { for (unknown, value) in zip(unknowns, before) { unknown[0] = value } }

    // A move may lead to a pool that no one has been in yet, which then has moves of its own.
    var infections: [(pool: Int, variant: Int, changes: Range<Int>)] = []
    for index in (0...).lazy.prefix(while: { $0 < pools.all.count }) {
      let pool = pools.all[index]
      for (rate, move) in illness.waysOut(of: pool) {
        let changes = learn(move, from: index)
        moves.append(Move(from: Self.people(of: index), rate: rate, terms: 0..<0, changes: changes))
      }
      for variant in 0...pools.variantNames.count where spread.canCatch(variant, in: pool) {
        let changes = learn({ illness.infect($0, from: pool, with: variant) }, from: index)
        infections.append((index, variant, changes))
      }
    }
    let sources = pools.all.enumerated().filter { $1.spreads > 0 }
    guard 4 * sources.count * infections.count < spread.mostWeights else { return nil }
    for (index, variant, changes) in infections {
      let first = terms.count
      for (place, source) in sources where source.kind.variant == variant {
        let rate = spread.rate(from: source, to: pools.all[index])
        if rate > 0 { terms.append((Self.people(of: place), rate)) }
      }
      moves.append(
        Move(from: Self.people(of: index), rate: 0, terms: first..<terms.count, changes: changes))
    }
  }

  var isCurrent: Bool {
    edition == pools.edition && unknowns.count == Self.people(of: pools.all.count)
  }
  var byteCount: Int { 16 * (terms.capacity + changes.capacity) + 48 * moves.capacity }

  /// By the classical method of Runge and Kutta. The slope at the end of a stride tells its error, and so how
  /// long the next may be. If they get too short it gives up, and has changed nothing.
  func take(step: Int) -> Bool {
    let count = unknowns.count
    let rule = pools.scaledRule
    return withUnsafeTemporaryAllocation(of: Double.self, capacity: 7 * count) { room in
      guard let now = room.baseAddress else { return false }
      let trial = now + count
      let slopes = trial + count
      for index in 0..<count { now[index] = unknowns[index][0] }
      var left = 1.0
      findSlopes(slopes, at: now, season: rule.season(left, beforeEndOf: step))
      while left > 0 {
        guard stride >= Self.shortestStride else { return false }
        let length = left / (left / stride).rounded(.up)
        for stage in 1...4 {
          let (last, reach) = (slopes + (stage - 1) * count, stage < 3 ? length / 2 : length)
          for index in 0..<count {
            let inner = stage < 4 ? 0 : slopes[count + index] + slopes[2 * count + index]
            let slope = stage < 4 ? last[index] : (slopes[index] + 2 * inner + last[index]) / 6
            trial[index] = now[index] + reach * slope
          }
          findSlopes(last + count, at: trial, season: rule.season(left - reach, beforeEndOf: step))
        }
        let error = length * error(of: slopes, at: now)
        // The error grows as the fourth power of the stride.
        stride = min(1, length * max(0.2, min(4, 0.9 / error.squareRoot().squareRoot())))
        guard error <= 1 else { continue }
        now.update(from: trial, count: count)
        slopes.update(from: slopes + 4 * count, count: count)
        left -= length
      }
      // Numbers too small to be normal would be slow.
      for index in 0..<count { unknowns[index][0] = now[index] > 1e-200 ? now[index] : 0 }
      return true
    }
  }

  private static func people(of pool: Int) -> Int { 3 + 3 * pool }

  private func findSlopes(
    _ slopes: UnsafeMutablePointer<Double>, at values: UnsafePointer<Double>, season: Double
  ) {
    slopes.update(repeating: 0, count: unknowns.count)
    for move in moves {
      var force = 0.0
      for term in move.terms { force += terms[term].weight * values[terms[term].unknown] }
      let flow = (move.rate + season * force) * values[move.from]
      for change in move.changes {
        slopes[changes[change].unknown] += changes[change].weight * flow
      }
    }
  }

  /// Over the tolerance. An unknown that is next to nothing is set against the others' moves.
  private func error(of slopes: UnsafePointer<Double>, at values: UnsafePointer<Double>) -> Double {
    let count = unknowns.count
    let floor = (0..<count).reduce(1e-100) { $0 + abs(slopes[$1]) / 1_000 }
    var worst = 0.0
    for index in 0..<count {
      let gap = abs(slopes[3 * count + index] - slopes[4 * count + index])
      guard gap.isFinite else { return .infinity }
      worst = max(worst, gap / (abs(values[index]) + floor))
    }
    return worst / (6 * Self.tolerance)
  }

  /// Where one person of a pool ends up. Every unknown is 0 before and after.
  private func learn(_ move: (Row) -> Void, from pool: Int) -> Range<Int> {
    let (first, person) = (changes.count, pools.rows.make())
    person[0] = 1
    unknowns[Self.people(of: pool)][0] = -1
    move(person)
    takeInNewPools()
    for (index, unknown) in unknowns.enumerated() where unknown[0] != 0 {
      changes.append((index, exchange(&unknown[0], with: 0)))
    }
    return first..<changes.count
  }

  private func takeInNewPools() {
    for pool in pools.all.dropFirst(unknowns.count / 3 - 1) {
      if pool.cohorts.isEmpty {
        pool.cohorts = [Pool.Cohort(timers: .none, people: pools.rows.make())]
      }
      pools.rows.clear(pool.fresh)
      unknowns += [pool.cohorts[0].people, pool.arrivals, pool.cases]
    }
  }
}
