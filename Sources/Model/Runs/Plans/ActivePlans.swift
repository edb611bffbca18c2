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
      endless += item.isLive && item.mayNeverEnd ? sign : 0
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
    let totals = totals(with: new, at: index)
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
    var changed = totals
    changed.add(index < items.count ? items[index] : nil, times: -1)
    changed.add(new, times: 1)
    return changed
  }
}

/// How far one plan has got.
package struct PlanProgress: Equatable, Sendable {
  package let plan: Plan
  /// The plan's own, worked out once.
  let mayNeverEnd: Bool
  package private(set) var lastFired: Int?
  package private(set) var isCancelled: Bool = false
  /// The next step at which a trigger that counts steps goes off.
  package private(set) var nextStep: Int?
  /// The steps at which its action is due, earliest first.
  package private(set) var delayed: ArraySlice<Int> = []
  var hasWarnedOfRounding: Bool = false
  /// Whether its condition is still being tested.
  private var isWatching: Bool
  private var wasTrue: Bool = false
  /// Whether a trigger has been skipped for want of room for its delay.
  private(set) var hasOverflowed: Bool = false
  private let key: UInt64

  init(_ plan: Plan, madeAt step: Int, draws: Draws) {
    self.plan = plan
    isWatching = plan.trigger.condition != nil
    key = draws.key
    mayNeverEnd = plan.mayNeverEnd
    switch plan.trigger {
    case .at(let due): nextStep = due >= step ? due : nil
    case .after(let steps): nextStep = step + steps
    case .every(let period, let from, let last):
      let first = from ?? step + period
      let next = first + (max(0, step - first) + period - 1) / period * period
      nextStep = next <= last ?? .max ? next : nil
    case .when, .once: break
    }
  }

  var keepsClock: Bool { !plan.isEndlessEvery && (nextStep != nil || !delayed.isEmpty) }
  var isLive: Bool { isWatching || nextStep != nil || !delayed.isEmpty }

  /// For the random areas of a firing.
  func draws(at step: Int) -> Draws { Draws(key: key).branch(step) }

  mutating func cancel() {
    isCancelled = true
    nextStep = nil
    isWatching = false
    delayed = []
  }

  /// Says whether its action is due at this step. `room` is how many more delays the run can hold.
  mutating func test(in grid: GridReader, room: Int, monitor: WorkMonitor) throws -> Bool {
    var isDue = delayed.first == grid.step
    if isDue { delayed.removeFirst() }
    if try goesOff(in: grid, monitor: monitor) {
      if plan.delay == 0 {
        isDue = true
      } else if room > 0 || isDue {
        delayed.append(grid.step + plan.delay)
      } else {
        hasOverflowed = true
      }
    }
    if isDue { lastFired = grid.step }
    return isDue
  }

  private mutating func goesOff(in grid: GridReader, monitor: WorkMonitor) throws -> Bool {
    if let condition = plan.trigger.condition {
      guard isWatching, try condition.holds(in: grid, monitor: monitor) != wasTrue else {
        return false
      }
      wasTrue.toggle()
      if case .once = plan.trigger { isWatching = false }
      return wasTrue
    }
    guard nextStep == grid.step else { return false }
    nextStep = nil
    if case .every(let period, _, let last) = plan.trigger, grid.step + period <= last ?? .max {
      nextStep = grid.step + period
    }
    return true
  }
}
