import Epidemic

/// How far one plan has got.
package struct PlanProgress: Equatable, Sendable {
  /// What testing it at a step found. Nothing has changed until that is accepted.
  struct Test {
    /// The plan as it will then stand.
    var progress: PlanProgress
    var isDue: Bool = false
    var isFirstFiring: Bool = false
    var isFirstOverflow: Bool = false
  }

  package let plan: Plan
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
  private var hasOverflowed: Bool = false
  private let key: UInt64

  init(_ plan: Plan, madeAt step: Int, draws: Draws) {
    (self.plan, isWatching, key) = (plan, plan.trigger.condition != nil, draws.key)
    switch plan.trigger {
    case .at(let due): nextStep = due >= step ? due : nil
    case .after(let steps): nextStep = step + steps
    case .every(let period, let from, let last):
      let first: Int = from ?? step + period
      let next: Int = first + (max(0, step - first) + period - 1) / period * period
      nextStep = next <= last ?? .max ? next : nil
    case .when, .once: break
    }
  }

  var keepsClock: Bool { !plan.isEndlessEvery && (nextStep != nil || !delayed.isEmpty) }
  var isLive: Bool { isWatching || nextStep != nil || !delayed.isEmpty }

  /// For the random areas of a firing.
  func draws(at step: Int) -> Draws { Draws(key: key).branch(step) }

  mutating func cancel() { (isCancelled, nextStep, isWatching, delayed) = (true, nil, false, []) }

  /// `room` is how many more delays the run can hold.
  func test(in grid: GridReader, room: Int, monitor: WorkMonitor) throws(EpidemicError) -> Test {
    var test: Test = Test(progress: self, isDue: delayed.first == grid.step)
    if test.isDue { test.progress.delayed.removeFirst() }
    if try test.progress.goesOff(in: grid, monitor: monitor) {
      if plan.delay == 0 {
        test.isDue = true
      } else if room > 0 || test.isDue {
        test.progress.delayed.append(grid.step + plan.delay)
      } else {
        (test.isFirstOverflow, test.progress.hasOverflowed) = (!hasOverflowed, true)
      }
    }
    if test.isDue { (test.isFirstFiring, test.progress.lastFired) = (lastFired == nil, grid.step) }
    return test
  }

  private mutating func goesOff(in grid: GridReader, monitor: WorkMonitor) throws(EpidemicError)
    -> Bool
  {
    if let condition: Condition = plan.trigger.condition {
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
