import Epidemic

/// Takes curves straight from the threads that make them, so that none queue up. A combination's
/// bundle is boiled down and freed as soon as its last run is in.
final class CurveCollector: Sendable {
  private let plan: SweepPlan
  private let open: Guarded<[Int: CurveBundle]> = Guarded([:])
  private let done: Guarded<[SweepCurves.Line]> = Guarded([])

  init(_ plan: SweepPlan) {
    self.plan = plan
  }

  func add(_ curve: SickCurve, ofRow row: Int) {
    let combination: Int = plan.combination(ofRow: row)
    let rows: Range<Int> = plan.rows(of: combination)
    let full: CurveBundle? = open.withLock { bundles in
      bundles[combination, default: CurveBundle()].add(curve, index: row - rows.lowerBound)
      return bundles[combination]?.runs == rows.count
        ? bundles.removeValue(forKey: combination) : nil
    }
    guard let full else { return }
    let line: SweepCurves.Line = SweepCurves.Line(
      combination: combination, runs: full.runs, spacing: full.spacing, points: full.points)
    done.withLock { $0.append(line) }
  }

  var curves: SweepCurves {
    SweepCurves(
      combinations: plan.combinations,
      lines: done.withLock { $0 }.sorted { $0.combination < $1.combination })
  }
}
