import Dispatch

/// The thread-safe 2D array: a `Grid` behind a concurrent queue. Reads run side by side, and each
/// write takes a barrier, so it runs alone.
///
/// Invariant: the grid is touched only on `queue`, and is changed only under a barrier, since a
/// read is handed a `GridReader`.
package final class ThreadSafeGrid: GridAccess, @unchecked Sendable {
  private let queue: DispatchQueue = DispatchQueue(
    label: "contagion.grid", qos: .userInitiated, attributes: .concurrent)
  private var grid: Grid
  private let didChange: @Sendable () -> Void

  /// `didChange` only signals, on the writer's thread. Whoever cares pulls a snapshot.
  package init(_ grid: sending Grid, didChange: @escaping @Sendable () -> Void = {}) {
    self.grid = grid
    self.didChange = didChange
  }

  /// Reads without making the caller wait: the only way in for the main queue.
  package func readAsync(_ body: @escaping @Sendable (GridReader) -> Void) {
    queue.async { body(self.grid.reader) }
  }

  package func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    try queue.sync { try body(grid.reader) }
  }

  package func write<Result>(_ body: (inout Grid) throws -> Result) rethrows -> Result {
    defer { didChange() }
    return try queue.sync(flags: .barrier) {
      dispatchPrecondition(condition: .onQueueAsBarrier(queue))
      return try body(&grid)
    }
  }
}

/// How a `Run` reaches its grid, so that the same code serves the screen and a bare replay.
package protocol GridAccess: AnyObject {
  func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result
  func write<Result>(_ body: (inout Grid) throws -> Result) rethrows -> Result
}

/// A grid that only one thread sees.
package final class BareGrid: GridAccess {
  private var grid: Grid

  package init(_ grid: Grid) {
    self.grid = grid
  }

  package func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result {
    try body(grid.reader)
  }

  package func write<Result>(_ body: (inout Grid) throws -> Result) rethrows -> Result {
    try body(&grid)
  }
}
