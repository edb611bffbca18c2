import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs
import Scenarios
import Sweep

/// `contagion fit`: finds the values with which a scenario comes closest to real counts.
package struct Fit: Sendable {
  private static let chartRows: Int = 16

  private let experiment: Experiment
  private let unknowns: [FittedValue]
  private let target: FitTarget
  private let files: any Files
  private let pool: RunPool
  private let output: SweepOutput

  private var flags: Options { experiment.flags }

  /// Reads the scenario and the data that the request names.
  package init(
    _ request: FitRequest, scenarios: ScenarioStore, fallbackSeed: UInt64, pool: RunPool,
    output: SweepOutput
  ) throws {
    unknowns = request.unknowns
    experiment = try Experiment(
      request.flags, varying: unknowns.map(\.name), scenarios: scenarios, fallbackSeed: fallbackSeed
    )
    target = try FitTarget(
      DataSet(named: request.dataName, in: scenarios.files, options: request.flags.data),
      from: request.flags.data.from, unknowns: unknowns.count)
    (files, self.pool, self.output) = (scenarios.files, pool, output)
  }

  /// Blocks until the fit is over. If it is cancelled, it prints its best so far and throws.
  package func run(monitor: WorkMonitor) throws {
    let survey: ScenarioProbe = try ScenarioProbe(experiment, unknowns: unknowns)
    (target.data.warnings + survey.warnings).forEach(output.warn)
    if target.highest > Double(survey.largestGroup) {
      output.warn(
        "The data reach \(Int(target.highest).grouped), and the group has only "
          + "\(survey.largestGroup.people). No value can fit: raise group-size.")
    }
    let (plot, save): (String?, String?) = (flags.sweep.plot, flags.fit.save)
    let format: ChartFormat? = plot.flatMap(ChartFormat.init(of:))
    try format?.checkIsAvailable(monitor: monitor)
    let subject: String =
      "\(target.data.count.name) in \(experiment.scenario.name) to "
      + "\(target.values.count.counting("count")) of \(target.data.column.quoted), seed \(survey.seed)."

    var line: String = ""
    // The result is worth having even if a file then fails.
    defer { if !line.isEmpty { output.print(line) } }
    try OutputFiles(in: files, isForced: flags.isForced).write([plot, save]) { writers in
      output.print("Fitting " + subject)
      let finding: FitResult = try search(survey, monitor: monitor)
      line = finding.estimate.line(names: experiment.names, bounds: finding.bounds)
      var chart: Chart = finding.chart(source: "Fitted " + subject)
      TextChart(chart, pen: output.isASCII ? .ascii : .braille)
        .lines(width: min(output.width, 100) - 1, height: Self.chartRows).forEach(output.print)
      finding.sentences.forEach(output.print)
      finding.warnings.forEach(output.warn)
      // A figure travels without the terminal's warnings, so it keeps the gist of the first few.
      chart.notes += finding.warnings.prefix(3).map { $0.split(separator: ". ")[0] + "." }
      if let file: any FileWriter = plot.flatMap({ writers[$0] }) {
        try format?.write(chart, to: file, monitor: monitor)
      }
      try save.flatMap { writers[$0] }?.write(scenario(for: finding, line: line, monitor: monitor))
    }
    if let plot { output.print("Wrote \(plot): the data over the fitted band.") }
    if let save {
      output.print("Wrote \(save): the best values, with the seed of the closest run.")
    }
  }

  private func search(_ survey: ScenarioProbe, monitor: WorkMonitor) throws -> FitResult {
    let trials: Trials = Trials(
      of: experiment, against: target, survey: survey, pool: pool, output: output, monitor: monitor)
    var search: Search = Search(survey, target: target, trials: trials, effort: flags.fit.effort)
    let outcome: Result<FitResult, any Error> = Result { try search.run() }
    output.showProgress("")
    if let (count, first) = trials.refused, count < trials.made {
      output.warn(
        "Skipped \(count.grouped) of \(trials.made.counting("run")), whose values are impossible. "
          + "The first: \(first)")
    }
    if case .failure(let error) = outcome, error as? EpidemicError == .cancelled {
      printUnfinished(search.best, after: trials.made)
    }
    return try outcome.get()
  }

  private func printUnfinished(_ best: Estimate?, after runs: Int) {
    let stop: String = "Unfinished: stopped after \(runs.counting("run"))"
    guard let best else { return output.print(stop + ", with none near the data.") }
    output.print(
      "\(stop). The best so far rests on \(best.runs.counting("run")) and has no intervals. "
        + "No file was written.")
    output.print(
      best.line(names: experiment.names, bounds: best.values.map { _ in nil }) + " unfinished=true")
  }

  /// A saved run, so that it holds the flags and the `${}` values too.
  private func scenario(for finding: FitResult, line: String, monitor: WorkMonitor) throws -> String
  {
    let script: Script = try experiment.script(for: finding.estimate.values)
    let run: Run = try pool.runner(monitor: monitor)
      .play(script.withoutLastSteps, seed: finding.closestSeed)
    let comment: String = "# Fitted to \(target.data.name): \(line)".replacingControls { _ in " " }
    return comment + "\n" + (try SavedRun(run, period: script.parameters.period).text())
      + "finish\n"
  }
}
