/// The counts at the end of one step, after its edits.
package struct StepCounts: Equatable, Sendable {
  package var step: Int
  package var census: Census
  package var totalCases: Int
  /// Those of this step alone.
  package var newCases: Int
  package var reproductionNumber: Double?
  /// The dead whose places a birth has filled again.
  package var refilledDead: Int = 0
  /// How often anyone has fallen sick.
  package var totalOnsets: Int = 0

  package var totalDead: Int { census[.dead] + refilledDead }

  package init(
    step: Int, census: Census, totalCases: Int, newCases: Int = 0, reproductionNumber: Double? = nil
  ) {
    self.step = step
    self.census = census
    self.totalCases = totalCases
    self.newCases = newCases
    self.reproductionNumber = reproductionNumber
  }
}

/// A step after the start at which an edit or a setting changed the run.
package struct ChangeMark: Equatable, Sendable {
  package enum Cause: Equatable, Sendable {
    case treatment(Treatment)
    case setting(RuleChange)
  }

  package var step: Int
  /// The first thing done at that step.
  package var cause: Cause
  package var hasOtherCauses: Bool = false
}
