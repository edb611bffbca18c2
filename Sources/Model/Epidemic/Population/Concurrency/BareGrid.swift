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
