import Pictures

/// A chart as a 16:9 slide, in plain shapes that presentation programs import.
package struct SVGChart {
  /// Where one panel lies, and its two scales.
  private struct Frame {
    let top: Double
    let bottom: Double
    let across: ChartAxis.Ruler
    let up: ChartAxis.Ruler

    func x(_ value: Double) -> Double { left + across.share(of: value) * (right - left) }
    func y(_ value: Double) -> Double { bottom - up.share(of: value) * (bottom - top) }
  }

  private static let left: Double = 130
  private static let right: Double = 940
  private static let bottom: Double = 620
  private static let mostLabelledMarks: Int = 12

  private let chart: Chart
  private let notes: [String]

  package init(_ chart: Chart) {
    self.chart = chart
    notes = chart.notes.flatMap { $0.wrapped(toCharacters: 110) }
  }

  package var text: String {
    let frames: [Frame] = frames
    let panels: [String] = zip(chart.panels, frames).flatMap(draw)
    let behind: [String] = shading(in: frames) + marks(in: frames)
    return SVG.slide(
      title: chart.title, notes: notes, behind + panels + frames.suffix(1).flatMap(foot) + legend)
  }

  private var top: Double { 114 + 26 * Double(max(1, notes.count)) }

  private var frames: [Frame] {
    let across = chart.across.ruler(intervals: 10)
    let lower = Double(chart.panels.count - 1)
    return chart.panels.enumerated().map { index, panel in
      let bottom = Self.bottom - 150 * (lower - Double(index))
      return Frame(
        top: index == 0 ? top : bottom - 120, bottom: bottom, across: across,
        up: panel.up.ruler(intervals: index == 0 ? 6 : 3))
    }
  }

  private func draw(_ panel: Chart.Panel, in frame: Frame) -> [String] {
    let rows = frame.up.ticks.flatMap { tick in
      let y = frame.y(tick.value)
      return [
        SVG.line([(Self.left, y), (Self.right, y)], .gridLine, width: 1),
        SVG.label(tick.label, x: Self.left - 12, y: y + 7, anchor: "end"),
      ]
    }
    let levels = panel.levels.flatMap { level in
      let y = frame.y(level.value)
      return [
        SVG.line([(Self.left, y), (Self.right, y)], .ink, width: 2, dashes: "3 5"),
        SVG.label(level.label, x: Self.right, y: y - 8, size: 18, colour: .ink, anchor: "end"),
      ]
    }
    let corners = [(Self.left, frame.top), (Self.left, frame.bottom), (Self.right, frame.bottom)]
    let title = SVG.element(
      "g", ["transform": "translate(34 \(SVG.number((frame.top + frame.bottom) / 2))) rotate(-90)"],
      children: [SVG.label(panel.up.title, x: 0, y: 0, size: 22, colour: .ink, anchor: "middle")])
    return rows + [SVG.line(corners, .dimInk, width: 1.5), title]
      + panel.series.flatMap { band(of: $0, in: frame) } + levels
      + panel.layers.flatMap { curve(of: $1, in: frame) } + peaks(of: panel, in: frame)
  }

  private func foot(of frame: Frame) -> [String] {
    let ticks = frame.across.ticks
    let room = Int(Self.right - Self.left) / max(1, ticks.count) / 11
    let columns = zip(ticks, ticks.map(\.label).shortenedApart(to: room)).flatMap { tick, name in
      let x = frame.x(tick.value)
      return [
        SVG.line([(x, Self.bottom), (x, Self.bottom + 7)], .dimInk, width: 1.5),
        SVG.label(name, x: x, y: Self.bottom + 32, anchor: "middle"),
      ]
    }
    let title = chart.across.title.shortened(to: 56)
    return columns + [SVG.label(title, x: 535, y: 692, size: 22, colour: .ink, anchor: "middle")]
  }

  private func shading(in frames: [Frame]) -> [String] {
    guard let frame: Frame = frames.first else { return [] }
    return chart.shaded.map { (stretch: ClosedRange<Double>) -> String in
      let (start, end): (Double, Double) = (
        frame.x(stretch.lowerBound), frame.x(stretch.upperBound)
      )
      return shade(x: start, y: frame.top, width: end - start, height: Self.bottom - frame.top)
    }
  }

  private func shade(x: Double, y: Double, width: Double, height: Double) -> String {
    SVG.box(x: x, y: y, width: width, height: height, .shade)
  }

  /// A few marks get a line and a label. Many get a notch each.
  private func marks(in frames: [Frame]) -> [String] {
    guard let frame = frames.first else { return [] }
    var free = 0.0
    return chart.marks.flatMap { mark in
      let x = frame.x(mark.value)
      guard chart.marks.count <= Self.mostLabelledMarks else {
        return [SVG.line([(x, Self.bottom - 10), (x, Self.bottom)], .dimInk, width: 1.5)]
      }
      let rule = SVG.line([(x, frame.top), (x, Self.bottom)], .dimInk, width: 1.5, dashes: "2 5")
      guard x >= free else { return [rule] }
      free = x + 20
      let turn = "translate(\(SVG.number(x + 17)) \(SVG.number(frame.top))) rotate(-90)"
      let name = SVG.label(mark.label, x: 0, y: 0, size: 16, anchor: "end")
      return [rule, SVG.element("g", ["transform": turn], children: [name])]
    }
  }

  private var legend: [String] {
    let (x, series) = (Self.right + 28, chart.series)
    let lines = chart.panels.flatMap(\.keys).map { $0.name.wrapped(toCharacters: 25) }
    let rows =
      Double(lines.joined().count + chart.table.count) + 0.4 * Double(series.count + 1)
      + (chart.shaded.isEmpty ? 0 : 1.4)
    // Smaller, if that is what it takes to cut nothing.
    let pitch = min(26, (700 - top) / rows)
    let size = Int(pitch * 0.77)
    var y = top + 12
    var parts: [String] = []
    for (series, names) in zip(series, lines) {
      let colour = Colour(ofLine: series.hue)
      if series.style == .dots {
        parts.append(dot(at: (x + 15, y), colour))
      } else if !series.points.isEmpty {
        parts.append(SVG.line([(x, y), (x + 30, y)], colour, dashes: series.dashes))
      }
      for name in names {
        parts.append(SVG.label(name, x: x + 42, y: y + 7, size: size, colour: .ink))
        y += pitch
      }
      y += 0.4 * pitch
    }
    if !chart.shaded.isEmpty {
      parts.append(shade(x: x, y: y - 10, width: 30, height: 20))
      parts.append(SVG.label("rule changed", x: x + 42, y: y + 7, size: size, colour: .ink))
      y += 1.4 * pitch
    }
    let names = chart.table.map { $0[0] }.shortenedApart(to: 12)
    for (index, row) in chart.table.enumerated() {
      y += 0.9 * pitch
      let colour: Colour = index == 0 ? .dimInk : .ink
      let small = min(
        size, 15, 110 / (chart.table.flatMap { $0.dropFirst() }.map(\.count).max() ?? 1))
      parts.append(SVG.label(names[index], x: x, y: y, size: min(size, 15), colour: colour))
      parts += row.dropFirst().enumerated().map {
        SVG.label(
          $1, x: x + 160 + 68 * Double($0), y: y, size: small, colour: colour, anchor: "end")
      }
    }
    return parts
  }

  private func band(of series: Chart.Series, in frame: Frame) -> [String] {
    let spans = series.points.compactMap { point in
      point.band.map {
        (x: frame.x(point.x), low: frame.y($0.lowerBound), high: frame.y($0.upperBound))
      }
    }
    let colour = Colour(ofLine: series.hue).hex
    // Points that stand apart get a bar each, drawn as the outline of a shape with no width.
    let shapes = series.style == .dots ? spans.map { [$0] } : spans.isEmpty ? [] : [spans]
    return shapes.map { spans in
      let outline = spans.map { ($0.x, $0.high) } + spans.reversed().map { ($0.x, $0.low) }
      return SVG.element(
        "polygon",
        [
          "points": SVG.list(outline), "fill": colour, "opacity": "0.2", "stroke": colour,
          "stroke-width": spans.count == 1 ? "18" : "0",
        ])
    }
  }

  private func curve(of series: Chart.Series, in frame: Frame) -> [String] {
    let colour = Colour(ofLine: series.hue)
    guard series.style != .bars else {
      return series.bars.map { (span: ClosedRange<Double>, height: Double) -> String in
        let (x, y): (Double, Double) = (frame.x(span.lowerBound), frame.y(height))
        return SVG.box(
          x: x, y: y, width: max(0.5, frame.x(span.upperBound) - x), height: frame.bottom - y,
          colour)
      }
    }
    let stretches = series.points.split { !frame.up.holds($0.y) }
    return stretches.flatMap { points in
      let places = points.map { (frame.x($0.x), frame.y($0.y)) }
      let isMarked = places.count == 1 || series.style == .marked && places.count <= 60
      let dots = isMarked || series.style == .dots ? places.map { dot(at: $0, colour) } : []
      return (series.style == .dots ? [] : [SVG.line(places, colour, dashes: series.dashes)]) + dots
    }
  }

  private func peaks(of panel: Chart.Panel, in frame: Frame) -> [String] {
    guard panel.labelsItsPeak, let (point, text) = panel.series[0].peak else { return [] }
    let (x, y): (Double, Double) = (max(Self.left + 60, frame.x(point.x)), frame.y(point.y) - 10)
    return [SVG.label(text, x: x, y: y, size: 18, colour: .ink, anchor: "middle")]
  }

  private func dot(at place: (Double, Double), _ colour: Colour) -> String {
    SVG.element(
      "circle",
      ["cx": SVG.number(place.0), "cy": SVG.number(place.1), "r": "6", "fill": colour.hex])
  }

}

extension Chart.Series {
  fileprivate var dashes: String {
    let patterns: [String] =
      style == .dashed ? ["11 7", "3 6", "22 6 3 6"] : ["none", "20 5", "6 3"]
    return patterns[min(2, pattern)]
  }
}
