import Epidemic

/// A run up to some moment, without what is pending. Exports replay it on a thread of their own, so
/// they hold up neither the run nor the screen.
package struct ReplayableRun: Equatable, Sendable {
  package let journal: Journal
  /// Where the run had got to.
  package let status: Status

  package init(of run: Run) {
    var past = run.journal
    past.dropPending()
    (journal, status) = (past, run.status)
    // Checkpoints go, as far as the replay could need their memory.
    run.checkpoints?.trim(toFit: run.engine.spareMemory - run.read(\.worstCaseBytes))
  }

  /// Refuses at once if the record could not be held.
  package func checkRoomForCases(memoryLimit: Int) throws {
    guard status.totalCases <= CaseRecord.mostCases else { throw RecordRefusal.tooManyCases }
    guard status.totalCases * CaseRecord.bytesPerCase <= memoryLimit else {
      throw RecordRefusal.noRoom(cases: status.totalCases)
    }
  }

  /// Who infected whom. Draws are pure, so a replay that watches gives the same outbreak.
  package func cases(memoryLimit: Int, monitor: WorkMonitor) throws -> CaseRecord {
    try checkRoomForCases(memoryLimit: memoryLimit)
    let recorder = CaseRecorder(expecting: status.totalCases, in: journal.layout)
    let run = Run(
      journal, in: BareGrid(Grid(journal, recorder: recorder)), lanes: .single,
      memoryLimit: memoryLimit)
    try run.advance(to: status.step, monitor: monitor) { (grid: GridReader) -> Bool in
      guard !recorder.hasOverflowed else { throw RecordRefusal.tooManySteps }
      try monitor.report(Double(grid.sample.totalCases) / Double(max(1, status.totalCases)))
      return true
    }
    return run.read(recorder.record)
  }

  /// Shows `visit` the grid at the end of some steps from 0 on, their edits included, and then at its
  /// last. Idle steps between those cost nothing.
  package func replay(
    every spacing: Int = 1, watching counts: [Metric] = [], threads: Int, memoryLimit: Int,
    monitor: WorkMonitor, visit: (GridReader) throws -> Void
  ) throws {
    let run = Run(journal, lanes: Lanes(count: threads), memoryLimit: memoryLimit)
    run.watched = counts
    let last = status.step
    for step in sequence(first: 0, next: { $0 < last ? min($0 + spacing, last) : nil }) {
      try run.advance(to: step, monitor: monitor) {
        try monitor.report(Double($0.step) / Double(last))
        return true
      }
      try run.read(visit)
    }
  }
}

/// Why it cannot be worked out who infected whom.
package enum RecordRefusal: Error {
  case tooManyCases, tooManySteps
  case noRoom(cases: Int)
}
