/// Makes every change to a grid. Each is prepared as a read and then committed as one short write, so
/// readers never see half of one, and one that throws has changed nothing. One thread uses it at a time.
package final class Engine {
  package enum Change {
    case edit(Edit, Draws)
    case rule(Rule, by: RuleChange)
  }

  private let grid: any GridAccess
  private(set) var workspace: ChangeBuffers
  /// Whether its grid holds a `Crowd`, which needs no read phase.
  private var isCounted: Bool

  package init(
    _ grid: any GridAccess, lanes: Lanes, memoryLimit: Int, share: MemoryShare = MemoryShare()
  ) {
    self.grid = grid
    workspace = grid.read { ChangeBuffers(for: $0, lanes: lanes, memoryLimit: memoryLimit) }
    workspace.share = share
    isCounted = grid.read(\.isCounted)
  }

  package var lanes: Lanes { workspace.lanes }
  package var memoryInUse: Int { grid.read(workspace.memoryInUse) }
  /// What the limit leaves for a second grid, such as a replay's.
  package var spareMemory: Int { grid.read(workspace.spareMemory) }
  /// Told how much memory is left whenever that is short, so that what only saves time can give way.
  package var onMemoryShortage: (_ room: Int) -> Void {
    get { workspace.onMemoryShortage }
    set { workspace.onMemoryShortage = newValue }
  }

  package func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    try grid.read(body)
  }

  /// `plans` is how they will stand afterwards, which is part of the same write.
  @discardableResult
  package func apply(
    _ change: Change?, isMarked: Bool = true, plans: PlanSummary, monitor: WorkMonitor
  )
    throws -> EditOutcome?
  {
    let editor: GridEditor = GridEditor(workspace)
    var prepared: GridEditor.Prepared?
    switch change {
    case .edit(let edit, let draws) where !isCounted:
      prepared = try grid.read { try editor.prepare(edit, draws: draws, in: $0, monitor: monitor) }
    case .edit, .rule: break
    case nil: guard plans != grid.read(\.plans) else { return nil }
    }
    var outcome: EditOutcome? = prepared?.outcome
    try grid.write { (grid: inout Grid) in
      if change != nil { try grid.crowd?.requireRoom(within: workspace.memoryLimit) }
      var cause: ChangeMark.Cause?
      if case .edit(let edit, let draws) = change {
        if let prepared { editor.commit(prepared, to: grid) }
        if let crowd: any Crowd = grid.crowd { outcome = grid.apply(edit, draws: draws, to: crowd) }
        if outcome?.changed != 0 { cause = .treatment(edit.treatment) }
      } else if case .rule(let new, let setting) = change {
        if new != grid.progress.rule { cause = .setting(setting) }
        if let crowd: any Crowd = grid.crowd {
          grid.setRule(new, of: crowd)
        } else {
          try editor.setRule(new, of: grid)
        }
      }
      if isMarked, let cause { grid.progress.history.mark(cause, at: grid.progress.step) }
      grid.progress.plans = plans
      if change != nil { grid.reviseR() }
    }
    if outcome != nil { noteFirstCases() }
    return outcome
  }

  /// The textbook's curve starts from them.
  private func noteFirstCases() {
    guard grid.read({ $0.layout.boxes != nil && $0.isAtFirstCases }),
      let counts: [Census] = try? grid.read({ try $0.censusOfSubgroups(monitor: WorkMonitor()) })
    else { return }
    grid.write { $0.progress.subgroupsAtFirstCases = counts }
  }

  /// One that is cancelled part-way keeps its work for the next call.
  package func takeStep(monitor: WorkMonitor) throws {
    guard !isCounted else { return try takeCountedStep(monitor: monitor) }
    let stepper: Stepper = Stepper(workspace)
    // The sick find their contacts, a slice at a time, while readers go on reading.
    repeat {
      try monitor.check()
    } while try !grid.read({ try stepper.prepare(from: $0, monitor: monitor) })
    grid.write {
      stepper.commit(to: $0)
      $0.reviseR()
    }
  }

  private func takeCountedStep(monitor: WorkMonitor) throws {
    try monitor.check()
    try grid.write { (grid: inout Grid) in
      guard let crowd: any Crowd = grid.crowd else { return }
      try crowd.requireRoom(within: workspace.memoryLimit)
      grid.takeStep(of: crowd)
      grid.reviseR()
    }
  }

  /// One on a bare copy of the grid, which goes on with another seed.
  package func fork(seed: UInt64) -> Engine {
    Engine(
      BareGrid(grid.write { $0.fork(seed: seed) }), lanes: lanes, memoryLimit: workspace.memoryLimit
    )
  }

  /// Passes steps in which nothing can happen. The grid must be `isIdle`.
  package func skip(_ count: Int) { grid.write { $0.skipSteps(count) } }

  /// For steps taken back to back, between which the lanes' threads are kept awake.
  package func repeatWhileTrue(_ body: () throws -> Bool) throws {
    try workspace.lanes.repeatWhileTrue(warmIf: workspace.nextStep.isWorthSharing, body)
  }

  package func record(_ counts: [Count]) {
    let values: [Int] = grid.read { counts.map($0.value) }
    grid.write { $0.progress.areaCurves.record(values, of: counts, at: $0.progress.step) }
  }

  /// Takes over another's grid, and keeps its own limits. The other must not be used again.
  package func replaceGrid(with other: Engine) {
    (other.workspace.memoryLimit, other.workspace.share) = (workspace.memoryLimit, workspace.share)
    other.workspace.onMemoryShortage = workspace.onMemoryShortage
    workspace.share.claim(other.memoryInUse)
    (workspace, isCounted) = (other.workspace, other.isCounted)
    var swapped: Grid = other.grid.write { $0 }
    // The old grid is freed after the barrier, not under it.
    grid.write { swap(&$0, &swapped) }
  }
}
