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
  /// Whether fewer of it are so many averted.
  private let isHarm: Bool

  init(_ measure: String) {
    name =
      Self.names[measure] ?? measure.replacing("new_cases", with: "new cases").asLabel
    isTime = measure == "steps" || measure == "peak_step"
    axisTitle = name + (isTime ? ", in steps" : Self.names[measure] == nil ? " at the end" : "")
    isHarm =
      ["total_cases", "total_dead", "dead"].contains(measure) || measure.hasPrefix("dead in ")
  }

  func amount(_ value: Double, _ format: FigureFormat) -> String {
    format.text(value) + (isTime ? " steps" : "")
  }

  /// `1,234 averted`, and under it the interval.
  func lines(for estimate: MeanEstimate) -> [String] {
    let format: FigureFormat = FigureFormat(largest: 10 * abs(estimate.mean))
    func way(_ value: Double) -> String { value > 0 ? " more" : isHarm ? " averted" : " fewer" }
    let mean: String = amount(abs(estimate.mean), format) + way(estimate.mean)
    guard let range: ClosedRange<Double> = estimate.confidence else { return [mean] }
    guard range != 0...0 else { return ["no difference"] }
    let (low, high): (Double, Double) = (range.lowerBound, range.upperBound)
    let sizes: [String] = (high <= 0 ? [high, low] : [low, high]).map { format.text(abs($0)) }
    let isEitherWay: Bool = low < 0 && high > 0
    return [
      mean,
      isEitherWay ? "(\(sizes[0]) fewer to \(sizes[1]) more)" : "(\(sizes[0]) to \(sizes[1]))",
    ]
  }
}
