/// One number for each of the runs that go side by side. It is valid while its `Rows` is.
struct Row {
  fileprivate let cells: UnsafeMutablePointer<Double>

  @inline(__always)
  subscript(run: Int) -> Double {
    get { cells[run] }
    nonmutating set { cells[run] = newValue }
  }
}

/// Hands out rows of one width, and takes them back to use again.
final class Rows {
  let width: Int
  private var all: [Row] = []
  private var spare: [Row] = []

  init(width: Int) { self.width = width }

  deinit { for row in all { row.cells.deallocate() } }

  var runs: Range<Int> { 0..<width }
  var byteCount: Int { all.count * (8 * width + 80) }

  /// A row of zeros.
  func make() -> Row {
    let row: Row = spare.popLast() ?? allocate()
    clear(row)
    return row
  }

  func copy(_ other: Row) -> Row {
    let row: Row = make()
    row.cells.update(from: other.cells, count: width)
    return row
  }

  func free(_ row: Row) { spare.append(row) }

  @inline(__always)
  func clear(_ row: Row) { for run in runs { row[run] = 0 } }

  @inline(__always)
  func add(_ more: Row, to row: Row) { for run in runs { row[run] += more[run] } }

  @inline(__always)
  func isEmpty(_ row: Row) -> Bool { runs.allSatisfy { row[$0] == 0 } }

  private func allocate() -> Row {
    let row: Row = Row(cells: .allocate(capacity: width))
    row.cells.initialize(repeating: 0, count: width)
    all.append(row)
    return row
  }
}
