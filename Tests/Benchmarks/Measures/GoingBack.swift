import Epidemic
import Foundation
import RunShorthand
import Runs

extension Benchmark {
  static let goingBack = Benchmark(name: "going-back") { _ in
    let cases: [(String, Rule, Area)] = [
      ("default rule", Rule(), .center),
      (WhatIfRule.all[0].name, WhatIfRule.all[0].rule, .random(.people(100))),
    ]
    return try cases.flatMap { name, rule, first in
      let run = Run(Outbreak(rule: rule).journal)
      run.keepCheckpoints()
      try run.apply(Edit(.infect, [first]))
      let whole = try seconds { try run.advance { _ in true } }
      let (last, bytes) = (run.step, run.checkpoints?.byteCount ?? 0)
      let rewinds = try (1...10).map { _ in try seconds { try run.rewind(to: run.step - 1) } }
      let jumps = try [50, 90, 10, 70, 30, 99, 60, 40, 80, 20].map { percent in
        try seconds { try run.go(to: last * percent / 100) }
      }
      func row(_ what: String, _ time: Double, atMost percent: Int) -> Row {
        let share = 100 * time / whole
        return Row(
          measure: "\(what): 10^8 people, \(name)",
          result: String(
            format: "%.1f%% of the run (\(time.duration) of \(whole.duration))", share),
          target: rule == Rule() ? "at most \(percent)%" : "",
          isMet: rule == Rule() ? share <= Double(percent) : nil)
      }
      return [
        row("Slowest of ten `rewind 1` from the end", rewinds.max() ?? 0, atMost: 2),
        row("Slowest of ten `goto`", jumps.max() ?? 0, atMost: 10),
        Row(measure: "Checkpoints at the end of that run", result: "\(bytes >> 20) MiB"),
      ]
    }
  }

  /// Work that once grew faster than its size.
  static let scaling = Benchmark(name: "scaling") { _ in
    func row(_ name: String, _ count: Int, _ lines: (Int) -> [String]) throws -> Row {
      let programs = [count / 10, count].map { Piped(flags: "-n 1M -f 3", lines: lines($0)) }
      let times = try best(
        of: 3, programs.map { program in { try program.seconds(proof: "step=") } })
      return Row(
        "\(name), against a tenth as many", ratio: times[1] / times[0],
        of: "\(times[1].duration) against \(times[0].duration)", atMost: 12)
    }
    let file = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    defer { try? FileManager.default.removeItem(at: file) }
    // Its last line is wrong, so that it is read in full and never run.
    let edits = (1..<500_000).map { "vaccinate \($0 % 900 + 100),\($0 % 7 + 100) 200-210,30-31\n" }
    try Data((edits.joined() + "stpe\n").utf8).write(to: file)
    let loading = Piped(flags: "-n 1M -f 3", lines: ["load " + file.path])
    let reading = try best(of: 2, [{ try loading.seconds(proof: ":500000:") }])[0]
    let stopping = try loading.seconds(proof: "Stopped", interruptAfter: reading / 3)
    let crowded = Piped(flags: "-n 1B -f 3 --threads 1024", lines: ["infect random 1%; finish"])
    let interrupted = try crowded.seconds(proof: "Stopped at", interruptAfter: 5)
    return [
      try row("300 edits, each undone", 300) { count in
        (1...count).map { "infect \($0),\($0); step" } + Array(repeating: "undo", count: count)
      },
      try row("10,000 `set`s and a `rerun`", 10_000) { count in
        ["infect center; step"] + (1...count).map { "set chance \($0 % 99 + 1)%" } + ["rerun"]
      },
      Row(
        measure: "Reading the largest scenario: 500,000 commands", result: reading.duration,
        target: "at most 1 s", isMet: reading <= 1),
      Row(measure: "Ctrl-C while reading it, to the end of the process", result: stopping.duration),
      Row(
        measure: "Ctrl-C with `--threads 1024` at 10^9, to the end of the process",
        result: interrupted.duration, target: "at most 0.5 s", isMet: interrupted <= 0.5),
    ]
  }
}
