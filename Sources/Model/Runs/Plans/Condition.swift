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
    guard let amount = level ?? grid.rule.capacity,
      var value = try grid.number(of: counted, monitor: monitor)
    else { return false }
    var level = Double(amount.count(inGroupOf: grid.layout.size))
    if grid.hasDecimals, case .share(let share) = amount {
      level = share.value * Double(grid.layout.size)
    }
    // Each is compared as it is printed.
    value = (value * 1_000).rounded()
    level = (level * (1_000 / metric.unitsInOne)).rounded()
    return switch comparison {
    case .above: value > level
    case .atLeast: value >= level
    case .below: value < level
    case .atMost: value <= level
    }
  }
}
