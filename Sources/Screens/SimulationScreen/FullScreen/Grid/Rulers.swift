import Terminal
import Widgets

/// Row and column numbers, counted from 1, along the people in sight.
struct Rulers {
  private static let intervals: [Int] = [1, 10, 100, 1_000, 10_000, 100_000].flatMap {
    [$0, 2 * $0, 5 * $0]
  }

  let viewport: Viewport
  let theme: Theme

  func draw(on canvas: inout Canvas, in area: Rect) {
    let (down, across) = (viewport.vertical, viewport.horizontal)
    let zoom = viewport.zoom
    let isMap = zoom.halfRows == 1

    for (number, cells) in marks(along: down, cellsApart: isMap ? 3 : 1) {
      let label = String(number)
      let y = cells.lowerBound + (cells.count - 1) / 3
      write(label, x: across.cells.lowerBound - 1 - label.count, y: y, in: area, on: &canvas)
    }
    let digits = String(across.peopleInSight.upperBound).count
    var free = 0
    for (number, cells) in marks(along: across, cellsApart: digits + (isMap ? 2 : 1)) {
      let label = String(number)
      let x = cells.lowerBound + max(0, cells.count - label.count) / 2
      guard x >= free else { continue }
      write(label, x: x, y: down.cells.lowerBound - 1, in: area, on: &canvas)
      free = x + label.count + 1
    }
  }

  /// Round numbers, as many as can stand so far apart, and the cells of their people.
  private func marks(along axis: ViewportAxis, cellsApart: Int) -> [(
    number: Int, cells: Range<Int>
  )] {
    let people = axis.peopleInSight
    let cells = axis.cells.count
    let least = (cellsApart * people.count + cells - 1) / cells
    let interval = Self.intervals.first { $0 >= least } ?? least
    let first = (people.lowerBound / interval + 1) * interval
    var numbers = Array(stride(from: first, through: people.upperBound, by: interval))
    if people.lowerBound == 0 && interval > 2 || numbers.isEmpty {
      numbers.insert(people.lowerBound + 1, at: 0)
    }
    return numbers.map { ($0, axis.cells(of: axis.pixels(holding: $0 - 1..<$0))) }
  }

  private func write(_ label: String, x: Int, y: Int, in area: Rect, on canvas: inout Canvas) {
    guard y < area.height, x + label.count <= area.width else { return }
    canvas.write(label, at: Point(x: area.x + x, y: area.y + y), style: theme.dim)
  }
}
