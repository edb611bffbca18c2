import Epidemic

/// What a simulation starts from: the three fields, and the settings that travel with them.
package struct Parameters: Equatable, Sendable {
  package var groupSize: Int
  package var rule: Rule
  package var period: Period

  package var subgroups: Subgroups?

  package init(
    groupSize: Int = 100, rule: Rule = Rule(), period: Period = .standard,
    subgroups: Subgroups? = nil
  ) {
    self.subgroups = subgroups
    self.groupSize = groupSize
    self.rule = rule
    self.period = period
  }

  package var layout: GroupLayout { GroupLayout(size: groupSize, subgroups: subgroups) }

  /// What is not as it would be with the three fields alone.
  package var whatIf: [String] {
    (subgroups.map { [$0.summary] } ?? []) + Setting.changed(in: rule)
  }
}
