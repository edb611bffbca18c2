/// Tells the runs that became outbreaks from those that fizzled.
struct TakeOff {
  static let meaning: String = "A run took off if its cases reached 10, and 5% of the group."

  private(set) var runs: Int = 0
  private var cases: Double = 0
  private var fizzledRuns: Int = 0
  private var fizzledCases: Double = 0

  static func includes(totalCases: Int, groupSize: Int) -> Bool {
    totalCases >= 10 && totalCases >= (groupSize + 19) / 20
  }

  var allRuns: Int { runs + fizzledRuns }

  mutating func add(totalCases: Int, groupSize: Int) {
    if Self.includes(totalCases: totalCases, groupSize: groupSize) {
      (runs, cases) = (runs + 1, cases + Double(totalCases))
    } else {
      (fizzledRuns, fizzledCases) = (fizzledRuns + 1, fizzledCases + Double(totalCases))
    }
  }

  /// Whether there are both kinds, so far apart that a mean describes neither.
  var isSplit: Bool {
    runs > 0 && fizzledRuns > 0
      && cases / Double(runs) >= 10 * fizzledCases / Double(fizzledRuns)
  }
}
