import Commands
import Epidemic
import Runs

/// What the interpreter says of plans.
extension Reply {
  /// Of the last of them.
  static func planned(among plans: ActivePlans, under rule: Rule, dropping: Int) -> Reply? {
    guard let item: PlanProgress = plans.items.last else { return nil }
    let plan: Plan = item.plan
    var note: String?
    if let condition = plan.trigger.condition {
      if condition.level == nil, rule.capacity == nil {
        note = "It waits for a capacity, such as 'set capacity 500'."
      }
    } else if item.nextStep == nil, item.lastFired == nil, item.delayed.isEmpty {
      let isAt = if case .at = plan.trigger { true } else { false }
      note =
        isAt
        ? "That step has passed, so it will fire on 'rerun'."
        : "None of its steps is left in this run."
    }
    return result("Plan \(plans.items.count): \(plan.text).", note, dropped(dropping))
  }

  static func listing(_ agenda: ActivePlans, pending: Int) -> Reply {
    let lines = agenda.items.enumerated().map { "\($0 + 1). \($1.plan.text) (\($1.progress))" }
    let later = pending > 0 ? ["\(pending.counting("more is", "more are")) pending."] : []
    let none = "There are no plans. Try 'once sick > 20: vaccinate random 30%'."
    return Reply(.answer, lines: lines.isEmpty && pending == 0 ? [none] : lines + later)
  }

  static func fired(_ number: Int, _ action: Plan.Action, at step: Int, changed: Int?) -> Reply {
    result(
      "Step \(step.grouped), plan \(number): \(action.event.text)"
        + (changed.map { " (\($0.people))." } ?? "."))
  }
}

extension PlanProgress {
  fileprivate var progress: String {
    let next = [nextStep.map { $0 + plan.delay }, delayed.first].compactMap { $0 }.min()
    return [
      lastFired.map { "last fired at step \($0.grouped)" } ?? "has not fired",
      isCancelled ? "cancelled" : next.map { "due at step \($0.grouped)" },
    ].compactMap { $0 }.joined(separator: ", ")
  }
}
