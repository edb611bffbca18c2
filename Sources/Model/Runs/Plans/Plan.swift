import Epidemic

/// Something that a run is to do by itself.
package struct Plan: Equatable, Sendable {
  package enum Trigger: Equatable, Sendable {
    case at(Int)
    case after(Int)
    case every(Int, from: Int?, to: Int?)
    case when(Condition)
    case once(Condition)

    package var condition: Condition? {
      switch self {
      case .when(let condition), .once(let condition): condition
      case .at, .after, .every: nil
      }
    }
  }

  /// Given by the journal, and kept however the plans are then moved or dropped. The number that users
  /// see is its place among them.
  package internal(set) var id: Int = 0
  package var trigger: Trigger
  /// The steps between the trigger and the action.
  package var delay: Int
  /// An edit, a setting or a message.
  package var action: Journal.Event

  package init(_ trigger: Trigger, delay: Int = 0, _ action: Journal.Event) {
    self.trigger = trigger
    self.delay = delay
    self.action = action
  }

  package var isEndlessEvery: Bool { if case .every(_, _, nil) = trigger { true } else { false } }

  package var isDueAtStart: Bool {
    switch trigger {
    case .at(0), .every(_, 0, _): delay == 0
    default: false
    }
  }

  /// The steps between its firings, if it has a period.
  var period: Int? { if case .every(let steps, _, _) = trigger { steps } else { nil } }

  /// Whether it could feed an outbreak, or itself, without end.
  var mayNeverEnd: Bool {
    let isWhen = if case .when = trigger { true } else { false }
    guard isWhen || isEndlessEvery else { return false }
    return switch action {
    case .edit(let edit):
      edit.treatment == .cure || edit.treatment.destination != nil
        || edit.treatment.quarantineSteps != nil
        || isWhen && delay > 0 && edit.treatment.tagName != nil
    case .set(.capacity): isWhen && delay > 0
    case .set(let change): Rule().with([.assign(\.sickFor, 1), change]).canGoOnForever
    case .say, .plan, .cancel: false
    }
  }
}
