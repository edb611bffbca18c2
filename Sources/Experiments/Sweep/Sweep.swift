import Commands
import Epidemic
import Exports
import Platform
import Runs
import Scenarios

/// `contagion sweep`: repeats a scenario for many values and seeds, and sums up the results.
package struct Sweep: Sendable {
  private static let mostWarnings: Int = 10

  private let experiment: Experiment
  private let plan: SweepPlan
  private let measure: Measure
  private let files: any Files
  private let pool: RunPool
  private let output: SweepOutput

  private var options: SweepOptions { experiment.flags.sweep }

  /// Reads the scenario that the request names.
  package init(
    _ request: SweepRequest, scenarios: ScenarioStore, fallbackSeed: UInt64, threads: Int,
    budget: MemoryBudget,
    output: SweepOutput
  ) throws {
    (plan, measure) = (request.plan, request.measure)
    experiment = try Experiment(
      request.flags, varying: plan.combinations.names, scenarios: scenarios,
      fallbackSeed: fallbackSeed)
    (files, pool, self.output) = (
      scenarios.files, RunPool(threads: threads, budget: budget), output
    )
  }

  /// Blocks until the sweep is over. If it is cancelled or a run fails, it throws, and the file
  /// keeps the rows that had finished.
  package func run(monitor: WorkMonitor) throws {
    let (seed, largestGroup) = try survey(monitor: monitor)
    let shard: String? =
      options.shardCount > 1 ? "shard \(options.shard)/\(options.shardCount)" : nil
    let overview: String =
      "\(plan.rows.count.counting("run")) of \(experiment.scenario.name), seed \(seed)"
    let extras: [String] = (options.plot.map { [$0] } ?? []) + options.curves
    for path in extras { try ChartFormat(of: path)?.checkIsAvailable(monitor: monitor) }

    var summary: Summary = Summary(plan.combinations, measure: measure.name)
    let collector: CurveCollector = CurveCollector(plan)
    let outputs: OutputFiles = OutputFiles(in: files, isForced: experiment.flags.isForced)
    try outputs.write(extras) { writers in
      try outputs.write([options.out]) { table in
        output.print(overview + (shard.map { " (\($0))" } ?? "") + ".")
        try makeRuns(
          largestGroup: largestGroup, into: &summary, table: table.values.first,
          curves: options.curves.isEmpty ? nil : collector, monitor: monitor)
      }
      for line in summary.lines(width: output.width, isASCII: output.isASCII) { output.print(line) }
      if let out: String = options.out {
        output.print("Wrote \(out): \(summary.runCount.counting("row")).")
      }
      let source: String = (shard.map { "Only \($0). " } ?? "") + overview + "."
      for (path, file) in writers {
        guard let format: ChartFormat = ChartFormat(of: path) else {
          try collector.curves.writeTable(to: file)
          continue
        }
        let chart: Chart =
          path == options.plot
          ? summary.chart(source: source)
          : collector.curves.chart(source: source, cutOffNote: summary.cutOffNote)
        try format.write(chart, to: file, monitor: monitor)
      }
    }
    for path in extras {
      let what: String = path == options.plot ? "plot of \(measure.name)" : "sick over time"
      output.print("Wrote \(path): the \(what)" + (shard.map { ", in \($0) alone." } ?? "."))
    }
    collector.curves.notes.forEach(output.print)
  }

  /// Reads the scenario with every combination, so that a bad value is found now and not hours in.
  private func survey(monitor: WorkMonitor) throws -> (seed: UInt64, largestGroup: Int) {
    plan.combinations.variations.compactMap(\.warning).forEach(output.warn)
    let first: Script = try script(for: 0)
    guard first.seed != nil || options.shardCount == 1 else {
      throw Refusal("Shards must share a seed. Add a 'seed' line to the scenario, or give --seed.")
    }
    try experiment.checkValuesCount(in: first)
    var (largestGroup, warnings): (Int, Set<String>) = (1, [])
    var hasWarnedOfRule: Bool = false
    for combination in 0..<plan.combinations.count {
      try monitor.check()
      let script: Script = combination == 0 ? first : try script(for: combination)
      try measure.check(against: script)
      largestGroup = max(largestGroup, script.parameters.groupSize)
      if !hasWarnedOfRule, case let found:[String] = script.ruleWarnings, !found.isEmpty {
        hasWarnedOfRule = true
        found.forEach(output.warn)
      }
      for warning in script.warnings where warnings.insert(warning).inserted {
        if warnings.count <= Self.mostWarnings { output.warn(warning) }
      }
    }
    if warnings.count > Self.mostWarnings {
      output.warn("And \((warnings.count - Self.mostWarnings).counting("more warning")).")
    }
    return (first.seed ?? experiment.fallbackSeed, largestGroup)
  }

  private func script(for combination: Int) throws(Refusal) -> Script {
    try experiment.script(for: plan.combinations.values(of: combination))
  }

  private func makeRuns(
    largestGroup: Int, into summary: inout Summary, table: (any FileWriter)?,
    curves: CurveCollector?, monitor: WorkMonitor
  ) throws {
    var results: ResultsFile? = try table.map { try ResultsFile(plan, measure: measure, file: $0) }
    let start: ContinuousClock.Instant = .now
    var identical: IdenticalRuns = IdenticalRuns(plan.combinations)
    do {
      defer { output.showProgress("") }
      try pool.work(on: plan.rows, largestGroup: largestGroup) {
        makeWork(for: $0, curves: curves)
      } report: { runs in
        for (row, run) in runs {
          summary.add(Summary.Entry(run), to: plan.combination(ofRow: row))
          identical.add(run, to: plan.combination(ofRow: row))
        }
        try results?.add(runs)
        let progress: ProgressLine = ProgressLine(
          done: summary.runCount, total: plan.rows.count, elapsed: .now - start)
        output.showProgress(progress.text(width: output.width))
        try monitor.report(Double(progress.done) / Double(max(1, progress.total)))
      }
    } catch let error where !(error is FileProblem) {
      try results?.close()
      if let out: String = options.out, summary.runCount > 0 {
        output.print("\(out) keeps the \(summary.runCount.counting("run")) that finished.")
      }
      throw error
    }
    if options.shardCount == 1 { identical.warnings.forEach(output.warn) }
  }

  /// Makes the runs of one thread, reading the scenario once for each combination that it meets.
  private func makeWork(for runner: ScriptRunner, curves: CurveCollector?) -> (Int) throws ->
    FinishedRun
  {
    var current: (combination: Int, script: Script)?
    return { row in
      let combination: Int = plan.combination(ofRow: row)
      let script: Script =
        try current.flatMap { $0.combination == combination ? $0.script : nil }
        ?? self.script(for: combination)
      current = (combination, script)
      let seed: UInt64 = ScriptRunner.seed(
        ofRun: plan.run(ofRow: row), from: script.seed ?? experiment.fallbackSeed)
      do {
        let run: Run = try runner.play(script, seed: seed)
        curves?.add(run.read(SickCurve.init), ofRow: row)
        // The row holds the seed that replays it, even if the scenario moves on to another.
        var status: Status = run.status
        status.seed = seed
        return FinishedRun(
          status: status,
          measured: try measure.value(in: run, status: status, monitor: runner.monitor))
      } catch let refusal as Refusal {
        let values: [String] = plan.combinations.assignments(of: combination) + ["seed \(seed)"]
        throw Refusal("\(refusal) (With \(values.joined(separator: ", ")).)")
      }
    }
  }
}
