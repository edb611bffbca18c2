import Epidemic
import Runs

/// `--max-memory`, which covers the whole process.
package struct MemoryBudget: Sendable {
  package static let limits: ClosedRange<Int> = 1 << 20...1 << 50

  package let total: Int

  package init(total: Int) {
    self.total = total
  }

  /// What grids may take, after the program's own code, stacks and screen. A budget too small for
  /// those still leaves room for a small group.
  package var forGrids: Int { max(total - 24 << 20, total / 4) }

  /// Says why work stopped, in words for the user.
  package func explain(_ error: any Error) -> String {
    if let refusal = error as? PlanRefusal {
      return
        "Plan \(refusal.number) is due. \(explain(refusal.cause)) 'cancel \(refusal.number)' ends the plan."
    }
    let fix = "'rewind' to an earlier step, or use a smaller group."
    switch error as? RecordRefusal {
    case .tooManyCases:
      return
        "A record of who infected whom holds at most \(CaseRecord.mostCases.grouped) cases. \(fix)"
    case .tooManySteps:
      return
        "A record of who infected whom covers at most \(CaseRecord.mostEventfulSteps.grouped) eventful steps. \(fix)"
    case .noRoom(let cases):
      return
        "A record of \(cases.counting("case")) takes \((cases * CaseRecord.bytesPerCase).asBytes), and the limit of \(total.asBytes) leaves less. Raise --max-memory, \(fix)"
    case nil: break
    }
    switch error as? EpidemicError {
    case .outOfMemory:
      // Only the most that it could take is known, which may be far from what it would.
      return "That could take more memory than there is room for: the limit is \(total.asBytes). "
        + "Use a smaller area or group, or raise --max-memory."
    case .cancelled: return "Stopped."
    case nil: return String(describing: error)
    }
  }
}
