import Commands
import Epidemic
import Runs

extension Names {
  /// A stock is counted alone, or in one subgroup.
  package func check(counted areas: [Area], in layout: GroupLayout) throws(Refusal) {
    try model.checkLinks(of: areas)
    for area in areas where area.nameAndPlace == nil || areas.count > 1 {
      for name in area.tagNames { try checkIsNoStock(name) }
    }
    guard let (name, place) = areas.first?.nameAndPlace, let place else { return }
    if layout.subgroups?.index(of: place) == nil { try checkIsNoStock(name) }
    try checkIsNoStock(place)
  }
}

/// Refuses what cannot be done in a run, before anything of it is done.
struct CommandValidator {
  let run: Run
  let monitor: WorkMonitor
  /// The names that the scenario in hand brings in further on.
  var laterNames: Set<String> = []
  /// Whether the commands are those of a saved run, which did happen.
  var isTrusting: Bool = false

  /// Returns whether any of its areas is clipped.
  @discardableResult
  func check(_ event: Journal.Event) throws -> Bool {
    if !isTrusting { try run.journal.names.check(event, alsoKnowing: laterNames) }
    if event.isPlan, run.journal.planIDs.count >= ActivePlans.mostPlans {
      throw Refusal(
        "A run has at most \(ActivePlans.mostPlans.grouped) plans. One 'every' can stand for many.")
    }
    if case .edit(let edit) = event, case .untag(let name) = edit.treatment {
      try check([.tag(name)])
    }
    return try check(event.areas, alsoKnowing: event.ownTag)
  }

  @discardableResult
  func check(_ areas: [Area], alsoKnowing own: String? = nil) throws -> Bool {
    let layout = run.journal.layout
    let present = run.read(\.tagNames)
    try run.journal.names.check(counted: areas, in: layout)
    var isClipped = false
    for form in areas.lazy.flatMap(\.forms) {
      try monitor.check()
      if case .tag(let name) = form, name != own, !present.contains(name) {
        try run.journal.names.check(name, alsoKnowing: laterNames)
      }
      isClipped = try form.check(in: layout) || isClipped
    }
    return isClipped
  }

  /// For areas that must be people, and not a stock's count.
  func check(people areas: [Area]) throws {
    for name in areas.flatMap(\.tagNames) { try run.journal.names.checkIsNoStock(name) }
    try check(areas)
  }

  /// For an entry that is to happen now, or at a step that is still to come.
  func check(_ event: Journal.Event, at step: Int, isScheduled: Bool) throws {
    try check(event)
    guard !isTrusting else { return }
    let isDue = step <= run.step && (run.journal.pending.isEmpty || !isScheduled)
    if case .set(let change) = event, isDue {
      let rule = run.read(\.rule)
      let startsRun = step == 0 && run.journal.startsRun(event, at: run.step)
      if !startsRun, change.path == \Rule.time, change.applied(to: rule).time != rule.time {
        throw Refusal(
          "Time is how a run starts. Use 'rerun \(change.text.replacing(" ", with: "="))', or 'reset' first."
        )
      }
      if startsRun || change.appliedMidRun(to: rule) == nil {
        try change.applied(to: rule).check(exempt: run.journal.names.isTaken)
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
    let names = journal.names
    try Names.checkRoom(for: names.tags)
    try journal.startingRule.check(exempt: names.isTaken)
    try names.check(journal.startingRule, knowing: names.all)
  }
}
