import Commands

extension Chart {
  /// With the title, the scale and the unit of time that the user asked for.
  package func styled(_ style: FigureStyle, stepsInYear: Int = 365) -> Chart {
    var chart: Chart = self
    chart.title = style.title ?? title
    if style.isLogarithmic == true { chart.makeLogarithmic() }
    guard let span = TimeSpan(style.per, stepsInYear: stepsInYear) else { return chart }
    switch timeAxis {
    case .across: chart.across = across.marked(in: span.name, of: span.steps)
    case .up: chart.panels[0].up = chart.panels[0].up.marked(in: span.name, of: span.steps)
    case nil: break
    }
    return chart
  }

  private mutating func makeLogarithmic() {
    for (index, panel) in panels.enumerated() where !panel.up.isLogarithmic {
      let values: [Double] = panel.series.flatMap(\.points).flatMap { (point: Point) -> [Double] in
        [point.y, point.band?.lowerBound ?? 0]
      }
      // A mean's tail of far less than one person would take up most of the height.
      let floor: Double = values.max() ?? 0 < 10 ? 0.01 : 1
      let least: Double = max(floor, values.filter { $0 > 0 }.min() ?? 1)
      let hasBars: Bool = panel.series.contains { $0.style == .bars }
      panels[index].up = panel.up.logarithmic(holding: hasBars ? nil : least)
      guard !hasBars, panel.series.flatMap(\.points).contains(where: { $0.y < floor }) else {
        continue
      }
      notes.append("The log scale leaves out values under \(floor < 1 ? "0.01" : "1").")
    }
  }
}
