import Epidemic

/// A run's plans, in the order made. Each is tested once a step, in that order.
package struct ActivePlans: Equatable, Sendable {
  package static let mostPlans: Int = 1_000
  package static let mostDelays: Int = 10_000

  /// Sums over the plans, kept up to date so that a firing costs the same however many there are.
  private struct Totals: Equatable {
    var keepingClock: Int = 0
    var endless: Int = 0
    var delays: Int = 0

    mutating func add(_ item: PlanProgress?, times sign: Int) {
      guard let item else { return }
      keepingClock += item.keepsClock ? sign : 0
      endless += item.isLive && item.plan.mayNeverEnd ? sign : 0
      delays += sign * item.delayed.count
    }
  }

  /// A plan's number is its position, from 1.
  package private(set) var items: [PlanProgress] = []
  /// The plans that have not ended, and those of them still to be tested at this step.
  private var live: [Int] = []
  private(set) var untested: ArraySlice<Int> = []
  private var totals: Totals = Totals()

  var byteCount: Int { items.count * MemoryLayout<PlanProgress>.stride + totals.delays * 8 }
  var roomForDelays: Int { Self.mostDelays - totals.delays }

  /// The first step at which a plan acts, if no count changes.
  var nextStep: Int? {
    live.flatMap { [items[$0].nextStep, items[$0].delayed.first] }.compactMap { $0 }.min()
  }

  /// As it would be with another plan at a position, or at the end.
  func summary(with new: PlanProgress? = nil, at index: Int = 0) -> PlanSummary {
    let totals: Totals = totals(with: new, at: index)
    return PlanSummary(keepsClock: totals.keepingClock > 0, mayNeverEnd: totals.endless > 0)
  }

  /// Takes a plan that has been tested at this step, or cancelled.
  mutating func accept(_ new: PlanProgress, at index: Int) {
    totals = totals(with: new, at: index)
    if index < items.count {
      items[index] = new
    } else {
      items.append(new)
      live.append(index)
    }
    if untested.first == index { untested.removeFirst() }
  }

  mutating func beginStep() {
    guard !live.isEmpty else { return }
    live = live.filter { items[$0].isLive }
    untested = live[...]
  }

  private func totals(with new: PlanProgress?, at index: Int) -> Totals {
    guard new != nil else { return totals }
    var changed: Totals = totals
    changed.add(index < items.count ? items[index] : nil, times: -1)
    changed.add(new, times: 1)
    return changed
  }
}
