import Commands
import Epidemic
import Exports
import Platform
import Sweep

/// `contagion fit`: finds the values with which a scenario could have made real counts.
package struct Fit: Sendable {
  private static let mostUnknowns: Int = 4
  private static let chartRows: Int = 16

  private let unknowns: [FittedValue]
  private let dataName: String
  private let bench: Workbench

  private var flags: Options { bench.flags }

  /// Checks the flags, as far as they can be without the scenario and the data.
  package init(at bench: Workbench) throws(Refusal) {
    let flags = bench.flags
    self.bench = bench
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
    try OutputFiles.check(flags, in: bench.store.files)
  }

  /// Blocks until the fit is over. If it is cancelled, it prints its best so far and throws.
  package func run() throws {
    let model = try FitModel(unknowns, dataName: dataName, at: bench)
    let trials = try Trials(model, at: bench)
    let probe = trials.probe
    let name = model.experiment.scenario.name
    var doubts = model.target.data.warnings + probe.warnings
    if flags.sweep.isOnlyTookOff {
      doubts.append("--took-off changes nothing: all of a fit's runs follow the data.")
    }
    doubts.forEach(bench.warn)

    var conclusion = {}
    // The result is worth having even if a file then fails.
    defer { conclusion() }
    try OutputFiles(at: bench).open { outputs in
      bench.print("Fitting " + subject(of: trials, naming: name))
      bench.print(
        "The engine is \(probe.engine.rawValue)"
          + (probe.obstacle.map { ", as counts cannot run \($0.reason)." } ?? "."))
      let result = try search(with: trials)
      let warnings = result.warnings.map { "\($0.finding) \($0.advice)" }
      conclusion = { conclude(with: result, warnings: doubts + warnings) }

      let year = try trials.instance(for: result.best.values).script.parameters.rule.year
      let source = "Fitted " + subject(of: trials, naming: name.asFigureName)
      let style = flags.sweep.style
      let span = TimeSpan(style.per, stepsInYear: year)
      var chart = result.chart(source: source, per: span).styled(style, stepsInYear: year)
      TextChart(chart, pen: bench.isASCII ? .ascii : .braille)
        .lines(width: min(bench.width, 100) - 1, height: Self.chartRows).forEach(bench.print)
      result.sentences.forEach(bench.print)
      warnings.forEach(bench.warn)

      // A figure travels without the terminal's warnings, so it keeps the gist of the first few.
      chart.notes += result.warnings.prefix(3).map(\.finding)
      try outputs.draw(
        chart, in: outputs.figures, "the fitted band", table: result.curve.writeTable)
      guard let path = flags.fit.save else { return }
      defer { bench.showProgress("") }
      let saved = try result.savedRun()
      try outputs.write(path, saved.summary) { try $0.write(saved.text) }
    }
  }

  private func subject(of trials: Trials, naming scenario: String) -> String {
    let reporting = flags.fit.reporting
    let target = trials.target
    return
      "\(target.data.count.name) in \(scenario) to \(target.values.count.counting("count")) of \(target.data.column.quoted), "
      + (reporting.share == .always ? "" : "\(reporting.share.text) reported, ")
      + (reporting.delay == 0 ? "" : "delay \(reporting.delay.text), ")
      + "seed \(trials.probe.seed)."
  }

  private func search(with trials: Trials) throws -> FitResult {
    var search = Search(trials)
    let outcome = Result { try FitResult(search.run(), of: trials) }
    bench.showProgress("")
    if let (count, first) = trials.refused, count < trials.count {
      bench.warn(
        "Skipped \(count.grouped) of \(trials.count.counting("trial")), whose values are impossible. The first: \(first)"
      )
    }
    if case .failure(let error) = outcome, error as? EpidemicError == .cancelled {
      concludeUnfinished(trials)
    }
    return try outcome.get()
  }

  private func conclude(with result: FitResult, warnings: [String]) {
    guard flags.isJSON else { return bench.print(result.estimate.line) }
    let probe = result.trials.probe
    let rest: JSON.Members = [
      ("scatter", .number((result.best.reports.scatter * 1e4).rounded() / 1e4)),
      ("converged", .bool(result.posterior.ending != .unconverged)),
      ("engine", .string(probe.engine.rawValue)), ("seed", JSON(probe.seed)),
      ("warnings", JSON(warnings)), ("curve", result.curve.json),
    ]
    bench.emit(json: result.estimate.json + rest)
  }

  private func concludeUnfinished(_ trials: Trials) {
    let estimate = trials.best.map { trial, verdict in
      Estimate(
        values: zip(unknowns, trial.values).map { ($0.name, $1, nil) }, from: trial.from,
        error: verdict.error, totalCases: Int(verdict.totalCases))
    }
    bench.print(
      "Unfinished: stopped after \(trials.runs.counting("run"))"
        + (estimate == nil
          ? "." : ". The best so far is one trial's, and has no intervals. No file was written."))
    if flags.isJSON {
      bench.emit(json: (estimate?.json ?? []) + [("unfinished", .bool(true))])
    } else if let estimate {
      bench.print(estimate.line + " unfinished=true")
    }
  }
}
