/// Some values, and how well their runs fit.
struct Estimate: Sendable {
  let values: [String]
  /// The 90% intervals, rounded outwards. `nil` for values that have no order, and before a search is over.
  let bounds: [(low: String, high: String)?]
  /// The step of the first row.
  let from: Int
  /// The root of the mean squared difference, in people.
  let error: Double
  /// By the data's last row.
  let totalCases: Int
}
