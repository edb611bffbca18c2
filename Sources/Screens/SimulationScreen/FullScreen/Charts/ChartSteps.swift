import Terminal

/// Which step lies under each column of the chart. A drag keeps the one that it began on, though
/// the axis may change under it.
struct ChartSteps {
  let area: Rect
  let lastStep: Double

  func step(at point: Point) -> Int {
    let column: Int = min(max(point.x - area.x, 0), area.width - 1)
    return Int((Double(column) / Double(max(1, area.width - 1)) * lastStep).rounded())
  }
}
