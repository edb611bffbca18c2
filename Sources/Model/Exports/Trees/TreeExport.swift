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
      var chart = Chart(generationsOf: record)
      chart.title = options.title ?? chart.title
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
    let ticks = ChartAxis("", upTo: Double(sizes.count)).ruler(intervals: 6).ticks
    let bars = Series(
      "cases", hue: .look(.sick), style: .bars,
      points: sizes.enumerated().map { Point(x: Double($0), y: Double($1)) })
    self.init(
      title: "\(record.count.counting("case")) by generation",
      notes: ["Up to step \(record.step.grouped). A first case is generation 0."],
      across: ChartAxis(
        "Generation", spanning: -0.5...Double(max(1, sizes.count)) - 0.5,
        ticks: ticks.filter { Int($0.value) < sizes.count }),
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
