import Epidemic

/// How one row's run ended.
struct FinishedRun: Sendable {
  let status: Status
  /// What `--measure` asked for.
  let measured: Int
  /// `nil` unless its scenario ends with `finish until`.
  let reachedGoal: Bool?
  /// Whether the limit on an endless outbreak stopped it.
  let isAtLimit: Bool
  let warnings: [String]
}
