import Epidemic

extension Journal {
  package enum Event: Equatable, Sendable {
    case edit(Edit)
    case set(RuleChange)
    case say(Message)
    case plan(Plan)
    /// By the plan's `id` in a journal, and by its number as typed.
    case cancel(Int)

    package var isMessage: Bool { if case .say = self { true } else { false } }
    package var isPlan: Bool { if case .plan = self { true } else { false } }

    /// Whether `rerun` moves it to the start, if no step has followed it.
    package var canStartARun: Bool {
      switch self {
      case .set, .plan, .cancel: true
      case .edit(let edit): edit.treatment.tagName != nil
      case .say: false
      }
    }

    /// Every area that it names, in a condition too.
    package var areas: [Area] {
      switch self {
      case .edit(let edit): edit.areas
      case .plan(let plan): (plan.trigger.condition?.count.areas ?? []) + plan.action.event.areas
      case .set, .say, .cancel: []
      }
    }

    /// The edit that it is, or that it plans.
    package var edit: Edit? {
      if case .plan(let plan) = self {
        plan.action.event.edit
      } else if case .edit(let edit) = self {
        edit
      } else {
        nil
      }
    }

    /// The same for a change of the rule.
    package var change: RuleChange? {
      if case .plan(let plan) = self {
        plan.action.event.change
      } else if case .set(let change) = self {
        change
      } else {
        nil
      }
    }

    /// For a run with a tag named `as`, in which `infect a as b` names three tags, as it did before there were variants.
    package var withAsForATag: Event {
      guard let edit, let name: String = edit.variant else { return self }
      var plain: Edit = Edit(edit.treatment, edit.areas + [.tag("as"), .tag(name)])
      plain.isForHealthyOnly = edit.isForHealthyOnly
      guard case .plan(let plan) = self else { return .edit(plain) }
      return .plan(Plan(plan.trigger, delay: plan.delay, .edit(plain)))
    }

    /// The name that it gives or takes as a tag, or sets something for.
    package var ownTag: String? {
      switch self {
      case .edit(let edit): edit.treatment.tagName
      case .set(.scaling(let scaling)): scaling.tag
      case .set(.escape(_, let name, _)): name
      case .plan(let plan): plan.action.event.ownTag
      case .set, .say, .cancel: nil
      }
    }
  }

  package struct Entry: Equatable, Sendable {
    /// The last step completed when it was made.
    package var step: Int
    package var event: Event
    /// Whether a step has followed it in any run, or it has happened away from its own step.
    package var isFollowed: Bool
    /// The step at which it happened in this run, once it has.
    package internal(set) var happenedAt: Int

    package init(_ event: Event, at step: Int, isFollowed: Bool = false) {
      (self.step, self.event, self.isFollowed, happenedAt) = (step, event, isFollowed, step)
    }

    var planID: Int? { if case .plan(let plan) = event { plan.id } else { nil } }
    var cancelledPlan: Int? { if case .cancel(let id) = event { id } else { nil } }
    package var isOnTime: Bool { happenedAt == step }
    package var cameEarly: Bool { happenedAt < step }

    /// Whether `rerun` moves it. A plan for a step that had passed could fire no other way.
    var movesToStart: Bool {
      if case .plan(let plan) = event, case .at(let due) = plan.trigger, due < step { return true }
      guard !isFollowed, event.canStartARun else { return false }
      return if case .set = event { true } else { step > 0 }
    }
  }
}
