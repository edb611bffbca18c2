import Commands
import Pictures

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
