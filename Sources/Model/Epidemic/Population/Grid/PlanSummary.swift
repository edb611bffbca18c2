/// All that a grid knows of its run's plans: enough for a snapshot to say whether it is over.
package struct PlanSummary: Equatable, Sendable {
  /// Whether one is waiting for a step.
  package let keepsClock: Bool
  package let mayNeverEnd: Bool

  package init(keepsClock: Bool = false, mayNeverEnd: Bool = false) {
    (self.keepsClock, self.mayNeverEnd) = (keepsClock, mayNeverEnd)
  }
}
