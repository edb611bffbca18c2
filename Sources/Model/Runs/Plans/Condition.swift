import Epidemic

/// A count set against a level.
package struct Condition: Equatable, Sendable {
  package enum Comparison: String, CaseIterable, Sendable {
    case above = ">"
    case atLeast = ">="
    case below = "<"
    case atMost = "<="
  }

  package var metric: Metric
  package var comparison: Comparison
  /// A number is in the units of the metric. `nil` is the capacity, and nothing holds against it while it is off.
  package var level: Amount?

  package init(_ metric: Metric, _ comparison: Comparison, _ level: Amount?) {
    self.metric = metric
    self.comparison = comparison
    self.level = level
  }

  package func holds(in grid: GridReader, monitor: WorkMonitor) throws(EpidemicError) -> Bool {
    // Against a capacity for some, only their sick count.
    let counted = level == nil && metric == .state(.sick) ? grid.rule.patients : metric
    guard let level = (level ?? grid.rule.capacity)?.count(inGroupOf: grid.layout.size),
      let value = try grid.value(of: counted, monitor: monitor)
    else { return false }
    return switch comparison {
    case .above: value > level
    case .atLeast: value >= level
    case .below: value < level
    case .atMost: value <= level
    }
  }
}
