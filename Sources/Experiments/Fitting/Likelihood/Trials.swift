import Commands
import Counts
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
  let target: FitTarget
  let probe: ScenarioProbe
  let pool: RunPool
  let monitor: WorkMonitor
  private let output: SweepOutput
  private let start: ContinuousClock.Instant = .now

  init(
    model: FitModel, target: FitTarget, probe: ScenarioProbe, pool: RunPool, output: SweepOutput,
    monitor: WorkMonitor
  ) {
    self.model = model
    self.target = target
    self.probe = probe
    self.pool = pool
    self.output = output
    self.monitor = monitor
  }

  /// As many particles as there is memory for. While they are forked, the old and the new are both held.
  var roomForParticles: Int {
    guard probe.engine == .people else { return probe.engine == .counts ? .max : 1 }
    return max(1, pool.room(forGroupsOf: probe.largestGroup) / 2)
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
    var verdicts: [Verdict?] = trials.map { _ in nil }
    var refusals: [(row: Int, refusal: Refusal)] = []

    try pool.work(on: trials.indices, largestGroup: held) { [model, target] runner in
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
          let filter = ParticleFilter(trial, of: instance, against: target, recording: recording)
          let particles = Particles(
            trial: trial, instance: instance, count: target.data.count, filter: filter,
            runner: runner)
          try runsInStep ? particles.runInStep() : particles.runApart()
          return .success(filter.result)
        } catch let refusal as Refusal where !runner.isForMemory(refusal) {
          return .failure(refusal)
        }
      }
    } report: { results in
      for (row, result) in results {
        runs += trials[row].particles
        count += 1
        switch result {
        case .failure(let refusal): refusals.append((row, refusal))
        case .success(let verdict):
          verdicts[row] = verdict
          if recording == nil, verdict.logLikelihood > best?.verdict.logLikelihood ?? -.infinity {
            best = (trials[row], verdict)
          }
        }
      }
      output.show(done: runs, of: max(runs, planned), since: start)
      try monitor.check()
    }
    if let first = refusals.min(by: { $0.row < $1.row })?.refusal {
      refused = ((refused?.count ?? 0) + refusals.count, refused?.first ?? first)
    }
    return verdicts
  }
}

/// Takes a trial's runs through a particle filter.
struct Particles {
  let trial: Trial
  let instance: FitModel.Instance
  let count: Metric
  let filter: ParticleFilter
  let runner: ScriptRunner

  /// What the data count, if it is how many there are now.
  private var level: Area {
    instance.reporting.area.map { .chain(count.areas[0], [.in($0)]) } ?? count.areas[0]
  }

  /// All in one `CountsWorld`, under one executor and one set of plans.
  func runInStep() throws {
    let script = instance.script
    let area = instance.reporting.area ?? .all
    let world = CountsWorld(script.layout, rule: script.parameters.rule, runs: trial.particles)
    func observe(_ step: Int) {
      guard step <= filter.lastStep else { return }
      let values = count.flow.map { world.totals(of: $0, in: area) } ?? world.counts(of: level)
      if let parents = filter.observe(values, at: step) { world.resample(parents) }
      if step == filter.lastRowStep { filter.note(totalCases: world.totals(of: .cases, in: .all)) }
    }
    var step = 0
    let run = try runner.play(script, seed: trial.seed, world: world) {
      $0.beforeStep = {
        observe(step)
        step += 1
      }
    }
    try run.advance(to: filter.lastStep, monitor: runner.monitor) { _ in true }
    observe(step)
  }

  /// Each is a run of its own, which is forked to take another's place. The first has the trial's seed.
  func runApart() throws {
    var seeds = DrawStream(Draws(key: trial.seed))
    var runs: [(run: Run, past: [Reading])] = try (0..<trial.particles).map {
      try start(seed: $0 == 0 ? trial.seed : seeds.next())
    }
    for step in 0...filter.lastStep {
      var readings = try runs.map { run, past in
        guard step >= past.count else { return past[step] }
        try run.advance(to: step, monitor: runner.monitor) { _ in true }
        return run.read(reading)
      }
      if let parents = filter.observe(readings.map(\.counted), at: step) {
        runs = parents.indices.map { place in
          let (run, past) = runs[parents[place]]
          let isCopy = place > 0 && parents[place - 1] == parents[place]
          return (isCopy ? run.fork(seed: seeds.next()) : run, past)
        }
        readings = parents.map { readings[$0] }
      }
      if step == filter.lastRowStep { filter.note(totalCases: readings.map(\.totalCases)) }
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
  private func start(seed: UInt64) throws -> (run: Run, past: [Reading]) {
    var past: [Reading] = []
    /// Idle steps may have been skipped, or the run may have gone back.
    func bringPast(to step: Int) {
      let count = min(step, filter.lastStep + 1)
      past.removeLast(max(0, past.count - count))
      past += repeatElement(past.last ?? (0, 0), count: count - past.count)
    }
    let run = try runner.play(instance.script, seed: seed) { (run: Run) in
      run.beforeStep = { [unowned run] in
        bringPast(to: run.step)
        past.append(run.read(reading))
      }
    }
    run.beforeStep = nil
    bringPast(to: run.step)
    return (run, past)
  }
}
