import Commands

/// A sweep's flags, read and checked as far as they can be without the scenario.
package struct SweepRequest: Sendable {
  let flags: Options
  let plan: SweepPlan
  let measure: Measure

  package init(_ flags: Options) throws(Refusal) {
    self.flags = flags
    plan = try SweepPlan(flags.sweep)
    measure = try Measure(flags.sweep.measure ?? "total_cases")
    try Variation.check(names: plan.combinations.names, against: flags)
    try OutputFiles.checkIsChart(flags.sweep.plot)
    if flags.sweep.plot != nil {
      try Summary(plan.combinations, measure: measure.name).checkChartIsLegible()
    }
    for path in flags.sweep.curves { try SweepCurves.check(path, for: plan.combinations) }
  }
}
