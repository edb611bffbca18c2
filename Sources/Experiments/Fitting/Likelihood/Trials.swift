import Commands
import Epidemic
import Runs
import Scenarios
import Sweep

/// Weighs a fit's trials, batch by batch, and keeps count of them and of those that were refused.
final class Trials {
  /// How many runs there will be, as far as is known.
  var planned: Int = 0
  private(set) var runs: Int = 0
  private(set) var count: Int = 0
  private(set) var refused: (count: Int, first: Refusal)? = nil
  /// The likeliest so far, for a search that is stopped.
  private(set) var best: (trial: Trial, verdict: Verdict)? = nil

  let model: FitModel
  let probe: ScenarioProbe
  let bench: Workbench
  private let start: ContinuousClock.Instant

  var target: FitTarget { model.target }
  var space: SearchSpace { SearchSpace(unknowns: probe.unknowns, target: target) }

  init(_ model: FitModel, at bench: Workbench) throws {
    self.model = model
    self.bench = bench
    probe = try ScenarioProbe(model, fallbackSeed: bench.fallbackSeed)
    start = .now
  }

  func instance(for values: [String]) throws(Refusal) -> FitModel.Instance {
    try model.instance(for: values, on: probe.engine)
  }

  /// As many particles as there is memory for. While they are forked, the old and the new are both held.
  var roomForParticles: Int {
    guard probe.engine == .people else { return probe.engine == .counts ? .max : 1 }
    return max(1, bench.runner.room(forGroupsOf: probe.largestGroup) / 2)
  }

  /// For a batch in which none was possible.
  var failure: Refusal { refused?.first ?? Refusal("No trial could be run. Check the ranges.") }

  /// In order, with `nil` for impossible values. `engine` takes the place of the fit's own.
  func weigh(
    _ trials: [Trial], recording: ParticleFilter.Recording? = nil, on engine: EngineKind? = nil
  ) throws -> [Verdict?] {
    let engine = engine ?? probe.engine
    let runsInStep = probe.runsInStep && engine == .counts
    let held = engine != .people ? 1 : probe.largestGroup * (2 * (trials.first?.particles ?? 1) - 1)
    var outcomes: [Result<Verdict, Refusal>?] = trials.map { _ in nil }

    try bench.runner.work(on: trials.indices, largestGroup: held) { [model] runner in
      var current: (values: [String], instance: FitModel.Instance)?
      return { row throws -> Result<Verdict, Refusal> in
        let trial = trials[row]
        do {
          let instance =
            try current.flatMap { $0.values == trial.values ? $0.instance : nil }
            ?? model.instance(for: trial.values, on: engine)
          current = (trial.values, instance)
          if engine != .people, let obstacle = CountsObstacle(in: instance.script, isSilent: true) {
            throw obstacle.refusal
          }
          let filter = ParticleFilter(
            trial, of: instance, against: model.target, recording: recording)
          try runsInStep ? filter.runInStep(on: runner) : filter.runApart(on: runner)
          return .success(filter.result)
        } catch let refusal as Refusal where !runner.isForMemory(refusal) {
          return .failure(refusal)
        }
      }
    } report: { results in
      for (row, result) in results {
        runs += trials[row].particles
        count += 1
        outcomes[row] = result
        guard recording == nil, case .success(let verdict) = result else { continue }
        if verdict.logLikelihood > best?.verdict.logLikelihood ?? -.infinity {
          best = (trials[row], verdict)
        }
      }
      bench.show(done: runs, of: max(runs, planned), since: start)
      try bench.runner.monitor.check()
    }
    for case .failure(let refusal)? in outcomes {
      refused = ((refused?.count ?? 0) + 1, refused?.first ?? refusal)
    }
    return outcomes.map { try? $0?.get() }
  }
}

/// The two ways to take a trial's runs through its filter.
extension ParticleFilter {
  private var count: Metric { target.data.count }

  /// What the data count, if it is how many there are now.
  private var level: Area {
    instance.reporting.area.map { .chain(count.areas[0], [.in($0)]) } ?? count.areas[0]
  }

  /// All in one `CountsWorld`, under one executor and one set of plans.
  func runInStep(on runner: ScriptRunner) throws {
    let script = instance.script
    let area = instance.reporting.area ?? .all
    let world = CountsWorld(script.layout, rule: script.parameters.rule, runs: trial.particles)
    func report(_ step: Int) {
      guard step <= lastStep else { return }
      let values = count.flow.map { world.totals(of: $0, in: area) } ?? world.counts(of: level)
      if let parents = observe(values, at: step) { world.resample(parents) }
      if step == lastRowStep { note(totalCases: world.totals(of: .cases, in: .all)) }
    }
    var step = 0
    let run = try runner.play(script, seed: trial.seed, world: world) {
      $0.beforeStep = {
        report(step)
        step += 1
      }
    }
    try run.advance(to: lastStep, monitor: runner.monitor) { _ in true }
    report(step)
  }

  /// Each is a run of its own, which is forked to take another's place. The first has the trial's seed.
  func runApart(on runner: ScriptRunner) throws {
    var seeds = DrawStream(Draws(key: trial.seed))
    var runs: [(run: Run, past: [Reading])] = try (0..<trial.particles).map {
      try start(seed: $0 == 0 ? trial.seed : seeds.next(), on: runner)
    }
    for step in 0...lastStep {
      var readings = try runs.map { run, past in
        guard step >= past.count else { return past[step] }
        try run.advance(to: step, monitor: runner.monitor) { _ in true }
        return run.read(reading)
      }
      if let parents = observe(readings.map(\.counted), at: step) {
        runs = parents.indices.map { place in
          let (run, past) = runs[parents[place]]
          let isCopy = place > 0 && parents[place - 1] == parents[place]
          return (isCopy ? run.fork(seed: seeds.next()) : run, past)
        }
        readings = parents.map { readings[$0] }
      }
      if step == lastRowStep { note(totalCases: readings.map(\.totalCases)) }
    }
  }

  private typealias Reading = (counted: Double, totalCases: Double)

  private func reading(of grid: GridReader) -> Reading {
    func total(of flow: Flow, in area: Area?) -> Double {
      grid.decimals(of: [area ?? .all])?[total: flow] ?? Double(grid.total(of: flow, in: area))
    }
    let counted = count.flow.map { total(of: $0, in: instance.reporting.area) }
    return (counted ?? grid.number(of: .people([level])), total(of: .cases, in: nil))
  }

  /// A run at the end of its script, with what it counted in the steps that the script took.
  private func start(seed: UInt64, on runner: ScriptRunner) throws -> (run: Run, past: [Reading]) {
    var past: [Reading] = []
    /// Idle steps may have been skipped, or the run may have gone back.
    func bringPast(to step: Int) {
      let count = min(step, lastStep + 1)
      past.removeLast(max(0, past.count - count))
      past += repeatElement(past.last ?? (0, 0), count: count - past.count)
    }
    let run = try runner.play(instance.script, seed: seed) { (run: Run) in
      run.beforeStep = { [self, unowned run] in
        bringPast(to: run.step)
        past.append(run.read(reading))
      }
    }
    run.beforeStep = nil
    bringPast(to: run.step)
    return (run, past)
  }
}
