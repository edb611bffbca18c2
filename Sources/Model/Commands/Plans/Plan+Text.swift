import Epidemic
import Runs

extension Plan {
  /// The command that makes it.
  package var text: String {
    trigger.text + ": " + (delay > 0 ? "after \(delay): " : "") + action.text
  }
}

extension Plan.Trigger {
  package var text: String {
    switch self {
    case .at(let step): "at \(step)"
    case .after(let steps): "after \(steps)"
    case .every(let period, let first, let last):
      "every \(period)" + (first.map { " from \($0)" } ?? "") + (last.map { " to \($0)" } ?? "")
    case .when(let condition): "when " + condition.text
    case .once(let condition): "once " + condition.text
    }
  }
}

extension Arguments {
  /// `TRIGGER: ACTION`, where the command's name says what kind of trigger it is.
  func plan() throws(Refusal) -> Command {
    guard let action else { throw missingAction }
    let trigger = try trigger(from: text)
    switch try Command(action) {
    case .run(.edit(let edit)): return .run(.plan(Plan(trigger, .edit(edit))))
    case .run(.set(.disease)):
      throw Refusal("A plan changes one setting. Give it one of the disease's, such as 'set r0 3'.")
    case .run(.set(let change)) where change.isOfTheStart:
      throw Refusal(
        "That is how a run starts, so no plan can change it. A plan can 'move' people, or scale a pool, a vector or a layer: 'set chance x0.5 on NAME'."
      )
    case .run(.set(let change)): return .run(.plan(Plan(trigger, .set(change))))
    case .run(.say(let message)): return .run(.plan(Plan(trigger, .say(message))))
    case .run(.plan(let inner)):
      guard case .after(let steps) = inner.trigger, steps + inner.delay <= RunCommand.lastStep
      else { fallthrough }
      return .run(.plan(Plan(trigger, delay: steps + inner.delay, inner.action)))
    default:
      throw Refusal(
        "A plan's action is one infect, vaccinate, cure, move, quarantine, tag, untag or say, a set of the rule, "
          + "or 'after N: ACTION'.")
    }
  }

  private func trigger(from text: String) throws(Refusal) -> Plan.Trigger {
    func number(_ text: some StringProtocol, from least: Int) throws(Refusal) -> Int {
      let words = text.cleaned.split(separator: " ").filter { $0 != "step" && $0 != "steps" }
      let lowest = entry.name == "at" ? 0 : 1
      return try WholeNumber.parse(
        words.joined(separator: " "), in: least...RunCommand.lastStep,
        advice: "Use it like this, with whole numbers and N from \(lowest): \(entry.usage)")
    }
    func condition() throws(Refusal) -> Condition {
      try Condition(parsing: text) { "'\(entry.name) \($0): ACTION'" }
    }
    switch entry.name {
    case "at": return .at(try number(text, from: 0))
    case "after": return .after(try number(text, from: 1))
    case "when": return .when(try condition())
    case "once": return .once(try condition())
    default: break
    }
    let ends = text.cleaned.split(separator: " to ", maxSplits: 1)
    let starts = (ends.first ?? "").split(separator: " from ", maxSplits: 1)
    let period = starts.first == "step" ? 1 : try number(starts.first ?? "", from: 1)
    let first = starts.count > 1 ? try number(starts[1], from: 0) : nil
    let last = ends.count > 1 ? try number(ends[1], from: 0) : nil
    guard first ?? 0 <= last ?? .max else {
      throw Refusal("That ends before it begins. Put the earlier step after 'from'.")
    }
    return .every(period, from: first, to: last)
  }

  /// Looks for where the colon belongs. A fault in the trigger is told of first.
  private var missingAction: Refusal {
    let verbs = [
      "infect", "vaccinate", "cure", "move", "quarantine", "tag", "untag", "set", "say", "ask",
      "after",
    ]
    let before = words.prefix { !verbs.contains($0.cleaned) }
    let rest = words.dropFirst(before.count).joined(separator: " ")
    do {
      let trigger = try trigger(from: before.filter { $0.cleaned != "then" }.joined(separator: " "))
      let action = rest.isEmpty || rest.count > 60 ? "ACTION" : rest
      return Refusal("A plan needs a colon and an action. Use '\(trigger.text): \(action)'.")
    } catch {
      return error
    }
  }
}
