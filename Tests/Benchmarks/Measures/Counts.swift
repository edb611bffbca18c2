import Commands
import Epidemic
import Foundation
import Runs
import Sweep

extension Benchmark {
  static let counts: Benchmark = Benchmark(name: "counts") { _ in
    let (rule, size, runs): (WhatIfRule, Int, Int) = (WhatIfRule.all[1], 10_000_000, 10_000)
    let desk: Desk = try Desk(
      "set infection-factor \(rule.factor); set mixing well-mixed; set chance \(rule.chance)%\n"
        + "set sick-for \(rule.sickFor); infect random 100; finish\n")

    func sweep() throws -> Double {
      try desk.secondsToSweep("-n \(size) --engine counts --runs \(runs)") / Double(runs)
    }
    /// As a fit takes them.
    func sideBySide() -> Double {
      seconds {
        for batch in 0..<runs / 100 {
          let (world, draws): (CountsWorld, Draws) = (
            CountsWorld(GroupLayout(size: size), rule: rule.rule, runs: 100),
            Draws(key: 1).branch(batch)
          )
          _ = world.apply(Edit(.infect, [.random(.people(100))]), at: 0, draws: draws)
          for step in 1... {
            world.takeStep(step, draws: [draws.branch(step)])
            if world.counts(of: .state(.sick)).max() == 0 { break }
          }
        }
      } / Double(runs)
    }
    func step(among size: Int) throws -> Double {
      var steps: Int = 0
      return try seconds {
        for seed in 1...UInt64(1_000) {
          steps += try desk.play("-n \(size) --engine counts", seed: seed).step
        }
      } / Double(steps)
    }

    let followed: Double = try rule.numbaSeconds(size)
    let times: [Double] = try best(
      of: 4,
      [
        sweep, sideBySide,
        {
          try Numba.seconds(
            "numba_counts", size, rule.factor, Double(rule.chance) / 100, rule.sickFor, runs)
        },
        { try step(among: Outbreak.earth) }, { try step(among: 10_000) },
      ])
    func sides(_ one: Double, _ other: Double) -> String {
      "\(one.duration) against \(other.duration)"
    }
    return [
      Row(
        "Speed of a run of 10^7 in a sweep with `counts`, against Numba person by person",
        ratio: followed / times[0], of: sides(times[0], followed), atLeast: 1_000),
      Row(
        "Its time against the same counting step in Numba", ratio: times[0] / times[2],
        of: sides(times[0], times[2]), atMost: 1),
      Row(
        "The same for 100 runs side by side, as in a fit", ratio: times[1] / times[2],
        of: sides(times[1], times[2]), atMost: 2),
      Row(
        "Time of a step with `counts`, 8.1 billion against 10,000 people",
        ratio: times[3] / times[4], of: sides(times[3], times[4]), atMost: 3),
    ]
  }

  static let equations: Benchmark = Benchmark(name: "equations") { _ in
    let desk = try Desk(
      "group-size 1M; set infection-factor 10; set mixing well-mixed; set incubation 3\n"
        + "set sick-for 5; set durations random; infect random 10; finish 200\n")
    // SciPy may be as far from the truth as these curves are.
    let rows = try stride(from: 1.5, through: 6.5, by: 0.25).map { r0 in
      let sick = try desk.play("--engine equations --r0 \(r0)", seed: 0).read(\.curve)
        .compactMap(Metric.state(.sick).value)
      return ([r0] + sick).map { "\($0)" }.joined(separator: " ") + "\n"
    }
    try rows.joined().write(toFile: desk["curves.txt"], atomically: false, encoding: .utf8)
    let times = try best(
      of: 4,
      [
        { try desk.secondsToSweep("--engine equations --vary r0=1.5..6.495/0.005") },
        { try Numba.seconds("scipy_seir", desk["curves.txt"], 1_000) },
      ])
    return [
      Row(
        "Time of a sweep of 1,000 SEIR solutions by `equations`, against SciPy's `solve_ivp`",
        ratio: times[0] / times[1], of: "\(times[0].duration) against \(times[1].duration)",
        atMost: 0.1)
    ]
  }
}

extension Desk {
  /// On one thread.
  fileprivate func secondsToSweep(_ flags: String) throws -> Double {
    let bench = try workbench(options("sweep", flags), threads: 1, seed: 1)
    return try seconds { try Sweep(at: bench).run() }
  }
}
