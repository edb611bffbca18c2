/// Counts that a run records only when asked, such as `sick in masked`, thinned as its curve is.
package struct AreaCurves: Equatable, Sendable {
  package struct Row: Equatable, Sendable {
    package let step: Int
    package let values: [Int]
  }

  package private(set) var counts: [Count] = []
  package private(set) var rows: [Row] = []
  private var spacing: Int = 1

  var byteCount: Int { rows.count * (48 + 8 * counts.count) }

  /// Takes the place of any row for the same step.
  mutating func record(_ values: [Int], of counts: [Count], at step: Int) {
    if counts != self.counts { self = AreaCurves(counts: counts) }
    if let last: Row = rows.last, last.step == step || !last.step.isMultiple(of: spacing) {
      rows.removeLast()
    }
    if rows.count == History.mostSamples {
      spacing *= 2
      rows = rows.enumerated().filter { $0.offset.isMultiple(of: 2) }.map(\.element)
    }
    rows.append(Row(step: step, values: values))
  }
}
