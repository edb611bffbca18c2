/// What `chart` has chosen so far, which an exported chart follows.
package struct ChartChoice: Equatable, Sendable {
  /// `nil` until some are chosen.
  package private(set) var curves: [Curve]? = nil
  package private(set) var isLogarithmic: Bool = false

  package init() {}

  package mutating func follow(_ command: ViewCommand) {
    guard case .chart(let new, let scale) = command else { return }
    (curves, isLogarithmic) = (new ?? curves, scale ?? isLogarithmic)
  }

  /// For another world, in which those areas may mean nothing.
  package mutating func forgetAreas() {
    if curves?.contains(where: { $0.count != nil }) == true { curves = nil }
  }
}
