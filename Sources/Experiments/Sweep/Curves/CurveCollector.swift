import Commands
import Epidemic
import Exports
import Runs

/// Takes curves straight from the threads that make them, so that none queue up. A combination's
/// bundles are boiled down and freed as soon as its last run is in.
final class CurveCollector: Sendable {
  /// One combination's runs so far.
  private struct Gathering {
    var runs: Int = 0
    /// One for each count.
    var bundles: [CurveBundle]
  }

  private let followed: [Curve]
  /// If a figure sums new cases by it. Those sums are gathered as one more count.
  private let span: TimeSpan?
  private let plan: SweepPlan
  private let open: Guarded<[Int: Gathering]> = Guarded([:])
  private let done: Guarded<[SweepCurves.Line]> = Guarded([])

  init(_ plan: SweepPlan, following followed: [Curve], per span: TimeSpan?) {
    self.plan = plan
    self.followed = followed
    self.span = followed.contains(.newCases) ? span : nil
  }

  /// `nil` is a run that is left out.
  func add(_ run: Run?, ofRow row: Int, monitor: WorkMonitor) throws {
    var curves: [RunCurve] = []
    if let run {
      curves = try RunCurve.all(followed, in: run, monitor: monitor)
      if let span { curves.append(try RunCurve.newCases(in: run, per: span, monitor: monitor)) }
    }
    let combination: Int = plan.combination(ofRow: row)
    let rows: Range<Int> = plan.rows(of: combination)
    let full: [CurveBundle] = open.withLock { (all: inout [Int: Gathering]) -> [CurveBundle] in
      var gathering: Gathering =
        all.removeValue(forKey: combination)
        ?? Gathering(bundles: Array(repeating: CurveBundle(), count: followed.count + 1))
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
        isWhole: bundle.lastKnown == nil, points: bundle.points)
      done.withLock { $0.append(line) }
    }
  }

  var curves: SweepCurves {
    SweepCurves(
      combinations: plan.combinations, followed: followed, span: span,
      lines: done.withLock { $0 }.sorted { ($0.combination, $0.count) < ($1.combination, $1.count) }
    )
  }
}
