import Epidemic
import Runs

/// For tests and benchmarks, which work a run with no executor.
extension Run {
  @discardableResult
  package func apply(_ edit: Edit, continuing: Bool = false, monitor: WorkMonitor = WorkMonitor())
    throws -> EditOutcome
  {
    guard let outcome = try commit(.edit(edit), continuing: continuing, monitor: monitor) else {
      fatalError("An edit has an outcome.")
    }
    return outcome
  }
  package func set(_ change: RuleChange) throws { try commit(.set(change)) }

  package func rewind(to step: Int, monitor: WorkMonitor = WorkMonitor()) throws {
    try Rewinder(self, monitor: monitor).rewind(to: step)
  }
  package func go(to step: Int, monitor: WorkMonitor = WorkMonitor()) throws {
    try Rewinder(self, monitor: monitor).go(to: step)
  }
  package func undo() throws -> Journal.Entry? { try Rewinder(self).undo() }
  package func reset(seed: UInt64? = nil) { Rewinder(self).reset(seed: seed) }
  package func rerun(_ rerun: Rerun = Rerun(), monitor: WorkMonitor = WorkMonitor()) throws
    -> [Journal.Event]?
  {
    try Rewinder(self, monitor: monitor).rerun(rerun)
  }
}
