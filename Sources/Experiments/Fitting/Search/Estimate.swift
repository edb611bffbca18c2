/// Some values, and how well the mean of their runs fits.
struct Estimate: Sendable {
  let values: [String]
  let match: FitTarget.Match
  /// By the data's last row.
  let totalCases: Int
  let runs: Int
}
