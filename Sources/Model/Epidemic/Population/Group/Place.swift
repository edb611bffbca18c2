/// Where a person stands. Code counts from 0; `description` counts from 1, as users do.
package struct Place: Hashable, Sendable, BitwiseCopyable, CustomStringConvertible {
  package var row: Int
  package var column: Int

  package init(row: Int, column: Int) {
    self.row = row
    self.column = column
  }

  package var description: String { "\(row + 1),\(column + 1)" }
}
