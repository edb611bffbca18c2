import Exports

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// Numbers stand to scale, which for such as 0.01, 0.1 and 1 is logarithmic. Any other values stand side by side, in the order given.
struct ValueAxis {
  private static let mostLabels: Double = 12

  let axis: ChartAxis
  /// Whether anything lies between two values, so that a line may join them.
  let isToScale: Bool
  private let positions: [Double]

  init(_ variation: Variation) {
    let labels: [String] = variation.values
    let numbers: [Double] = labels.compactMap { RangeNumber($0)?.value }
    let areNumbers: Bool = labels.count > 1 && Set(numbers).count == labels.count
    let isLogarithmic: Bool = areNumbers && Self.spanPowersOfTen(numbers.filter { $0 > 0 }.sorted())
    // Zero has no place on a logarithmic scale.
    isToScale = areNumbers && !(isLogarithmic && numbers.contains(0))
    positions =
      !isToScale ? labels.indices.map(Double.init) : isLogarithmic ? numbers.map(log10) : numbers
    let (low, high): (Double, Double) = (positions.min() ?? 0, positions.max() ?? 0)
    var ticks: [ChartAxis.Tick] = []
    for (position, label) in zip(positions, labels).sorted(by: { $0.0 < $1.0 }) {
      let isCrowded: Bool? = ticks.last.map { position - $0.value < (high - low) / Self.mostLabels }
      if isCrowded != true { ticks.append(ChartAxis.Tick(position, label)) }
    }
    let margin: Double = isToScale ? (high - low) / 30 : 0.5
    axis = ChartAxis(
      variation.name + (isLogarithmic && isToScale ? " (log scale)" : ""),
      spanning: low - margin...high + margin, ticks: ticks)
  }

  /// Whether they lie far apart, and more evenly by their ratios than by their differences.
  private static func spanPowersOfTen(_ sorted: [Double]) -> Bool {
    func widestGap(_ values: [Double]) -> Double {
      (zip(values, values.dropFirst()).map { $1 - $0 }.max() ?? 0)
        / (values[values.count - 1] - values[0])
    }
    return sorted.count > 2 && sorted[sorted.count - 1] >= 50 * sorted[0]
      && widestGap(sorted.map(log10)) < widestGap(sorted)
  }

  /// Points that no line joins stand a little apart, so that their bars do not hide each other.
  func position(of value: Int, line: Int, of lines: Int) -> Double {
    positions[value] + (isToScale ? 0 : 0.6 * ((Double(line) + 0.5) / Double(lines) - 0.5))
  }
}
