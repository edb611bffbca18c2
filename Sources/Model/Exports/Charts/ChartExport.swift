import Commands
import Epidemic
import Platform

/// A run's chart as a file.
struct ChartExport: ExportContent {
  private let runChart: RunChart
  private let format: ChartFormat
  private let title: String?
  private let recording: Recording

  init(of run: Run, as format: ChartFormat, options: FigureOptions) {
    var notebook = run.notebook
    notebook.forgetWhatIsAhead()
    let snapshot = run.read { $0.snapshot(of: []) }
    runChart = RunChart(
      snapshot, notebook: notebook, names: RunNames(of: run.journal, in: notebook),
      curves: options.only, isLogarithmic: false)
    (self.format, title, recording) = (format, options.title, run.recording)
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    var runChart = runChart
    if case let counts:[Count] = runChart.curves.compactMap(\.count), !counts.isEmpty {
      runChart.snapshot.areaCurves = try recording.areaCurves(
        of: counts, threads: job.threads, memoryLimit: job.memoryLimit, monitor: job.monitor)
    }
    var chart = runChart.chart
    chart.title = title ?? chart.title
    try format.write(chart, to: file, monitor: job.monitor)
    let others = runChart.otherRuns
    return "the curves to step \(recording.status.step.grouped)"
      + (others.isEmpty ? "" : ", with \(others.listed(joinedBy: "and"))")
  }

}
