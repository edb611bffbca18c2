/// All that a grid holds apart from its people.
struct RunProgress {
  var seed: UInt64
  var rule: Rule
  /// Set by the first step.
  var startingRule: Rule? = nil
  /// The number of steps completed.
  var step: Int = 0
  /// Every infection so far, typed or caught. Someone infected twice counts twice.
  var totalCases: Int = 0
  var casesBeforeStep: Int = 0
  var everInfected: Int = 0
  var totalFound: Int = 0
  var totalOnsets: Int = 0
  var refilledDead: Int = 0
  /// Each subgroup's counts in the step of the first cases.
  var subgroupsAtFirstCases: [Census] = []
  var tracing: ContactTracing = ContactTracing()
  var canSpread: Bool = false
  /// The steps in a row in which nothing has happened, or could have.
  var idleSteps: Int = 0
  var plans: PlanSummary = PlanSummary()
  var history: History = History()
  var areaCurves: AreaCurves = AreaCurves()

  var byteCount: Int {
    history.samples.count * MemoryLayout<StepCounts>.stride
      + history.marks.count * MemoryLayout<ChangeMark>.stride + areaCurves.byteCount
      + tracing.byteCount
  }
}
