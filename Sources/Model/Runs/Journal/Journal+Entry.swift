import Epidemic

extension Journal {
  package enum Event: Equatable, Sendable {
    case edit(Edit)
    case set(RuleChange)
    case say(Message)
    indirect case plan(Plan)
    /// By the plan's `id` in a journal, and by its number as typed.
    case cancel(Int)

    package var isMessage: Bool { if case .say = self { true } else { false } }
    package var isPlan: Bool { if case .plan = self { true } else { false } }

    /// Whether `rerun` moves it to the start, if no step has followed it.
    package var canStartARun: Bool {
      switch self {
      case .set, .plan, .cancel: true
      case .edit(let edit): edit.treatment.tagName != nil && edit.treatment.quarantineSteps == nil
      case .say: false
      }
    }

    /// Every area that it names, in a condition too.
    package var areas: [Area] {
      switch self {
      case .edit(let edit): edit.areas
      case .plan(let plan): (plan.trigger.condition?.metric.areas ?? []) + plan.action.areas
      case .set, .say, .cancel: []
      }
    }

    /// The edit that it is, or that it plans.
    package var edit: Edit? { if case .edit(let edit) = action { edit } else { nil } }

    /// The same for a change of the rule.
    package var change: RuleChange? { if case .set(let change) = action { change } else { nil } }

    private var action: Event { if case .plan(let plan) = self { plan.action } else { self } }

    /// The name that it gives or takes as a tag, or sets something for.
    package var ownTag: String? {
      switch change {
      case .scaling(let scaling): scaling.tag
      case .escape(_, let name, _): name
      default: edit?.treatment.tagName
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
      self.step = step
      self.event = event
      self.isFollowed = isFollowed
      happenedAt = step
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

/// Counts the entries that have happened, by kind. That keys their random choices, so that making a
/// tag or a plan changes no edit's: see docs/formats.md.
struct DrawKeys: Equatable, Sendable {
  private var edits: Int = 0
  /// By the entry's own step.
  private var tags: [Int: Int] = [:]
  private var plans: [Int: Int] = [:]
  private(set) var plansWatchingCapacity: Int = 0

  /// For the next event that happens, whose own step this is.
  func draws(for event: Journal.Event, at step: Int, seed: UInt64) -> Draws {
    if event.isPlan { return Draws(seed: seed, .plan, at: step).branch(plans[step] ?? 0) }
    if event.ownTag != nil { return Draws(seed: seed, .tag, at: step).branch(tags[step] ?? 0) }
    return Draws(seed: seed, .area, at: edits)
  }

  mutating func add(_ entry: Journal.Entry, times change: Int = 1) {
    switch entry.event {
    case .edit(let edit) where edit.treatment.tagName == nil: edits += change
    case .edit: tags.tally(entry.step, times: change)
    case .plan(let plan):
      plans.tally(entry.step, times: change)
      if let condition = plan.trigger.condition, condition.level == nil {
        plansWatchingCapacity += change
      }
    case .set, .say, .cancel: break
    }
  }
}
