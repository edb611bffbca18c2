import Epidemic

/// Earlier moments of a run, from which a replay can start. They only save time: the journal stays
/// the truth, so any of them may go at any moment, and when they are taken changes no result.
package final class Checkpoints {
  package enum Pace: Sendable {
    /// As often as costs about a hundredth of the run's time.
    case thrifty
    /// After every step and edit.
    case always
  }

  struct Checkpoint {
    let grid: FrozenGrid
    let bookmark: Journal.Bookmark
    let plans: ActivePlans
    /// The time that the run took to get here.
    fileprivate let work: Duration

    var step: Int { grid.step }
    var byteCount: Int { grid.byteCount + plans.byteCount }
    var entries: Int { bookmark.entries }
  }

  package static let leastBudget: Int = 128 << 20
  private static let most: Int = 256

  let pace: Pace
  /// Someone who has gone back is likely to do so again, so a replay takes them more often.
  var isReplaying: Bool = false
  private var all: [Checkpoint] = []
  private var start: (seed: UInt64, rule: Rule)?
  private let ledger: FrozenTile.Ledger = FrozenTile.Ledger()
  private var ownBytes: Int = 0
  private var work: Duration = .zero
  private var workAtLast: Duration = .zero

  init(pace: Pace) {
    self.pace = pace
  }

  package var count: Int { all.count }
  package var byteCount: Int { ledger.bytes + ownBytes }

  func add(work more: Duration) { work += more }

  /// Takes one if enough work has been done since the last.
  func offer(_ run: Run) {
    let (owed, thrift) = (work - workAtLast, isReplaying ? 6 : 80)
    guard pace == .always || owed >= .microseconds(12 * thrift) else { return }
    guard let cost = run.read(\.costOfFreezing), pace == .always || owed >= cost.time * thrift
    else { return }
    let journal = run.journal
    workAtLast = work

    follow(journal)
    let (step, entries) = (run.step, journal.past.count)
    func earlier() -> Int? { all.lastIndex { ($0.step, $0.entries) <= (step, entries) } }
    if let index = earlier(), (all[index].step, all[index].entries) == (step, entries) { return }
    let budget = min(max(Self.leastBudget, 2 * cost.liveBytes), run.engine.spareMemory / 3)
    let size = cost.frozenBytes + run.plans.byteCount
    trim(toFit: size <= budget ? budget - size : budget, most: Self.most - 1)
    guard size <= budget else { return }
    let index = earlier()
    let frozen = run.read { $0.frozen(after: index.map { all[$0].grid }, ledger: ledger) }
    guard let frozen else { return }
    let checkpoint = Checkpoint(
      grid: frozen, bookmark: journal.bookmark, plans: run.plans, work: work)
    all.insert(checkpoint, at: index.map { $0 + 1 } ?? 0)
    ownBytes += checkpoint.byteCount
  }

  /// The latest on the way to a step, at which no more than so many entries have happened.
  func latest(in journal: Journal, step: Int, entries: Int) -> Checkpoint? {
    follow(journal)
    return all.last { $0.step < step || $0.step == step && $0.entries <= entries }
  }

  /// The one that a replay goes on from, or `nil` for step 0. Others give way to its grid.
  func resume(_ journal: Journal, towards step: Int, entries: Int, room: Int) -> Checkpoint? {
    var chosen: Checkpoint? = latest(in: journal, step: step, entries: entries)
    if let needed = chosen?.grid.liveBytes, needed + byteCount > room {
      // Held here, it would keep its memory however many were dropped.
      chosen = nil
      trim(toFit: room - needed)
      chosen = latest(in: journal, step: step, entries: entries)
      if chosen?.grid.liveBytes ?? 0 > needed { chosen = nil }
    }
    work = chosen?.work ?? .zero
    workAtLast = work
    return chosen
  }

  /// Drops those that lie beyond a point at which the run takes another course.
  func drop(afterStep step: Int = .max, entries: Int) {
    while let last = all.last, last.step > step || last.entries > entries {
      remove(at: all.count - 1)
    }
  }

  func trim(toFit bytes: Int, most: Int = .max) {
    if bytes <= 0 { (all, ownBytes) = ([], 0) }
    while !all.isEmpty, byteCount > bytes || all.count > most { remove(at: leastMissed) }
  }

  /// The one whose loss leaves the shortest replay, with more weight on what is near the present.
  private var leastMissed: Int {
    let end = max(work, all.last?.work ?? .zero)
    func loss(_ index: Int) -> Double {
      let next = index + 1 < all.count ? all[index + 1].work : end
      let gap = max(.zero, next - (index > 0 ? all[index - 1].work : .zero))
      let distance = max(all[index].work - work, work - all[index].work)
      return gap / (min(distance, end / 8) + gap + .nanoseconds(1))
    }
    return all.indices.map { (loss($0), $0) }.min { $0 < $1 }?.1 ?? 0
  }

  private func remove(at index: Int) { ownBytes -= all.remove(at: index).byteCount }

  /// None holds for a run that starts another way.
  private func follow(_ journal: Journal) {
    guard start?.seed != journal.seed || start?.rule != journal.startingRule else { return }
    trim(toFit: 0)
    start = (journal.seed, journal.startingRule)
  }
}
