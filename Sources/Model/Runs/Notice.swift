import Epidemic

/// Something that happened in a run by itself, which whoever watches should hear of.
package enum Notice: Equatable, Sendable {
  /// The run reached a `say` or an `ask`.
  case message(Message)
  /// A pending edit happened before its step, as nothing else could change.
  case cameEarly(Journal.Entry)
  /// `changed` counts people, if the action was an edit.
  case fired(plan: Int, Journal.Event, step: Int, changed: Int?)
  case tooManyDelays(plan: Int, step: Int)
  /// A plan that repeats took a share of so few that whole people are far from it.
  case badlyRounded(plan: Int, EditOutcome.Pick, step: Int)
  /// An `r0` was passed over, since the other settings had by then put it out of reach.
  case skipped(RuleChange, step: Int)
  /// So many more were not kept.
  case leftOut(Int)
}

/// Notices that no one has taken yet.
struct Notices {
  /// Plans can make any number, so only this many of theirs are kept.
  static let mostFromPlans: Int = 1_000

  private var all: [Notice] = []
  private var fromPlans: Int = 0

  mutating func add(_ notice: Notice, isFromPlan: Bool = false) {
    if isFromPlan { fromPlans += 1 }
    if !isFromPlan || fromPlans <= Self.mostFromPlans { all.append(notice) }
  }

  mutating func take() -> [Notice] {
    defer { self = Notices() }
    return all + (fromPlans > Self.mostFromPlans ? [.leftOut(fromPlans - Self.mostFromPlans)] : [])
  }
}

/// Words for whoever watches. They change nothing.
package struct Message: Equatable, Sendable, ExpressibleByStringLiteral {
  package let text: String
  /// A question pauses a run that is being watched.
  package let isQuestion: Bool

  package init(_ text: String, isQuestion: Bool = false) {
    self.text = text
    self.isQuestion = isQuestion
  }

  package init(stringLiteral text: String) { self.init(text) }
}

/// A plan was due, and its action was refused.
package struct PlanRefusal: Error {
  package let number: Int
  package let cause: EpidemicError
}
