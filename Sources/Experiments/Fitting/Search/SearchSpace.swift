/// The axes of a search: each unknown, the reports' scatter, the step of the first row unless it is given, and
/// for counts of the sick the way in which scatter grows.
struct SearchSpace: Sendable {
  /// The prior chance that counts of the sick scatter by a fixed share, as reports of what is new do.
  private static let fixedShareChance: Double = 0.05

  let unknowns: [FittedValue]
  let froms: ClosedRange<Int>

  /// The mean row, if they count the sick.
  private let typical: Double?

  init(unknowns: [FittedValue], against target: FitTarget) {
    (self.unknowns, froms) = (unknowns, target.froms)
    typical =
      target.data.count.flow == nil ? target.values.reduce(0, +) / Double(target.values.count) : nil
  }

  var fromAxis: Int? { froms.count > 1 ? unknowns.count + 1 : nil }
  var axes: Int { unknowns.count + (fromAxis == nil ? 1 : 2) + (typical == nil ? 0 : 1) }

  func from(at position: Double) -> Int {
    min(froms.upperBound, froms.lowerBound + Int(position * Double(froms.count)))
  }

  func trial(at position: (Int) -> Double, particles: Int, seed: UInt64) -> Trial {
    // Up to 200%, with more room for the small.
    let scatter: Double = 2 * position(unknowns.count) * position(unknowns.count)
    return Trial(
      values: unknowns.texts(at: unknowns.indices.map(position)),
      from: from(at: fromAxis.map(position) ?? 0),
      reports: NegativeBinomial(
        scatter: scatter, typical: position(axes - 1) < Self.fixedShareChance ? nil : typical),
      particles: particles, seed: seed)
  }
}
