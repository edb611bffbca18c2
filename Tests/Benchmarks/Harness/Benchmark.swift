import Commands
import Foundation

/// Some rows of the table, which `--only` selects by name.
struct Benchmark {
  let name: String
  let measure: @Sendable (Options) throws -> [Row]
}

/// Thrown by a benchmark that cannot run here. Its reason is printed under the table.
struct Skip: Error {
  let reason: String
}

struct Row {
  static let heading = "| Measure | Result | Target | Verdict |\n|---|---|---|---|"

  let measure: String
  let result: String
  var target = ""
  /// `nil` where there is no target.
  var isMet: Bool?

  var markdown: String {
    "| \(measure) | \(result) | \(target) | \(isMet.map { $0 ? "met" : "**missed**" } ?? "") |"
  }
}

extension Row {
  init(_ measure: String, ratio: Double, of sides: String, atLeast least: Double) {
    self.init(
      measure: measure, result: "\(ratio.times) (\(sides))",
      target: String(format: "at least %g×", least), isMet: ratio >= least)
  }

  init(_ measure: String, ratio: Double, of sides: String, atMost most: Double) {
    self.init(
      measure: measure, result: "\(ratio.times) (\(sides))",
      target: String(format: "at most %g×", most), isMet: ratio <= most)
  }
}

extension Double {
  var times: String { String(format: "%.2f×", self) }

  /// These seconds, in the unit that suits them.
  var duration: String {
    let units = [(1, "s"), (1e-3, "ms"), (1e-6, "µs")]
    let (size, name) = units.first { self >= $0.0 } ?? (1e-9, "ns")
    return String(format: self / size < 100 ? "%.1f " : "%.0f ", self / size) + name
  }
}
