import Commands
import Pictures

/// A chart as a 16:9 slide, in plain shapes that presentation programs import.
package struct SVGChart {
  /// Where one panel lies, and its two scales.
  private struct Frame {
    let top: Double
    let bottom: Double
    let right: Double
    let across: ChartAxis.Ruler
    let up: ChartAxis.Ruler

    func x(_ value: Double) -> Double { left + across.share(of: value) * (right - left) }
    func y(_ value: Double) -> Double { bottom - up.share(of: value) * (bottom - top) }
  }

  private static let left: Double = 130
  private static let legendEdge: Double = 940
  /// More would merge into a bar, and hide the foot of the curves.
  private static let mostNotches: Int = 100

  private let chart: Chart
  private let notes: [String]
  private let across: ChartAxis.Ruler
  /// The lines under each tick.
  private let tickNames: [[String]]
  private let markLabels: MarkLabels?
  private let legend: SVGLegend
  private let right: Double

  package init(_ whole: Chart) {
    var chart: Chart = whole
    if chart.marks.count > Self.mostNotches {
      chart.notes.append("Changes, too many to mark: \(chart.markList).")
      chart.marks = []
    }
    let across: ChartAxis.Ruler = chart.across.ruler(intervals: 10)
    func labels(upTo right: Double) -> MarkLabels? {
      MarkLabels(
        chart.marks.map {
          (Self.left + across.share(of: $0.value) * (right - Self.left), $0.label)
        },
        pageWidth: 1_280)
    }
    (self.chart, self.across) = (chart, across)
    notes = chart.notes.flatMap { $0.wrapped(toCharacters: 106) }
    let fits: Bool = labels(upTo: Self.legendEdge) != nil
    legend = SVGLegend(of: chart, listingMarks: !fits)
    right = legend.isEmpty ? 1_150 : Self.legendEdge
    markLabels = fits ? labels(upTo: right) : nil
    let room: Int = max(4, Int(right - Self.left) / max(1, across.ticks.count) / 11)
    let names: [String] = across.ticks.map(\.label)
    let isNumbers: Bool = names.allSatisfy { $0.allSatisfy { $0.isNumber || ",.".contains($0) } }
    let wrapped: [[String]] = names.map { $0.wrapped(toCharacters: room) }
    tickNames =
      isNumbers
      ? names.map { [$0] }
      : wrapped.allSatisfy { $0.count <= 3 } ? wrapped : names.shortenedApart(to: room).map { [$0] }
  }

  package var text: String {
    let frames: [Frame] = frames
    let panels: [String] = zip(chart.panels, frames).flatMap(draw)
    let behind: [String] = frames.prefix(1).flatMap { shading(in: $0) + marks(in: $0) }
    return SVG.slide(
      title: chart.title, notes: notes,
      behind + panels + frames.suffix(1).flatMap(foot) + legend.parts(x: right + 28, top: top))
  }

  /// The room that a label above the highest point needs.
  private var headroom: Double { chart.series.contains { $0.peak != nil } ? 26 : 8 }

  private var top: Double {
    let labels: Double = markLabels?.height ?? 0
    return 114 + 26 * Double(max(1, notes.count)) + (labels > 0 ? labels + headroom - 20 : 0)
  }

  private var bottom: Double {
    let lines: Int = zip(tickNames, across.ticks).map { $0.count + $1.details.count }.max() ?? 1
    return 620 - 24 * Double(max(0, lines - 1)) + (chart.across.title.isEmpty ? 40 : 0)
  }

  private var frames: [Frame] {
    let lower: Double = Double(chart.panels.count - 1)
    return chart.panels.enumerated().map { (index: Int, panel: Chart.Panel) -> Frame in
      let foot: Double = bottom - 150 * (lower - Double(index))
      let intervals: Int = index > 0 ? 3 : panel.up.isLogarithmic ? 10 : 6
      return Frame(
        top: index == 0 ? top : foot - 120, bottom: foot, right: right, across: across,
        up: panel.up.ruler(intervals: intervals))
    }
  }

  private func draw(_ panel: Chart.Panel, in frame: Frame) -> [String] {
    let rows: [String] = frame.up.ticks.flatMap { (tick: ChartAxis.Tick) -> [String] in
      let y: Double = frame.y(tick.value)
      return [
        SVG.line([(Self.left, y), (right, y)], .gridLine, width: 1),
        SVG.label(tick.label, x: Self.left - 12, y: y + 7, anchor: "end"),
      ]
    }
    let levels: [String] = panel.levels.map { (level: Chart.Guide) -> String in
      let y: Double = frame.y(level.value)
      return SVG.line([(Self.left, y), (right, y)], .ink, width: 2, dashes: SVG.levelDashes)
    }
    let corners: [(Double, Double)] = [
      (Self.left, frame.top), (Self.left, frame.bottom), (right, frame.bottom),
    ]
    let name: String =
      panel.up.title.shortened(to: 48) + (panel.up.isLogarithmic ? " (log scale)" : "")
    let title: String = SVG.element(
      "g", ["transform": "translate(34 \(SVG.number((frame.top + frame.bottom) / 2))) rotate(-90)"],
      children: [SVG.label(name, x: 0, y: 0, size: 22, colour: .ink, anchor: "middle")])
    // Dashes go on top, so that a model or another run shows where it agrees with this one.
    let layers: [Chart.Series] = (0...2).flatMap { (rank: Int) -> [Chart.Series] in
      panel.layers.map(\.element).filter { $0.rank == rank }
    }
    let bands: [String] = panel.series.flatMap {
      band(of: $0, among: panel.series.count, in: frame)
    }
    let curves: [String] = layers.flatMap { curve(of: $0, in: frame) }
    return [
      rows, [SVG.line(corners, .dimInk, width: 1.5), title], bands, levels, curves,
      labels(of: panel, in: frame),
    ].flatMap { $0 }
  }

  private func foot(of frame: Frame) -> [String] {
    let room: Double = (right - Self.left) / Double(max(1, across.ticks.count))
    let longest: String = across.ticks.flatMap(\.details).max { $0.count < $1.count } ?? "x"
    let small: Int = min(20, Int(room / SVG.width(of: longest, 1)))
    var parts: [String] = []
    for (tick, names) in zip(across.ticks, tickNames) {
      let x: Double = frame.x(tick.value)
      parts.append(SVG.line([(x, frame.bottom), (x, frame.bottom + 7)], .dimInk, width: 1.5))
      for (line, text) in (names + tick.details).enumerated() {
        let isName: Bool = line < names.count
        parts.append(
          SVG.label(
            text, x: x, y: frame.bottom + 32 + 24 * Double(line), size: isName ? 20 : small,
            colour: isName && chart.across.title.isEmpty ? .ink : .dimInk, anchor: "middle"))
      }
    }
    let title: String = chart.across.title.shortened(to: 72)
    return parts + [
      SVG.label(title, x: (Self.left + right) / 2, y: 692, size: 22, colour: .ink, anchor: "middle")
    ]
  }

  private func shading(in frame: Frame) -> [String] {
    chart.shaded.map { (stretch: ClosedRange<Double>) -> String in
      let start: Double = frame.x(stretch.lowerBound)
      return SVG.box(
        x: start, y: frame.top, width: frame.x(stretch.upperBound) - start,
        height: bottom - frame.top, .shade)
    }
  }

  /// A few marks get a line and a label. Many get a notch each.
  private func marks(in frame: Frame) -> [String] {
    guard let markLabels else {
      return chart.marks.map { SVG.notch(x: frame.x($0.value), bottom: bottom) }
    }
    return markLabels.labels.flatMap { (x: Double, row: Int, text: String) -> [String] in
      let y: Double = frame.top - headroom - MarkLabels.pitch * Double(row)
      return [
        SVG.line([(x, y - 14), (x, bottom)], .dimInk, width: 1.5, dashes: "2 4"),
        SVG.label(text, x: x + 6, y: y, size: MarkLabels.size, colour: .ink),
      ]
    }
  }

  private func band(of series: Chart.Series, among count: Int, in frame: Frame) -> [String] {
    typealias Span = (x: Double, low: Double, high: Double)
    let spans: [Span] = series.points.compactMap { (point: Chart.Point) -> Span? in
      point.band.map { (frame.x(point.x), frame.y($0.lowerBound), frame.y($0.upperBound)) }
    }
    let colour: String = Colour(ofLine: series.hue).hex
    // Points that stand apart get a bar each, drawn as the outline of a shape with no width.
    let shapes: [[Span]] = series.style == .dots ? spans.map { [$0] } : spans.isEmpty ? [] : [spans]
    let width: String = series.points.contains { $0.label != nil } ? "48" : "18"
    let opacity: String = count > 3 && series.style != .dots ? "0.1" : "0.2"
    return shapes.map { (spans: [Span]) -> String in
      let outline: [(Double, Double)] =
        spans.map { ($0.x, $0.high) } + spans.reversed().map { ($0.x, $0.low) }
      return SVG.element(
        "polygon",
        [
          "points": SVG.list(outline), "fill": colour, "opacity": opacity, "stroke": colour,
          "stroke-width": spans.count == 1 ? width : "0",
        ])
    }
  }

  private func curve(of series: Chart.Series, in frame: Frame) -> [String] {
    let colour: Colour = Colour(ofLine: series.hue)
    guard series.style != .bars else {
      return series.bars.map { (span: ClosedRange<Double>, height: Double) -> String in
        let (x, y): (Double, Double) = (frame.x(span.lowerBound), frame.y(height))
        return SVG.box(
          x: x, y: y, width: max(0.5, frame.x(span.upperBound) - x), height: frame.bottom - y,
          colour)
      }
    }
    let width: Double = series.points.count > 400 || series.style == .dashed ? 3 : 4
    let stretches: [ArraySlice<Chart.Point>] = series.points.split { !frame.up.holds($0.y) }
    return stretches.flatMap { (points: ArraySlice<Chart.Point>) -> [String] in
      let places: [(Double, Double)] = points.map { (frame.x($0.x), frame.y($0.y)) }
      let isMarked: Bool = places.count == 1 || series.style == .marked && places.count <= 60
      let dots: [String] =
        isMarked || series.style == .dots ? places.map { SVG.dot(at: $0, colour) } : []
      let line: String = SVG.line(places, colour, width: width, dashes: series.dashes)
      return (series.style == .dots ? [] : [line]) + dots
    }
  }

  private func labels(of panel: Chart.Panel, in frame: Frame) -> [String] {
    let values: [String] = panel.series.flatMap(\.points).compactMap { (point: Chart.Point) in
      point.label.map {
        SVG.label(
          $0, x: frame.x(point.x) + 32, y: min(frame.y(point.y) + 7, frame.bottom - 8), size: 22,
          colour: .ink)
      }
    }
    guard panel.labelsItsPeak, let (point, text) = panel.series[0].peak else { return values }
    let x: Double = min(max(Self.left + 60, frame.x(point.x)), right - 40)
    return values + [
      SVG.label(text, x: x, y: frame.y(point.y) - 10, size: 18, colour: .ink, anchor: "middle")
    ]
  }
}

extension Chart.Series {
  var dashes: String {
    let patterns: [String] =
      style == .dashed ? ["11 7", "3 6", "22 6 3 6"] : ["none", "20 5", "6 3"]
    return patterns[min(2, pattern)]
  }
}
