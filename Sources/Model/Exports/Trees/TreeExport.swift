import Commands
import Epidemic
import Platform
import Runs

/// Who infected whom as a figure: the tree, or its cases by generation.
struct TreeExport: ExportContent {
  private let recording: ReplayableRun
  private let format: ChartFormat
  private let options: FigureOptions

  init(of run: Run, as format: ChartFormat, options: FigureOptions) throws {
    (recording, self.format, self.options) = (ReplayableRun(of: run), format, options)
    let count: Int = recording.status.totalCases
    guard options.subject == .generations || count <= SVGTree.mostCases else {
      throw Refusal(
        "A tree has room for \(SVGTree.mostCases.grouped) cases, and this run has \(count.grouped). "
          + "Use what=generations, or 'goto' an earlier step, or export a .csv with what=cases.")
    }
    try recording.checkRoomForCases(memoryLimit: run.engine.spareMemory)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    let record: CaseRecord = try recording.cases(memoryLimit: job.memoryLimit, monitor: job.monitor)
    guard options.subject == .generations else {
      try format.write(
        svg: SVGTree(of: record, title: options.title).text, to: file, monitor: job.monitor)
      return "a tree of \(record.count.counting("case"))"
    }
    var chart: Chart = Chart(generationsOf: record)
    chart.title = options.title ?? chart.title
    try format.write(chart, to: file, monitor: job.monitor)
    return "\(record.count.counting("case")) by generation"
  }
}
