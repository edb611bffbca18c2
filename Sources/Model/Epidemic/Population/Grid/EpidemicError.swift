/// Why work on a grid stopped. Either way the grid is whole, and as it was before that work.
package enum EpidemicError: Error, Equatable {
  case cancelled
  case outOfMemory(needed: Int)
}
