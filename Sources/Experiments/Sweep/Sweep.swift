import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// `contagion sweep`: repeats scenarios for many values and seeds, and sums up the results.
package struct Sweep: Sendable {
  private let request: SweepRequest
  private var scenarios: SweepScenarios
  private let files: any Files
  private let pool: RunPool
  private let output: SweepOutput

  private var plan: SweepPlan { request.plan }
  private var options: SweepOptions { request.flags.sweep }
  private var shard: String? {
    options.shardCount > 1 ? "\(options.shard)/\(options.shardCount)" : nil
  }

  /// Reads the scenarios that the request names.
  package init(
    _ request: SweepRequest, scenarios store: ScenarioStore, fallbackSeed: UInt64, threads: Int,
    budget: MemoryBudget, output: SweepOutput
  ) throws {
    scenarios = try SweepScenarios(
      request.flags, combinations: request.plan.combinations, store: store,
      fallbackSeed: fallbackSeed)
    (self.request, files, self.output) = (request, store.files, output)
    pool = RunPool(threads: threads, budget: budget)
  }

  /// Blocks until the sweep is over. If it is cancelled or a run fails, it throws, and the file
  /// keeps the rows that had finished.
  package func run(monitor: WorkMonitor) throws {
    plan.combinations.variations.compactMap(\.warning).forEach(output.warn)
    var sweep = self
    try sweep.scenarios.prepare(with: pool.runner(monitor: monitor))
    try sweep.runPrepared(monitor: monitor)
  }

  private func runPrepared(monitor: WorkMonitor) throws {
    let survey: SweepSurvey = try SweepSurvey(request, scenarios: scenarios, monitor: monitor)
    (options.warnings(measuring: request.measure.name) + survey.warnings).forEach(output.warn)
    let extras: [String] = (options.plot.map { [$0] } ?? []) + options.curves
    for path in extras { try ChartFormat(of: path)?.checkIsAvailable(monitor: monitor) }

    var summary: Summary = Summary(
      plan.combinations, measure: request.measure.name, isOnlyTookOff: options.isOnlyTookOff)
    if survey.goals.count == 1 { summary.goal = survey.goals.first }
    let collector = CurveCollector(
      plan, following: request.followed,
      per: options.curves.contains { ChartFormat(of: $0) != nil }
        ? TimeSpan(options.style.per, stepsInYear: survey.first.parameters.rule.year) : nil)
    let outputs: OutputFiles = OutputFiles(
      in: files, isForced: request.flags.isForced, emit: output.emit)
    try outputs.write(extras) { writers in
      try outputs.write([options.out]) { table in
        output.print(
          overview(of: scenarios.names, survey) + (shard.map { " (shard \($0))" } ?? "") + ".")
        try makeRuns(
          survey, into: &summary, table: table.values.first,
          curves: options.curves.isEmpty ? nil : collector, monitor: monitor)
      }
      show(summary, survey)
      for (path, file) in writers {
        guard let format: ChartFormat = ChartFormat(of: path) else {
          try collector.curves.writeTable(to: file)
          continue
        }
        let source: String =
          (shard.map { "Only shard \($0). " } ?? "")
          + overview(of: scenarios.names.map(\.withoutFolder), survey) + "."
        let chart: Chart =
          path == options.plot
          ? summary.chart(source: source) : collector.curves.chart(source: source, of: summary)
        try format.write(
          chart.styled(options.style, stepsInYear: survey.first.parameters.rule.year), to: file,
          monitor: monitor)
      }
    }
    for path in extras {
      let what: String =
        path == options.plot
        ? "plot of \(summary.measure)" : "\(collector.curves.subject) over time"
      output.print(
        "Wrote \(OutputFiles.name(of: path)): the \(what)"
          + (shard.map { ", in shard \($0) alone." } ?? "."))
    }
    collector.curves.notes.forEach(output.print)
    guard request.flags.isJSON else { return }
    let source: Summary.Members = [
      ("scenarios", .array(scenarios.names.map(JSON.string))), ("seed", JSON(survey.seeds[0])),
      ("shard", shard.map(JSON.string) ?? .null),
    ]
    output.emit(summary.json(source: source).text + "\n")
  }

  private func overview(of names: [String], _ survey: SweepSurvey) -> String {
    let seed: String = Set(survey.seeds).count > 1 ? "each value's seed" : "seed \(survey.seeds[0])"
    let subject: String =
      names.count > 4 ? names.count.counting("scenario") : names.listed(joinedBy: "and")
    let engine: String = survey.first.engine == .counts ? " by counts" : ""
    return
      "\(plan.rows.count.counting("run")) of \(subject)\(engine), with seeds derived from \(seed)"
  }

  private func show(_ summary: Summary, _ survey: SweepSurvey) {
    if !request.flags.isJSON {
      summary.lines(width: output.width, isASCII: output.isASCII).forEach(output.print)
    }
    summary.warnings.forEach(output.warn)
    (scenarios.remarks + [survey.chanceNote].compactMap { $0 }).forEach(output.print)
    if options.runs == 1, survey.first.seed != nil {
      output.print(
        "No run here has seed \(survey.seeds[0]) itself. For that one, use 'contagion run'.")
    }
    if let out: String = options.out {
      output.print("Wrote \(OutputFiles.name(of: out)): \(summary.runCount.counting("row")).")
    }
  }

  private func makeRuns(
    _ survey: SweepSurvey, into summary: inout Summary, table: (any FileWriter)?,
    curves: CurveCollector?, monitor: WorkMonitor
  ) throws {
    var results: ResultsFile? = try table.map {
      try ResultsFile(
        plan, measure: request.measure, mayHaveBirths: survey.mayHaveBirths,
        hasGoal: !survey.goals.isEmpty,
        fingerprint: Fingerprint(of: scenarios, first: survey.first), file: $0)
    }
    let start: ContinuousClock.Instant = .now
    var identical: IdenticalRuns = IdenticalRuns(plan.combinations)
    var warnings: RunWarnings = RunWarnings()
    do {
      defer { output.showProgress("") }
      try pool.work(on: plan.rows, largestGroup: survey.largestGroup) {
        makeWork(for: $0, seeds: survey.seeds, curves: curves)
      } report: { runs in
        for (row, run) in runs {
          summary.add(Summary.Entry(run), to: plan.combination(ofRow: row))
          identical.add(run, to: plan.combination(ofRow: row))
          warnings.add(run.warnings, ofRow: row)
        }
        try results?.add(runs)
        let progress: ProgressLine = ProgressLine(
          done: summary.runCount, total: plan.rows.count, elapsed: .now - start)
        output.showProgress(progress.text(width: output.width))
        try monitor.report(Double(progress.done) / Double(max(1, progress.total)))
      }
    } catch let error where !(error is FileProblem) {
      try results?.close()
      if let out: String = options.out, out != StandardOutputFile.path, summary.runCount > 0 {
        output.print("\(out) keeps the \(summary.runCount.counting("run")) that finished.")
      }
      throw error
    }
    warnings.lines(in: plan, given: survey.warnings).forEach(output.warn)
    if options.shardCount == 1 { identical.warnings.forEach(output.warn) }
  }

  /// Makes the runs of one thread, reading the scenario once for each combination that it meets.
  private func makeWork(for runner: ScriptRunner, seeds: [UInt64], curves: CurveCollector?)
    -> (Int) throws -> FinishedRun
  {
    var current: (combination: Int, script: Script)?
    return { row in
      let combination: Int = plan.combination(ofRow: row)
      let script: Script =
        try current.flatMap { $0.combination == combination ? $0.script : nil }
        ?? scenarios.script(for: combination)
      current = (combination, script)
      let seed: UInt64 = ScriptRunner.seed(
        ofRun: plan.run(ofRow: row), from: seeds[plan.combinations.baseline(of: combination)])
      do {
        var warnings: [String] = []
        let run: Run = try runner.play(
          script, seed: seed, warn: { if warnings.count < 10 { warnings.append($0) } })
        // The row holds the seed that replays it, even if the scenario moves on to another.
        var status: Status = run.status
        status.seed = seed
        let reachedGoal = try script.survey.goal.map { goal in
          try run.read { try goal.holds(in: $0, monitor: runner.monitor) }
        }
        let finished = FinishedRun(
          status: status,
          measured: try request.measure.value(in: run, status: status, monitor: runner.monitor),
          reachedGoal: reachedGoal,
          isAtLimit: script.waitsForTheEnd && status.canChange && status.canGoOnForever
            && reachedGoal != true,
          warnings: warnings)
        let counts =
          status.totalCases > 0 && (!options.isOnlyTookOff || Summary.Entry(finished).tookOff)
        try curves?.add(counts ? run : nil, ofRow: row, monitor: runner.monitor)
        return finished
      } catch let refusal as Refusal {
        let values: [String] = plan.combinations.assignments(of: combination) + ["seed \(seed)"]
        throw Refusal("\(refusal) (With \(values.joined(separator: ", ")).)")
      }
    }
  }
}

extension Script {
  /// Whether its last steps name no number, and so stop only with the outbreak or at the limit.
  fileprivate var waitsForTheEnd: Bool {
    switch lastSteps.map({ lines[$0].command }) {
    case .run(.finish(nil)), .run(.finishOnce), .wait(nil): true
    default: false
    }
  }
}
