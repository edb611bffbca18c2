/// A run up to some moment. Exports replay it, so they hold up neither the run nor the screen.
package struct Recording: Sendable {
  package let journal: Journal
  /// Where the run had got to.
  package let status: Status

  /// Replays it for counts that it did not record.
  package func areaCurves(of counts: [Count], threads: Int, memoryLimit: Int, monitor: WorkMonitor)
    throws -> AreaCurves
  {
    let run: Run = Run(journal, lanes: Lanes(count: threads), memoryLimit: memoryLimit)
    try run.watch(counts, monitor: monitor)
    try run.advance(to: status.step, monitor: monitor)
    return run.read(\.areaCurves)
  }

  /// Shows `visit` the grid at the end of every step from 0 on, that step's edits included.
  package func replay(
    threads: Int, memoryLimit: Int, monitor: WorkMonitor, visit: (GridReader) throws -> Void
  ) throws {
    let run = Run(journal, lanes: Lanes(count: threads), memoryLimit: memoryLimit)
    try run.advance(monitor: monitor) { grid in
      guard grid.step < status.step else { return false }
      try visit(grid)
      try monitor.report(Double(grid.step) / Double(status.step))
      return true
    }
    try run.read(visit)
  }
}
