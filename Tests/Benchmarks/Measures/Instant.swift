import Epidemic
import RunShorthand
import Runs

extension Benchmark {
  /// Commands that must do no work per person.
  static let instant = Benchmark(name: "instant") { _ in
    let journal = Outbreak(size: Outbreak.earth).journal
    let everyone = Edit(.infect, [.all])
    func start() -> Run { Run(journal, lanes: Lanes(count: Outbreak.cores)) }
    let times = try best(
      of: 3,
      [
        { seconds { _ = start().status } },
        {
          let run = start()
          return try seconds { try run.apply(everyone) }
        },
        {
          let run = start()
          try run.apply(everyone)
          return seconds { run.reset() }
        },
      ])
    // Writing one bit a person to fresh memory would take longer than this.
    let limit = 0.05e-9 * Double(Outbreak.earth)
    return zip(["Start", "`infect all`", "`reset` after `infect all`"], times).map { name, time in
      Row(
        measure: "\(name), 8.1 billion people", result: time.duration,
        target: "no work per person (under 0.05 ns each)", isMet: time < limit)
    }
  }
}
