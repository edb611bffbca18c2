import Commands
import Epidemic
import Exports
import Observations
import Platform
import Runs
import Scenarios
import Sweep

/// A fit's flags, read and checked as far as they can be without the scenario and the data.
package struct FitRequest: Sendable {
  private static let mostUnknowns: Int = 4

  let flags: Options
  let unknowns: [FittedValue]
  let dataName: String

  package init(_ flags: Options, files: any Files) throws(Refusal) {
    self.flags = flags
    unknowns = try flags.sweep.vary.map(FittedValue.init)
    guard let name = flags.files.last else {
      throw Refusal("A fit needs counts to fit. Add --data FILE, or --data school.")
    }
    dataName = name
    guard (1...Self.mostUnknowns).contains(unknowns.count) else {
      throw Refusal(
        "A fit takes 1 to \(Self.mostUnknowns) names, each with a range such as --vary r0=1..10.")
    }
    try Variation.check(names: unknowns.map(\.name), against: flags)
    try OutputFiles.check(flags, in: files)
  }
}

/// `contagion fit`: finds the values with which a scenario could have made real counts.
package struct Fit: Sendable {
  private static let chartRows: Int = 16

  private let model: FitModel
  private let target: FitTarget
  private let files: any Files
  private let pool: RunPool
  private let output: SweepOutput

  private var flags: Options { model.experiment.flags }

  /// Reads the scenario and the data that the request names.
  package init(
    _ request: FitRequest, scenarios: ScenarioStore, fallbackSeed: UInt64, pool: RunPool,
    output: SweepOutput
  ) throws {
    model = try FitModel(request, scenarios: scenarios, fallbackSeed: fallbackSeed)
    target = try FitTarget(
      DataSet(named: request.dataName, in: scenarios.files, options: request.flags.data),
      from: request.flags.data.from, unknowns: request.unknowns.count)
    guard request.flags.sweep.followed ?? [target.data.count] == [target.data.count] else {
      throw Refusal(
        "A fit's curves follow what the data count, which is \(target.data.count.name). Leave out --of, or change --as and --in."
      )
    }
    files = scenarios.files
    self.pool = pool
    self.output = output
  }

  /// Blocks until the fit is over. If it is cancelled, it prints its best so far and throws.
  package func run(monitor: WorkMonitor) throws {
    var model = model
    try model.prepare(for: target, runner: pool.runner(monitor: monitor))
    let probe = try ScenarioProbe(model, target: target)
    var doubts = target.data.warnings + probe.warnings
    if flags.sweep.isOnlyTookOff {
      doubts.append("--took-off changes nothing: all of a fit's runs follow the data.")
    }
    doubts.forEach(output.warn)
    let trials = Trials(
      model: model, target: target, probe: probe, pool: pool, output: output, monitor: monitor)

    let outputs = OutputFiles(flags, in: files, output: output, monitor: monitor)
    var conclusion = {}
    // The result is worth having even if a file then fails.
    defer { conclusion() }
    try outputs.open {
      output.print("Fitting " + subject(naming: model.experiment.scenario.name, seed: probe.seed))
      output.print(
        "The engine is \(probe.engine.rawValue)"
          + (probe.obstacle.map { ", as counts cannot run \($0.reason)." } ?? "."))
      let result = try search(with: trials)
      let warnings = result.warnings.map { "\($0.finding) \($0.advice)" }
      conclusion = { conclude(with: result, probe, warnings: doubts + warnings) }

      let script = try model.instance(for: result.best.values, on: probe.engine).script
      let year = script.parameters.rule.year
      let source =
        "Fitted " + subject(naming: model.experiment.scenario.name.asFigureName, seed: probe.seed)
      let span = TimeSpan(flags.sweep.style.per, stepsInYear: year)
      var chart = result.chart(source: source, reporting: flags.fit.reporting, per: span)
        .styled(flags.sweep.style, stepsInYear: year)
      TextChart(chart, pen: output.isASCII ? .ascii : .braille)
        .lines(width: min(output.width, 100) - 1, height: Self.chartRows).forEach(output.print)
      result.sentences.forEach(output.print)
      warnings.forEach(output.warn)

      // A figure travels without the terminal's warnings, so it keeps the gist of the first few.
      chart.notes += result.warnings.prefix(3).map(\.finding)
      let table = ([Band.columns] + result.curve.rows(from: result.estimate.from)).map(CSV.line)
      for path in outputs.figures {
        try ChartFormat(of: path) == nil
          ? outputs.write(path, "the fitted band at each step") { try $0.write(table.joined()) }
          : outputs.draw(chart, in: path, "the data over the fitted band")
      }
      guard let path = flags.fit.save else { return }
      defer { output.showProgress("") }
      let saved = try result.savedRun(from: trials)
      try outputs.write(path, saved.summary) { try $0.write(saved.text) }
    }
  }

  private func subject(naming scenario: String, seed: UInt64) -> String {
    let reporting = flags.fit.reporting
    return
      "\(target.data.count.name) in \(scenario) to \(target.values.count.counting("count")) of \(target.data.column.quoted), "
      + (reporting.share == .always ? "" : "\(reporting.share.text) reported, ")
      + (reporting.delay == 0 ? "" : "delay \(reporting.delay.text), ") + "seed \(seed)."
  }

  private func search(with trials: Trials) throws -> FitResult {
    let outcome = Result {
      var search = Search(trials, effort: flags.fit.effort)
      return try FitResult(search.run(), in: search.space, options: flags.fit, trials: trials)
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
    guard flags.isJSON else { return output.print(result.estimate.line) }
    let rest: JSON.Members = [
      ("scatter", .number((result.best.reports.scatter * 1e4).rounded() / 1e4)),
      ("converged", .bool(result.posterior.ending != .unconverged)),
      ("engine", .string(probe.engine.rawValue)), ("seed", JSON(probe.seed)),
      ("warnings", JSON(warnings)), ("curve", result.curve.json(from: result.estimate.from)),
    ]
    output.emit(json: result.estimate.json + rest)
  }

  private func concludeUnfinished(_ trials: Trials) {
    let estimate = trials.best.map { trial, verdict in
      Estimate(
        values: zip(model.unknowns, trial.values).map { ($0.name, $1, nil) }, from: trial.from,
        error: verdict.error, totalCases: Int(verdict.totalCases))
    }
    output.print(
      "Unfinished: stopped after \(trials.runs.counting("run"))"
        + (estimate == nil
          ? "." : ". The best so far is one trial's, and has no intervals. No file was written."))
    if flags.isJSON {
      output.emit(json: (estimate?.json ?? []) + [("unfinished", .bool(true))])
    } else if let estimate {
      output.print(estimate.line + " unfinished=true")
    }
  }
}
