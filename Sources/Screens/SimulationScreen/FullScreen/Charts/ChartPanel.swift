import Commands
import Exports
import Terminal
import Widgets

/// The chart's pane: its legend, the table of kept runs where there is room, and the plot.
struct ChartPanel {
  let chart: Chart
  private let subject: String?
  private let layout: ScreenLayout
  private let theme: Theme
  private let text: TextChart
  private var heading: [StyledText] = []
  private var plot: Rect

  init(_ runChart: RunChart, layout: ScreenLayout, theme: Theme) {
    (chart, subject, self.layout, self.theme) = (runChart.chart, runChart.subject, layout, theme)
    // Among 16 colours, no more than two lines are sure to look different.
    let needsSymbols: Bool = chart.series.count > (theme.hasShades ? .max : theme.hasColor ? 2 : 1)
    text = TextChart(
      chart, pen: !theme.profile.isUnicode ? .ascii : needsSymbols ? .symbols : .braille)
    plot = layout.inside(layout.chartPane)
    heading = heading(width: plot.width - 2, room: plot.height)
    _ = plot.cutTop(heading.count)
  }

  func draw(on canvas: inout Canvas) {
    if layout.hasBorders {
      let title: String =
        (subject.map { "\($0.asLabel) over time" } ?? "Over time")
        + (chart.panels.contains(where: \.up.isLogarithmic) ? ", log scale" : "")
      Panel(layout.chartPane).draw(
        on: &canvas, theme: theme, title: StyledText(title, theme.strong))
    }
    let inside: Rect = layout.inside(layout.chartPane)
    for (y, line) in zip(inside.y..<inside.maxY, heading) {
      line.draw(on: &canvas, at: Point(x: inside.x + 1, y: y), maxWidth: inside.width - 2)
    }
    for (y, cells) in zip(plot.y..., text.plot(width: plot.width - 1, height: plot.height)) {
      for (x, cell) in zip(plot.x..., cells) where cell != .blank {
        canvas.put(cell.scalar, at: Point(x: x, y: y), style: style(of: cell))
      }
    }
  }

  var timeline: ChartSteps? {
    text.stepAxis(width: plot.width - 1, height: plot.height).map { columns, lastStep in
      ChartSteps(
        area: Rect(columns: columns, rows: 0..<plot.height, from: plot.origin), lastStep: lastStep)
    }
  }

  /// The legend is never cut. The table goes beside it or under it, or else is left to `view chart`.
  private func heading(width: Int, room: Int) -> [StyledText] {
    let table: [StyledText] = chart.table.aligned(names: 1).enumerated().map {
      StyledText($1, $0 == 0 ? theme.dim : .plain)
    }
    let tableWidth: Int = table.first?.width ?? 0
    if !table.isEmpty, width - tableWidth >= 30 {
      let keys: [StyledText] = legend(width: width - tableWidth - 2)
      return (0..<max(keys.count, table.count)).map { (row: Int) -> StyledText in
        let key: StyledText = row < keys.count ? keys[row] : StyledText()
        let figures: StyledText = row < table.count ? table[row] : StyledText()
        return key + StyledText(spaces: width - tableWidth - key.width) + figures
      }
    }
    let keys: [StyledText] = legend(width: width)
    return keys + (tableWidth <= width && keys.count + table.count <= room / 4 ? table : [])
  }

  private func legend(width: Int) -> [StyledText] {
    let keys: [StyledText] = text.legend.flatMap { sample, name in
      let line: StyledText = sample.reduce(StyledText()) {
        $0 + StyledText(String($1.scalar), style(of: $1))
      }
      return name.wrapped(to: width - 3).enumerated().map {
        ($0 == 0 ? line : StyledText(spaces: line.width)) + StyledText(" " + $1)
      }
    }
    return StyledText.flow(keys, separator: StyledText("  "), width: width)
  }

  private func style(of cell: TextChart.Cell) -> Style {
    var style: Style =
      switch cell.ink {
      case .axis: theme.faint
      case .label: theme.dim
      case .strong: theme.strong
      case .playhead: Style(foreground: theme.dim.foreground)
      // Bold dots carry further, but among 16 colours bold is another colour.
      case .line(let hue) where theme.hasShades:
        Style(foreground: theme.style(of: hue).foreground, attributes: .bold)
      case .faded(let hue) where theme.hasShades:
        Style(foreground: theme.style(of: hue).foreground.mixed(with: theme.paper, amount: 0.5))
      case .faded(let hue): Style(foreground: theme.style(of: hue).foreground, attributes: .dim)
      case .line(let hue), .band(let hue): theme.style(of: hue)
      }
    if cell.isShaded { style.background = theme.shade }
    return style
  }
}
