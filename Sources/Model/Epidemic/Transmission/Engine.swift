/// Makes every change to a grid. Each is prepared as a read and then committed as one short write, so
/// readers never see half of one, and one that throws has changed nothing. One thread uses it at a time.
package final class Engine {
  package enum Change {
    case edit(Edit, Draws)
    case rule(Rule, by: RuleChange)
  }

  package let lanes: Lanes
  package private(set) var limit: MemoryLimit
  private let grid: any GridAccess
  private var changer: any WorldChanger

  package init(
    _ grid: any GridAccess, lanes: Lanes, memoryLimit: Int, share: MemoryShare = MemoryShare()
  ) {
    let limit = MemoryLimit(bytes: memoryLimit, share: share)
    self.grid = grid
    self.lanes = lanes
    self.limit = limit
    changer = grid.write { $0.world.makeChanger(lanes: lanes, limit: limit) }
  }

  package var memoryInUse: Int { grid.read { _ in changer.memoryInUse } }
  /// What the limit leaves for a second grid, such as a replay's.
  package var spareMemory: Int { limit.room(beside: memoryInUse) }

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
    func write(_ body: (Grid) throws -> ChangeMark.Cause?) rethrows {
      try grid.write { grid in
        if let cause = try body(grid), isMarked {
          grid.progress.history.mark(cause, at: grid.progress.step)
        }
        grid.progress.plans = plans
      }
    }
    var outcome: EditOutcome?
    switch change {
    case .edit(let edit, let draws):
      let commit = try grid.read { _ in try changer.prepare(edit, draws: draws, monitor: monitor) }
      write { grid in
        outcome = grid.commit(edit, by: commit)
        return outcome?.changed == 0 ? nil : .treatment(edit.treatment)
      }
      noteFirstCases()
    case .rule(let new, let setting):
      try write { grid in
        let isChanged = new != grid.progress.rule
        try grid.setRule(new, through: changer)
        return isChanged ? .setting(setting) : nil
      }
    case nil: if plans != grid.read(\.plans) { write { _ in nil } }
    }
    return outcome
  }

  /// One that is cancelled part-way keeps its work for the next call.
  package func takeStep(monitor: WorkMonitor) throws {
    // The sick find their contacts, a slice at a time, while readers go on reading.
    repeat {
      try monitor.check()
    } while try !grid.read({ _ in try changer.prepareStep(monitor: monitor) })
    grid.write { $0.commitStep(of: changer) }
  }

  /// One on a bare copy of the grid, which goes on with another seed.
  package func fork(seed: UInt64) -> Engine {
    Engine(BareGrid(grid.write { $0.fork(seed: seed) }), lanes: lanes, memoryLimit: limit.bytes)
  }

  /// Passes steps in which nothing can happen. The grid must be `isIdle`.
  package func skip(_ count: Int) { grid.write { $0.skipSteps(count) } }

  /// For steps taken back to back, between which the lanes' threads are kept awake.
  package func repeatWhileTrue(_ body: () throws -> Bool) throws {
    try lanes.repeatWhileTrue(warmIf: changer.isWorthSharing, body)
  }

  package func record(_ counts: [Metric]) {
    let values: [Int] = grid.read { counts.map($0.value) }
    grid.write { $0.progress.areaCurves.record(values, of: counts, at: $0.progress.step) }
  }

  /// Takes over the grid of another that has the same lanes, and keeps its own limit. The other must not be used again.
  package func replaceGrid(with other: Engine) {
    other.limit.bytes = limit.bytes
    other.limit.share = limit.share
    other.limit.onShortage = limit.onShortage
    limit = other.limit
    limit.share.claim(other.memoryInUse)
    // The old grid is freed after the barrier, not under it.
    var swapped = other.grid.write { $0 }
    changer = other.changer
    grid.write { swap(&$0, &swapped) }
  }

  /// The textbook's curve starts from them.
  private func noteFirstCases() {
    guard let counts = grid.read({ try? $0.statesAtFirstCases() }) else { return }
    grid.write { $0.progress.statesAtFirstCases = counts }
  }
}
