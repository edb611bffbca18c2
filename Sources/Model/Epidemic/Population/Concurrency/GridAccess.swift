/// How a `Run` reaches its grid, so that the same code serves the screen and a bare replay.
package protocol GridAccess: AnyObject {
  func read<Result>(_ body: (GridReader) throws -> Result) rethrows -> Result
  func write<Result>(_ body: (inout Grid) throws -> Result) rethrows -> Result
}
