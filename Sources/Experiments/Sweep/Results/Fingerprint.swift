import Commands
import Scenarios

/// Tells the rows of one sweep from another's, as the last column of a results file.
///
/// It covers the scenarios' commands, `--set` and the flags that change a run. It leaves out the seed
/// and the varied values, which each row gives.
struct Fingerprint: Equatable, Sendable {
  static let column: String = "fingerprint"

  /// It begins with a letter, so that no spreadsheet takes it for a number.
  let code: String
  /// In a comparison, the place of the row's scenario, from 1. A report finds the baseline by it.
  var place: Int? = nil

  init(of scenarios: SweepScenarios, first: Script) {
    let flags: Options = scenarios.experiments[0].flags
    var parts: [String] = flags.settings.map(\.text)
    parts.append(flags.groupSize.map { "group-size \($0)" } ?? "")
    parts.append(flags.period.map { "period \($0)" } ?? "")
    if flags.subgroups != nil { parts.append(first.parameters.subgroups?.text ?? "subgroups off") }
    if flags.meets != nil { parts += first.parameters.rule.meets?.lines ?? [] }
    if flags.engine == .counts { parts.append("engine counts") }
    for experiment in scenarios.experiments {
      var values: [String: String] = experiment.flags.scenario.values
      for name in experiment.names { values[name] = "?" }
      parts += [""] + experiment.scenario.outline(values: values)
      if experiment.scenario.runsToTheEnd { parts.append("finish") }
    }
    // FNV-1a, since Swift's own hashes differ from one process to the next.
    let hash: UInt64 = parts.joined(separator: "\n").utf8.reduce(0xCBF2_9CE4_8422_2325) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    code = "f" + String((hash ^ hash >> 40) & (1 << 40 - 1) | 1 << 40, radix: 16).dropFirst()
  }

  /// `nil` for an empty cell.
  init?(_ text: String) {
    let parts: [Substring] = text.split(separator: "-")
    guard let first: Substring = parts.first else { return nil }
    (code, place) = (String(first), parts.dropFirst().first.flatMap { Int($0) })
  }

  var text: String { code + (place.map { "-\($0)" } ?? "") }
}
