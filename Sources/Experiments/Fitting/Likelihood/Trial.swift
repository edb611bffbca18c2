import Commands
import Epidemic

/// Some values to weigh against the data, and the luck and the effort to do it with.
struct Trial: Sendable {
  /// One for each unknown.
  var values: [String]
  /// The step of the first row.
  var from: Int
  var reports: NegativeBinomial
  /// How many runs it makes side by side.
  var particles: Int
  var seed: UInt64
}

/// What a particle filter found of a trial.
struct Verdict: Sendable {
  /// The likelihood itself is estimated without bias.
  var logLikelihood: Double = 0
  /// The root of the mean squared difference between the rows and the runs' mean.
  var error: Double = 0
  /// The most that any run gave for a row.
  var highest: Double = 0
  /// The mean of the runs, at the last row.
  var totalCases: Double = 0
  /// If they were asked for: some runs, as what would be reported of each at every step.
  var paths: [ReportedPath] = []
}

/// A level or a running total, by its offset from the data's first row.
struct ReportedPath: Sendable {
  let firstOffset: Int
  let values: [Double]

  subscript(offset: Int) -> Double { offset < firstOffset ? 0 : values[offset - firstOffset] }
}
