/// What the flags of `sweep` and `report`, and those of a fit's figure, asked for.
package struct SweepOptions: Equatable, Sendable {
  package static let runs: ClosedRange<Int> = 1...1_000_000

  /// Each `--vary`, as it was typed.
  package var vary: [String] = []
  /// The `${names}` and flags that a `--vary` gives the value of.
  package var varied: [String] = []
  package var runs: Int = 100
  package var out: String? = nil
  package var plot: String? = nil
  package var curves: [String] = []
  /// `nil` is a flag that was not given.
  package var measure: String? = nil
  /// `--of`: what is followed over time.
  package var followed: [Curve]? = nil
  package var isOnlyTookOff: Bool = false
  package var style: FigureStyle = FigureStyle()
  /// `--shard I/N`, with I counted from 1.
  package var shard: Int = 1
  package var shardCount: Int = 1

  package init() {}

  /// With no curves to follow it in, one count of `--of` can only be meant for the summary.
  package var summarisesFollowed: Bool { measure == nil && curves.isEmpty && followed?.count == 1 }

  package var measureInForce: String {
    measure ?? (summarisesFollowed ? followed?.first?.name : nil) ?? "total_cases"
  }

  mutating func readShard(_ text: String) throws(Refusal) {
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0.cleaned) }
    guard parts.count == 2, let index = parts[0], let count = parts[1], index >= 1, index <= count,
      count <= 1_000_000
    else { throw Refusal("Use I/N with I from 1 to N and N up to 1,000,000, for example 2/8.") }
    (shard, shardCount) = (index, count)
  }
}
