import Epidemic

/// Counts the entries that have happened, by kind. That keys their random choices, so that making a
/// tag or a plan changes no edit's: see docs/randomness.md.
struct DrawKeys: Equatable, Sendable {
  private var edits: Int = 0
  /// By the entry's own step.
  private var tags: [Int: Int] = [:]
  private var plans: [Int: Int] = [:]
  private(set) var plansWatchingCapacity: Int = 0

  /// For the next event that happens, whose own step this is.
  func draws(for event: Journal.Event, at step: Int, seed: UInt64) -> Draws {
    if event.isPlan { return Draws(seed: seed, .plan, at: step).branch(plans[step] ?? 0) }
    if event.ownTag != nil { return Draws(seed: seed, .tag, at: step).branch(tags[step] ?? 0) }
    return Draws(seed: seed, .area, at: edits)
  }

  mutating func add(_ entry: Journal.Entry, times change: Int = 1) {
    func bump(_ counts: inout [Int: Int]) {
      let count = (counts[entry.step] ?? 0) + change
      counts[entry.step] = count == 0 ? nil : count
    }
    switch entry.event {
    case .edit(let edit): if edit.treatment.tagName == nil { edits += change } else { bump(&tags) }
    case .plan(let plan):
      bump(&plans)
      if let condition = plan.trigger.condition, condition.level == nil {
        plansWatchingCapacity += change
      }
    case .set, .say, .cancel: break
    }
  }
}
