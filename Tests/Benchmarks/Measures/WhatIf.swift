import Epidemic
import Foundation

extension Benchmark {
  static let sir = Benchmark(name: "sir") { _ in
    var rule = Rule()
    rule.sickFor = 5
    let times = try best(
      of: 3, [Outbreak(rule: rule).secondsPerPerson, Outbreak().secondsPerPerson])
    return [
      Row(
        "Time a person, SIR against the default rule: 10^8 people", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: 3)
    ]
  }

  static let sirs = Benchmark(name: "sirs") { _ in
    let outbreak = Outbreak.sirsWithTravel
    let steps = try timeSteps(of: outbreak, rounds: 3)
    let bands = [100..<1_000, 10_000..<100_000, 1_000_000..<10_000_000]
    let costs = bands.map { band in
      let within = steps.filter { band.contains($0.sick) }
      return within.reduce(0) { $0 + $1.seconds } / Double(within.reduce(0) { $0 + $1.sick })
    }
    let report = try Isolated.sirs.report()
    let bytes = try (report.figure("bytes") - report.figure("idle")) / Double(outbreak.size)
    return [
      // A cost for each of the group, not each of the sick, would make the first figure 10,000×.
      Row(
        measure: "SIRS with travel, 10^7 people: a step's time for each sick person",
        result: zip(costs, ["hundreds", "tens of thousands", "millions"])
          .map { "\($0.duration) with \($1) sick" }.joined(separator: ", "),
        target: "linear: with millions, at most 1.3× either other, and over a tenth of the first",
        isMet: costs[2] <= 1.3 * min(costs[0], costs[1]) && costs[0] < 10 * costs[2]),
      Row(
        measure: "SIRS with travel, 10^7 people: peak memory",
        result: String(format: "%.2f bytes a person", bytes), target: "at most 4", isMet: bytes <= 4
      ),
    ]
  }

  /// For each step: how many were sick when it began, and its best time.
  private static func timeSteps(
    of outbreak: Outbreak, rounds: Int
  ) throws -> [(sick: Int, seconds: Double)] {
    var steps = Array(repeating: (sick: 0, seconds: Double.infinity), count: outbreak.lastStep)
    for _ in 0..<rounds {
      let run = try outbreak.start()
      for step in steps.indices {
        steps[step].sick = run.status.census[.sick]
        steps[step].seconds = min(
          steps[step].seconds, try seconds { try run.advance(to: step + 1) })
      }
    }
    return steps
  }
}
