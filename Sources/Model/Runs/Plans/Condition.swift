import Epidemic

/// A count set against a level.
package struct Condition: Equatable, Sendable {
  package enum Comparison: String, CaseIterable, Sendable {
    case above = ">"
    case atLeast = ">="
    case below = "<"
    case atMost = "<="
  }

  package var count: Count
  package var comparison: Comparison
  /// `nil` is the capacity, and nothing holds against it while it is off.
  package var level: Amount?

  package init(_ count: Count, _ comparison: Comparison, _ level: Amount?) {
    (self.count, self.comparison, self.level) = (count, comparison, level)
  }

  package func holds(in grid: GridReader, monitor: WorkMonitor) throws(EpidemicError) -> Bool {
    guard let level = (level ?? grid.rule.capacity)?.count(inGroupOf: grid.layout.size) else {
      return false
    }
    // Against a capacity for some, only their sick count.
    let isPatients: Bool = self.level == nil && count == .people([.state(.sick)])
    let value = try grid.value(of: isPatients ? grid.rule.patients : count, monitor: monitor)
    return switch comparison {
    case .above: value > level
    case .atLeast: value >= level
    case .below: value < level
    case .atMost: value <= level
    }
  }
}
