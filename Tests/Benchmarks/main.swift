import Commands
import Foundation

/// The table, in order. A new measure is a file in Measures and its name here.
let benchmarks: [Benchmark] =
  [
    .baseline, .whatIf, .lastRelease, .goingBack, .scaling, .policies, .subgroups, .cases, .models,
    .networks, .threads,
    .earth, .instant,
    .picture, .frame, .holds, .latency, .quiet, .slowLink,
    .sir, .sirs, .sweep, .counts, .equations, .fit,
  ] + Benchmark.fitResults

do {
  let options = try Options(CommandLine.arguments.dropFirst(), names: benchmarks.map(\.name))
  if let name = options.isolated {
    try Isolated.perform(name)
  } else {
    emit(Row.heading)
    var notes: [String] = []
    for benchmark in benchmarks where options.only == nil || options.only == benchmark.name {
      do {
        for row in try benchmark.measure(options) { emit(row.markdown) }
      } catch let skip as Skip {
        notes.append("Left out `\(benchmark.name)`: \(skip.reason)")
      }
    }
    for note in notes { emit("\n" + note) }
  }
} catch {
  FileHandle.standardError.write(Data("error: \(error)\n".utf8))
  exit(error is Options.Misuse ? 64 : 1)
}

/// Unbuffered, so that rows show as each benchmark ends.
func emit(_ line: String) { FileHandle.standardOutput.write(Data((line + "\n").utf8)) }
