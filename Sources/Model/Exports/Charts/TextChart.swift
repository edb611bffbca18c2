import Commands
import Pictures

/// A chart in characters: Braille dots joined into lines, or a symbol for each series.
package struct TextChart {
  package struct Cell: Equatable, Sendable {
    package enum Ink: Equatable, Sendable {
      case axis, label, strong
      case line(Hue)
      /// What lies ahead of the playhead.
      case faded(Hue)
      case playhead
      case band(Hue)
    }

    package static let blank: Cell = Cell(scalar: " ", ink: .label)

    package var scalar: Unicode.Scalar
    package var ink: Ink
    package var isShaded: Bool = false
  }

  /// What the lines are made of. Without colour only symbols tell them apart.
  package enum Pen: Sendable { case braille, symbols, ascii }

  private static let symbols: [Unicode.Scalar] = Array("*+x#%@&=~:".unicodeScalars)

  private let chart: Chart
  private let pen: Pen

  package init(_ chart: Chart, pen: Pen) {
    self.chart = chart
    self.pen = pen
  }

  /// A sample and a name for each series, this run's first, and for the marks.
  package var legend: [(sample: [Cell], name: String)] {
    let keys: [(series: Chart.Series, name: String)] = chart.panels.flatMap(\.keys)
    let order = keys.indices.sorted { (keys[$0].series.rank, $0) < (keys[$1].series.rank, $1) }
    var legend: [(sample: [Cell], name: String)] = order.map { index in
      let series = keys[index].series
      let lines: [Unicode.Scalar] = series.style == .dashed ? ["─", "╌", "┈"] : ["━", "╍", "┉"]
      let isDrawn = pen == .braille && series.style != .dots
      let cell = Cell(
        scalar: isDrawn ? lines[min(2, series.pattern)] : symbol(ofSeries: index),
        ink: .line(series.hue))
      return (Array(repeating: cell, count: series.style == .dots ? 1 : 2), keys[index].name)
    }
    if pen != .braille, chart.series.contains(where: { !$0.ahead.isEmpty }) {
      legend.append((Self.cells("..", .axis), "ahead"))
    }
    if let first = chart.marks.first {
      let isAlone = chart.marks.allSatisfy { $0.label == first.label }
      legend.append((Self.cells("▲", .strong), isAlone ? first.label : "changes"))
    }
    if !chart.shaded.isEmpty {
      legend.append(([Cell(scalar: "═", ink: .label, isShaded: true)], "rule changed"))
    }
    return legend
  }

  /// The legend and the plot, as lines to print.
  package func lines(width: Int, height: Int) -> [String] {
    func text(_ cells: [Cell]) -> String {
      pen == .ascii ? Self.plainText(cells) : Self.text(cells)
    }
    let keys = legend.map { text($0.sample) + " " + $0.name }
    return keys.flowed(gap: 3, width: width, measure: \.count).map { $0.joined(separator: "   ") }
      + plot(width: width, height: height).map(text)
  }

  /// The panels one above another, over the steps' axis. Empty if there is too little room.
  package func plot(width: Int, height: Int) -> [[Cell]] {
    let (heights, rulers, margin) = arrangement(height: height)
    let columns = width - margin - 1
    guard columns >= 4, heights.allSatisfy({ $0 >= 2 }) else { return [] }

    let across = chart.across.ruler(intervals: columns / 6, isTerse: true)
    var rows: [[Cell]] = []
    var firstSeries = 0
    for (index, panel) in chart.panels.enumerated() {
      var plot = TextPlot(
        columns: columns, rows: heights[index], across: across, up: rulers[index],
        hasDots: pen == .braille)
      plot.draw(panel, of: chart) { symbol(ofSeries: firstSeries + $0) }
      firstSeries += panel.series.count
      if index > 0 { rows.append(Self.cells(panel.up.title.padded(to: margin), .strong)) }
      for (row, cells) in plot.cells.enumerated() {
        let tick = rulers[index].ticks.first { plot.row(of: $0.value) == row }
        rows.append(
          Self.cells((tick?.label ?? "").padded(to: margin), .label)
            + [Cell(scalar: tick == nil ? "│" : "┤", ink: .axis)] + cells)
      }
    }
    var foot = Self.foot(
      across, unit: chart.across.timeUnit ?? "", margin: margin, columns: columns)
    func column(of value: Double) -> Int { margin + 1 + across.column(of: value, among: columns) }
    for stretch in chart.shaded {
      for column in column(of: stretch.lowerBound)...column(of: stretch.upperBound) {
        foot[0][column] = Cell(scalar: "═", ink: .label)
      }
    }
    if let step = chart.playhead { foot[0][column(of: step)] = Cell(scalar: "┴", ink: .playhead) }
    for mark in chart.marks { foot[0][column(of: mark.value)] = Cell(scalar: "▲", ink: .strong) }
    return rows + foot
  }

  /// The columns of a plot that the steps run along, and the step at their end.
  package func stepAxis(width: Int, height: Int) -> (columns: Range<Int>, lastStep: Double)? {
    guard case let first = arrangement(height: height).margin + 1, width - first >= 4 else {
      return nil
    }
    let across = chart.across.ruler(intervals: (width - first) / 6, isTerse: true)
    return (first..<width, across.range.upperBound)
  }

  private func arrangement(height: Int) -> (heights: [Int], rulers: [ChartAxis.Ruler], margin: Int)
  {
    // With its title. Five rows are the fewest that have a tick in the middle and room round it.
    let lowerRows = max(3, (height - 2) / 3, min(6, (height - 1) / 2))
    let upperRows = height - 2 - lowerRows * (chart.panels.count - 1)
    let heights = chart.panels.indices.map { $0 == 0 ? upperRows : lowerRows - 1 }
    let rulers = zip(chart.panels, heights).map { $0.up.ruler(rows: $1) }
    let margin = (rulers.flatMap(\.ticks).map(\.label.count) + [3]).max() ?? 3
    return (heights, rulers, margin)
  }

  /// An axis and its labels, which begin with `unit`.
  static func foot(_ across: ChartAxis.Ruler, unit: String, margin: Int, columns: Int) -> [[Cell]] {
    func column(of value: Double) -> Int { margin + 1 + across.column(of: value, among: columns) }
    var axis = Self.cells(
      "└".padded(to: margin + 1) + String(repeating: "─", count: columns), .axis)
    var labels = cells(unit, .label)
    for tick in across.ticks {
      axis[column(of: tick.value)].scalar = "┬"
      let start = min(
        column(of: tick.value) - (tick.label.count - 1) / 2, axis.count - tick.label.count)
      if tick.value == 0, start <= labels.count { continue }
      guard start > labels.count || labels.isEmpty else { continue }
      labels +=
        Array(repeating: .blank, count: max(0, start - labels.count))
        + Self.cells(tick.label, .label)
    }
    return [axis, labels]
  }

  /// This run's first series has the plainest symbol.
  private func symbol(ofSeries index: Int) -> Unicode.Scalar {
    let series = chart.series
    guard series[index].style != .dots else { return pen == .ascii ? "o" : "●" }
    let before = series.indices.count { (series[$0].rank, $0) < (series[index].rank, index) }
    return Self.symbols[before % Self.symbols.count]
  }

  static func cells(_ text: String, _ ink: Cell.Ink) -> [Cell] {
    text.unicodeScalars.map { Cell(scalar: $0, ink: ink) }
  }

  private static func text(_ cells: [Cell]) -> String {
    String(String.UnicodeScalarView(cells.map(\.scalar).reversed().drop { $0 == " " }.reversed()))
  }

  static func plainText(_ cells: [Cell]) -> String {
    text(cells.map { Cell(scalar: plainest[$0.scalar] ?? $0.scalar, ink: $0.ink) })
  }

  private static let plainest: [Unicode.Scalar: Unicode.Scalar] = [
    "│": "|", "┤": "+", "└": "+", "┬": "+", "─": "-", "▲": "^", "·": ".", "░": ".", "═": "=",
    "┴": "+", "├": "+", "╭": "+", "╮": "+", "╰": "+", "╯": "+", "▶": ">", "▼": "v", "◀": "<",
    "┄": ".", "┆": ":",
  ]
}
