extension Benchmark {
  /// Whole processes on one thread, with a million people who all mix.
  static let models = Benchmark(name: "models") { _ in
    func program(_ model: String) -> Piped {
      Piped(
        flags: "-n 1M -f 10 --mixing well-mixed --seed 1 --threads 1",
        lines: [model, "infect random 1000; finish"])
    }
    let seir = "set incubation 3; set sick-for 5; set r0 2.2"
    let carriers =
      "; state carrier is sick: spreads x0.5, lasts 7; state exposed: then carrier 40% or sick"
    let times = [
      ("R0 2.8, fixed durations", "set sick-for 7; set r0 2.8"),
      ("R0 2.8, random durations", "set sick-for 7; set r0 2.8; set durations random"),
      ("R0 20, random durations", "set sick-for 5; set r0 20; set durations random"),
    ]
    let pairs =
      [("Time of the carriers' model against SEIR", seir + carriers, seir, 1.5)]
      + times.map {
        ("Continuous time against whole steps, \($0)", $1 + "; set time continuous", $1, 5)
      }
    return try pairs.map { name, with, without, target in
      let times = try best(
        of: 5, [with, without].map { model in { try program(model).seconds() } })
      return Row(
        name + ", 10^6 people", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: target)
    }
  }
}
