import Commands

/// A sweep's flags, read and checked as far as they can be without the scenario.
package struct SweepRequest: Sendable {
  let flags: Options
  let plan: SweepPlan
  let measure: Measure
  let followed: [Curve]

  package init(_ flags: Options) throws(Refusal) {
    self.flags = flags
    plan = try SweepPlan(flags.sweep, comparing: flags.scenarioNames)
    if flags.sweep.followed?.contains(.reproduction) == true {
      throw Refusal("--of takes counts of people, and r is none. Use one such as new_cases.")
    }
    measure = try Measure(flags.sweep.measureInForce)
    let isMeasureFollowed = flags.sweep.measure != nil && !flags.sweep.curves.isEmpty
    followed = flags.sweep.followed ?? [(isMeasureFollowed ? measure.curve : nil) ?? .state(.sick)]
    try Variation.check(names: plan.combinations.variedNames, against: flags)
    try OutputFiles.checkIsChart(flags.sweep.plot)
    if flags.sweep.plot != nil {
      try Summary(plan.combinations, measure: measure.name).checkChartIsLegible()
    }
    for path in flags.sweep.curves {
      try SweepCurves.check(path, lines: plan.combinations.count * followed.count)
    }
  }
}
