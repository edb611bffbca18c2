import Commands
import Epidemic
import Platform
import Runs

/// A run's chart as a file.
struct ChartExport: ExportContent {
  private let runChart: RunChart
  private let format: ChartFormat
  private let title: String?
  private let recording: ReplayableRun

  init(of run: Run, as format: ChartFormat, options: FigureOptions) {
    var comparisons = run.comparisons
    comparisons.forgetWhatIsAhead()
    let snapshot = run.read { $0.snapshot(of: []) }
    runChart = RunChart(
      snapshot, comparisons: comparisons, names: RunNames(of: run.journal, in: comparisons),
      curves: options.only, isLogarithmic: false)
    (self.format, title, recording) = (format, options.title, ReplayableRun(of: run))
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    var runChart = runChart
    if case let counts:[Count] = runChart.curves.compactMap(\.count), !counts.isEmpty {
      try job.replay(recording, every: .max, watching: counts) {
        runChart.snapshot.areaCurves = $0.areaCurves
      }
    }
    var chart = runChart.chart
    chart.title = title ?? chart.title
    try format.write(chart, to: file, monitor: job.monitor)
    let others = runChart.otherRuns
    return "the curves to step \(recording.status.step.grouped)"
      + (others.isEmpty ? "" : ", with \(others.listed(joinedBy: "and"))")
  }

}
