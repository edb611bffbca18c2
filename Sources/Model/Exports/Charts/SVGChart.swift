import Commands
import Pictures

/// A chart as a 16:9 slide, in plain shapes that presentation programs import.
package struct SVGChart {
  /// Where one panel lies, and its scale.
  private struct Frame {
    let top: Double
    let bottom: Double
    let up: ChartAxis.Ruler

    func y(_ value: Double) -> Double { bottom - up.share(of: value) * (bottom - top) }
  }

  private static let left: Double = 130
  private static let legendEdge: Double = 940
  /// More would merge into a bar, and hide the foot of the curves.
  private static let mostNotches: Int = 100

  private let chart: Chart
  private let notes: [String]
  let across: ChartAxis.Ruler
  /// The lines under each tick.
  private let tickNames: [[String]]
  private let markLabels: MarkLabels?
  private let legend: SVGLegend
  private let right: Double

  /// `keys` are for the legend, and explain what the caller draws itself.
  package init(_ whole: Chart, keys: [(hue: Hue, name: String)] = []) {
    var chart = whole
    if chart.marks.count > Self.mostNotches {
      chart.notes.append("Changes, too many to mark: \(chart.markList).")
      chart.marks = []
    }
    let across = chart.across.ruler(intervals: 10)
    func labels(upTo right: Double) -> MarkLabels? {
      let width = right - Self.left
      return MarkLabels(chart.marks.map { (Self.left + across.share(of: $0) * width, $1) })
    }
    self.chart = chart
    self.across = across
    notes = chart.notes.flatMap { $0.wrapped(toCharacters: 98) }
    legend = SVGLegend(of: chart, after: keys, listingMarks: labels(upTo: Self.legendEdge) == nil)
    right = legend.isEmpty ? 1_150 : Self.legendEdge
    markLabels = labels(upTo: right)
    let room = max(4, Int(right - Self.left) / max(1, across.ticks.count) / 11)
    let names = across.ticks.map(\.label)
    let isNumbers = names.allSatisfy { $0.allSatisfy { $0.isNumber || ",.".contains($0) } }
    let wrapped = names.map { $0.wrapped(toCharacters: room) }
    tickNames =
      isNumbers
      ? names.map { [$0] }
      : wrapped.allSatisfy { $0.count <= 3 } ? wrapped : names.shortenedApart(to: room).map { [$0] }
  }

  package var text: String {
    text(around: chart.panels.enumerated().flatMap { draw($1, in: frame(ofPanel: $0)) })
  }

  /// The slide, with these shapes for its plot.
  func text(around plot: [String]) -> String {
    let parts = shading + marks + plot + foot + legend.parts(x: right + 28, top: top)
    return SVG.slide(title: chart.title, notes: notes, parts)
  }

  /// The room that a label above the highest point needs.
  private var headroom: Double { chart.series.contains { $0.peak != nil } ? 26 : 8 }

  var top: Double {
    let labels = markLabels?.height ?? 0
    return 114 + 26 * Double(max(1, notes.count)) + (labels > 0 ? labels + headroom - 20 : 0)
  }

  var bottom: Double {
    let lines = zip(tickNames, across.ticks).map { $0.count + $1.details.count }.max() ?? 1
    return 620 - 24 * Double(max(0, lines - 1)) + (chart.across.title.isEmpty ? 40 : 0)
  }

  func x(_ value: Double) -> Double {
    Self.left + across.share(of: value) * (right - Self.left)
  }

  private func frame(ofPanel index: Int) -> Frame {
    let up = chart.panels[index].up
    let foot = bottom - 150 * Double(chart.panels.count - 1 - index)
    let ruler = up.ruler(intervals: index > 0 ? 3 : up.isLogarithmic ? 10 : 6)
    return Frame(top: index == 0 ? top : foot - 120, bottom: foot, up: ruler)
  }

  private func draw(_ panel: Chart.Panel, in frame: Frame) -> [String] {
    let rows = frame.up.ticks.flatMap { tick in
      let y = frame.y(tick.value)
      return [
        SVG.line([(Self.left, y), (right, y)], .gridLine, width: 1),
        SVG.label(tick.label, x: Self.left - 12, y: y + 7, anchor: "end"),
      ]
    }
    let levels = panel.levels.map { level in
      let y = frame.y(level.value)
      return SVG.line([(Self.left, y), (right, y)], .ink, width: 2, dashes: SVG.levelDashes)
    }
    let corners = [(Self.left, frame.top), (Self.left, frame.bottom), (right, frame.bottom)]
    let name = panel.up.title.shortened(to: 48) + (panel.up.isLogarithmic ? " (log scale)" : "")
    let title = SVG.title(name, x: 34, y: (frame.top + frame.bottom) / 2, isUpright: true)
    // Dashes go on top, so that a model or another run shows where it agrees with this one.
    let layers = (0...2).flatMap { rank in panel.layers.map(\.element).filter { $0.rank == rank } }
    let bands = panel.series.flatMap { band(of: $0, among: panel.series.count, in: frame) }
    let curves = layers.flatMap { curve(of: $0, in: frame) }
    let axes = rows + [SVG.line(corners, .dimInk, width: 1.5), title]
    return axes + bands + levels + curves + labels(of: panel, in: frame)
  }

  private var foot: [String] {
    let room = (right - Self.left) / Double(max(1, across.ticks.count))
    let longest = across.ticks.flatMap(\.details).max { $0.count < $1.count } ?? "x"
    let small = min(20, Int(room / SVG.width(of: longest, 1)))
    var parts: [String] = []
    for (tick, names) in zip(across.ticks, tickNames) {
      let x = x(tick.value)
      parts.append(SVG.line([(x, bottom), (x, bottom + 7)], .dimInk, width: 1.5))
      for (line, text) in (names + tick.details).enumerated() {
        let isName = line < names.count
        parts.append(
          SVG.label(
            text, x: x, y: bottom + 32 + 24 * Double(line), size: isName ? 20 : small,
            colour: isName && chart.across.title.isEmpty ? .ink : .dimInk, anchor: "middle"))
      }
    }
    let title = chart.across.title.shortened(to: 72)
    return parts + [SVG.title(title, x: (Self.left + right) / 2, y: 692)]
  }

  private var shading: [String] {
    chart.shaded.map { stretch in
      let start = x(stretch.lowerBound)
      let width = x(stretch.upperBound) - start
      return SVG.box(x: start, y: top, width: width, height: bottom - top, .shade)
    }
  }

  /// A few marks get a line and a label. Many get a notch each.
  private var marks: [String] {
    guard let markLabels else {
      return chart.marks.map { SVG.notch(x: x($0.value), bottom: bottom) }
    }
    return markLabels.labels.flatMap { x, row, text in
      let y = top - headroom - MarkLabels.pitch * Double(row)
      return [
        SVG.line([(x, y - 14), (x, bottom)], .dimInk, width: 1.5, dashes: "2 4"),
        SVG.label(text, x: x + 6, y: y, size: MarkLabels.size, colour: .ink),
      ]
    }
  }

  private func band(of series: Chart.Series, among count: Int, in frame: Frame) -> [String] {
    typealias Span = (x: Double, low: Double, high: Double)
    let spans = series.points.compactMap { (point: Chart.Point) -> Span? in
      point.band.map { (x(point.x), frame.y($0.lowerBound), frame.y($0.upperBound)) }
    }
    // Points that stand apart get a bar each, drawn as the outline of a shape with no width.
    let shapes = series.style == .dots ? spans.map { [$0] } : spans.isEmpty ? [] : [spans]
    let width = series.points.contains { $0.label != nil } ? 48 : 18
    let opacity = count > 3 && series.style != .dots ? 0.1 : 0.2
    return shapes.map { spans in
      let outline = spans.map { ($0.x, $0.high) } + spans.reversed().map { ($0.x, $0.low) }
      let edge = spans.count == 1 ? width : 0
      return SVG.shape(outline, Colour(ofLine: series.hue), opacity: opacity, edge: edge)
    }
  }

  private func curve(of series: Chart.Series, in frame: Frame) -> [String] {
    let colour = Colour(ofLine: series.hue)
    guard series.style != .bars else {
      return series.bars.map { span, height in
        let start = x(span.lowerBound)
        let width = max(0.5, x(span.upperBound) - start)
        let y = frame.y(height)
        return SVG.box(x: start, y: y, width: width, height: frame.bottom - y, colour)
      }
    }
    let width: Double = series.points.count > 400 || series.style == .dashed ? 3 : 4
    let stretches = series.points.split { !frame.up.holds($0.y) }
    return stretches.flatMap { points in
      let places = points.map { (x($0.x), frame.y($0.y)) }
      let isMarked = places.count == 1 || series.style == .marked && places.count <= 60
      let dots = isMarked || series.style == .dots ? places.map { SVG.dot(at: $0, colour) } : []
      let line = SVG.line(places, colour, width: width, dashes: series.dashes)
      return (series.style == .dots ? [] : [line]) + dots
    }
  }

  private func labels(of panel: Chart.Panel, in frame: Frame) -> [String] {
    let values = panel.series.flatMap(\.points).compactMap { point in
      let y = min(frame.y(point.y) + 7, frame.bottom - 8)
      return point.label.map { SVG.label($0, x: x(point.x) + 32, y: y, size: 22, colour: .ink) }
    }
    guard panel.labelsItsPeak, let (point, text) = panel.series[0].peak else { return values }
    let middle = min(max(Self.left + 60, x(point.x)), right - 40)
    let y = frame.y(point.y) - 10
    return values + [SVG.label(text, x: middle, y: y, size: 18, colour: .ink, anchor: "middle")]
  }
}

extension Chart.Series {
  var dashes: String {
    let patterns = style == .dashed ? ["11 7", "3 6", "22 6 3 6"] : ["none", "20 5", "6 3"]
    return patterns[min(2, pattern)]
  }
}

/// Where the labels of a figure's marks go: in rows above the plot, each starting at its own line.
/// A label stands above every later one that it reaches, so that no line crosses any.
struct MarkLabels {
  static let size: Int = 18
  static let pitch: Double = 22
  private static let pageWidth: Double = 1_280
  private static let mostRows: Int = 5
  private static let mostMarks: Int = 12

  /// Row 0 is the lowest.
  private(set) var labels: [(x: Double, row: Int, text: String)] = []

  /// `nil` if they are too many or too close. The marks must be in order.
  init?(_ marks: [(x: Double, text: String)]) {
    guard marks.count <= Self.mostMarks else { return nil }
    for (x, whole) in marks.reversed() {
      let text = whole.shortened(to: Int((Self.pageWidth - x - 10) / SVG.width(of: "x", Self.size)))
      let end = x + SVG.width(of: text, Self.size) + 14
      let row = labels.filter { $0.x < end }.map { $0.row + 1 }.max() ?? 0
      guard row < Self.mostRows else { return nil }
      labels.append((x, row, text))
    }
  }

  var height: Double { Self.pitch * Double(labels.map { $0.row + 1 }.max() ?? 0) }
}

/// What stands to the right of a figure's plot: a key to all that is drawn, and the chart's table.
struct SVGLegend {
  /// Draws what a key stands for, from a place.
  private typealias Sample = (_ x: Double, _ y: Double) -> String?

  private var keys: [(sample: Sample, name: String)] = []
  private let table: [[String]]

  /// `listingMarks` is for marks that have no labels of their own.
  init(of chart: Chart, after others: [(hue: Hue, name: String)], listingMarks: Bool) {
    table = chart.table
    keys = others.map { (Self.box(Colour($0)), $1) }
    for panel in chart.panels {
      keys += panel.keys.filter { !$0.series.name.isEmpty }.map { (Self.sample(of: $0), $1) }
      keys += panel.levels.map { (Self.line(.ink, 2, SVG.levelDashes), $0.label) }
    }
    if !chart.shaded.isEmpty { keys.append((Self.box(.shade), "rule changed")) }
    if listingMarks {
      keys.append(({ SVG.notch(x: $0 + 15, bottom: $1 + 6) }, "changes: " + chart.markList))
    }
  }

  var isEmpty: Bool { keys.isEmpty && table.isEmpty }

  func parts(x: Double, top: Double) -> [String] {
    let lines = keys.map { (_, name: String) -> [String] in
      // A peak and its figure stay on one line.
      name.replacing("(peak ", with: "(peak\u{A0}").wrapped(toCharacters: 24)
        .map { $0.replacing("(peak\u{A0}", with: "(peak ") }
    }
    let rows = Double(lines.joined().count + table.count) + 0.4 * Double(keys.count + 1)
    // Smaller, if that is what it takes to cut nothing.
    let pitch = min(26, (700 - top) / rows)
    let size = Int(pitch * 0.77)
    var y = top + 12
    var parts: [String] = []
    for (key, names) in zip(keys, lines) {
      if let sample = key.sample(x, y) { parts.append(sample) }
      for name in names {
        parts.append(SVG.label(name, x: x + 42, y: y + 7, size: size, colour: .ink))
        y += pitch
      }
      y += 0.4 * pitch
    }
    let names = table.map { $0[0] }.shortenedApart(to: 12)
    let small = min(size, 15, 110 / (table.flatMap { $0.dropFirst() }.map(\.count).max() ?? 1))
    for (index, row) in table.enumerated() {
      y += 0.9 * pitch
      let colour: Colour = index == 0 ? .dimInk : .ink
      parts.append(SVG.label(names[index], x: x, y: y, size: min(size, 15), colour: colour))
      parts += row.dropFirst().enumerated().map {
        SVG.label(
          $1, x: x + 160 + 68 * Double($0), y: y, size: small, colour: colour, anchor: "end")
      }
    }
    return parts
  }

  private static func sample(of series: Chart.Series) -> Sample {
    let colour = Colour(ofLine: series.hue)
    if series.style == .dots { return { SVG.dot(at: ($0 + 15, $1), colour) } }
    if series.style == .bars { return box(colour) }
    return series.points.isEmpty ? { _, _ in nil } : line(colour, 4, series.dashes)
  }

  private static func line(_ colour: Colour, _ width: Double, _ dashes: String) -> Sample {
    { SVG.line([($0, $1), ($0 + 30, $1)], colour, width: width, dashes: dashes) }
  }

  private static func box(_ colour: Colour) -> Sample {
    { SVG.box(x: $0, y: $1 - 10, width: 30, height: 20, colour) }
  }
}

extension Chart {
  /// What the marks stand for, each once.
  var markList: String {
    var seen: Set<String> = []
    let labels = marks.map(\.label).filter { seen.insert($0).inserted }
    let listed = labels.prefix(8).map { $0.shortened(to: 40) }
    return (listed + (listed.count < labels.count ? ["and others"] : [])).joined(separator: "; ")
  }
}
