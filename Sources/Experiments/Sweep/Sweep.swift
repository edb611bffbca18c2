import Commands
import Counts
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
    self.request = request
    files = store.files
    self.output = output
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
    let survey = try SweepSurvey(request, scenarios: scenarios, monitor: monitor)
    (options.warnings(measuring: request.measure) + survey.warnings).forEach(output.warn)
    if request.isSolved, ![1, SweepOptions().runs].contains(options.runs) {
      output.warn("--runs changes nothing: the equations have one solution for each value.")
    }
    var summary = Summary(
      plan.combinations, measure: request.measure.name, isSolved: request.isSolved,
      isOnlyTookOff: options.isOnlyTookOff)
    if survey.goals.count == 1 { summary.goal = survey.goals.first }
    let outputs = OutputFiles(request.flags, in: files, output: output, monitor: monitor)
    let year = survey.first.parameters.rule.year
    if let shard { outputs.ending = ", in shard \(shard) alone." }
    let span = TimeSpan(options.style.per, stepsInYear: year)
    let curves = SweepCurves(
      plan, following: request.followed, isSolved: request.isSolved,
      per: options.drawsCurves ? span : nil)

    try outputs.open {
      try outputs.open(options.out) { table in
        output.print(
          overview(of: scenarios.names, survey) + (shard.map { " (shard \($0))" } ?? "") + ".")
        try makeRuns(
          survey, into: &summary, table: table, curves: options.curves.isEmpty ? nil : curves,
          monitor: monitor)
      }
      show(summary, survey)
      let source =
        (shard.map { "Only shard \($0). " } ?? "")
        + overview(of: scenarios.names.map(\.withoutFolder), survey) + "."
      try outputs.plot(summary, source: source, stepsInYear: year)
      let what = "the \(curves.subject) over time"
      for path in options.curves {
        try ChartFormat(of: path) == nil
          ? outputs.write(path, what, curves.writeTable)
          : outputs.draw(
            curves.chart(source: source, of: summary).styled(options.style, stepsInYear: year),
            in: path, what)
      }
    }
    curves.notes.forEach(output.print)
    guard request.flags.isJSON else { return }
    let source: JSON.Members = [
      ("scenarios", JSON(scenarios.names)),
      ("seed", request.isSolved ? .null : JSON(survey.seeds[0])),
      ("shard", shard.map(JSON.string) ?? .null),
    ]
    output.emit(json: source + summary.json)
  }

  private func overview(of names: [String], _ survey: SweepSurvey) -> String {
    let seed = Set(survey.seeds).count > 1 ? "each value's seed" : "seed \(survey.seeds[0])"
    let subject = names.count > 4 ? names.count.counting("scenario") : names.listed(joinedBy: "and")
    guard !request.isSolved else {
      return "\(plan.rows.count.counting("solution")) of \(subject) by equations"
    }
    let engine = survey.first.engine == .counts ? " by counts" : ""
    return
      "\(plan.rows.count.counting("run")) of \(subject)\(engine), with seeds derived from \(seed)"
  }

  private func show(_ summary: Summary, _ survey: SweepSurvey) {
    if !request.flags.isJSON {
      summary.lines(width: output.width, isASCII: output.isASCII).forEach(output.print)
    }
    summary.warnings.forEach(output.warn)
    (scenarios.remarks + [survey.chanceNote].compactMap { $0 }).forEach(output.print)
    if options.runs == 1, !request.isSolved, survey.first.seed != nil {
      output.print(
        "No run here has seed \(survey.seeds[0]) itself. For that one, use 'contagion run'.")
    }
    if let out = options.out {
      output.print(OutputFiles.reply(on: out, summary.runCount.counting("row") + "."))
    }
  }

  private func makeRuns(
    _ survey: SweepSurvey, into summary: inout Summary, table: (any FileWriter)?,
    curves: SweepCurves?, monitor: WorkMonitor
  ) throws {
    var results = try table.map {
      try ResultsFile(request, of: scenarios, survey: survey, file: $0)
    }
    let start: ContinuousClock.Instant = .now
    var warnings = RunWarnings(plan: plan)
    do {
      defer { output.showProgress("") }
      // Counted runs that go side by side share their bookkeeping.
      let most = request.startAndSteps(of: survey.first) == nil ? 1 : plan.rows.count / pool.threads
      let size = max(1, min(most, 200))
      try pool.work(on: plan.batches(of: size), largestGroup: survey.largestGroup) {
        let work = makeWork(for: $0, survey: survey, curves: curves)
        return { try work(plan.rows(ofBatch: $0, of: size)) }
      } report: { batches in
        let runs = batches.flatMap(\.result)
        for (row, run) in runs {
          summary.add(run.entry, to: plan.combination(ofRow: row))
          warnings.add(run, ofRow: row)
        }
        try results?.add(runs)
        output.show(done: summary.runCount, of: plan.rows.count, since: start)
        try monitor.report(Double(summary.runCount) / Double(max(1, plan.rows.count)))
      }
    } catch let error where !(error is FileProblem) {
      try results?.close()
      if let out = options.out, out != OutputFiles.standardOutput, summary.runCount > 0 {
        output.print("\(out) keeps the \(summary.runCount.counting("run")) that finished.")
      }
      throw error
    }
    warnings.lines(given: survey.warnings).forEach(output.warn)
    if options.shardCount == 1 { warnings.ofIdenticalRuns.forEach(output.warn) }
  }

  /// Makes the runs of one thread, reading the scenario once for each combination that it meets.
  private func makeWork(for runner: ScriptRunner, survey: SweepSurvey, curves: SweepCurves?)
    -> (Range<Int>) throws -> [(row: Int, result: FinishedRun)]
  {
    var current: (combination: Int, script: Script)?
    return { rows in
      let combination = plan.combination(ofRow: rows.lowerBound)
      let known =
        current?.combination == combination ? current?.script : survey.scripts[combination]
      let script = try known ?? scenarios.script(for: combination)
      current = (combination, script)
      let first = survey.seeds[plan.combinations.baseline(of: combination)]
      let seeds = rows.map { ScriptRunner.seed(ofRun: plan.run(ofRow: $0), from: first) }
      // If they are refused, each run alone will say why.
      let together = try? finishTogether(script, seeds: seeds, runner: runner)
      return try rows.enumerated().map { index, row in
        (row, try together?[index] ?? finish(script, seeds[index], row: row, runner, curves))
      }
    }
  }

  private func finishTogether(_ script: Script, seeds: [UInt64], runner: ScriptRunner) throws
    -> [FinishedRun?]?
  {
    guard let (start, steps) = request.startAndSteps(of: script) else { return nil }
    let world = CountsWorld(
      script.layout, rule: script.parameters.rule, runs: seeds.count, usesMeans: request.isSolved)
    var warnings: [String] = []
    _ = try runner.play(start, seed: seeds[0], world: world, warn: { warnings.append($0) })
    let endings = try world.finish(seeds: seeds, by: steps, monitor: runner.monitor)
    return zip(seeds, endings).map { seed, ending in
      guard let (sample, isOver) = ending else { return nil }
      let entry = Summary.Entry(
        seed: seed, measured: request.measure.value(in: sample), totalCases: sample.totalCases,
        tookOff: sample.tookOff, couldGoOn: !isOver)
      return FinishedRun(sample: sample, entry: entry, warnings: warnings)
    }
  }

  private func finish(
    _ script: Script, _ seed: UInt64, row: Int, _ runner: ScriptRunner, _ curves: SweepCurves?
  ) throws -> FinishedRun {
    do {
      var warnings: [String] = []
      let run = try runner.play(script, seed: seed, warn: { warnings.append($0) })
      let status = run.status
      // The row holds the seed that replays it, even if the scenario moves on to another.
      var entry = Summary.Entry(
        seed: seed,
        measured: try run.read { try $0.number(of: request.measure, monitor: runner.monitor) },
        totalCases: status.totalCases, tookOff: status.sample.tookOff, couldGoOn: status.canAdvance)
      entry.reachedGoal = try script.survey.goal.map { goal in
        try run.read { try goal.holds(in: $0, monitor: runner.monitor) }
      }
      entry.isAtLimit =
        script.waitsForTheEnd && status.canChange && status.canGoOnForever
        && entry.reachedGoal != true
      let counts = status.totalCases > 0 && (entry.tookOff || !options.isOnlyTookOff)
      try curves?.add(counts ? run : nil, ofRow: row, monitor: runner.monitor)
      return FinishedRun(sample: status.sample, entry: entry, warnings: warnings)
    } catch let refusal as Refusal {
      var values = plan.combinations.assignments(of: plan.combination(ofRow: row))
      values.append(request.isSolved ? "the equations" : "seed \(seed)")
      throw Refusal("\(refusal) (With \(values.joined(separator: ", ")).)")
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
