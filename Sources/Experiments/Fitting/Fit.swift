import Commands
import Epidemic
import Exports
import Platform
import Sweep

/// A fit's flags, read and checked as far as they can be without the scenario and the data.
package struct FitRequest: Sendable {
  private static let mostUnknowns: Int = 4

  let unknowns: [FittedValue]
  let dataName: String

  package init(_ flags: Options, files: any Files) throws(Refusal) {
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
  private let bench: Workbench

  private var flags: Options { bench.flags }

  /// Reads the scenario and the data that the request names.
  package init(_ request: FitRequest, at bench: Workbench) throws {
    model = try FitModel(request, at: bench)
    self.bench = bench
  }

  /// Blocks until the fit is over. If it is cancelled, it prints its best so far and throws.
  package func run() throws {
    let trials = try Trials(model, at: bench)
    let probe = trials.probe
    let name = model.experiment.scenario.name
    var doubts = model.target.data.warnings + probe.warnings
    if flags.sweep.isOnlyTookOff {
      doubts.append("--took-off changes nothing: all of a fit's runs follow the data.")
    }
    doubts.forEach(bench.warn)

    let outputs = OutputFiles(at: bench)
    var conclusion = {}
    // The result is worth having even if a file then fails.
    defer { conclusion() }
    try outputs.open {
      bench.print("Fitting " + subject(naming: name, seed: probe.seed))
      bench.print(
        "The engine is \(probe.engine.rawValue)"
          + (probe.obstacle.map { ", as counts cannot run \($0.reason)." } ?? "."))
      let result = try search(with: trials)
      let warnings = result.warnings.map { "\($0.finding) \($0.advice)" }
      conclusion = { conclude(with: result, warnings: doubts + warnings) }

      let year = try trials.instance(for: result.best.values).script.parameters.rule.year
      let source = "Fitted " + subject(naming: name.asFigureName, seed: probe.seed)
      let style = flags.sweep.style
      let span = TimeSpan(style.per, stepsInYear: year)
      var chart = result.chart(source: source, per: span).styled(style, stepsInYear: year)
      TextChart(chart, pen: bench.isASCII ? .ascii : .braille)
        .lines(width: min(bench.width, 100) - 1, height: Self.chartRows).forEach(bench.print)
      result.sentences.forEach(bench.print)
      warnings.forEach(bench.warn)

      // A figure travels without the terminal's warnings, so it keeps the gist of the first few.
      chart.notes += result.warnings.prefix(3).map(\.finding)
      let table = ([Distribution.columns] + result.curve.rows).map(CSV.line)
      for path in outputs.figures {
        try ChartFormat(of: path) == nil
          ? outputs.write(path, "the fitted band at each step") { try $0.write(table.joined()) }
          : outputs.draw(chart, in: path, "the data over the fitted band")
      }
      guard let path = flags.fit.save else { return }
      defer { bench.showProgress("") }
      let saved = try result.savedRun()
      try outputs.write(path, saved.summary) { try $0.write(saved.text) }
    }
  }

  private func subject(naming scenario: String, seed: UInt64) -> String {
    let reporting = flags.fit.reporting
    let target = model.target
    return
      "\(target.data.count.name) in \(scenario) to \(target.values.count.counting("count")) of \(target.data.column.quoted), "
      + (reporting.share == .always ? "" : "\(reporting.share.text) reported, ")
      + (reporting.delay == 0 ? "" : "delay \(reporting.delay.text), ") + "seed \(seed)."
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
        values: zip(model.unknowns, trial.values).map { ($0.name, $1, nil) }, from: trial.from,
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
