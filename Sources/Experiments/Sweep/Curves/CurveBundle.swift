/// The curves of one combination's runs, in memory that stops growing at `mostKept` of them.
struct CurveBundle: Sendable {
  struct Point: Sendable {
    let step: Int
    let mean: Double
    let median: Double
    let band: ClosedRange<Double>
  }

  /// The mean is of every run. The percentiles are of the first so many, by number and not by when
  /// they finished, so that threads change nothing.
  static let mostKept: Int = 2_000

  private(set) var runs: Int = 0
  private(set) var spacing: Int = 1
  /// The first step at which a run stopped while it could go on. Later counts are not known.
  private(set) var lastKnown: Int? = nil
  private var kept: [RunCurve] = []
  private var lastStep: Int = 0
  /// The sum over the runs at each multiple of `spacing` below `lastStep`, and from there on.
  private var sums: [Int] = []
  private var lastSum: Int = 0

  /// `index` counts this bundle's runs from 0.
  mutating func add(_ curve: RunCurve, index: Int) {
    if curve.spacing > spacing {
      sums = stride(from: 0, to: sums.count, by: curve.spacing / spacing).map { sums[$0] }
      spacing = curve.spacing
    }
    lastStep = max(lastStep, curve.lastStep)
    sums += repeatElement(lastSum, count: (lastStep + spacing - 1) / spacing - sums.count)
    for place in sums.indices { sums[place] += curve[place * spacing] }
    lastSum += curve.lastCount
    if !curve.isOver { lastKnown = min(lastKnown ?? .max, curve.lastStep) }
    runs += 1
    if index < Self.mostKept { kept.append(curve) }
  }

  /// From step 0 to the end of the longest run, or as far as all are known.
  var points: [Point] {
    let steps: [Int] = stride(from: 0, to: lastStep, by: spacing) + [lastStep]
    return zip(steps, sums + [lastSum]).filter { $0.0 <= lastKnown ?? .max }.compactMap {
      step, sum in
      Distribution(of: kept.map { $0[step] }).map {
        Point(step: step, mean: Double(sum) / Double(runs), median: $0.median, band: $0.band)
      }
    }
  }
}
