import Commands
import Dispatch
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

  init(_ chart: Chart, about subject: String?, layout: ScreenLayout, theme: Theme) {
    self.chart = chart
    self.subject = subject
    self.layout = layout
    self.theme = theme
    // Among 16 colours, no more than two lines are sure to look different.
    let hasShade = chart.series.contains(where: \.hue.isShade)
    let needsSymbols =
      chart.series.count > (theme.hasShades ? .max : theme.hasColour && !hasShade ? 2 : 1)
    text = TextChart(
      chart, pen: !theme.profile.isUnicode ? .ascii : needsSymbols ? .symbols : .braille)
    plot = layout.inside(layout.chartPane)
    heading = heading(width: plot.width - 2, room: plot.height)
    _ = plot.cutTop(heading.count)
  }

  func draw(on canvas: inout Canvas) {
    let title =
      (subject.map { "\($0.asLabel) over time" } ?? "Over time")
      + (chart.panels.contains(where: \.up.isLogarithmic) ? ", log scale" : "")
    layout.drawBorder(of: layout.chartPane, title: title, theme: theme, on: &canvas)
    canvas.write(heading, in: layout.inside(layout.chartPane).inset(by: 1))
    theme.draw(text.plot(width: plot.width - 1, height: plot.height), at: plot.origin, on: &canvas)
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
    let tableWidth = table.first?.width ?? 0
    if !table.isEmpty, width - tableWidth >= 30 {
      let keys = legend(width: width - tableWidth - 2)
      return (0..<max(keys.count, table.count)).map { (row: Int) -> StyledText in
        let key = row < keys.count ? keys[row] : StyledText()
        let figures = row < table.count ? table[row] : StyledText()
        return key + StyledText(spaces: width - tableWidth - key.width) + figures
      }
    }
    let keys = legend(width: width)
    return keys + (tableWidth <= width && keys.count + table.count <= room / 4 ? table : [])
  }

  private func legend(width: Int) -> [StyledText] {
    let keys: [StyledText] = text.legend.flatMap { sample, name in
      let line = sample.reduce(StyledText()) {
        $0 + StyledText(String($1.scalar), theme.style(of: $1.ink, isShaded: $1.isShaded))
      }
      return name.wrapped(to: width - 3).enumerated().map {
        ($0 == 0 ? line : StyledText(spaces: line.width)) + StyledText(" " + $1)
      }
    }
    return StyledText.flow(keys, separator: StyledText("  "), width: width)
  }
}

/// Which step lies under each column of the chart. A drag keeps the one that it began on, though
/// the axis may change under it.
struct ChartSteps {
  let area: Rect
  let lastStep: Double

  func step(at point: Point) -> Int {
    let column = min(max(point.x - area.x, 0), area.width - 1)
    return Int((Double(column) / Double(max(1, area.width - 1)) * lastStep).rounded())
  }
}

extension Theme {
  func draw(_ plot: [[TextChart.Cell]], at corner: Point, on canvas: inout Canvas) {
    for (y, cells) in zip(corner.y..., plot) {
      for (x, cell) in zip(corner.x..., cells) where cell != .blank {
        canvas.put(
          cell.scalar, at: Point(x: x, y: y), style: style(of: cell.ink, isShaded: cell.isShaded))
      }
    }
  }

  func style(of ink: TextChart.Cell.Ink, isShaded: Bool = false) -> Style {
    var own: Style =
      switch ink {
      case .axis: faint
      case .label: dim
      case .strong: strong
      case .playhead: Style(foreground: dim.foreground)
      // Bold dots carry further, but among 16 colours bold is another colour.
      case .line(let hue) where hasShades:
        Style(foreground: style(of: hue).foreground, attributes: .bold)
      case .faded(let hue) where hasShades:
        Style(foreground: style(of: hue).foreground.mixed(with: paper, amount: 0.5))
      case .faded(let hue): Style(foreground: style(of: hue).foreground, attributes: .dim)
      case .line(let hue), .band(let hue): style(of: hue)
      }
    if isShaded { own.background = shade }
    return own
  }
}

/// Solves an overlay's equations off the main queue, since with many subgroups that takes seconds.
@MainActor
final class OverlaySolver {
  private let queue: DispatchQueue = DispatchQueue(label: "contagion.overlay", qos: .userInitiated)
  private var latest: TextbookEquations?
  private var isBusy: Bool = false

  /// As much as is known. `done` is called when there is more.
  func solution(
    to request: TextbookEquations.Request, then done: @escaping @MainActor () -> Void
  ) -> TextbookEquations? {
    if latest?.request != request, !isBusy {
      isBusy = true
      queue.async {
        let solved = TextbookEquations(request)
        DispatchQueue.main.async { [self] in
          (latest, isBusy) = (solved, false)
          done()
        }
      }
    }
    return latest?.request.differsOnlyInLength(from: request) == true ? latest : nil
  }
}
