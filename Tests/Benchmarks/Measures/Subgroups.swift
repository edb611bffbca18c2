import Epidemic
import Foundation

extension Benchmark {
  /// Whole processes on one thread, under the well-mixed what-if rule.
  static let subgroups = Benchmark(name: "subgroups") { _ in
    let rule = WhatIfRule.all[1]
    func program(_ size: Int, subgroups: Int) -> Piped {
      var program = rule.piped(size)
      program.flags += " --subgroups \(subgroups)"
      return program
    }
    var rows = try [(6, 3.0), (7, 6)].map { power, target in
      let size = Int(pow(10, Double(power)))
      let times = try best(
        of: power < 7 ? 4 : 2,
        [{ try rule.numbaSeconds(size) }, { try program(size, subgroups: 4).seconds() }])
      return Row(
        "Speed against Numba: `subgroups 4`, \(rule.name), 10^\(power) people",
        ratio: times[0] / times[1],
        of: "\(times[1].duration) against \(times[0].duration)", atLeast: target)
    }
    let times = try best(
      of: 3, [1_000, 4].map { count in { try program(10_000_000, subgroups: count).seconds() } })
    rows.append(
      Row(
        "Time of 1,000 subgroups against 4, 10^7 people", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: 1.5))
    let start =
      "set mixing well-mixed; set sick-for 5; set r0 2.5; set away 1%; infect random 5 in china"
    func world(_ size: String, _ line: String, proof: String) throws -> Double {
      try Piped(
        flags: "-n \(size) -f 10 --subgroups world --max-memory 1G", lines: [start, line]
      )
      .seconds(proof: proof)
    }
    let step =
      try (world("8.1M", "step 55", proof: "step=55") - world("8.1M", "step 45", proof: "step=45"))
      / 10
    return rows + [
      Row(
        measure: "A step of the world at its peak, 8.1 million", result: step.duration,
        target: "at most 50 ms", isMet: step <= 0.05),
      Row(
        measure: "Opening the world, 8.1 billion",
        result: try world("8.1B", "", proof: "sick=5").duration),
      Row(
        measure: "Running it until it pauses at `--max-memory 1G`",
        result: try world("8.1B", "finish", proof: "--max-memory").duration),
    ]
  }

  static let cases = Benchmark(name: "cases") { _ in
    let rule = WhatIfRule.all[1]
    func program(_ size: Int, _ lines: String...) -> Piped {
      Piped(flags: rule.piped(size).flags, lines: lines)
    }
    let (outbreak, attackRate) = ("infect random 100; finish", 0.925)
    let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString + ".csv")
      .path
    defer { try? FileManager.default.removeItem(atPath: path) }
    var rows = try [1_100_000, 11_000_000].map { size in
      let (bare, asked) = (
        try program(size, outbreak).seconds(), try program(size, outbreak, "who").seconds()
      )
      let written = try program(size, outbreak, "export! \(path) what=cases").seconds()
      let (replay, cases) = (asked - bare, attackRate * Double(size))
      return Row(
        "Working out some \(Int(cases / 1e6)) million cases, against their run",
        ratio: replay / bare,
        of:
          "\(replay.duration) against \(bare.duration); \((written - bare).duration) with the CSV",
        atMost: 5)
    }
    let bytes = try Isolated.cases.report().figure("bytes") / attackRate
    rows.append(
      Row(
        measure: "Peak memory for the larger", result: "\(Int(bytes.rounded())) bytes a case",
        target: "at most 32", isMet: bytes <= 32))
    // Each pair has the same outbreak, but for the few who are traced.
    let pairs = [
      ("`trace`", "set isolate 1%; set trace 10%; " + outbreak, "set isolate 1%; " + outbreak),
      ("a variant", "infect random 100 as delta; finish", outbreak),
    ]
    rows += try pairs.map { name, with, without in
      let times = try best(
        of: 2, [with, without].map { line in { try program(10_000_000, line).seconds() } })
      return Row(
        "Time with \(name) against without, 10^7 people", ratio: times[0] / times[1],
        of: "\(times[0].duration) against \(times[1].duration)", atMost: 2)
    }
    let times = try best(
      of: 7,
      [["who center"], []].map { lines in
        { try Piped(flags: rule.piped(10_000).flags, lines: [outbreak] + lines).seconds() }
      })
    let answer = max(0, times[0] - times[1])
    return rows + [
      Row(
        measure: "`who` among 10,000", result: answer.duration, target: "within a frame (16.7 ms)",
        isMet: answer <= 1.0 / 60)
    ]
  }
}
