import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs
import Scenarios
import Sweep

/// `contagion fit`: finds the values with which a scenario could have made real counts.
package struct Fit: Sendable {
  private static let chartRows: Int = 16

  private var model: FitModel
  private let unknowns: [FittedValue]
  private let target: FitTarget
  private let files: any Files
  private let pool: RunPool
  private let output: SweepOutput

  private var flags: Options { model.experiment.flags }
  private var names: [String] { unknowns.map(\.name) }
  private var curveFiles: [String] { [flags.sweep.plot].compactMap { $0 } + flags.sweep.curves }

  /// Reads the scenario and the data that the request names.
  package init(
    _ request: FitRequest, scenarios: ScenarioStore, fallbackSeed: UInt64, pool: RunPool,
    output: SweepOutput
  ) throws {
    unknowns = request.unknowns
    model = try FitModel(
      request.flags, varying: unknowns.map(\.name), scenarios: scenarios, fallbackSeed: fallbackSeed
    )
    target = try FitTarget(
      DataSet(named: request.dataName, in: scenarios.files, options: request.flags.data),
      from: request.flags.data.from, unknowns: unknowns.count)
    guard request.flags.sweep.followed ?? [target.data.count] == [target.data.count] else {
      throw Refusal(
        "A fit's curves follow what the data count, which is \(target.data.count.name). Leave out --of, or change --as and --in."
      )
    }
    (files, self.pool, self.output) = (scenarios.files, pool, output)
  }

  /// Blocks until the fit is over. If it is cancelled, it prints its best so far and throws.
  package func run(monitor: WorkMonitor) throws {
    var fit = self
    try fit.model.prepare(
      as: ScenarioProbe(model, unknowns: unknowns, target: target),
      runner: pool.runner(monitor: monitor))
    try fit.runPrepared(monitor: monitor)
  }

  private func runPrepared(monitor: WorkMonitor) throws {
    let probe: ScenarioProbe = try ScenarioProbe(model, unknowns: unknowns, target: target)
    let doubts: [String] = target.data.warnings + probe.warnings + idleFlags
    doubts.forEach(output.warn)
    for path in curveFiles { try ChartFormat(of: path)?.checkIsAvailable(monitor: monitor) }
    let trials: Trials = Trials(
      of: model, against: target, probe: probe, pool: pool, output: output, monitor: monitor)

    var (written, conclusion): ([String], () -> Void) = ([], {})
    // The result is worth having even if a file then fails.
    defer { conclusion() }
    try OutputFiles(in: files, isForced: flags.isForced, emit: output.emit).write(
      curveFiles + [flags.fit.save]
    ) { writers in
      output.print("Fitting " + subject(naming: model.experiment.scenario.name, seed: probe.seed))
      output.print(
        "The engine is \(probe.engine.rawValue)"
          + (probe.obstacle.map { ", as counts cannot run \($0.reason)." } ?? "."))
      let result: FitResult = try search(with: trials, probe)
      let (line, warnings): (String, [String]) = (
        result.estimate.line(names: names), result.warnings
      )
      conclusion = { conclude(with: result, probe, warnings: doubts + warnings) }

      let rule: Rule = try model.instance(for: result.best.values, on: probe.engine).script
        .parameters.rule
      var chart: Chart = result.chart(
        source: "Fitted "
          + subject(naming: model.experiment.scenario.name.asFigureName, seed: probe.seed),
        reporting: flags.fit.reporting, per: TimeSpan(flags.sweep.style.per, stepsInYear: rule.year)
      ).styled(flags.sweep.style, stepsInYear: rule.year)
      TextChart(chart, pen: output.isASCII ? .ascii : .braille)
        .lines(width: min(output.width, 100) - 1, height: Self.chartRows).forEach(output.print)
      result.sentences.forEach(output.print)
      warnings.forEach(output.warn)

      // A figure travels without the terminal's warnings, so it keeps the gist of the first few.
      chart.notes += warnings.prefix(3).map { $0.split(separator: ". ")[0] + "." }
      for path in curveFiles {
        guard let file: any FileWriter = writers[path] else { continue }
        let format: ChartFormat? = ChartFormat(of: path)
        try format?.write(chart, to: file, monitor: monitor)
          ?? file.write(result.curve.table(from: result.estimate.from))
        let what: String =
          format == nil ? "the fitted band at each step" : "the data over the fitted band"
        written.append("Wrote \(OutputFiles.name(of: path)): \(what).")
      }
      guard let path: String = flags.fit.save else { return }
      defer { output.showProgress("") }
      let saved: SavedFit = try SavedFit(
        result, of: model, probe: probe, trials: trials, runner: pool.runner(monitor: monitor),
        comment: "Fitted to \(target.data.name): \(line)")
      try writers[path]?.write(saved.text)
      written.append("Wrote \(OutputFiles.name(of: path)): \(saved.summary).")
    }
    written.forEach(output.print)
  }

  private func subject(naming scenario: String, seed: UInt64) -> String {
    let reporting: Reporting = flags.fit.reporting
    return
      "\(target.data.count.name) in \(scenario) to \(target.values.count.counting("count")) of \(target.data.column.quoted), "
      + (reporting.share == .always ? "" : "\(reporting.share.text) reported, ")
      + (reporting.delay == 0 ? "" : "delay \(reporting.delay.text), ") + "seed \(seed)."
  }

  private var idleFlags: [String] {
    flags.sweep.isOnlyTookOff
      ? ["--took-off changes nothing: all of a fit's runs follow the data."] : []
  }

  private func search(with trials: Trials, _ probe: ScenarioProbe) throws -> FitResult {
    let outcome: Result<FitResult, any Error> = Result {
      var search: Search = Search(probe, target: target, trials: trials, effort: flags.fit.effort)
      let (posterior, ending): (Posterior, Search.Ending) = try search.run()
      return try FitResult(
        posterior, ending: ending, in: search.space, against: target, options: flags.fit,
        trials: trials
      ) {
        (try? model.instance(for: $0, on: probe.engine)) != nil
      }
    }
    output.showProgress("")
    if let (count, first) = trials.refused, count < trials.count {
      output.warn(
        "Skipped \(count.grouped) of \(trials.count.counting("trial")), whose values are impossible. The first: \(first)"
      )
    }
    if case .failure(let error) = outcome, error as? EpidemicError == .cancelled {
      concludeUnfinished(trials)
    }
    return try outcome.get()
  }

  private func conclude(with result: FitResult, _ probe: ScenarioProbe, warnings: [String]) {
    guard flags.isJSON else { return output.print(result.estimate.line(names: names)) }
    let rest: [(key: String, value: JSON)] = [
      ("scatter", .number((result.best.reports.scatter * 1e4).rounded() / 1e4)),
      ("converged", .bool(result.ending != .unconverged)),
      ("engine", .string(probe.engine.rawValue)), ("seed", JSON(probe.seed)),
      ("warnings", .array(warnings.map(JSON.string))),
      ("curve", result.curve.json(from: result.estimate.from)),
    ]
    output.emit(JSON.object(result.estimate.json(names: names) + rest).text + "\n")
  }

  private func concludeUnfinished(_ trials: Trials) {
    let estimate: Estimate? = trials.best.map {
      Estimate(
        values: $0.values, bounds: $0.values.map { _ in nil }, from: $0.from, error: $1.error,
        totalCases: Int($1.totalCases))
    }
    output.print(
      "Unfinished: stopped after \(trials.runs.counting("run"))"
        + (estimate == nil
          ? "." : ". The best so far is one trial's, and has no intervals. No file was written."))
    if flags.isJSON {
      output.emit(
        JSON.object((estimate?.json(names: names) ?? []) + [("unfinished", .bool(true))]).text
          + "\n")
    } else if let estimate {
      output.print(estimate.line(names: names) + " unfinished=true")
    }
  }
}
