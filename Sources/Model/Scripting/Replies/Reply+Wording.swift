import Commands
import Epidemic
import Runs

/// What the executor says.
extension Reply {
  /// One reply from several sentences, some of which may have nothing to say.
  package static func result(_ sentences: String?...) -> Reply {
    Reply(.result, sentences.compactMap { $0 }.joined(separator: " "))
  }

  static func edit(
    _ edit: Edit, _ outcome: EditOutcome, in layout: GroupLayout, isClipped: Bool, dropping: Int
  ) -> Reply {
    var skipped = Health.allCases
      .filter { outcome.found[$0] > 0 && !edit.treatment.appliesTo.contains($0) }
      .map {
        "\(outcome.found[$0].grouped) \($0 == edit.treatment.newState ? "already " : "")\($0.name)"
      }
    let unchanged = outcome.found.total - outcome.changed
    if unchanged > 0, let name = edit.treatment.tagName {
      skipped = [
        "\(unchanged.grouped) \(edit.treatment == .tag(name) ? "already" : "not") tagged"
      ]
    } else if unchanged > 0, let name = edit.treatment.destination {
      skipped = ["\(unchanged.grouped) already \(name)"]
    }
    let place =
      (edit.onePlace(center: outcome.center ?? layout.center).map {
        " at \($0)" + (layout.subgroupName(in: Block($0)).map { " in " + $0 } ?? "")
      } ?? "") + (edit.variant.map { " with " + $0 } ?? "")
      + (edit.treatment.destination.map { " to " + $0 } ?? "")
    let done = "\(edit.treatment.pastTense) \(outcome.changed.people)\(place)."
    let shortfall: String? =
      outcome.shortfall > 0
      ? "There were \(outcome.shortfall.grouped) fewer than you asked for." : nil
    var reply = result(
      done, skipped.isEmpty ? nil : "Skipped \(skipped.listed(joinedBy: "and")).", shortfall,
      outcome.picks.count == 1 ? outcome.picks[0].note(on: edit.treatment) : nil,
      isClipped ? "The area was clipped: part of it is outside the group." : nil, dropped(dropping))
    reply.caution = shortfall.map { "\(done) \($0)" }
    return reply
  }

  static func set(_ change: RuleChange, from old: Rule, in status: Status, dropping: Int) -> [Reply]
  {
    guard !change.parts.isEmpty else { return [result("Nothing changed. Try 'set defaults'.")] }
    let rule = status.rule
    let parts = change.parts.filter { $0 != .r0(nil) }
    let done =
      "Set \(change.text)"
      + (change.isShorthand ? ": " + parts.map(\.text).listed(joinedBy: "and") : "")
    let restored = Setting.differences(of: rule, from: old)
    let defaults =
      "Restored the default settings"
      + (restored.isEmpty ? "" : ": " + restored.listed(joinedBy: "and"))
    var notes: [String?] = [(change == .defaults ? defaults : done) + "."]
    if case .r0(.some, _) = change.parts.last {
      notes.append("So chance is \(rule.chance.roundedText).")
      if rule.travel != .always, rule.layers.isEmpty { notes.append(Rule.gridAdvice) }
    } else if change == .r0(nil), old.r0 != nil {
      notes.append("Chance stays \(rule.chance.roundedText).")
    } else if change != .defaults {
      notes.append(effectOnR0(from: old, to: rule))
    }
    if case .scaling(let scaling) = change,
      scaling.tag != Variants.original, status.layout.subgroups?.index(of: scaling.tag) == nil,
      !(status.tags + status.variants).contains(where: { $0.name == scaling.tag && $0.count > 0 })
    {
      let meant = Spelling.nearest(to: scaling.tag, among: status.names)
      notes.append("No one has that tag yet.")
      notes.append(meant.flatMap { $0 == scaling.tag ? nil : "Did you mean \($0.quoted)?" })
    }
    notes.append(change.setting?.note(status))
    notes += rule.modelWarnings.filter { !old.modelWarnings.contains($0) }
    notes.append(dropped(dropping))
    let reply = result(notes.compactMap { $0 }.joined(separator: " "))
    guard let capped = rule.capWarning, capped != old.capWarning else { return [reply] }
    return [reply, Reply(.warning, capped)]
  }

  /// What changed without being named, since `r0` ties `chance` to other settings.
  static func effectOnR0(from old: Rule, to new: Rule) -> String? {
    guard let r0 = new.r0 else { return old.r0 == nil ? nil : "That turns r0 off." }
    guard new.chance != old.chance else { return nil }
    return (r0 == old.r0 ? "To keep r0 \(r0.text), chance" : "So chance")
      + " is \(new.chance.roundedText). It was \(old.chance.roundedText)."
  }

  static func scheduled(_ entry: Journal.Entry, isPending: Bool) -> Reply {
    let text = entry.event.text.quoted
    return result(isPending ? "\(text) is pending for step \(entry.step.grouped)." : "Did \(text).")
      .mentioning([entry.event])
  }

  static func took(_ steps: Int, reaching status: Status) -> Reply {
    guard steps == 0, !status.canChange else { return result("Took \(steps.counting("step")).") }
    return result(
      status.totalCases > 0
        ? "The outbreak is over. Try 'rerun' or 'reset'."
        : "No one is sick yet. Try 'infect center'.")
  }

  package static func stoppedAtLimit(of steps: Int, advice: String) -> Reply {
    Reply(
      .answer,
      "Stopped at the default limit of \(steps.grouped) steps, as this outbreak can go on for ever. "
        + advice)
  }

  static func reset(to new: Journal, from old: Journal, endingAt ended: Status) -> Reply {
    let started = old.startingRule
    let kept = Setting.differences(of: new.startingRule, from: started)
    let restored = Setting.differences(of: new.startingRule, from: ended.rule)
    let counts = [(old.planIDs.count, "plan"), (ended.tags.count, "tag")]
    let lost = counts.filter { $0.0 > 0 }.map { $0.counting($1) }
    return result(
      "Everyone is healthy again. The seed is \(new.seed).",
      kept.isEmpty ? nil : "Carried over from mid-run: \(kept.listed(joinedBy: "and")).",
      kept.isEmpty ? nil : effectOnR0(from: started, to: new.startingRule),
      restored.isEmpty ? nil : "Back to \(restored.listed(joinedBy: "and")).",
      lost.isEmpty ? nil : "Dropped \(lost.listed(joinedBy: "and")), which 'rerun' brings back.")
  }

  static func took(_ steps: Int, towards goal: Condition, reaching holds: Bool) -> Reply {
    guard holds else {
      return result(
        "Took \(steps.counting("step")). The outbreak is over, and \(goal.text) never held.")
    }
    return result(
      steps == 0 ? "Already \(goal.text)." : "Took \(steps.counting("step")): now \(goal.text).")
  }

  static func went(to target: Int, reaching status: Status) -> Reply {
    result(
      "At step \(status.step.grouped)"
        + (status.step < target ? ": nothing can change after it." : "."),
      status.pendingNote)
  }

  static func rerun(
    _ journal: Journal, afterStartingWith old: Rule, hasNewSeed: Bool,
    starting moved: [Journal.Event]
  ) -> Reply {
    // Of two values for one setting, only the later is in force.
    var inForce = [RuleChange]()
    var seen = Set<String>()
    var others = [String]()
    var cancelled = 0
    for event in moved.reversed() {
      switch event {
      case .cancel: cancelled += 1
      case .set(let change):
        guard seen.insert(change.name).inserted,
          change.isShorthand || !inForce.contains(where: { $0.overrides(change) })
        else { continue }
        inForce.insert(change, at: 0)
      case .edit, .say, .plan: others.insert(event.text.quoted, at: 0)
      }
    }
    func overrides(_ event: Journal.Event) -> Bool {
      if case .set(let change) = event { inForce.contains(where: change.overrides) } else { false }
    }
    let entries = journal.past + journal.pending
    let later = entries.first { overrides($0.event) }
    let rival = entries.first {
      if case .plan(let plan) = $0.event { overrides(plan.action) } else { false }
    }
    // What a shorthand stands for.
    let implied =
      inForce.contains { $0.isShorthand || $0 == .defaults }
      ? Setting.differences(of: journal.startingRule, from: old).filter {
        !inForce.map(\.text).contains($0)
      } : []
    if others.count > 4 { others = others.prefix(3) + [(others.count - 3).grouped + " more"] }
    return result(
      "Running again from step 0 with \(hasNewSeed ? "the new " : "")seed \(journal.seed).",
      inForce.isEmpty
        ? nil : "Now a starting setting: \(inForce.map(\.text).listed(joinedBy: "and")).",
      implied.isEmpty ? nil : "That is \(implied.listed(joinedBy: "and")).",
      inForce.isEmpty ? nil : effectOnR0(from: old, to: journal.startingRule),
      others.isEmpty ? nil : "Moved to step 0: \(others.listed(joinedBy: "and")).",
      cancelled == 0 ? nil : "Left out \(cancelled.counting("cancelled plan")).",
      later.map { "\($0.event.text.quoted) still follows at step \($0.step.grouped)." },
      rival.map { "The plan \($0.event.text.quoted) will override that." }
    ).mentioning(moved.suffix(20) + moved.prefix(3) + [later, rival].compactMap { $0?.event })
  }

  static func undid(_ entry: Journal.Entry, leaving status: Status) -> Reply {
    result(
      "Undid \(entry.event.text.quoted) at step \(entry.step.grouped).",
      status.step == entry.step ? nil : "In this run it happened at step \(status.step.grouped).",
      status.pendingNote
    ).mentioning([entry.event])
  }

  /// The answer to a query that needs only the figures.
  package static func answer(_ query: Query, about status: Status, isPaused: Bool, period: Period)
    -> Reply
  {
    query == .settings
      ? Reply(
        .answer, lines: status.withR0InForce(Setting.listing(rule: status.rule, period: period)))
      : Reply(.answer, status.line(isPaused: isPaused))
  }

  init(_ message: Message) { self.init(message.isQuestion ? .question : .narration, message.text) }

  /// Edits that came early together are told of in one reply.
  static func news(of notices: [Notice]) -> [Reply] {
    var replies: [Reply] = []
    var rest = notices[...]
    while let notice = rest.popFirst() {
      let more = notice.isEarly ? rest.prefix(while: \.isEarly).count : 0
      rest.removeFirst(more)
      replies.append(news(of: notice, andMore: more))
    }
    return replies
  }

  private static func news(of notice: Notice, andMore more: Int) -> Reply {
    switch notice {
    case .cameEarly(let entry):
      return result(
        "Nothing else could change, so \(entry.event.text.quoted) came early:",
        "at step \(entry.happenedAt.grouped), not \(entry.step.grouped).",
        more > 0 ? "So did \(more.counting("more edit"))." : nil
      ).mentioning([entry.event])
    case .message(let message): return Reply(message)
    case .fired(let plan, let action, let step, let changed):
      let people = changed.map { " (\($0.people))" } ?? ""
      return result("Step \(step.grouped), plan \(plan): \(action.text)\(people).")
    case .tooManyDelays(let plan, let step):
      let cause = "while \(ActivePlans.mostDelays.grouped) delays are outstanding"
      return Reply(.warning, "From step \(step.grouped), plan \(plan) is skipped \(cause).")
    case .skipped(let change, let step):
      let cause =
        change.name == "r0" || change.isShorthand
        ? "the other settings put that R0 out of reach"
        : "people would go round some states in no time"
      return Reply(.warning, "Skipped 'set \(change.text)' at step \(step.grouped): \(cause).")
        .mentioning([.set(change)])
    case .badlyRounded(let plan, let pick, let step):
      let share = pick.amount.text
      return Reply(
        .warning,
        "At step \(step.grouped), plan \(plan) rounds \(share) of \(pick.whole.grouped) to \(pick.wanted.people), as it does "
          + "every time. With 'each \(share)' in place of 'random \(share)', no one is lost to rounding."
      )
    case .leftOut(let count):
      return result("Left out \(count.counting("more message")) from plans.")
    }
  }

  static func listing(_ agenda: ActivePlans, pending: Int) -> Reply {
    let lines = agenda.items.enumerated().map { "\($0 + 1). \($1.plan.text) (\($1.progress))" }
    let later = pending > 0 ? ["\(pending.counting("more is", "more are")) pending."] : []
    let none = "There are no plans. Try 'once sick > 20: vaccinate random 30%'."
    return Reply(.answer, lines: lines.isEmpty && pending == 0 ? [none] : lines + later)
  }

  static func dropped(_ count: Int) -> String? {
    count > 0 ? "Dropped \(count.counting("pending edit"))." : nil
  }
}

extension Status {
  /// Those of its tags, variants and subgroups.
  package var names: [String] {
    (tags + variants).map(\.name) + (variants.isEmpty ? [] : [Variants.original])
      + (layout.subgroups?.names ?? []) + rule.model.names
  }

  var pendingNote: String? {
    pendingEdits > 0 ? "\(pendingEdits.counting("edit is", "edits are")) pending." : nil
  }
}

extension EditOutcome.Pick {
  /// A share is of everyone, and is then taken from those whom the edit can change.
  fileprivate func note(on treatment: Treatment) -> String? {
    guard let share, treatment.appliesTo == [.healthy], wanted > 0, eligible > 0,
      5 * eligible < 4 * whole
    else { return nil }
    return
      "That is \(min(wanted, eligible).percent(of: eligible)) of those still healthy. For \(share.text) of them, "
      + "use 'each \(share.text)' in place of 'random \(share.text)'."
  }
}

extension Edit {
  fileprivate func onePlace(center: Place) -> Place? {
    guard areas.count == 1 else { return nil }
    if case .person(let place) = areas[0] { return place }
    return areas[0] == .center ? center : nil
  }
}

extension Treatment {
  var pastTense: String {
    switch self {
    case .infect: "Infected"
    case .vaccinate: "Vaccinated"
    case .cure: "Cured"
    case .tag(let name): "Gave the tag \(name) to"
    case .untag(let name): "Took the tag \(name) from"
    case .move: "Moved"
    case .quarantine: "Quarantined"
    }
  }
}

extension Notice {
  fileprivate var isEarly: Bool { if case .cameEarly = self { true } else { false } }
}

extension PlanProgress {
  /// Why a plan that has just been made will not act, if it will not.
  func note(under rule: Rule) -> String? {
    if let condition = plan.trigger.condition {
      let waits = condition.level == nil && rule.capacity == nil
      return waits ? "It waits for a capacity, such as 'set capacity 500'." : nil
    }
    guard nextStep == nil, lastFired == nil, delayed.isEmpty else { return nil }
    if case .at = plan.trigger { return "That step has passed, so it will fire on 'rerun'." }
    return "None of its steps is left in this run."
  }

  fileprivate var progress: String {
    let next = [nextStep.map { $0 + plan.delay }, delayed.first].compactMap { $0 }.min()
    return [
      lastFired.map { "last fired at step \($0.grouped)" } ?? "has not fired",
      isCancelled ? "cancelled" : next.map { "due at step \($0.grouped)" },
    ].compactMap { $0 }.joined(separator: ", ")
  }
}
