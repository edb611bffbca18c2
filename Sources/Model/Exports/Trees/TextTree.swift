import Commands
import Epidemic
import Pictures

/// Who infected whom, in characters: a named line for each case while they fit, then a line of dots for
/// each, and then only how many each generation has.
package struct TextTree {
  package typealias Cell = TextChart.Cell

  package let title: String
  package private(set) var cells: [[Cell]] = []

  package init(of record: CaseRecord, width: Int, height: Int, isUnicode: Bool) {
    let rows = height - 2
    guard record.count > 0, width >= 20, rows > 0 else {
      title = record.count == 0 ? "No cases yet" : "No room for the tree"
      return
    }
    guard record.count <= (isUnicode ? 4 * rows : rows) else {
      let chart = Chart(generationsOf: record)
      title = chart.title
      cells = TextChart(chart, pen: isUnicode ? .braille : .ascii).plot(
        width: width, height: height)
      return
    }
    title = "Who infected whom: \(record.count.counting("case"))"
    let layout = TreeLayout(of: record)
    let names = record.count <= rows ? layout.lines.map(\.own.place.description) : []
    let margin = max(4, names.map(\.count).max() ?? 0)
    let columns = width - margin - 1
    let across = ChartAxis("", upTo: Double(layout.lastStep))
      .ruler(intervals: columns / 6, isTerse: true)
    let plot =
      names.isEmpty
      ? Self.dots(of: layout, columns: columns, rows: rows, across: across)
      : Self.strokes(of: layout, columns: columns, across: across, isUnicode: isUnicode)
    cells = plot.enumerated().map { row, line in
      TextChart.cells((names.isEmpty ? "" : names[row]).padded(to: margin) + " ", .label) + line
    }
    cells += TextChart.foot(across, unit: "step", margin: margin, columns: columns)
  }

  /// In ASCII, to print.
  package var lines: [String] { [title] + cells.map(TextChart.plainText) }

  private static func strokes(
    of layout: TreeLayout, columns: Int, across: ChartAxis.Ruler, isUnicode: Bool
  ) -> [[Cell]] {
    func column(_ step: Int) -> Int { across.column(of: Double(step), among: columns) }
    let pen = Array((isUnicode ? "┄━│└├●" : ".=|++o").unicodeScalars)
    var plot = layout.lines.map { _ in Array(repeating: Cell.blank, count: columns) }
    for (row, line) in layout.lines.enumerated() {
      let start = column(line.own.caught)
      for x in start...column(line.end) {
        let isSick = line.sick.map { x >= column($0.lowerBound) } ?? false
        plot[row][x] = Cell(
          scalar: pen[isSick ? 1 : 0], ink: .line(isSick ? line.hue : .look(.exposed)))
      }
      plot[row][start] =
        line.sourceRow == nil
        ? Cell(scalar: pen[5], ink: .line(line.hue)) : Cell(scalar: pen[3], ink: .label)
      for above in (line.sourceRow ?? row - 1) + 1..<row {
        let isJoint = [pen[3], pen[4]].contains(plot[above][start].scalar)
        plot[above][start] = Cell(scalar: pen[isJoint ? 4 : 2], ink: .label)
      }
    }
    return plot
  }

  private static func dots(of layout: TreeLayout, columns: Int, rows: Int, across: ChartAxis.Ruler)
    -> [[Cell]]
  {
    var plot = TextPlot(columns: columns, rows: rows, across: across, up: across, hasDots: true)
    func y(_ row: Int) -> Int { row * 4 * rows / layout.lines.count }
    for (row, line) in layout.lines.enumerated() {
      let start = plot.dotColumn(of: Double(line.own.caught))
      for x in start...plot.dotColumn(of: Double(line.end)) {
        plot.addDot(x: x, y: y(row), .line(.look(.sick)))
      }
      for above in y(line.sourceRow ?? row)..<y(row) {
        plot.addDot(x: start, y: above, .line(.look(.sick)))
      }
    }
    return plot.cells
  }
}
