import Commands
import Pictures

/// A line chart, apart from how it is drawn. `SVGChart` and `TextChart` draw it.
package struct Chart: Sendable {
  package struct Point: Equatable, Sendable {
    package let x: Double
    package let y: Double
    /// The spread around `y`, where there is one.
    package let band: ClosedRange<Double>?
    /// To stand beside it in a figure, where points are few and far apart.
    package var label: String? = nil

    package init(x: Double, y: Double, band: ClosedRange<Double>? = nil) {
      self.x = x
      self.y = y
      self.band = band
    }
  }

  package struct Series: Sendable {
    package enum Style: Sendable {
      case solid
      /// Another run, or a model, behind this one.
      case dashed
      /// A line with its points shown.
      case marked
      /// Points that no line may join.
      case dots
      /// A bar for each of its points, which are evenly spaced.
      case bars
    }

    /// With none, it is left out of a figure's legend.
    package let name: String
    /// What it asks for, until its chart has made sure that no other line has the same.
    package fileprivate(set) var hue: Hue
    /// From 0 for an unbroken line. Once the colours run out, lines differ in their dashes.
    package fileprivate(set) var pattern: Int = 0
    package let style: Style
    package let points: [Point]
    /// The highest point and its label, if that is worth showing.
    package var peak: (at: Point, label: String)? = nil
    /// Where it went on to, before the run was taken back. That is drawn faintly.
    package var ahead: [Point] = []
    /// The place in its panel of the line that it is a model of, whose colour it takes.
    var modelOf: Int? = nil

    /// Where each bar lies along the axis, with a gap between them.
    var bars: [(span: ClosedRange<Double>, height: Double)] {
      let half = 0.42 * (points.count > 1 ? abs(points[1].x - points[0].x) : 1)
      return points.filter { $0.y > 0 }.map { ($0.x - half...$0.x + half, $0.y) }
    }

    /// This run's lines come first.
    package var rank: Int { style == .dashed ? 1 : style == .dots ? 2 : 0 }

    package init(_ name: String, hue: Hue, style: Style = .solid, points: [Point]) {
      self.name = name
      self.hue = hue
      self.style = style
      self.points = points
    }
  }

  /// A line straight across or straight up.
  package typealias Guide = (value: Double, label: String)

  /// Series that share a scale.
  package struct Panel: Sendable {
    package var up: ChartAxis
    package fileprivate(set) var series: [Series]
    package var levels: [Guide] = []

    /// From 0 to the top of the highest line or band.
    package init(
      _ title: ChartAxis.Title, holding series: [Series], atLeast least: Double = 0,
      finest: Double = 1, isLogarithmic: Bool = false
    ) {
      let highest = series.flatMap(\.points).reduce(least) {
        max($0, $1.y, $1.band?.upperBound ?? 0)
      }
      up = ChartAxis(title, upTo: highest, finest: finest, isLogarithmic: isLogarithmic)
      self.series = series
    }

    /// Beside any other line a peak's label could be read as that one's, so it goes in the legend.
    var labelsItsPeak: Bool { series.count == 1 && series[0].ahead.isEmpty && levels.isEmpty }

    /// Each series with its line in the legend.
    var keys: [(series: Series, name: String)] {
      series.map { line in
        (line, line.name + (labelsItsPeak ? "" : line.peak.map { " (\($0.label))" } ?? ""))
      }
    }

    /// The order to draw in: as they are listed, but with the sick over the other lines, and real
    /// counts over those.
    var layers: [(offset: Int, element: Series)] {
      func height(_ line: Series) -> Int {
        line.style == .dots ? 2 : line.hue == .look(.sick) ? 1 : 0
      }
      return series.enumerated().sorted { (height($0.1), $0.0) < (height($1.1), $1.0) }
    }
  }

  package var title: String
  package var notes: [String]
  package var across: ChartAxis
  /// From the top. All but the first are lower.
  package var panels: [Panel]
  package var marks: [Guide] = []
  /// The stretches in which the rule was not the starting one.
  package var shaded: [ClosedRange<Double>] = []
  /// Where the run stands, while it can go on.
  package var playhead: Double? = nil
  /// Figures to set beside it. The first row is the heading.
  package var table: [[String]] = []

  /// `avoiding` is the hues that mean something else beside the chart.
  package init(
    title: String, notes: [String] = [], across: ChartAxis, panels: [Panel], avoiding: [Hue] = []
  ) {
    self.title = title
    self.notes = notes
    self.across = across
    self.panels = panels
    tellLinesApart(avoiding: avoiding.map { Colour(ofLine: $0) })
  }

  /// A state keeps its own colour. Any other line gets the one that it asks for, if that is free.
  private mutating func tellLinesApart(avoiding reserved: [Colour]) {
    var places: [(order: Int, panel: Int, index: Int)] = []
    for (number, panel) in panels.enumerated() {
      for (index, line) in panel.series.enumerated() where line.modelOf == nil {
        let isState = if case .look = line.hue { true } else { line.hue.isShade }
        places.append((isState ? -1 : line.rank, number, index))
      }
    }
    var taken: [Colour] = []
    for (order, panel, index) in places.sorted(by: <) {
      let wanted = panels[panel].series[index].hue
      let choices: [Hue] = [wanted] + [0, 1, 3, 4, 2, 5, 6, 7].map(Hue.series)
      func cost(_ hue: Hue) -> Int {
        let colour = Colour(ofLine: hue)
        return 2 * taken.count { $0 == colour } + (order >= 0 && reserved.contains(colour) ? 1 : 0)
      }
      let hue = choices.min { cost($0) < cost($1) } ?? wanted
      panels[panel].series[index].hue = hue
      panels[panel].series[index].pattern = cost(hue) / 2
      taken.append(Colour(ofLine: hue))
    }
    for (number, panel) in panels.enumerated() {
      for (index, line) in panel.series.enumerated() {
        if let other = line.modelOf { panels[number].series[index].hue = panel.series[other].hue }
      }
    }
  }

  /// The value of each line at a step, where it has one.
  package func values(at x: Double) -> [(series: Series, value: Double)] {
    series.compactMap { line in
      let points = line.points + line.ahead
      guard let first = points.first, let last = points.last,
        line.style == .dots ? points.contains(where: { $0.x == x }) : (first.x...last.x).contains(x)
      else { return nil }
      return points.last { $0.x <= x }.map { (line, $0.y) }
    }
  }

  /// The labelled peaks, in words.
  package var peaks: [String] {
    series.compactMap { line in line.peak.map { "\(line.name): \($1) at step \(Int($0.x))" } }
  }

  package var series: [Series] { panels.flatMap(\.series) }
}

extension Chart {
  /// With the title, the scale and the unit of time that the user asked for.
  package func styled(_ style: FigureStyle, stepsInYear: Int = 365) -> Chart {
    var chart = self
    chart.title = style.title ?? title
    if style.isLogarithmic == true { chart.makeLogarithmic() }
    guard let span = TimeSpan(style.per, stepsInYear: stepsInYear) else { return chart }
    chart.across = across.marked(in: span)
    chart.panels[0].up = chart.panels[0].up.marked(in: span)
    return chart
  }

  private mutating func makeLogarithmic() {
    for (index, panel) in panels.enumerated() where !panel.up.isLogarithmic {
      let points = panel.series.flatMap(\.points)
      let values = points.map(\.y) + points.map { $0.band?.lowerBound ?? 0 }
      // A mean's tail of far less than one person would take up most of the height.
      let floor = values.max() ?? 0 < 10 ? 0.01 : 1
      let least = max(floor, values.filter { $0 > 0 }.min() ?? 1)
      let hasBars = panel.series.contains { $0.style == .bars }
      panels[index].up = panel.up.logarithmic(holding: hasBars ? nil : least)
      guard !hasBars, points.contains(where: { $0.y < floor }) else { continue }
      notes.append("The log scale leaves out values under \(floor < 1 ? "0.01" : "1").")
    }
  }
}
