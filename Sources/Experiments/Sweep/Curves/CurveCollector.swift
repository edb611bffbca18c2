import Commands
import Epidemic

/// Takes curves straight from the threads that make them, so that none queue up. A combination's
/// bundles are boiled down and freed as soon as its last run is in.
final class CurveCollector: Sendable {
  /// One combination's runs so far.
  private struct Gathering {
    var runs: Int = 0
    /// One for each count.
    var bundles: [CurveBundle]
  }

  let followed: [Curve]
  private let plan: SweepPlan
  private let open: Guarded<[Int: Gathering]> = Guarded([:])
  private let done: Guarded<[SweepCurves.Line]> = Guarded([])

  init(_ plan: SweepPlan, following followed: [Curve]) {
    (self.plan, self.followed) = (plan, followed)
  }

  /// Takes a curve for each count, or none for a run that is left out.
  func add(_ curves: [RunCurve], ofRow row: Int) {
    let combination: Int = plan.combination(ofRow: row)
    let rows: Range<Int> = plan.rows(of: combination)
    let full: [CurveBundle] = open.withLock { (all: inout [Int: Gathering]) -> [CurveBundle] in
      var gathering: Gathering =
        all.removeValue(forKey: combination)
        ?? Gathering(bundles: followed.map { _ in CurveBundle() })
      gathering.runs += 1
      for (count, curve) in curves.enumerated() {
        gathering.bundles[count].add(curve, index: row - rows.lowerBound)
      }
      guard gathering.runs < rows.count else { return gathering.bundles }
      all[combination] = gathering
      return []
    }
    for (count, bundle) in full.enumerated() where bundle.runs > 0 {
      let line: SweepCurves.Line = SweepCurves.Line(
        combination: combination, count: count, runs: rows.count, spacing: bundle.spacing,
        points: bundle.points)
      done.withLock { $0.append(line) }
    }
  }

  var curves: SweepCurves {
    SweepCurves(
      combinations: plan.combinations, followed: followed,
      lines: done.withLock { $0 }.sorted { ($0.combination, $0.count) < ($1.combination, $1.count) }
    )
  }
}
