import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// `contagion sweep`: repeats scenarios for many values and seeds, and sums up the results.
package struct Sweep: Sendable {
  private let plan: SweepPlan
  private let bench: Workbench

  private var options: SweepOptions { bench.flags.sweep }

  /// Checks the flags, as far as they can be without the scenarios.
  package init(at bench: Workbench) throws(Refusal) {
    plan = try SweepPlan(bench.flags, files: bench.store.files)
    self.bench = bench
  }

  /// Blocks until the sweep is over. If it is cancelled or a run fails, it throws, and the file
  /// keeps the rows that had finished.
  package func run() throws {
    plan.combinations.variations.compactMap(\.warning).forEach(bench.warn)
    let survey = try SweepSurvey(plan, at: bench)
    (options.warnings(measuring: plan.measure) + survey.warnings).forEach(bench.warn)
    if plan.isSolved, ![1, SweepOptions().runs].contains(options.runs) {
      bench.warn("--runs changes nothing: the equations have one solution for each value.")
    }
    var summary = Summary(
      plan.combinations, measure: plan.measure.name, isSolved: plan.isSolved,
      isOnlyTookOff: options.isOnlyTookOff)
    if survey.goals.count == 1 { summary.goal = survey.goals.first }
    let year = survey.first.parameters.rule.year
    let curves = SweepCurves(plan, stepsInYear: year)
    let shard = options.shardName

    try OutputFiles(at: bench).open { outputs in
      try outputs.open(options.out) { table in
        bench.print(
          survey.overview(of: survey.names) + (shard.map { " (shard \($0))" } ?? "") + ".")
        try makeRuns(of: survey, into: &summary, table: table, curves: curves)
      }
      show(summary, of: survey)
      let source =
        (shard.map { "Only shard \($0). " } ?? "")
        + survey.overview(of: survey.names.map(\.withoutFolder)) + "."
      try outputs.plot(summary, source: source, stepsInYear: year)
      try outputs.draw(
        curves.chart(source: source, of: summary).styled(options.style, stepsInYear: year),
        in: options.curves, "the \(curves.subject) over time", table: curves.writeTable)
    }
    curves.notes.forEach(bench.print)
    guard bench.flags.isJSON else { return }
    let source: JSON.Members = [
      ("scenarios", JSON(survey.names)), ("seed", plan.isSolved ? .null : JSON(survey.seeds[0])),
      ("shard", shard.map(JSON.string) ?? .null),
    ]
    bench.emit(json: source + summary.json)
  }

  private func show(_ summary: Summary, of survey: SweepSurvey) {
    if !bench.flags.isJSON {
      summary.lines(width: bench.width, isASCII: bench.isASCII).forEach(bench.print)
    }
    summary.warnings.forEach(bench.warn)
    survey.remarks.forEach(bench.print)
    if options.runs == 1, !plan.isSolved, survey.first.seed != nil {
      bench.print(
        "No run here has seed \(survey.seeds[0]) itself. For that one, use 'contagion run'.")
    }
    if let out = options.out {
      bench.print(OutputFiles.reply(on: out, summary.runCount.counting("row") + "."))
    }
  }

  private func makeRuns(
    of survey: SweepSurvey, into summary: inout Summary, table: (any FileWriter)?,
    curves: SweepCurves
  ) throws {
    var results = try table.map { try ResultsFile(survey, file: $0) }
    let start: ContinuousClock.Instant = .now
    var warnings = RunWarnings(plan: plan)
    // Counted runs that go side by side share their bookkeeping.
    let most =
      plan.startAndSteps(of: survey.first) == nil ? 1 : plan.rows.count / bench.runner.threads
    let size = max(1, min(most, 200))
    do {
      defer { bench.showProgress("") }
      try bench.runner.work(on: plan.batches(of: size), largestGroup: survey.largestGroup) {
        var worker = SweepWorker(survey: survey, curves: curves, runner: $0)
        return { try worker.finish(plan.rows(ofBatch: $0, of: size)) }
      } report: { batches in
        let runs = batches.flatMap(\.result)
        for run in runs {
          summary.add(run.entry, to: plan.combination(ofRow: run.row))
          warnings.add(run)
        }
        try results?.add(runs)
        bench.show(done: summary.runCount, of: plan.rows.count, since: start)
        try bench.runner.monitor.report(Double(summary.runCount) / Double(max(1, plan.rows.count)))
      }
    } catch let error where !(error is FileProblem) {
      try results?.close()
      if let out = options.out, out != OutputFiles.standardOutput, summary.runCount > 0 {
        bench.print("\(out) keeps the \(summary.runCount.counting("run")) that finished.")
      }
      throw error
    }
    warnings.lines(given: survey.warnings).forEach(bench.warn)
    if options.shardCount == 1 { warnings.ofIdenticalRuns.forEach(bench.warn) }
  }
}

/// How one row's run ended.
struct FinishedRun: Sendable {
  let row: Int
  let sample: StepCounts
  let entry: Summary.Entry
  let warnings: [String]
}

/// Makes the runs of one thread, reading the scenario once for each combination that it meets.
private struct SweepWorker {
  let survey: SweepSurvey
  let curves: SweepCurves
  let runner: ScriptRunner
  var current: (combination: Int, script: Script)? = nil

  private var plan: SweepPlan { survey.plan }

  mutating func finish(_ rows: Range<Int>) throws -> [FinishedRun] {
    let combination = plan.combination(ofRow: rows.lowerBound)
    let known = current?.combination == combination ? current?.script : nil
    let script = try known ?? survey.script(for: combination)
    current = (combination, script)
    let first = survey.seeds[plan.combinations.baseline(of: combination)]
    let seeds = rows.map { ScriptRunner.seed(ofRun: plan.run(ofRow: $0), from: first) }
    // If they are refused, each run alone will say why.
    let together = try? finishTogether(rows, of: script, seeds: seeds)
    return try rows.enumerated().map {
      try together?[$0] ?? finish($1, of: script, seed: seeds[$0])
    }
  }

  private func finishTogether(_ rows: Range<Int>, of script: Script, seeds: [UInt64]) throws
    -> [FinishedRun?]?
  {
    guard let (start, steps) = plan.startAndSteps(of: script) else { return nil }
    let world = CountsWorld(
      script.layout, rule: script.parameters.rule, runs: seeds.count, usesMeans: plan.isSolved)
    var warnings: [String] = []
    _ = try runner.play(start, seed: seeds[0], world: world, warn: { warnings.append($0) })
    let endings = try world.finish(seeds: seeds, by: steps, monitor: runner.monitor)
    return rows.enumerated().map { index, row in
      guard let (sample, isOver) = endings[index] else { return nil }
      let entry = Summary.Entry(
        seed: seeds[index], measured: plan.measure.value(in: sample), totalCases: sample.totalCases,
        tookOff: sample.tookOff, couldGoOn: !isOver)
      return FinishedRun(row: row, sample: sample, entry: entry, warnings: warnings)
    }
  }

  private func finish(_ row: Int, of script: Script, seed: UInt64) throws -> FinishedRun {
    do {
      var warnings: [String] = []
      let run = try runner.play(script, seed: seed, warn: { warnings.append($0) })
      let status = run.status
      // The row holds the seed that replays it, even if the scenario moves on to another.
      var entry = Summary.Entry(
        seed: seed,
        measured: try run.read { try $0.number(of: plan.measure, monitor: runner.monitor) },
        totalCases: status.totalCases, tookOff: status.sample.tookOff, couldGoOn: status.canAdvance)
      entry.reachedGoal = try script.survey.goal.map { goal in
        try run.read { try goal.holds(in: $0, monitor: runner.monitor) }
      }
      entry.isAtLimit =
        script.waitsForTheEnd && status.canChange && status.canGoOnForever
        && entry.reachedGoal != true
      let counts = status.totalCases > 0 && (entry.tookOff || !plan.flags.sweep.isOnlyTookOff)
      try curves.add(counts ? run : nil, ofRow: row, monitor: runner.monitor)
      return FinishedRun(row: row, sample: status.sample, entry: entry, warnings: warnings)
    } catch let refusal as Refusal {
      var values = plan.combinations.assignments(of: plan.combination(ofRow: row))
      values.append(plan.isSolved ? "the equations" : "seed \(seed)")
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

/// What there is to warn of once a sweep's runs are in.
struct RunWarnings {
  private static let mostKinds: Int = 10

  let plan: SweepPlan
  /// Warnings that differ only in their numbers are of one kind, and are given once.
  var kinds: [String: (row: Int, text: String, runs: Int)] = [:]
  /// For each combination, the sum of its runs' hashes, whatever order they came in.
  var sums: [Int: Int] = [:]

  /// The earliest row stands for the rest, so threads change nothing.
  mutating func add(_ run: FinishedRun) {
    var seen: Set<String> = []
    for text in run.warnings.prefix(Self.mostKinds) {
      let kind = text.filter { !$0.isNumber && $0 != "," }
      guard seen.insert(kind).inserted else { continue }
      let old = kinds[kind] ?? (run.row, text, 0)
      kinds[kind] = (min(run.row, old.row), run.row < old.row ? text : old.text, old.runs + 1)
    }
    let counts = ResultsFile.metrics.map { $0.value(in: run.sample) }
    sums[plan.combination(ofRow: run.row), default: 0] &+=
      (counts + [Double(run.sample.step), run.entry.measured]).hashValue
  }

  /// The runs' own, less those that were `given` before the first.
  func lines(given: [String]) -> [String] {
    kinds.values.filter { kind in !given.contains { $0.hasSuffix(kind.text) } }
      .sorted { ($0.row, $0.text) < ($1.row, $1.text) }.prefix(Self.mostKinds)
      .map { row, text, runs in
        let values = plan.combinations.assignments(of: plan.combination(ofRow: row))
        return "\(text) (In \(runs.grouped) of \(plan.rows.count.counting("run"))"
          + (values.isEmpty ? ".)" : ", first with \(values.joined(separator: ", ")).)")
      }
  }

  /// About each `--vary` that changes nothing. Runs share their seeds across values, so they then repeat exactly.
  var ofIdenticalRuns: [String] {
    var stride = plan.combinations.count
    return plan.combinations.variations.compactMap { variation in
      let count = variation.values.count
      stride /= count
      guard count > 1, sums.allSatisfy({ $1 == sums[$0 - $0 / stride % count * stride] })
      else { return nil }
      return plan.combinations.isComparison && variation.name == Combinations.scenarioName
        ? "Every scenario gave the same runs. Check that the files differ before the end."
        : "Every value of --vary \(variation.name) gave the same runs. Check that it acts before they end."
    }
  }
}
