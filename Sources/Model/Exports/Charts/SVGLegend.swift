import Commands
import Pictures

/// What stands to the right of a figure's plot: a key to all that is drawn, and the chart's table.
struct SVGLegend {
  private enum Sample {
    case line(Colour, width: Double, dashes: String)
    case dot(Colour)
    case box(Colour)
    case notch, nothing
  }

  private var keys: [(sample: Sample, name: String)] = []
  private let table: [[String]]

  /// `listingMarks` is for marks that have no labels of their own.
  init(of chart: Chart, listingMarks: Bool) {
    table = chart.table
    for panel in chart.panels {
      keys += panel.keys.filter { !$0.series.name.isEmpty }.map { (Self.sample(of: $0), $1) }
      keys += panel.levels.map { (.line(.ink, width: 2, dashes: SVG.levelDashes), $0.label) }
    }
    if !chart.shaded.isEmpty { keys.append((.box(.shade), "rule changed")) }
    if listingMarks { keys.append((.notch, "changes: " + chart.markList)) }
  }

  var isEmpty: Bool { keys.isEmpty && table.isEmpty }

  func parts(x: Double, top: Double) -> [String] {
    let lines: [[String]] = keys.map { (_, name: String) -> [String] in
      // A peak and its figure stay on one line.
      name.replacing("(peak ", with: "(peak\u{A0}").wrapped(toCharacters: 24)
        .map { $0.replacing("(peak\u{A0}", with: "(peak ") }
    }
    let rows: Double = Double(lines.joined().count + table.count) + 0.4 * Double(keys.count + 1)
    // Smaller, if that is what it takes to cut nothing.
    let pitch: Double = min(26, (700 - top) / rows)
    let size: Int = Int(pitch * 0.77)
    var y: Double = top + 12
    var parts: [String] = []
    for (key, names) in zip(keys, lines) {
      parts += Self.draw(key.sample, x: x, y: y)
      for name in names {
        parts.append(SVG.label(name, x: x + 42, y: y + 7, size: size, colour: .ink))
        y += pitch
      }
      y += 0.4 * pitch
    }
    let names: [String] = table.map { $0[0] }.shortenedApart(to: 12)
    let small: Int = min(size, 15, 110 / (table.flatMap { $0.dropFirst() }.map(\.count).max() ?? 1))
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
    let colour: Colour = Colour(ofLine: series.hue)
    return switch series.style {
    case .dots: .dot(colour)
    case .bars: .box(colour)
    case .solid, .dashed, .marked:
      series.points.isEmpty ? .nothing : .line(colour, width: 4, dashes: series.dashes)
    }
  }

  private static func draw(_ sample: Sample, x: Double, y: Double) -> [String] {
    switch sample {
    case .line(let colour, let width, let dashes):
      [SVG.line([(x, y), (x + 30, y)], colour, width: width, dashes: dashes)]
    case .dot(let colour): [SVG.dot(at: (x + 15, y), colour)]
    case .box(let colour): [SVG.box(x: x, y: y - 10, width: 30, height: 20, colour)]
    case .notch: [SVG.notch(x: x + 15, bottom: y + 6)]
    case .nothing: []
    }
  }
}

extension Chart {
  /// What the marks stand for, each once.
  var markList: String {
    var seen: Set<String> = []
    let labels: [String] = marks.map(\.label).filter { seen.insert($0).inserted }
    let listed: [String] = labels.prefix(8).map { $0.shortened(to: 40) }
    return (listed + (listed.count < labels.count ? ["and others"] : [])).joined(separator: "; ")
  }
}
