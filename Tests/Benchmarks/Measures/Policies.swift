import Epidemic
import Foundation
import RunShorthand
import Runs

extension Benchmark {
  static let policies = Benchmark(name: "policies") { _ in
    try [WhatIfRule.all[0], WhatIfRule.all[1], WhatIfRule.all[2]].map(tagsAndIsolation)
      + [tagMemory(), condition(), ringVaccination()]
  }

  /// One step from the same grid, so that both sides have the same sick.
  private static func tagsAndIsolation(under base: WhatIfRule) throws -> Row {
    func step(hasPolicies: Bool) throws -> Double {
      let run = Run(Outbreak(size: 10_000_000, rule: base.rule).journal)
      try run.apply(Edit(.infect, [.random(.share(Chance(percent: 1)))]))
      try run.advance(to: 9)
      if hasPolicies {
        try run.apply(Edit(.tag("masked"), [.random(.share(Chance(percent: 50)))]))
        try run.apply(Edit(.tag("frail"), [.random(.share(Chance(percent: 20)))]))
        try run.set(.scaling(Scaling(.chance, millionths: 500_000, for: "masked")))
        try run.set(.scaling(Scaling(.susceptibility, millionths: 700_000, for: "masked")))
        try run.set(.scaling(Scaling(.susceptibility, millionths: 1_500_000, for: "frail")))
      }
      try run.set(.isolate(Chance(percent: hasPolicies ? 20 : 0)))
      return try seconds { try run.advance(to: 10) }
    }
    let times = try best(
      of: 3, [{ try step(hasPolicies: true) }, { try step(hasPolicies: false) }])
    return Row(
      "A step with two tags and `isolate`: \(base.name), 10^7 people", ratio: times[0] / times[1],
      of: "\(times[0].duration) against \(times[1].duration)", atMost: 2)
  }

  private static func tagMemory() throws -> Row {
    let areas: [Area] = [.random(.share(Chance(percent: 50))), .all]
    let bits = try areas.map { area in
      let run = Run(Outbreak().journal)
      try run.apply(Edit(.cure, [.center]))
      let before = run.engine.memoryInUse
      try run.apply(Edit(.tag("some"), [area]))
      return Double(run.engine.memoryInUse - before) * 8 / 1e8
    }
    return Row(
      measure: "A tag's memory, 10^8 people",
      result: String(
        format: "%.2f bits a person for half at random, %.2f for all", bits[0], bits[1]),
      target: "at most 1 bit", isMet: bits[0] <= 1)
  }

  private static func condition() throws -> Row {
    let watch = Condition(.people([.state(.sick)]), .below, .people(0))
    return try growth("A step that only tests `when sick < 0`", steps: 2_000) { run in
      try run.apply(Edit(.infect, [.all]))
      try run.commit(.plan(Plan(.when(watch), .say("Never"))))
      try run.commit(.plan(Plan(.every(1, from: nil, to: 2_000), .say("Tick"))))
    }
  }

  private static func ringVaccination() throws -> Row {
    try growth("A step with `every 1: vaccinate within 2 of isolated`, 100 first cases", steps: 40)
    { run in
      try run.set(.isolate(Chance(percent: 5)))
      try run.apply(Edit(.infect, [.random(.people(100))]))
      let ring = Edit(.vaccinate, [.within(2, of: .isolated)])
      try run.commit(.plan(Plan(.every(1, from: nil, to: nil), .edit(ring))))
    }
  }

  private static func growth(_ name: String, steps: Int, setUp: (Run) throws -> Void) throws -> Row
  {
    let times = try [1_000_000_000, 10_000_000].map { size in
      try (0..<3).map { _ in
        let run = Run(Outbreak(size: size).journal)
        try setUp(run)
        return try seconds { try run.advance(to: steps) } / Double(run.step)
      }.min() ?? 0
    }
    return Row(
      "\(name): 10^9 against 10^7 people", ratio: times[0] / times[1],
      of: "\(times[0].duration) against \(times[1].duration)", atMost: 3)
  }
}
