import Foundation

extension Benchmark {
  static let networks = Benchmark(name: "networks") { _ in
    func outbreak(_ size: String) -> Piped {
      Piped(
        flags: "-n \(size) -f 3 --threads 1 --chance 5% --sick-for 5",
        lines: ["network random 10; infect random 100; finish"])
    }
    func against(_ name: String, _ script: String, atLeast target: Double) throws -> Row {
      let times = try best(
        of: 5,
        [{ try outbreak("1M").seconds() }, { try Numba.seconds(script, 1_000_000, 10, 0.05, 5) }])
      return Row(
        "Speed of `network random 10` at 10^6, against \(name)", ratio: times[1] / times[0],
        of: "\(times[0].duration) against \(times[1].duration)", atLeast: target)
    }
    let small = try best(of: 5, [{ try outbreak("1M").seconds() }])[0]
    let large = try outbreak("100M").measure()
    return [
      try against("Numba", "numba_network", atLeast: 2),
      // It is not on PyPI, so it counts only where the python3 on the path has it.
      try? against("graph-tool", "graph_tool_network", atLeast: 10),
      Row(
        "Its time a person at 10^8, against 10^6", ratio: large.seconds / 100 / small,
        of: "\(large.seconds.duration) against \(small.duration)", atMost: 3),
      Row(
        "Its peak memory at 10^8, against 1 GiB", ratio: large.peakMebibytes / 1_024,
        of: "\(Int(large.peakMebibytes)) MiB", atMost: 1),
    ].compactMap { $0 }
  }
}
