import Commands
import Epidemic
import Platform
import Runs

/// A run's chart as a file.
struct ChartExport: ExportContent {
  private let runChart: RunChart
  private let format: ChartFormat
  private let style: FigureStyle
  private let recording: ReplayableRun

  init(of run: Run, as format: ChartFormat, options: FigureOptions, shown: ChartChoice) {
    var comparisons = run.comparisons
    comparisons.forgetWhatIsAhead()
    let snapshot = run.read { $0.snapshot(of: []) }
    runChart = RunChart(
      snapshot, comparisons: comparisons, names: RunNames(of: run.journal, in: comparisons),
      curves: options.only ?? shown.curves,
      isLogarithmic: options.style.isLogarithmic ?? shown.isLogarithmic)
    (self.format, style, recording) = (format, options.style, ReplayableRun(of: run))
  }

  func write(to file: any FileWriter, as job: ExportJob) throws -> String {
    var runChart = runChart
    if case let counts:[Count] = runChart.curves.compactMap(\.count), !counts.isEmpty {
      try runChart.comparisons.record(
        counts[0], lanes: Lanes(count: job.threads), memoryLimit: job.memoryLimit,
        monitor: job.monitor)
      try job.replay(recording, every: .max, watching: counts) {
        runChart.snapshot.areaCurves = $0.areaCurves
      }
    }
    runChart.span = TimeSpan(style.per, stepsInYear: recording.status.rule.year)
    if let span = runChart.span, runChart.showsWhatIsNew {
      guard recording.status.step >= span.steps || !recording.status.canAdvance else {
        throw Refusal(
          "New cases are summed by \(span.name), and the run has yet to finish its first. Take more steps, or leave out per=."
        )
      }
      runChart.samplesForSums = try span.samples(
        of: recording, having: runChart.snapshot.curve, threads: job.threads,
        memoryLimit: job.memoryLimit, monitor: job.monitor)
    }
    var chart: Chart = runChart.chart.styled(style, stepsInYear: recording.status.rule.year)
    let samples: [StepCounts] = runChart.snapshot.curve
    chart.notes = RunCaption(run: recording, spacing: samples.count > 2 ? samples[1].step : 1).lines
    try format.write(chart, to: file, monitor: job.monitor)
    let others = runChart.otherRuns
    return "the curves to step \(recording.status.step.grouped)"
      + (chart.panels.contains(where: \.up.isLogarithmic) ? ", on a log scale" : "")
      + (others.isEmpty ? "" : ", with \(others.listed(joinedBy: "and"))")
  }

}
