import Commands
import Counts
import Epidemic
import Runs
import Scenarios
import Sweep

/// Takes a trial's runs through a particle filter.
struct Particles {
  let trial: Trial
  let instance: FitModel.Instance
  let flow: Flow?
  let filter: ParticleFilter
  let runner: ScriptRunner

  /// All in one `CountsWorld`, under one executor and one set of plans.
  func runInStep() throws {
    let (script, area): (Script, Area) = (instance.script, instance.reporting.area ?? .all)
    let world: CountsWorld = CountsWorld(
      script.layout, rule: script.parameters.rule, runs: trial.particles)
    func observe(_ step: Int) {
      guard step <= filter.lastStep else { return }
      let values: [Double] =
        flow.map { world.totals(of: $0, in: area) } ?? world.counts(of: .sick, in: area)
      if let parents: [Int] = filter.observe(values, at: step) { world.resample(parents) }
      if step == filter.lastRowStep { filter.note(totalCases: world.totals(of: .cases, in: .all)) }
    }
    var step: Int = 0
    let run: Run = try runner.play(script, seed: trial.seed, world: world) {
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
    var seeds: DrawStream = DrawStream(Draws(key: trial.seed))
    var runs: [(run: Run, past: [Reading])] = try (0..<trial.particles).map {
      try start(seed: $0 == 0 ? trial.seed : seeds.next())
    }
    for step in 0...filter.lastStep {
      var readings: [Reading] = try runs.map { run, past in
        guard step >= past.count else { return past[step] }
        try run.advance(to: step, monitor: runner.monitor) { _ in true }
        return run.read(reading)
      }
      if let parents: [Int] = filter.observe(readings.map(\.counted), at: step) {
        runs = parents.indices.map { place in
          let (run, past): (Run, [Reading]) = runs[parents[place]]
          let isCopy: Bool = place > 0 && parents[place - 1] == parents[place]
          return (isCopy ? run.fork(seed: seeds.next()) : run, past)
        }
        readings = parents.map { readings[$0] }
      }
      if step == filter.lastRowStep { filter.note(totalCases: readings.map(\.totalCases)) }
    }
  }

  private typealias Reading = (counted: Double, totalCases: Double)

  private func reading(of grid: GridReader) -> Reading {
    let area: Area? = instance.reporting.area
    let counted: Int =
      flow.map { grid.total(of: $0, in: area) }
      ?? area.map { grid.value(of: .people([.chain(.state(.sick), [.in($0)])])) }
      ?? grid.census[.sick]
    return (Double(counted), Double(grid.total(of: .cases, in: nil)))
  }

  /// A run at the end of its script, with what it counted in the steps that the script took.
  private func start(seed: UInt64) throws -> (run: Run, past: [Reading]) {
    var past: [Reading] = []
    /// Idle steps may have been skipped, or the run may have gone back.
    func bringPast(to step: Int) {
      let count: Int = min(step, filter.lastStep + 1)
      past.removeLast(max(0, past.count - count))
      past += repeatElement(past.last ?? (0, 0), count: count - past.count)
    }
    let run: Run = try runner.play(instance.script, seed: seed) { (run: Run) in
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
