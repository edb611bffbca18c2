import Commands
import Epidemic
import Runs

/// Refuses what cannot be done in a run, before anything of it is done.
struct CommandValidator {
  let run: Run
  /// The tags that the scenario in hand gives further on.
  let declaredTags: Set<String>
  let monitor: WorkMonitor
  /// Whether the commands are those of a saved run, which did happen.
  var isTrusting: Bool = false

  /// Returns whether any of its areas is clipped.
  @discardableResult
  func check(_ event: Journal.Event) throws -> Bool {
    if !isTrusting { try checkNames(in: event) }
    if event.isPlan, run.journal.planIDs.count >= ActivePlans.mostPlans {
      throw Refusal(
        "A run has at most \(ActivePlans.mostPlans.grouped) plans. One 'every' can stand for many.")
    }
    if case .edit(let edit) = event, case .untag(let name) = edit.treatment {
      try check([.tag(name)])
    }
    return try check(event.areas, alsoKnowing: event.ownTag)
  }

  /// Tags, subgroups and variants share their names. One that has only been scaled becomes whichever comes first.
  private func checkNames(in event: Journal.Event) throws(Refusal) {
    let journal: Journal = run.journal
    func refuse(_ name: String, asA role: String) -> Refusal {
      let taken: String =
        journal.layout.subgroups?.index(of: name) != nil
        ? "subgroup" : journal.givenTags.contains(name) ? "tag" : "variant"
      return Refusal(
        "\(name.quoted) is a \(taken), and so cannot be a \(role) too. Use another name.")
    }
    if let name: String = event.edit?.treatment.tagName, journal.isTaken(name),
      name != Variants.original
    {
      throw refuse(name, asA: "tag")
    }
    if let name: String = event.edit?.variant, !journal.variantNames.contains(name) {
      guard !journal.givenTags.contains(name), journal.layout.subgroups?.index(of: name) == nil
      else { throw refuse(name, asA: "variant") }
      let others: [String] = journal.variantNames.subtracting([Variants.original]).sorted()
      guard others.count < Variants.most || name == Variants.original else {
        throw Refusal(
          "A run has at most \(Variants.most) variants besides the original. Use \(others.listed(joinedBy: "or")) again, or 'undo' or 'reset'."
        )
      }
    }
    if let change: RuleChange = event.change {
      let known: Set<String> = journal.tagNames().union(journal.variantNames).union(declaredTags)
      try change.applied(to: Rule()).checkNames(among: journal.layout.subgroups, known: known)
      if case .escape(_, let name, _) = change, journal.givenTags.contains(name) {
        throw refuse(name, asA: "variant")
      }
      if case .scaling(let scaling) = change, scaling.trait == .susceptibility,
        journal.variantNames.contains(scaling.tag)
      {
        throw Refusal(
          "The healthy have no variant. Use 'set chance' with \(scaling.tag), or 'set escape'.")
      }
    }
    if let name: String = event.ownTag, !journal.isTaken(name) || event.edit != nil {
      try TagName.checkRoom(among: journal.tagNames().union([name]))
    }
  }

  @discardableResult
  func check(_ areas: [Area], alsoKnowing own: String? = nil) throws -> Bool {
    let (layout, present) = run.read { ($0.layout, $0.tagNames) }
    var isClipped = false
    for form in areas.lazy.flatMap(\.forms) {
      try monitor.check()
      if case .tag(let name) = form, name != own, !present.contains(name),
        !run.journal.isTaken(name), !run.journal.tagNames().contains(name)
      {
        if let full: String = layout.subgroups?.name(for: name) {
          throw Refusal("\(name.quoted) is the code of \(full). Use that name.")
        }
        try TagName.check(
          name,
          among: run.journal.tagNames(includingUsed: true).union(declaredTags).union(
            run.journal.variantNames
          ).union(layout.subgroups?.names ?? []))
      }
      isClipped = try form.check(in: layout) || isClipped
    }
    return isClipped
  }

  /// For an entry that is to happen now, or at a step that is still to come.
  func check(_ event: Journal.Event, at step: Int, isScheduled: Bool) throws {
    try check(event)
    guard !isTrusting else { return }
    let isDue: Bool = step <= run.step && (run.journal.pending.isEmpty || !isScheduled)
    if case .set(let change) = event, isDue {
      let rule: Rule = run.read(\.rule)
      if step == 0 && run.journal.startsRun(event, at: run.step)
        || change.appliedMidRun(to: rule) == nil
      {
        try change.applied(to: rule).check(exempt: run.journal.isTaken)
      }
    }
    guard case .cancel(let number) = event else { return }
    guard number <= (isScheduled ? run.journal.planIDs.count : run.plans.items.count) else {
      throw Refusal("There is no plan \(number). 'plans' lists them.")
    }
    guard run.plans.items.dropFirst(number - 1).first?.isCancelled != true else {
      throw Refusal("Plan \(number) is cancelled already. 'plans' lists the others.")
    }
  }

  /// For a run that is to start again.
  func check(start journal: Journal) throws {
    try TagName.checkRoom(among: journal.tagNames())
    try journal.startingRule.check(exempt: journal.isTaken)
    try journal.startingRule.checkNames(
      among: journal.layout.subgroups, known: journal.tagNames().union(journal.variantNames))
  }
}
