/// Does to a grid what an entry or a plan says, each as a read and then one short write.
struct Performer {
  let grid: any GridAccess
  let workspace: Workspace
  let monitor: WorkMonitor

  /// `alongside` is part of the same write.
  @discardableResult
  func perform(
    _ event: Journal.Event, draws: Draws, startsRun: Bool = false, isMarked: Bool = true,
    notices: inout Notices, isFromPlan: Bool = false, alongside: (Grid) -> Void = { _ in }
  ) throws -> EditOutcome? {
    let editor = Editor(workspace)
    var prepared: Editor.Prepared?
    if case .edit(let edit) = event {
      prepared = try grid.read { try editor.prepare(edit, draws: draws, in: $0, monitor: monitor) }
    }
    try grid.write { grid in
      let (step, old) = (grid.course.step, grid.course.rule)
      var mark: Mark.Cause?
      switch event {
      case .edit(let edit):
        if let prepared { editor.commit(prepared, to: grid) }
        mark = prepared?.outcome.changed == 0 ? nil : .treatment(edit.treatment)
      case .set(let change):
        guard let new = startsRun ? change.applied(to: old) : change.appliedMidRun(to: old) else {
          notices.add(.skipped(change, step: step), isFromPlan: isFromPlan)
          break
        }
        try editor.setRule(new, of: grid)
        mark = new == old ? nil : .setting(change)
        if let first: Rule = grid.course.startingRule {
          grid.course.history.noteRule(isChanged: !new.spreads(like: first), at: step)
        }
      case .say(let message): notices.add(.message(message), isFromPlan: isFromPlan)
      case .plan(let plan): grid.course.agenda.add(plan, at: step, draws: draws)
      case .cancel(let number): grid.course.agenda.cancel(number: number)
      }
      if isMarked, let mark { grid.course.history.mark(mark, at: step) }
      alongside(grid)
    }
    return prepared?.outcome
  }

  /// Tests the plans that this step has not tested yet, and fires those that are due. One that is
  /// stopped or refused has changed nothing, and is still due. Says whether any set a setting.
  func firePlans(notices: inout Notices) throws -> Bool {
    var hasSet = false
    while case (var agenda, let step) = grid.read({ ($0.agenda, $0.step) }), agenda.hasUntested {
      let finding = try grid.read { try agenda.test(in: $0, monitor: monitor) }
      guard case .due(let number, let plan, let isFirst, let draws) = finding else {
        if case .tooManyDelays(let number) = finding {
          notices.add(.tooManyDelays(plan: number, step: step))
        }
        grid.write { $0.course.agenda = agenda }
        continue
      }
      // A mark at every step would say nothing.
      let period: Int? = if case .every(let steps, _, _) = plan.trigger { steps } else { nil }
      let outcome = try perform(
        plan.action.event, draws: draws, isMarked: isFirst || period ?? .max >= 5,
        notices: &notices, isFromPlan: true
      ) { $0.course.agenda = agenda }
      if case .set = plan.action { hasSet = true }
      if period == nil, !plan.action.event.isMessage {
        notices.add(
          .fired(plan: number, plan.action, step: step, changed: outcome?.changed), isFromPlan: true
        )
      }
    }
    return hasSet
  }
}
