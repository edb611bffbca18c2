import Commands
import Epidemic
import Pictures
import Platform
import Runs

extension Export {
  /// Who infected whom as a figure: the tree, or its cases by generation.
  static func tree(of run: Run, as format: ChartFormat, options: FigureOptions) throws -> Content {
    let count = run.status.totalCases
    guard options.subject == .generations || count <= SVGTree.mostCases else {
      throw Refusal(
        "A tree has room for \(SVGTree.mostCases.grouped) cases, and this run has \(count.grouped). "
          + "Use what=generations, or 'goto' an earlier step, or export a .csv with what=cases.")
    }
    return try cases(of: run) { record, file, job in
      guard options.subject == .generations else {
        let tree = SVGTree(of: record, title: options.title)
        try format.write(svg: tree.text, to: file, monitor: job.monitor)
        return "a tree of \(record.count.counting("case"))"
      }
      let chart = Chart(generationsOf: record).styled(options.style)
      try format.write(chart, to: file, monitor: job.monitor)
      return "\(record.count.counting("case")) by generation"
    }
  }

  /// Refuses at once if the record could not be held.
  static func cases(
    of run: Run, write: @escaping @Sendable (CaseRecord, any FileWriter, ExportJob) throws -> String
  ) throws -> Content {
    let recording = ReplayableRun(of: run)
    try recording.checkRoomForCases(memoryLimit: run.engine.spareMemory)
    return { try write(recording.cases(memoryLimit: $1.memoryLimit, monitor: $1.monitor), $0, $1) }
  }
}

extension Chart {
  /// A bar for each generation of a run's cases.
  init(generationsOf record: CaseRecord) {
    let sizes = record.generationSizes
    let bars = Series(
      "cases", hue: .look(.sick), style: .bars,
      points: sizes.enumerated().map { Point(x: Double($0), y: Double($1)) })
    self.init(
      title: "\(record.count.counting("case")) by generation",
      notes: ["Up to step \(record.step.grouped). A first case is generation 0."],
      across: ChartAxis("Generation", spanning: -0.5...Double(max(1, sizes.count)) - 0.5),
      panels: [Panel("Cases", holding: [bars])])
  }
}

/// A line for each case, in an order in which no link crosses a line: under each case come its
/// offspring, the latest first.
struct TreeLayout {
  struct Line {
    let own: CaseRecord.Case
    let sourceRow: Int?
    let end: Int

    /// Its illness, in steps. Before that it was exposed.
    var sick: ClosedRange<Int>? { own.sickFrom.map { $0...end } }
    var hue: Hue { .sick(ofVariant: own.variant) }
  }

  private(set) var lines: [Line] = []

  var lastStep: Int { max(10, lines.map(\.end).max() ?? 0) }

  init(of record: CaseRecord) {
    var offspring: [[Int]] = Array(repeating: [], count: record.count + 1)
    for id in record.ids { offspring[record[id].source ?? 0].append(id) }
    var waiting: [(id: Int, sourceRow: Int?)] = offspring[0].reversed().map { ($0, nil) }
    while let (id, sourceRow) = waiting.popLast() {
      let own = record[id]
      waiting += offspring[id].map { ($0, lines.count) }
      lines.append(Line(own: own, sourceRow: sourceRow, end: own.ended ?? record.step))
    }
  }
}

/// Who infected whom, as a 16:9 slide with a line for each case.
struct SVGTree {
  /// Past this many, ten lines would share a pixel.
  static let mostCases: Int = 5_000

  private let layout: TreeLayout
  private let slide: SVGChart
  private let pitch: Double

  init(of record: CaseRecord, title: String?) {
    layout = TreeLayout(of: record)
    let note =
      "\(record.count.counting("case")) up to step \(record.step.grouped). "
      + "Each hangs from the case that infected it."
    let chart = Chart(
      title: title ?? "Who infected whom, among \(record.layout.size.people)", notes: [note],
      across: ChartAxis(.step(), upTo: Double(layout.lastStep)), panels: [])
    let names = record.variantNames.count == 1 ? ["sick"] : record.variantNames
    let sick = names.enumerated().map { (Hue.sick(ofVariant: $0), $1) }
    let hasExposed = layout.lines.contains { $0.own.sickFrom != $0.own.caught }
    slide = SVGChart(chart, keys: (hasExposed ? [(Hue.look(.exposed), "exposed")] : []) + sick)
    pitch = min(40, (slide.bottom - slide.top) / Double(max(1, record.count)))
  }

  var text: String {
    let grid = slide.across.ticks.map { slide.x($0.value) }.map {
      SVG.line([($0, slide.top), ($0, slide.bottom)], .gridLine, width: 1)
    }
    return slide.text(around: grid + links + cases)
  }

  private func x(_ step: Int) -> Double { slide.x(Double(step)) }
  private func y(_ row: Int) -> Double { slide.top + pitch * (Double(row) + 0.5) }

  private var links: [String] {
    layout.lines.enumerated().compactMap { row, line in
      let x = x(line.own.caught)
      return line.sourceRow.map {
        SVG.line([(x, y($0)), (x, y(row))], .dimInk, width: max(0.4, min(1.5, pitch / 6)))
      }
    }
  }

  private var cases: [String] {
    let width = max(0.2, min(8, 0.6 * pitch))
    return layout.lines.enumerated().flatMap { row, line in
      let start = x(line.own.caught)
      let y = y(row)
      let onset = x(line.sick?.lowerBound ?? line.end)
      var parts: [String] = []
      if onset > start {
        parts.append(SVG.line([(start, y), (onset, y)], Colour(.look(.exposed)), width: width))
      }
      if line.sick != nil {
        parts.append(
          SVG.line([(onset, y), (max(onset + 2, x(line.end)), y)], Colour(line.hue), width: width))
      }
      guard pitch >= 10 else { return parts }
      let size = Int(min(18, 0.9 * pitch))
      let name = line.own.place.description
      let foot = y + 0.35 * Double(size)
      return parts + [SVG.label(name, x: start - 6, y: foot, size: size, anchor: "end")]
    }
  }
}
