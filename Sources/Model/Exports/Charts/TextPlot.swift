/// The inside of one panel of a `TextChart`.
///
/// A cell holds two dots by four. A value on a tick is drawn level with that tick's label.
struct TextPlot {
  typealias Cell = TextChart.Cell

  /// More marks than this get no line, only their place on the axis.
  private static let mostMarkLines: Int = 6
  /// Braille's bit for each dot, by row and then column.
  private static let dots: [[UInt32]] = [[1, 8], [2, 16], [4, 32], [64, 128]]
  private static let noDots: UInt32 = 0x2800

  private(set) var cells: [[Cell]]
  private let columns: Int
  private let across: ChartAxis.Ruler
  private let up: ChartAxis.Ruler
  private let hasDots: Bool

  init(columns: Int, rows: Int, across: ChartAxis.Ruler, up: ChartAxis.Ruler, hasDots: Bool) {
    cells = Array(repeating: Array(repeating: .blank, count: columns), count: rows)
    self.columns = columns
    self.across = across
    self.up = up
    self.hasDots = hasDots
  }

  func row(of value: Double) -> Int { dotRow(of: value) / 4 }

  mutating func draw(_ panel: Chart.Panel, of chart: Chart, symbol: (Int) -> Unicode.Scalar) {
    for series in panel.series { drawBand(of: series) }
    for mark in chart.marks where chart.marks.count <= Self.mostMarkLines && chart.shaded.isEmpty {
      drawRule(at: mark.value, Cell(scalar: "·", ink: .axis))
    }
    if let step = chart.playhead { drawRule(at: step, Cell(scalar: "│", ink: .playhead)) }
    for level in panel.levels {
      // In dots it lies at its true height, so that a curve just under it is seen to be.
      let dots: UInt32 = Self.dots[dotRow(of: level.value) % 4].reduce(Self.noDots, |)
      let scalar: Unicode.Scalar = (hasDots ? Unicode.Scalar(dots) : nil) ?? "─"
      cells[row(of: level.value)] = Array(
        repeating: Cell(scalar: scalar, ink: .label), count: columns)
    }
    for series in panel.series {
      draw(series.ahead, of: series, ink: .faded(series.hue), symbol: ".")
    }
    for (index, series) in panel.layers {
      guard series.style != .bars else {
        drawBars(of: series)
        continue
      }
      draw(series.points, of: series, ink: .line(series.hue), symbol: symbol(index))
    }
    if panel.labelsItsPeak, let (point, text) = panel.series[0].peak {
      let row = row(of: point.y)
      let column = dotColumn(of: point.x) / 2
      let above = min(max(0, column - text.count / 2), columns - text.count)
      let beside = (2...6).flatMap { [column + $0, column + 1 - $0 - text.count] }.map { (row, $0) }
      write(TextChart.cells(text, .strong), atFirstFreeOf: [(row - 1, above)] + beside)
    }
    for level in panel.levels {
      let row = row(of: level.value)
      let end = columns - level.label.count
      write(
        TextChart.cells(level.label, .label),
        atFirstFreeOf: [row, row - 1, row + 1].flatMap { [($0, end), ($0, 0)] })
    }
    for stretch in chart.shaded {
      for column in dotColumn(of: stretch.lowerBound) / 2...dotColumn(of: stretch.upperBound) / 2 {
        for row in cells.indices { cells[row][column].isShaded = true }
      }
    }
  }

  private mutating func drawRule(at value: Double, _ cell: Cell) {
    for row in cells.indices { cells[row][dotColumn(of: value) / 2] = cell }
  }

  private mutating func drawBars(of series: Chart.Series) {
    let eighths = Array((hasDots ? "▁▂▃▄▅▆▇█" : "____####").unicodeScalars)
    var heights = Array(repeating: 0, count: columns)
    for (span, value) in series.bars {
      // A tick lies in the middle of its row.
      let height = 4 + Int(up.share(of: value) * Double(8 * (cells.count - 1)))
      for column in dotColumn(of: span.lowerBound) / 2...dotColumn(of: span.upperBound) / 2 {
        heights[column] = max(heights[column], height < 8 ? max(1, 2 * (height - 4)) : height)
      }
    }
    for (column, height) in heights.enumerated() {
      for row in 0..<(height + 7) / 8 {
        cells[cells.count - 1 - row][column] = Cell(
          scalar: eighths[min(8, height - 8 * row) - 1], ink: .line(series.hue))
      }
    }
  }

  func dotColumn(of value: Double) -> Int { across.dot(of: value, among: columns) }

  private func dotRow(of value: Double) -> Int {
    2 + Int(((1 - up.share(of: value)) * Double(4 * (cells.count - 1))).rounded())
  }

  private mutating func draw(
    _ points: [Chart.Point], of series: Chart.Series, ink: Cell.Ink, symbol: Unicode.Scalar
  ) {
    let isThick = series.style != .dashed && ink == .line(series.hue)
    for stretch in points.split(whereSeparator: { !up.holds($0.y) }) {
      var last: (x: Int, y: Int)?
      for point in stretch {
        let next = (x: dotColumn(of: point.x), y: dotRow(of: point.y))
        let start = series.style == .dots ? next : last ?? next
        let length = max(abs(next.x - start.x), abs(next.y - start.y), 1)
        for part in 0...length {
          let x = (2 * (start.x * (length - part) + next.x * part) + length) / (2 * length)
          let y = (2 * (start.y * (length - part) + next.y * part) + length) / (2 * length)
          guard hasDots, series.style != .dots else {
            cells[y / 4][x / 2] = Cell(scalar: symbol, ink: ink)
            continue
          }
          let isSteep = abs(next.y - start.y) > abs(next.x - start.x)
          let along = (isSteep ? y : x) / (series.pattern == 1 ? 3 : 1)
          guard series.pattern == 0 || along.isMultiple(of: 2) else { continue }
          addDot(x: x, y: y, ink)
          // This run's lines are two dots thick, to be seen from the back of a room.
          if isThick { addDot(x: isSteep ? x ^ 1 : x, y: isSteep ? y : y + 1, ink) }
        }
        last = next
      }
    }
  }

  /// A cell has one colour, so the later line takes it: other dots there would pass for its own.
  mutating func addDot(x: Int, y: Int, _ ink: Cell.Ink) {
    let old = cells[y / 4][x / 2]
    let isOwn = old.ink == ink && old.scalar.value & ~0xFF == Self.noDots
    let kept: UInt32 = isOwn ? old.scalar.value : Self.noDots
    let scalar = Unicode.Scalar(kept | Self.dots[y % 4][x % 2]) ?? " "
    cells[y / 4][x / 2] = Cell(scalar: scalar, ink: ink)
  }

  private mutating func drawBand(of series: Chart.Series) {
    for (start, end) in zip(series.points, series.points.dropFirst()) {
      guard let first = start.band, let second = end.band else { continue }
      let span = dotColumn(of: start.x) / 2...dotColumn(of: end.x) / 2
      for column in span {
        let part = Double(column - span.lowerBound) / Double(max(1, span.count - 1))
        let high = first.upperBound + (second.upperBound - first.upperBound) * part
        let low = first.lowerBound + (second.lowerBound - first.lowerBound) * part
        for row in row(of: high)...row(of: low) {
          cells[row][column] = Cell(scalar: "░", ink: .band(series.hue))
        }
      }
    }
  }

  /// A label hides no line and no other label. With no such place it is left out.
  private mutating func write(_ text: [Cell], atFirstFreeOf places: [(Int, Int)]) {
    let place = places.first { row, column in
      cells.indices.contains(row) && column >= 0 && column + text.count <= columns
        && cells[row][max(0, column - 1)..<min(columns, column + text.count + 1)].enumerated()
          .allSatisfy { offset, cell in
            guard case .line = cell.ink else { return cell.ink != .strong }
            return offset == 0 && column > 0 || offset == text.count + (column > 0 ? 1 : 0)
          }
    }
    guard let (row, column) = place else { return }
    cells[row].replaceSubrange(column..<column + text.count, with: text)
  }
}

extension ChartAxis.Ruler {
  fileprivate func dot(of value: Double, among columns: Int) -> Int {
    Int((share(of: value) * Double(2 * columns - 1)).rounded())
  }

  func column(of value: Double, among columns: Int) -> Int { dot(of: value, among: columns) / 2 }
}
