extension Benchmark {
  /// Whole programs side by side, on work that both can do. `make compare` builds the old one.
  static let lastRelease = Benchmark(name: "last-release") { _ in
    let policies = [
      "set sick-for 8; set chance 30%; set isolate 10%; tag a random 50%; set chance x0.5 for a",
      "infect random 100; every 5 to 200: vaccinate within 1 of isolated; finish",
    ]
    let cases =
      [
        (
          "default rule, 10^8",
          Piped(flags: "-n 100M -f 3 --threads 1", lines: ["infect center; finish"])
        ),
        (
          "tags, isolation and a plan, 10^7",
          Piped(flags: "-n 10M -f 3 --threads 1", lines: policies)
        ),
      ] + WhatIfRule.all.map { ($0.name + ", 10^7", $0.piped(10_000_000)) }
    return try cases.map { name, new in
      var old = new
      old.program = ".build/releases/1ce0974/contagion"
      let times = try best(of: 7, [{ try new.seconds() }, { try old.seconds() }])
      return Row(
        "Time against release 2: \(name)", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: 1.03)
    }
  }
}
