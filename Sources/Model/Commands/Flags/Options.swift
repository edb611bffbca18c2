import Epidemic

/// What the flags asked for. `nil` is a flag that was not given.
package struct Options: Equatable, Sendable {
  package var groupSize: Int? = nil
  package var period: Period? = nil
  package var seed: UInt64? = nil
  package var settings: [RuleChange] = []
  /// The fields that need not be asked for.
  package var answered: Set<Field> = []
  package var threads: Int? = nil
  package var maxMemory: Int? = nil
  package var isPaused: Bool = false
  package var isPlain: Bool = false
  package var isASCII: Bool = false
  package var usesMouse: Bool = true
  package var animates: Bool = true
  /// `auto`, `always` or `never`.
  package var color: String = "auto"
  /// `nil` leaves it to the terminal.
  package var usesPixels: Bool? = nil
  package var isForced: Bool = false
  /// The file, whose name is empty if none was given, and the values from `--set`.
  package var scenario: ScenarioRequest = ScenarioRequest(name: "")
  /// Of values that were taken, yet may have been meant another way.
  package var warnings: [String] = []
  /// Whether each run gets a seed of its own, as in a sweep or a fit.
  package var isSweep: Bool = false
  package var sweep: SweepOptions = SweepOptions()
  /// The files that are not scenarios: counts for `data` and `fit`, or results for `report`.
  package var files: [String] = []
  package var data: DataOptions = DataOptions()
  package var fit: FitOptions = FitOptions()

  package init() {}

  /// The parameters with these flags laid over them.
  package func applied(to base: Parameters) -> Parameters {
    Parameters(
      groupSize: groupSize ?? base.groupSize,
      rule: base.rule.with(settings), period: period ?? base.period)
  }
}

package struct FitOptions: Equatable, Sendable {
  package static let efforts: ClosedRange<Int> = 20...5_000

  /// What every batch of the search is a multiple of.
  package var effort: Int = 400
  package var save: String? = nil
}

package struct SweepOptions: Equatable, Sendable {
  package static let runs: ClosedRange<Int> = 1...1_000_000

  /// Each `--vary`, as it was typed.
  package var vary: [String] = []
  package var runs: Int = 100
  package var out: String? = nil
  package var plot: String? = nil
  package var curves: [String] = []
  package var measure: String = "total_cases"
  /// `--shard I/N`, with I counted from 1.
  package var shard: Int = 1
  package var shardCount: Int = 1

  package init() {}

  mutating func readShard(_ text: String) throws(Refusal) {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0.cleaned) }
    guard parts.count == 2, let index = parts[0], let count = parts[1], index >= 1, index <= count,
      count <= 1_000_000
    else { throw Refusal("Use I/N with I from 1 to N and N up to 1,000,000, for example 2/8.") }
    (shard, shardCount) = (index, count)
  }
}
