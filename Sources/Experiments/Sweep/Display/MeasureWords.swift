import Commands

/// How a figure speaks of a measure.
struct MeasureWords {
  private static let names: [String: String] = [
    "total_cases": "Cases", "total_dead": "Deaths", "peak_sick": "Sick at the peak",
    "steps": "Duration", "peak_step": "Time of the peak",
  ]

  let name: String
  let axisTitle: String
  let isTime: Bool
  /// For a difference below 0, and above.
  private let ways: (down: String, up: String)

  /// `goal` is the condition whose time is measured.
  init(_ measure: String, until goal: String? = nil) {
    name =
      goal.map { "Time until " + $0 } ?? Self.names[measure]
      ?? measure.replacing("new_cases", with: "new cases").asLabel
    isTime = measure == "steps" || measure == "peak_step"
    axisTitle =
      (goal == nil ? name : "Time")
      + (isTime ? ", in steps" : Self.names[measure] == nil ? " at the end" : "")
    let isHarm: Bool =
      ["total_cases", "total_dead", "dead"].contains(measure) || measure.hasPrefix("dead in ")
    ways = isTime ? ("sooner", "later") : (isHarm ? "averted" : "fewer", "more")
  }

  func amount(_ value: Double, _ format: FigureFormat) -> String {
    format.text(value) + (isTime ? " steps" : "")
  }

  /// `1,234 averted`, and under it the interval.
  func lines(for estimate: MeanEstimate) -> [String] {
    let format: FigureFormat = FigureFormat(largest: 10 * abs(estimate.mean))
    let mean: String =
      amount(abs(estimate.mean), format) + " " + (estimate.mean > 0 ? ways.up : ways.down)
    guard let range: ClosedRange<Double> = estimate.confidence else { return [mean] }
    guard range != 0...0 else { return ["no difference"] }
    let (low, high): (Double, Double) = (range.lowerBound, range.upperBound)
    let sizes: [String] = (high <= 0 ? [high, low] : [low, high]).map { format.text(abs($0)) }
    let isEitherWay: Bool = low < 0 && high > 0
    return [
      mean,
      isEitherWay
        ? "(\(sizes[0]) \(ways.down) to \(sizes[1]) \(ways.up))" : "(\(sizes[0]) to \(sizes[1]))",
    ]
  }
}
